//! The program is `main.cpp`, which the build script links in.
#![no_main]
#![forbid(unsafe_code)]
