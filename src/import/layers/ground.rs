//! Where the imported map has land and water.

use glam::DVec2;

use crate::{
    Kind, ProvinceId, ProvinceSpec,
    import::seeding::segments::Segments,
    map::geometry::{Domain, Geometry},
};

pub(super) struct Ground<'a> {
    pub domain: Domain,
    pub geometry: Geometry,
    pub provinces: &'a [ProvinceSpec],
    /// The edges between land and sea, each with the seed on its dry side.
    pub coasts: Segments<DVec2>,
    /// The same for lakes, each also with its lake.
    pub shores: Segments<(DVec2, ProvinceId)>,
}

impl<'a> Ground<'a> {
    pub fn new(geometry: Geometry, provinces: &'a [ProvinceSpec]) -> Self {
        let (domain, cells) = (geometry.domain, &geometry);
        let edges = |kind: Kind| {
            let dry = (0..).zip(&cells.cells).filter(|(_, cell)| !provinces[cell.province.index()].kind.is_water());
            let edges = dry.flat_map(|(place, cell)| cells.borders_of(place).map(|edge| (edge, cell.seed.as_dvec2())));
            edges.filter(move |(edge, _)| provinces[edge.across.index()].kind == kind)
        };
        let coasts = Segments::new(domain, edges(Kind::Sea).map(|(edge, seed)| ([edge.from, edge.to], seed)));
        let shores = edges(Kind::Lake).map(|(edge, seed)| ([edge.from, edge.to], (seed, edge.across)));
        Self { domain, coasts, shores: Segments::new(domain, shores), geometry, provinces }
    }

    pub fn kind_at(&self, point: DVec2) -> Kind {
        self.geometry.province_at(point).map_or(Kind::Land, |province| self.provinces[province.index()].kind)
    }
}
