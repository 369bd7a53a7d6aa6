//! Finds which of many rectangles touch another.

use glam::DVec2;

const FAN: usize = 8;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub const NOTHING: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |bounds, point| bounds.with(Self { min: point, max: point }))
    }

    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the segment between two points touches it.
    pub fn is_met_by(self, from: DVec2, to: DVec2) -> bool {
        let (across, centre, half) = ((to - from).perp(), (self.min + self.max) / 2.0, (self.max - self.min) / 2.0);
        self.touches(Self::around([from, to])) && across.dot(centre - from).abs() <= across.abs().dot(half)
    }

    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }
}

/// A tree of rectangles in the order that they came in, which is quick if neighbours in the list lie near each other.
#[derive(Clone, Debug)]
pub(crate) struct BoxTree(Vec<Vec<Bounds>>);

impl BoxTree {
    pub fn new(leaves: Vec<Bounds>) -> Self {
        let above = |level: &Vec<Bounds>| {
            let parents =
                level.chunks(FAN).map(|children| children.iter().copied().fold(Bounds::NOTHING, Bounds::with));
            (level.len() > FAN).then(|| parents.collect())
        };
        Self(std::iter::successors(Some(leaves), above).collect())
    }

    /// The rectangles that it was made from.
    pub fn leaves(&self) -> &[Bounds] {
        &self.0[0]
    }

    pub fn touches(&self, region: Bounds) -> bool {
        self.any(|bounds| bounds.touches(region), |_| true)
    }

    /// Calls `found` with the place of each rectangle that touches `region`, in order.
    pub fn search(&self, region: Bounds, mut found: impl FnMut(usize)) {
        self.any(
            |bounds| bounds.touches(region),
            |place| {
                found(place);
                false
            },
        );
    }

    /// Whether `is_it` accepts the place of any rectangle that `is_near`, which must hold for all around it too.
    pub fn any(&self, is_near: impl Fn(Bounds) -> bool, mut is_it: impl FnMut(usize) -> bool) -> bool {
        self.descend(self.0.len() - 1, 0, &is_near, &mut is_it)
    }

    fn descend(
        &self,
        level: usize,
        first: usize,
        is_near: &impl Fn(Bounds) -> bool,
        is_it: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        let mut near = (first..).zip(&self.0[level][first..]).take(FAN).filter(|(_, bounds)| is_near(**bounds));
        near.any(
            |(place, _)| if level == 0 { is_it(place) } else { self.descend(level - 1, place * FAN, is_near, is_it) },
        )
    }
}

/// A tree of rectangles that came in no useful order.
#[cfg(feature = "edit")]
pub(crate) struct Scattered {
    tree: BoxTree,
    /// Where each leaf was in the list.
    places: Vec<u32>,
}

#[cfg(feature = "edit")]
impl Scattered {
    pub fn new(rectangles: Vec<Bounds>) -> Self {
        let mut order = Vec::from_iter(rectangles.iter().map(|it| (it.min + it.max).as_vec2()).zip(0_u32..));
        order.sort_unstable_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let strip = FAN * FAN * (order.len() / (FAN * FAN)).isqrt().max(1);
        order.chunks_mut(strip).for_each(|strip| strip.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x)));
        let places = Vec::from_iter(order.into_iter().map(|(_, place)| place));
        Self { tree: BoxTree::new(places.iter().map(|&place| rectangles[place as usize]).collect()), places }
    }

    /// Whether `is_it` accepts the place of any that touches `region`.
    #[cfg(feature = "import")]
    pub fn any(&self, region: Bounds, mut is_it: impl FnMut(usize) -> bool) -> bool {
        self.tree.any(|bounds| bounds.touches(region), |leaf| is_it(self.places[leaf] as usize))
    }

    /// Calls `found` with the place of each that touches `region`.
    pub fn search(&self, region: Bounds, mut found: impl FnMut(usize)) {
        self.tree.search(region, |leaf| found(self.places[leaf] as usize));
    }
}
