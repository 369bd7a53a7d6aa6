//! Dates: how scripts spell them, what they date, and those at which a game may start.

use super::{files::Files, script::Node, slips::Slips};
use crate::{Result, import::tables::dates};

/// The time of what has no date.
pub(super) const ALWAYS: f64 = f64::NEG_INFINITY;
/// Scripts write this year for "never".
const NEVER: f64 = 9999.0;

/// `1444.11.11`, with less, or with an hour, which is dropped. A day past the month's end is its last.
pub(super) fn date(word: &str) -> Option<f64> {
    let mut parts = word.trim_end_matches('.').split('.').map(|part| part.parse::<i32>().ok());
    let (year, month, day) = (parts.next()??, parts.next().unwrap_or(Some(1))?, parts.next().unwrap_or(Some(1))?);
    let month = u32::try_from(month.max(1)).ok().filter(|_| year.unsigned_abs() < 1_000_000)?;
    (1..=day.clamp(1, 31) as u32).rev().find_map(|day| dates::time(year, month, day, 0.0))
}

/// The date that `node` is the block of. A key that only looks like one is a slip.
pub(super) fn date_of_block(node: &Node, slips: &Slips) -> Option<f64> {
    let looks_dated = node.key.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let time = date(Some(&node.key).filter(|_| looks_dated)?);
    if time.is_none() {
        slips.add(node.at, format_args!("`{}` is no date, so what it holds is left out", node.key));
    }
    time
}

/// What `block` says, each thing with its date. `inner` gives the blocks whose contents count as its own.
pub(super) fn dated<'a>(block: &'a Node, inner: fn(&Node) -> bool, slips: &Slips) -> Vec<(f64, &'a Node)> {
    let (mut pending, mut found) = (Vec::from_iter(block.children.iter().rev().map(|node| (ALWAYS, node))), Vec::new());
    while let Some((time, node)) = pending.pop() {
        match if inner(node) { Some(time) } else { date_of_block(node, slips) } {
            Some(time) => pending.extend(node.children.iter().rev().map(|child| (time, child))),
            None => found.push((time, node)),
        }
    }
    found
}

pub(super) struct Calendar {
    /// The bookmarks in order, or with none, the start that the defines give.
    pub starts: Vec<f64>,
    pub end: f64,
}

impl Calendar {
    /// The first start, if there is one.
    pub fn start(&self) -> f64 {
        self.starts.first().copied().unwrap_or(ALWAYS)
    }

    pub fn read(files: &mut Files<'_, '_>) -> Result<Self> {
        let scripts = [files.script("common/bookmarks.txt"), files.scripts("common/bookmarks")?];
        let marks = scripts.iter().flat_map(Node::walk).filter(|node| node.is("date") || node.is("start_date"));
        let mut starts = Vec::from_iter(marks.filter_map(|node| date(&node.word)));
        starts.sort_by(f64::total_cmp);

        let mut defines = Vec::from_iter(files.find("common/defines.lua"));
        defines.extend(files.list("common/defines", ""));
        defines.sort_by_key(|file| file.layer);
        let (mut start, mut end) = (None, None);
        // Some are Lua, as in `NDefines.NGame.START_DATE = "1936.1.1.12"`.
        for file in defines {
            for (key, value) in files.text(&file.path).lines().filter_map(|(_, line)| line.split_once('=')) {
                let time = || value.split(['"', '\'']).nth(1).and_then(date);
                match &*key.trim().rsplit(['.', '{', ' ']).next().unwrap_or_default().to_lowercase() {
                    _ if key.starts_with("--") => {}
                    "start_date" => start = time().or(start),
                    "end_date" => end = time().or(end),
                    _ => {}
                }
            }
        }
        starts.extend(start.filter(|_| starts.is_empty()));
        let ends = end.into_iter().chain([NEVER]).filter(|end| starts.last().is_none_or(|last| last < end));
        Ok(Self { end: ends.fold(f64::INFINITY, f64::min), starts })
    }
}
