//! As much of the standard library as needs no operating system, under its usual names.
#![no_std]

extern crate alloc;

pub use alloc::{borrow, boxed, collections, fmt, format, rc, slice, str, string, vec};
pub use core::*;

pub mod process {
    pub use dot64_sim::ExitCode;
}

pub mod prelude {
    pub mod rust_2024 {
        pub use alloc::borrow::ToOwned;
        pub use alloc::boxed::Box;
        pub use alloc::string::{String, ToString};
        pub use alloc::vec::Vec;
        pub use alloc::{format, vec};
        pub use core::prelude::rust_2024::*;
    }
}
