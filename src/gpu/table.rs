//! Arrays of 16-byte records that shaders index, kept in textures.

use glam::{IVec2, UVec2};
use miniquad::TextureId;

use super::{
    Format, Gpu, Program, ProgramSpec, Record, Stage, Surface, Target, glsl::STRIP_BITS, stage::ROW, uniforms,
};
use crate::Result;

const STRIP: usize = 1 << STRIP_BITS;
const STAGED_ROWS: usize = 8;

pub(crate) struct Table(Target);

impl Table {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Target::new(gpu, Format::Rgba32U))
    }

    pub fn texture(&self) -> TextureId {
        self.0.texture()
    }

    /// Makes room for `records`, and says whether that lost the contents.
    pub fn reserve(&mut self, records: usize) -> Result<bool> {
        let (rows, old) = (records.div_ceil(ROW).max(1).next_multiple_of(STRIP) as u32, self.0.size());
        let fits = old.x == ROW as u32 && (rows..=4 * rows).contains(&old.y);
        if !fits {
            self.0.resize(UVec2::new(ROW as u32, rows))?;
        }
        Ok(!fits)
    }
}

/// A table that remembers what it holds, so that only what changes is sent.
pub(crate) struct Mirrored {
    pub table: Table,
    sent: Vec<Record>,
}

impl Mirrored {
    /// Records are compared this many at a time. Each write is a pass, so one also spans gaps of up to `GAP` such runs.
    const RUN: usize = 32;
    const GAP: usize = 16;

    pub fn new(gpu: &Gpu) -> Self {
        Self { table: Table::new(gpu), sent: Vec::new() }
    }

    /// Makes it hold `records`.
    pub fn set(&mut self, uploader: &Uploader, records: &[Record]) -> Result<()> {
        if self.table.reserve(records.len())? {
            self.sent.clear();
        }
        let known = self.sent.len();
        self.sent.resize(records.len(), Record::default());
        let mut runs = (0..records.len()).step_by(Self::RUN).map(|first| first..(first + Self::RUN).min(records.len()));
        let mut next = |sent: &[Record]| runs.find(|run| run.end > known || sent[run.clone()] != records[run.clone()]);
        let mut pending = next(&self.sent);
        while let Some(mut span) = pending {
            pending = next(&self.sent);
            while let Some(run) = pending.take_if(|run| run.start - span.end <= Self::GAP * Self::RUN) {
                (span.end, pending) = (run.end, next(&self.sent));
            }
            uploader.write(&mut self.table, span.start, &records[span.clone()]);
            self.sent[span.clone()].copy_from_slice(&records[span]);
        }
        Ok(())
    }
}

uniforms! {
    struct Unpack { u_first: i32, u_count: i32 }
}

/// Fills tables, by a pass that reads a stage.
pub(crate) struct Uploader {
    stage: Stage,
    unpack: Program<Unpack>,
}

impl Uploader {
    /// `unpack` is that pass.
    pub fn new(gpu: &Gpu, unpack: ProgramSpec) -> Result<Self> {
        Ok(Self { stage: Stage::new(gpu, ROW * STAGED_ROWS)?, unpack: Program::new(gpu, unpack, &[])? })
    }

    /// A texture of bytes, with nothing of use in it.
    pub fn stage(&self) -> TextureId {
        self.stage.texture()
    }

    /// Replaces all of `table`.
    pub fn fill(&self, table: &mut Table, records: &[Record]) -> Result<()> {
        table.reserve(records.len())?;
        self.write(table, 0, records);
        Ok(())
    }

    /// Overwrites the records from `first` on, for which there is room.
    pub fn write(&self, table: &mut Table, mut first: usize, records: &[Record]) {
        for chunk in records.chunks(ROW * STAGED_ROWS) {
            self.stage.write(chunk);
            let columns = first / STRIP..(first + chunk.len()).div_ceil(STRIP);
            let strips = columns.start / ROW..columns.end.div_ceil(ROW);
            let (left, width) = if strips.len() == 1 { (columns.start % ROW, columns.len()) } else { (0, ROW) };
            let corner = IVec2::new(left as i32, (strips.start * STRIP) as i32);
            let size = UVec2::new(width as u32, (strips.len() * STRIP) as u32);
            let uniforms = Unpack { u_first: first as i32, u_count: chunk.len() as i32 };
            self.unpack.cover(Surface { corner, size, ..table.0.surface() }, &[self.stage.texture()], &uniforms);
            first += chunk.len();
        }
    }
}
