//! Prints the table of flood schedules in docs/performance.md.

use std::time::Instant;

use marchland::{
    Gpu, bench,
    flood::Schedule,
    glam::{UVec2, Vec2},
};

const SIDE: u32 = 512;
const COUNTS: [usize; 3] = [100, 1000, 10_000];
/// Wrong pixels are the mean over this many sets of seeds.
const TRIALS: u32 = 10;
const FRAMES: u32 = 10;

fn centre(pixel: usize) -> Vec2 {
    UVec2::new(pixel as u32 % SIDE, pixel as u32 / SIDE).as_vec2() + 0.5
}

/// The milliseconds that the `distance-transform` crate takes over the same seeds. It gives distances alone.
fn on_the_cpu(seeds: &[Vec2]) -> f64 {
    let mut grid = distance_transform::BoolGrid::new(SIDE as usize, SIDE as usize);
    seeds.iter().for_each(|seed| grid.set(seed.x as usize, seed.y as usize, true));
    let start = Instant::now();
    std::hint::black_box(distance_transform::dt2d(&grid));
    start.elapsed().as_secs_f64() * 1e3
}

fn main() -> marchland::Result<()> {
    let (gpu, size, mut rng) = (Gpu::headless()?, UVec2::splat(SIDE), fastrand::Rng::with_seed(1));
    let mut rows = vec![String::new(); Schedule::ALL.len() + 2];
    for count in COUNTS {
        let mut sums = vec![(0.0, 0); rows.len()];
        for _ in 0..TRIALS {
            let seeds: Vec<Vec2> = (0..count).map(|_| centre(rng.usize(..(SIDE * SIDE) as usize))).collect();
            let (brute_ms, truth) = bench::flood(&gpu, size, &seeds, None, 1)?;
            for (schedule, sum) in Schedule::ALL.into_iter().zip(&mut sums) {
                let (ms, labels) = bench::flood(&gpu, size, &seeds, Some(schedule), FRAMES)?;
                let gap = |pixel: usize, label: Option<u32>| {
                    label.map(|label| seeds[label as usize].distance_squared(centre(pixel)))
                };
                sum.0 += ms.median;
                sum.1 +=
                    (0..labels.len()).filter(|&pixel| gap(pixel, labels[pixel]) != gap(pixel, truth[pixel])).count();
            }
            sums[Schedule::ALL.len()].0 += brute_ms.median;
            sums[Schedule::ALL.len() + 1].0 += on_the_cpu(&seeds);
        }
        for (row, (ms, wrong)) in rows.iter_mut().zip(sums) {
            *row += &format!(" {:.2} | {:.1} |", ms / f64::from(TRIALS), wrong as f64 / f64::from(TRIALS));
        }
    }
    println!("{}, {SIDE}x{SIDE}\n", gpu.name());
    println!("| Method | Passes |{}", COUNTS.map(|count| format!(" {count} seeds: ms | wrong |")).concat());
    println!("|{}", " --- |".repeat(2 + 2 * COUNTS.len()));
    let schedules = Schedule::ALL.map(|schedule| format!("{} | {}", schedule.name(), schedule.steps(SIDE - 1).count()));
    let names = schedules
        .into_iter()
        .chain(["Brute force on the GPU | 1".into(), "Exact transform on the CPU (`distance-transform`) | ".into()]);
    names.zip(rows).for_each(|(name, row)| println!("| {name} |{row}"));
    Ok(())
}
