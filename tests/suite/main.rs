//! Tests of the library and the program from outside. They run the real shaders, and the viewer under Xvfb.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod brute;
mod commands;
mod desktop;
mod editing;
mod fields;
mod files;
mod fronts;
mod generator;
mod kit;
mod lines;
mod viewer;
mod watching;
