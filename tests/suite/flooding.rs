//! The public flood, against brute force.

use marchland::{
    Gpu,
    flood::{Flood, Mask, Product, Schedule, Seed},
    glam::{UVec2, Vec2, uvec2, vec2},
};

use crate::kit::*;

fn flood() -> Flood {
    Flood::with_gpu(&Gpu::headless().unwrap()).unwrap()
}

fn pixels(size: UVec2) -> impl Iterator<Item = Vec2> {
    (0..size.x * size.y).map(move |at| uvec2(at % size.x, at / size.x).as_vec2() + 0.5)
}

/// The least power at each pixel.
fn truth(size: UVec2, seeds: &[Seed]) -> Vec<f32> {
    pixels(size).map(|pixel| seeds.iter().map(|seed| power(seed, pixel)).fold(f32::MAX, f32::min)).collect()
}

fn power(seed: &Seed, pixel: Vec2) -> f32 {
    seed.position.distance_squared(pixel) - seed.radius * seed.radius
}

fn wrong_share(flood: &mut Flood, size: UVec2, seeds: &[Seed], truth: &[f32]) -> f64 {
    flood.points(size, seeds.iter().copied()).unwrap();
    let labelled = pixels(size).zip(flood.labels().unwrap()).zip(truth);
    labelled.filter(|((pixel, label), least)| power(&seeds[label.unwrap() as usize], *pixel) > **least + 1e-3).count()
        as f64
        / truth.len() as f64
}

#[test]
fn one_seed_is_exact_at_any_size_and_none_is_fine() {
    let mut flood = flood();
    for (size, seed) in
        [(uvec2(1, 1), vec2(0.2, 0.9)), (uvec2(301, 77), vec2(300.7, 3.3)), (uvec2(16384, 2), vec2(-40.0, 9.0))]
    {
        for schedule in Schedule::ALL {
            flood.schedule = schedule;
            flood.points(size, [seed]).unwrap();
            assert!(
                pixels(size)
                    .zip(flood.distances().unwrap())
                    .all(|(pixel, px)| (pixel.distance(seed) - px).abs() < 0.005),
                "{size} {schedule:?}"
            );
        }
    }
    flood.points(uvec2(9, 5), [Vec2::ZERO; 0]).unwrap();
    assert!(flood.labels().unwrap() == [None; 45] && flood.distances().unwrap() == [f32::INFINITY; 45]);
    assert!(flood.points(uvec2(0, 5), [Vec2::ZERO]).is_err() && flood.points(uvec2(1 << 20, 1), [Vec2::ZERO]).is_err());
    assert_mentions(flood.points(uvec2(9, 5), [Vec2::ZERO, Vec2::NAN]).unwrap_err(), &["seed 1"]);
}

#[test]
fn each_schedule_keeps_its_error_bound() {
    let (mut flood, size) = (flood(), uvec2(512, 512));
    for (count, sets) in [(100, 24), (1000, 3), (10_000, 1)] {
        let mut shares = [0.0; 5];
        for set in 0..sets {
            let seeds: Vec<Seed> = points(set, count, Vec2::ZERO, size.as_vec2())
                .into_iter()
                .map(|point| (point.floor() + 0.5).into())
                .collect();
            let truth = truth(size, &seeds);
            for (schedule, share) in Schedule::ALL.into_iter().zip(&mut shares) {
                flood.schedule = schedule;
                *share += wrong_share(&mut flood, size, &seeds, &truth) / sets as f64;
            }
        }
        assert!(
            shares.iter().zip([1e-2, 1e-4, 1e-4, 1e-5, 1e-5]).all(|(share, bound)| *share < bound),
            "{count}: {shares:?}"
        );
    }
}

#[test]
fn seeds_between_pixels_that_share_one_and_weighted_seeds_get_their_cells() {
    let (mut flood, size) = (flood(), uvec2(200, 150));
    let close: Vec<Seed> = points(1, 300, Vec2::ZERO, size.as_vec2())
        .into_iter()
        .flat_map(|point| [point.into(), (point + 0.2).into()])
        .collect();
    let share = wrong_share(&mut flood, size, &close, &truth(size, &close));
    assert!(share < 0.002, "{share}");
    let cities: Vec<Seed> = points(2, 30, Vec2::ZERO, size.as_vec2())
        .into_iter()
        .map(|position| Seed { position, radius: position.x % 22.0 })
        .collect();
    let share = wrong_share(&mut flood, size, &cities, &truth(size, &cities));
    assert!(share < 0.002, "{share}");
}

