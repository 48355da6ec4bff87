//! A Pi 3 that boots Debian from an SD card, with systemd and a network for the host alone.
//!
//! It has the users `player`, who is in the groups gpio and input, and `outsider`, who is not.

use crate::guest::{Model, PI_3};

/// The guest's copies of the package: as it was built, and with a higher version.
pub(crate) const PACKAGE: &str = "/root/dot64.deb";
pub(crate) const NEWER_PACKAGE: &str = "/root/newer.deb";
/// The package that `cargo dist` has made of the example Sokoban.
pub(crate) const GAMES_PACKAGE: &str = "/root/sokoban.deb";

const ADD_FILES: &str = concat!(
    r#"
    ln -s "$1/card" ..
    cp "$2/set-up-debian" guest
    cp "$DOT64_PACKAGES/sokoban.deb" guest
    cp "$DOT64_PACKAGES/dot64_"#,
    env!("CARGO_PKG_VERSION"),
    r#"_arm64.deb" guest/dot64.deb
    dpkg-deb --raw-extract guest/dot64.deb ../newer
    sed -i 's/^Version: .*/&+newer/' ../newer/DEBIAN/control
    dpkg-deb --root-owner-group -Zgzip --build ../newer guest/newer.deb >/dev/null"#
);

pub(crate) const DEBIAN: Model = Model {
    files: "debian",
    options: &[
        // What the guest writes survives its reboots, but never reaches the cached card.
        "-drive",
        "file=card,if=sd,format=raw,snapshot=on",
        // The guest can connect to nothing. Port 0 lets the host choose a free port for SSH.
        "-netdev",
        "user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:0-:22",
        "-device",
        "usb-net,netdev=net",
        // The pins can then still be read after the guest has powered off.
        "-no-shutdown",
    ],
    add_files: ADD_FILES,
    start_up: &[
        "sh /guest/set-up-debian",
        "exec switch_root /card /sbin/init",
        "systemctl is-system-running --wait || { systemctl --failed; false; }",
    ],
    ..PI_3
};
