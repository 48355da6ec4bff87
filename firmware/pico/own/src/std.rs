//! The parts of the standard library that need no operating system, under their usual names.
#![no_std]

extern crate alloc as heap;

pub use core::*;
pub use heap::{borrow, boxed, collections, fmt, format, rc, slice, str, string, vec};

pub mod process {
    pub use dot64_sim::ExitCode;
}

pub mod prelude {
    pub mod rust_2024 {
        pub use core::prelude::rust_2024::*;
        pub use heap::borrow::ToOwned;
        pub use heap::boxed::Box;
        pub use heap::string::{String, ToString};
        pub use heap::vec::Vec;
        pub use heap::{format, vec};

        pub use core_maths::CoreFloat as _;
    }
}