#[test]
fn ties_go_to_the_earlier_seed_and_a_reach_cuts_off() {
    let mut flood = flood();
    for xs in [[0.5, 4.5], [4.5, 0.5]] {
        flood.points(uvec2(5, 1), xs.map(|x| vec2(x, 0.5))).unwrap();
        assert_eq!(flood.labels().unwrap()[2], Some(0));
    }
    flood.reach = Some(10.0);
    flood.points(uvec2(99, 99), [Vec2::splat(50.0)]).unwrap();
    assert!(
        pixels(uvec2(99, 99))
            .zip(flood.labels().unwrap())
            .all(|(pixel, label)| label.is_some() == (pixel.distance(Vec2::splat(50.0)) <= 10.0))
    );
}

fn disc(size: UVec2, radius: f32) -> Vec<u8> {
    let samples = |pixel: Vec2| {
        pixels(uvec2(16, 16))
            .filter(|sample| (pixel - 0.5 + *sample / 16.0).distance(vec2(40.3, 30.6)) < radius)
            .count()
    };
    pixels(size).map(|pixel| samples(pixel).min(255) as u8).collect()
}

#[test]
fn a_signed_field_finds_edges_between_pixels_and_dilates_and_erodes() {
    let (mut flood, size) = (flood(), uvec2(90, 70));
    flood.signed(Mask::Bytes(size, &disc(size, 17.4))).unwrap();
    let worst = pixels(size)
        .zip(flood.distances().unwrap())
        .map(|(pixel, px)| (pixel.distance(vec2(40.3, 30.6)) - 17.4 - px).abs())
        .fold(0.0, f32::max);
    assert!(worst < 0.15, "{worst}");
    for (product, radius) in [(Product::Dilated(6.0), 23.4), (Product::Eroded(6.0), 11.4)] {
        assert!(
            flood
                .read(product)
                .unwrap()
                .iter()
                .zip(disc(size, radius))
                .all(|(pixel, cover)| pixel[3].abs_diff(cover) < 45)
        );
    }
    flood.signed(Mask::Bytes(uvec2(2, 1), &[255, 255])).unwrap();
    assert_eq!(flood.distances().unwrap(), [f32::NEG_INFINITY; 2]);
    flood.mask(Mask::Bytes(uvec2(4, 1), &[0, 0, 0, 200])).unwrap();
    assert!(flood.labels().unwrap() == [Some(3); 4] && flood.distances().unwrap() == [3.0, 2.0, 1.0, 0.0]);
    assert!(flood.mask(Mask::Bytes(uvec2(4, 2), &[0])).is_err());
}

#[test]
fn sdf_bakes_sixteen_steps_a_pixel_and_the_border_is_no_edge() {
    let folder = tempfile::tempdir().unwrap();
    image::GrayImage::from_fn(6, 3, |x, _| [if x < 4 { 255 } else { 0 }].into())
        .save(folder.path().join("mask.png"))
        .unwrap();
    succeed(&folder, "sdf mask.png -o field.png");
    let field = image::open(folder.path().join("field.png")).unwrap().into_luma16();
    assert_eq!([0, 3, 4, 5].map(|x| i32::from(field[(x, 0)][0]) - 32768), [-56, -8, 8, 24]);
    assert_mentions(fail(&folder, "sdf mask.png -o ./mask.png", 1), &["replace the mask"]);
}

#[test]
fn threads_with_contexts_of_their_own_flood_side_by_side() {
    // It runs again with glibc spoiling what is freed, so that a driver that reads that dies of it.
    if std::env::var_os("MALLOC_PERTURB_").is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.args(["--exact", std::thread::current().name().unwrap()]);
        again.envs([("MALLOC_PERTURB_", "165"), ("MALLOC_TRIM_THRESHOLD_", "0"), ("MALLOC_MMAP_THRESHOLD_", "32768")]);
        return assert_mentions(String::from_utf8_lossy(&again.output().unwrap().stdout), &["ok. 1 passed"]);
    }
    let size = uvec2(96, 96);
    let seeds = points(5, 3000, Vec2::ZERO, size.as_vec2());
    let labels = |flood: &mut Flood| flood.points(size, seeds.iter().copied()).and_then(|()| flood.labels()).unwrap();
    let alone = labels(&mut flood());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let mut flood = flood();
                assert!((0..40).all(|_| labels(&mut flood) == alone));
            });
        }
    });
}
