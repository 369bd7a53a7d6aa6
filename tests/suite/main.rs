//! Tests of the library and the program from outside. They run the real shaders, and the viewer under Xvfb.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod brute;
mod cartography;
mod commands;
mod damage;
mod desktop;
mod editing;
mod fields;
mod files;
mod flooding;
mod fronts;
mod game;
mod generator;
mod golden;
mod importing;
mod kit;
mod lines;
mod names;
mod properties;
mod released;
mod saves;
mod shapes;
mod tables;
mod updating;
mod viewer;
mod watching;
