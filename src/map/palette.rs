//! Colours for countries that have none, each as unlike its neighbours' as can be.

use std::cmp::Reverse;

use glam::Vec3;

use crate::Rgba;

/// Muted inks of even weight, far enough apart to tell one from another.
const INKS: [u32; 24] = [
    0xc4574a, 0x4f86c0, 0x6fa85a, 0xe0b04a, 0x8f68b0, 0x45a39a, 0xdd8546, 0xcf7aa2, 0x9aa83f, 0x5f68b3, 0xa8704c,
    0x7fbfd6, 0x9c4468, 0x3f8560, 0xe29a8b, 0xb79ad6, 0xc7c76b, 0x8d5f7e, 0x8cc7a0, 0xb8893a, 0x7d8fa8, 0xb556a0,
    0x7c7a45, 0xe6c48f,
];

/// The colour in Oklab, where distance is about how different two colours look.
fn oklab(color: Rgba) -> Vec3 {
    let [red, green, blue, _] = color.to_floats().map(|channel| channel * channel);
    let light = Vec3::new(red, green, blue);
    let cones = [[0.412_22, 0.536_33, 0.051_45], [0.211_9, 0.680_7, 0.107_4], [0.088_3, 0.281_72, 0.629_98]];
    let cones = Vec3::from(cones.map(|row| Vec3::from(row).dot(light).cbrt()));
    let axes = [[0.210_45, 0.793_62, -0.004_07], [1.978, -2.428_59, 0.450_59], [0.025_9, 0.782_77, -0.808_68]];
    Vec3::from(axes.map(|row| Vec3::from(row).dot(cones)))
}

/// Past this distance two colours are plainly different, and variety counts for more.
const PLAINLY_DIFFERENT: f32 = 0.13;

pub(crate) fn inks() -> [Rgba; INKS.len()] {
    INKS.map(Rgba::hex)
}

/// Fills the gaps in `given` from `inks`, which is not empty. `neighbours[i]` lists the countries that country `i`
/// touches.
pub(crate) fn complete(mut given: Vec<Option<Rgba>>, neighbours: &[Vec<usize>], inks: &[Rgba]) -> Vec<Rgba> {
    let looks: Vec<Vec3> = inks.iter().copied().map(oklab).collect();
    let taken: Vec<Vec3> = given.iter().flatten().copied().map(oklab).collect();
    let likenesses =
        |look: &Vec3| taken.iter().filter(|other| other.distance(*look) < PLAINLY_DIFFERENT / 2.0).count() as i32;
    let mut uses: Vec<i32> = looks.iter().map(likenesses).collect();
    let mut order: Vec<usize> = (0..given.len()).filter(|&country| given[country].is_none()).collect();
    order.sort_by_key(|&country| Reverse(neighbours[country].len()));
    for country in order {
        let around: Vec<Vec3> = neighbours[country].iter().filter_map(|&other| given[other]).map(oklab).collect();
        let ink = (0..inks.len())
            .max_by_key(|&ink| (contrast(looks[ink], &around), -uses[ink], Reverse(ink)))
            .unwrap_or_default();
        uses[ink] += 1;
        given[country] = Some(inks[ink]);
    }
    given.into_iter().flatten().collect()
}

/// The ink that differs most from all of `others`.
pub(crate) fn unlike(others: impl Iterator<Item = Rgba>) -> Rgba {
    let others: Vec<Vec3> = others.map(oklab).collect();
    inks().into_iter().min_by_key(|&ink| -contrast(oklab(ink), &others)).unwrap_or_default()
}

fn contrast(look: Vec3, others: &[Vec3]) -> i32 {
    (others.iter().map(|other| other.distance(look)).fold(PLAINLY_DIFFERENT, f32::min) * 1000.0) as i32
}
