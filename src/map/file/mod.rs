//! Map files: from RON to a [`MapSpec`](super::MapSpec), and back.

mod read;
pub(crate) mod seed_file;
pub(crate) mod spelling;
mod tally;
pub(crate) mod write;

pub(crate) use read::MapFiles;

/// The version of the map format that this release reads and writes.
const VERSION: u64 = 1;
