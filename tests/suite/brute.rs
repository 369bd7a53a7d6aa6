//! The right answers by brute force: no triangulation and no flood.

use marchland::{MapSpec, glam::DVec2};

pub struct Brute {
    /// Each seed and its province, three times over where the map wraps.
    seeds: Vec<(DVec2, usize)>,
}

impl Brute {
    pub fn new(spec: &MapSpec) -> Self {
        let shifts: &[f32] = if spec.wrap { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        let mut seeds = Vec::new();
        for (index, province) in spec.provinces.iter().enumerate() {
            for shift in shifts {
                seeds.extend(
                    province
                        .seeds
                        .iter()
                        .map(|seed| (seed.as_dvec2() + DVec2::X * f64::from(shift * spec.size.x), index)),
                );
            }
        }
        Self { seeds }
    }

    /// Whether `point` is in `province`, or within `slack` of being so.
    pub fn allows(&self, point: DVec2, province: usize, slack: f64) -> bool {
        let least = |wanted: Option<usize>| {
            let seeds = self.seeds.iter().filter(|seed| wanted.is_none_or(|wanted| seed.1 == wanted));
            seeds.map(|seed| seed.0.distance_squared(point)).fold(f64::INFINITY, f64::min).sqrt()
        };
        least(Some(province)) <= least(None) + slack
    }

    /// Each Voronoi edge between two provinces that `differ`, with them, found by cutting a bisector with every other seed.
    pub fn edges(&self, differ: impl Fn(usize, usize) -> bool) -> Vec<([DVec2; 2], [usize; 2])> {
        let mut edges = Vec::new();
        for (index, &(a, left)) in self.seeds.iter().enumerate() {
            for &(b, right) in self.seeds[..index].iter().filter(|other| differ(left, other.1)) {
                let (middle, along) = ((a + b) / 2.0, (b - a).perp().normalize());
                let (mut from, mut to) = (-1e5, 1e5_f64);
                for &(third, _) in self.seeds.iter().filter(|third| third.0 != a && third.0 != b) {
                    let (room, rate) = (((a + third) / 2.0 - middle).dot(third - a), along.dot(third - a));
                    if rate >= 0.0 {
                        to = to.min(room / rate)
                    } else {
                        from = f64::max(from, room / rate)
                    }
                    if from >= to {
                        break;
                    }
                }
                if from < to {
                    edges.push(([middle + along * from, middle + along * to], [left, right]));
                }
            }
        }
        edges
    }
}

pub fn distance_to([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
}

/// The value that `share` of `values` do not exceed.
pub fn percentile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}
