//! Loads the PNG icons that a level file names. They are read on another thread, so that no tick
//! waits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use dot64_games::platform::MAX_FILE_BYTES;
use dot64_host::{decode_icon, read_limited};
use embedded_graphics::pixelcolor::Rgb888;

use crate::drawing::Bitmap;

/// Icons are scaled to this many pixels a side, which is more than a cell needs.
const SIDE: usize = 64;

#[derive(Default)]
pub struct Icons {
    /// The level file and the icon names that are loaded, or are being loaded.
    wanted: (String, Vec<String>),
    loading: Option<JoinHandle<Vec<Option<Arc<Bitmap>>>>>,
    pub loaded: Vec<Option<Arc<Bitmap>>>,
}

impl Icons {
    pub fn want(&mut self, file: &str, names: &[String]) {
        if self.wanted.0 != file || self.wanted.1 != names {
            self.wanted = (file.into(), names.into());
            let (file, names) = self.wanted.clone();
            self.loaded.clear();
            self.loading = Some(thread::spawn(move || {
                names.iter().map(|name| load(Path::new(&file), name)).collect()
            }));
        }
        if self.loading.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
    }

    pub fn wait(&mut self) {
        if let Some(loading) = self.loading.take() {
            self.loaded = loading.join().unwrap_or_default();
        }
    }
}

/// Returns the path of an icon that `file` names. It is always in the same folder as that file.
pub fn icon_path(file: &Path, name: &str) -> Option<PathBuf> {
    Some(file.with_file_name(Path::new(name).file_name()?))
}

fn load(beside: &Path, name: &str) -> Option<Arc<Bitmap>> {
    let path = icon_path(beside, name).filter(|path| path.is_file())?;
    let pixels = decode_icon(&read_limited(&path, MAX_FILE_BYTES).ok()?, SIDE)?;
    let pixels = pixels.iter().map(|&[r, g, b, opacity]| (Rgb888::new(r, g, b), opacity)).collect();
    Some(Arc::new(Bitmap { width: SIDE, pixels }))
}

#[cfg(test)]
mod tests {
    use png::ColorType;

    use super::*;

    #[test]
    fn an_icon_is_found_beside_its_file_and_a_broken_one_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let world = folder.path().join("world.txt");
        for (colour_type, data) in
            [(ColorType::Rgb, &[0, 0, 0, 9, 9, 9][..]), (ColorType::Grayscale, &[0, 9])]
        {
            let mut encoder = png::Encoder::new(
                std::fs::File::create(folder.path().join("a.png")).unwrap(),
                2,
                1,
            );
            encoder.set_color(colour_type);
            encoder.write_header().unwrap().write_image_data(data).unwrap();
            assert_eq!(
                load(&world, "a.png").unwrap().pixels[SIDE - 1],
                (Rgb888::new(9, 9, 9), 255)
            );
        }
        std::fs::write(folder.path().join("b.png"), "not a picture").unwrap();
        assert_eq!((load(&world, "b.png"), load(&world, "c.png")), (None, None));
    }
}
