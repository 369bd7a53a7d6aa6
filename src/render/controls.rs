//! What a game tells a renderer to show.

use super::{Highlight, Inspection, LabelFlood, MapMode, Renderer};
use crate::{ProvinceId, map::ids::Revision};

impl Renderer {
    /// Outlines a province, a set of them or a country in the style's `selection`. An `Option` of any will do.
    pub fn select(&mut self, what: impl Into<Highlight>) {
        if self.marks.selection.set(what.into()) {
            self.marks.revision = Revision::next();
        }
    }

    /// Like [`Renderer::select`], in the style's `hover`.
    pub fn hover(&mut self, what: impl Into<Highlight>) {
        if self.marks.hover.set(what.into()) {
            self.marks.revision = Revision::next();
        }
    }

    /// Dims exactly these provinces with the style's `fog`.
    pub fn set_fog(&mut self, provinces: impl IntoIterator<Item = ProvinceId>) {
        let mut fog = Vec::from_iter(provinces);
        fog.sort_unstable();
        if fog != self.marks.fog {
            (self.marks.fog, self.marks.revision) = (fog, Revision::next());
        }
    }

    /// Fades over to `mode`, or with the default one, back to the countries' colours. Lines and names stay.
    pub fn set_mode(&mut self, mode: &MapMode) {
        let modes = &mut self.marks.modes;
        if mode.colors != modes.current || mode.roster.is_some_and(|roster| Some(roster) != modes.roster) {
            modes.fade_to(mode);
            self.marks.revision = Revision::next();
        }
    }

    /// Draws a diagram in place of the picture from now on, or with `None`, the picture again.
    pub fn inspect(&mut self, inspection: Option<Inspection>) {
        self.inspection = inspection;
    }

    /// How the labels of the last frame were flooded.
    pub fn label_flood(&self) -> Option<LabelFlood> {
        self.fields.label_flood
    }
}
