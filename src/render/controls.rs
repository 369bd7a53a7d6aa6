//! What a game tells a renderer to show.

use macroquad::{math::Rect, texture::Texture2D};

use super::{Groups, Highlight, Inspection, LabelFlood, MapMode, Renderer};
use crate::{
    Error, Outline, ProvinceId, Result, Route,
    map::{
        ids::Revision,
        scenery::{
            check::check_routes,
            raster::{Raster, Texels},
        },
    },
    shaders::layout,
    source::Findings,
};

/// Beside the selection and the hover.
const MAX_HIGHLIGHTS: usize = (1 << layout("HIGHLIGHT_BITS")) - 2;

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

    /// Sets the highlight that you call `name`, or with `None` removes it. Any number can show at once, each over those
    /// that were there before it, and under the hover and the selection. It costs nothing to set one again unchanged.
    ///
    /// ```no_run
    /// # use marchland::{Outline, ProvinceId, Renderer, Rgba};
    /// # fn frame(renderer: &mut Renderer, reachable: Vec<ProvinceId>, goal: Option<ProvinceId>) -> marchland::Result<()> {
    /// renderer.highlight("reachable", reachable, Outline::new(2.0, Rgba::hex(0xffffff)))?;
    /// renderer.highlight("war goal", goal, Outline::new(3.0, Rgba::hex(0xff3020)).with_pulse(1.0))?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Refuses an outline with numbers out of range, and more than 4,094 highlights.
    pub fn highlight(&mut self, name: &str, what: impl Into<Highlight>, outline: Outline) -> Result<()> {
        outline.validate()?;
        let (named, what) = (&mut self.marks.named, what.into());
        let place = named.iter().position(|known| known.0 == name);
        let has_changed = match (place, what) {
            (None, Highlight::None) => false,
            (Some(place), Highlight::None) => named.remove(place).1 != Highlight::None,
            (None, _) if named.len() == MAX_HIGHLIGHTS => {
                return Err(Error::Limit(format!("a renderer has at most {MAX_HIGHLIGHTS} highlights")));
            }
            (place, what) => {
                let place = place.unwrap_or(named.len());
                named.extend((place == named.len()).then(|| (name.to_owned(), Highlight::None, outline)));
                (std::mem::replace(&mut named[place].2, outline).width != outline.width) | named[place].1.set(what)
            }
        };
        if has_changed {
            self.marks.revision = Revision::next();
        }
        Ok(())
    }

    /// Has `groups` stand in for the countries, or with the default ones, shows the countries again.
    pub fn set_groups(&mut self, groups: &Groups) {
        if *groups != self.marks.groups {
            (self.marks.groups, self.marks.revision) = (groups.clone(), Revision::next());
        }
    }

    /// Draws exactly these arrows, each over those before it and over the map's own. Set them in every frame if you like.
    ///
    /// # Errors
    /// Refuses numbers out of range, and keeps the routes that it had.
    pub fn set_routes(&mut self, routes: impl IntoIterator<Item = Route>) -> Result<()> {
        let (routes, mut findings) = (Vec::from_iter(routes), Findings::default());
        check_routes(&routes, &mut findings);
        findings.verdict(Findings::in_code).map(|()| self.marks.routes = routes)
    }

    /// Has textures of your own stand in for the map's terrain, or with `None` shows the map's again. Heights are the
    /// red channel. They are copied, which waits for the GPU, so call this only when they have changed.
    pub fn set_terrain(&mut self, picture: Option<&Texture2D>, heights: Option<&Texture2D>) {
        self.gpu.flush();
        let copy = |texture: &Texture2D, texels: fn(&[[u8; 4]]) -> Texels| {
            Raster::new(texture.size().as_uvec2(), texels(texture.get_texture_data().get_image_data()))
        };
        let [picture, heights] = [picture, heights].map(|texture| texture.filter(|it| it.size().min_element() > 0.0));
        self.marks.revision = Revision::next();
        self.marks.terrain = [
            picture.map(|it| copy(it, |rgba| Texels::Colors(rgba.iter().map(|&[r, g, b, _]| [r, g, b]).collect()))),
            heights.map(|it| {
                copy(it, |rgba| Texels::Heights(rgba.iter().map(|texel| u16::from(texel[0]) * 257).collect()))
            }),
        ];
    }

    /// Keeps the lettering out of exactly these rectangles, such as a game's counters and panels. They count from the
    /// viewport's top left corner, in the units of `mouse_position`. A country's name moves aside, so leave out
    /// what is moving. Any other name there is hidden.
    pub fn keep_clear(&mut self, rectangles: impl IntoIterator<Item = Rect>) {
        self.marks.keep_clear.clear();
        self.marks.keep_clear.extend(rectangles.into_iter().map(|rect| [rect.point(), rect.point() + rect.size()]));
    }

    /// Dims exactly these provinces with the style's `fog`. They show their owners, and no fronts.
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

    /// The colours that the style's palette gave the countries in the last frame, by their indices. With no palette
    /// there are none, and each has its [own](crate::Map::country_color).
    pub fn palette(&self) -> &[crate::Rgba] {
        self.tables.as_ref().map_or(&[], |tables| &tables.plots.powers.from_palette.0)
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
