//! The colour in which each country is drawn: its own, or one from the style's palette.

use crate::{
    CountryId, Map, Rgba,
    map::{build::country_neighbours, ids::Revision, palette},
    render::frame::request::Request,
};

#[derive(Default)]
pub(crate) struct Colors {
    /// From the palette, if the style has one.
    given: Vec<Rgba>,
    /// The geometry and the style that they are for.
    revisions: [Revision; 2],
}

impl Colors {
    pub fn of(&self, map: &Map, country: CountryId) -> Rgba {
        let own = || map.country(country).map(|country| country.color);
        self.given.get(country.index()).copied().or_else(own).unwrap_or_default()
    }

    /// Countries keep the colours that they were first given, whatever they conquer later.
    pub fn update(&mut self, &Request { map, style, style_revision, .. }: &Request<'_>) {
        let count = if style.palette.is_empty() { 0 } else { map.countries().len() };
        let revisions = [map.geometry.revision, style_revision];
        self.given.truncate(if std::mem::replace(&mut self.revisions, revisions) == revisions { count } else { 0 });
        if self.given.len() < count {
            let given = (0..count).map(|country| self.given.get(country).copied()).collect();
            self.given =
                palette::complete(given, &country_neighbours(&map.geometry, &map.ledger, count), &style.palette);
        }
    }
}
