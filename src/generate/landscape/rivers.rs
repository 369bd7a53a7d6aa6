//! Rivers: the streams of the relief that gather enough rain.

use std::collections::VecDeque;

use fastrand::Rng;
use glam::Vec2;

use super::{
    curves,
    grid::{Grid, ease},
    relief::Relief,
    survey::{Noise, Survey},
};
use crate::{Kind, PathKind, PathSpec};

/// In provinces' worth of rain: what a stream must gather to be drawn at all, and where it is then drawn from.
const LEAST_RIVER: f32 = 1.5;
const SPRING: f32 = 0.22;
/// In provinces' widths.
const SHORTEST: f32 = 0.8;

pub(super) struct Rivers {
    pub paths: Vec<PathSpec>,
    /// In cells of 2 texels, from 0 where there is no river to 1 on a great one.
    pub sizes: Grid<f32>,
}

impl Rivers {
    pub fn new(survey: &Survey<'_>, relief: &Relief, rng: &mut Rng) -> Self {
        let (shape, span) = (survey.shape, survey.span);
        let outlet = |index: usize| relief.outlets[index] as usize;
        let mut flows = shape.fill(|_| 0.0);
        for index in relief.downstream.iter().map(|&index| index as usize) {
            flows[index] += (1.0 - 0.8 * survey.biomes.nearest(shape.centre(index)).drought) / (span * span);
            if outlet(outlet(index)) != outlet(index) {
                flows[outlet(index)] += flows[index];
            }
        }
        let inflows = |index: usize| {
            let around = shape.around(index).into_iter().map(|(next, _)| next);
            around.filter(move |&next| next != index && outlet(next) == index)
        };
        let is_mouth = |&index: &usize| flows[index] > LEAST_RIVER && outlet(outlet(index)) == outlet(index);
        // The last cell of each, and the river that it joins.
        let mut ends: VecDeque<(usize, Option<usize>)> =
            (0..shape.len()).filter(is_mouth).map(|end| (end, None)).collect();
        let (mut courses, mut sizes) = (Vec::<Vec<Vec2>>::new(), shape.with_step(2.0).fill(|_| 0.0_f32));
        let bends = [(); 2].map(|()| Noise::new(shape, 10.0, 1, 0.5, rng));
        while let Some((end, joined)) = ends.pop_front() {
            let source = |&index: &usize| inflows(index).max_by(|&a, &b| flows[a].total_cmp(&flows[b]));
            let mut cells =
                Vec::from_iter(std::iter::successors(Some(end), source).take_while(|&at| flows[at] > SPRING));
            cells.reverse();
            let kind = |cell: usize| survey.kinds.nearest(shape.centre(cell));
            cells.drain(..cells.iter().take_while(|&&cell| kind(cell) == Kind::Lake).count());
            if (cells.len() as f32) < SHORTEST * span {
                continue;
            }
            for pair in cells.windows(2) {
                let tributaries =
                    inflows(pair[1]).filter(|&other| other != pair[0] && flows[other] > 0.5 * LEAST_RIVER);
                ends.extend(tributaries.map(|tributary| (tributary, Some(courses.len()))));
                let cell = sizes.shape.index_at(shape.centre(pair[1]));
                sizes[cell] = sizes[cell].max((flows[pair[1]] / 16.0).sqrt().min(1.0));
            }

            let mut points = curves::through(shape, &cells);
            for (point, &cell) in points.iter_mut().zip(&cells) {
                // Only on level ground is there room to meander.
                let room =
                    0.8 + 3.0 * ease(0.3, 0.05, survey.biomes.nearest(*point).uplift) * ease(0.0, 3.0, flows[cell]);
                let bent = *point + room * Vec2::new(bends[0].at(*point), bends[1].at(*point));
                *point = if survey.kinds.nearest(bent) == Kind::Sea { *point } else { bent };
            }
            let last = points[points.len() - 1];
            let step_to = |to: Vec2| shape.shortest(to - last);
            let mouth = match joined {
                Some(river) => (courses[river].iter().copied())
                    .min_by(|&a, &b| step_to(a).length_squared().total_cmp(&step_to(b).length_squared())),
                // The survey found sea at that very point.
                None => Some(survey.kinds.shape.centre(survey.kinds.shape.index_at(shape.centre(outlet(end))))),
            };
            points.extend(mouth.map(|mouth| last + step_to(mouth)));
            curves::relax(&mut points, 5);
            let mut course = curves::thinned(&points);
            course.pop();
            course.extend(mouth);
            courses.push(course);
        }
        let path = |course: &Vec<Vec2>| PathSpec {
            kind: PathKind::River,
            name: None,
            points: course.iter().map(|&point| survey.on_map(point)).collect(),
        };
        Self { paths: courses.iter().map(path).collect(), sizes }
    }
}
