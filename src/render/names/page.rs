//! What every kind of name is written on, in one frame.

use super::{Step, crowd::Crowd, projection::Projection, sheet::Sheet};
use crate::{
    Rgba,
    render::frame::{request::Request, tables::Powers},
};

pub(super) struct Page<'a> {
    pub request: &'a Request<'a>,
    pub powers: &'a Powers,
    pub projection: &'a Projection,
    pub sheet: &'a mut Sheet,
    pub crowd: &'a mut Crowd,
    pub step: &'a mut Step,
}

impl Page<'_> {
    /// The colour in the middle of the land of the power with this number.
    pub fn ground(&self, holder: u16) -> Rgba {
        let style = self.request.style;
        let power = self.powers.list.get(usize::from(holder)).filter(|_| holder != 0);
        power.map_or(style.land, |power| style.land.mix(power.color, style.fill))
    }
}
