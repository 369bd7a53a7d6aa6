//! Times the floods of [`crate::flood`] beside brute force on the GPU.

use glam::{UVec2, Vec2};

use super::{Spread, time};
use crate::{
    Result,
    flood::{Flood, Schedule},
    gpu::{Format, Gpu, Output, Program, Record, Table, Target, uniforms},
    shaders,
};

uniforms! {
    struct Uniforms { u_count: i32 }
}

/// Labels a field of `size` from `seeds`, `frames` times over: by `schedule`, or with none, by measuring every seed at
/// every pixel. Gives the milliseconds that each took, upload included, and the labels.
///
/// # Errors
/// Fails as [`Flood::points`] does.
pub fn flood(
    gpu: &Gpu,
    size: UVec2,
    seeds: &[Vec2],
    schedule: Option<Schedule>,
    frames: u32,
) -> Result<(Spread, Vec<Option<u32>>)> {
    if let Some(schedule) = schedule {
        let mut flood = Flood::with_gpu(gpu)?;
        flood.schedule = schedule;
        return Ok((time(gpu, frames, |_| flood.points(size, seeds.iter().copied()))?.0, flood.labels()?));
    }
    let program = Program::new(gpu, shaders::cover("textbook/brute_force.frag", &["u_seeds"], Output::Replace), &[])?;
    let (uploader, mut table, mut target) = (shaders::uploader(gpu)?, Table::new(gpu), Target::new(gpu, Format::Rgba8));
    target.resize(size)?;
    let records: Vec<Record> = seeds.chunks(2).map(|pair| bytemuck::cast([pair[0], pair[pair.len() - 1]])).collect();
    let (spread, _) = time(gpu, frames, |_| {
        uploader.fill(&mut table, &records)?;
        program.cover(target.surface(), &[table.texture()], &Uniforms { u_count: seeds.len() as i32 });
        Ok(())
    })?;
    Ok((spread, target.read().into_iter().map(|bytes| u32::from_le_bytes(bytes).checked_sub(1)).collect()))
}
