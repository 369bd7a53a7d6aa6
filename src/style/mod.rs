//! How a map looks. A style is data: a preset, and the fields that differ from it.

mod file;
pub(crate) mod font;
mod groups;
mod setting;

use std::collections::BTreeMap;

pub use file::Preset;
pub use font::Font;
pub use groups::{Band, CloseUp, Fog, Gradient, Lettering, Line, Outline, Ripples, Shadow, Stripes};
use setting::settings;

use crate::Rgba;

settings! {
    /// How a map looks. `docs/style.md` shows each field. Lengths are pixels, doubled on a display of twice the
    /// density.
    ///
    /// ```
    /// use marchland::{Preset, Style};
    ///
    /// let mut style = Style::from_ron("Style(base: Plain, country_border: (width: 3))")?;
    /// assert_eq!(style.province_border, Preset::Plain.style().province_border);
    /// style.sea = "#123".parse()?;
    /// # Ok::<(), marchland::Error>(())
    /// ```
    pub struct Style with base: Preset {
        /// What lies off the map.
        background: Rgba,
        /// Land, under its holder's colour.
        land: Rgba,
        /// Seas.
        sea: Rgba,
        /// Lakes.
        lake: Rgba,
        /// Impassable land.
        impassable: Rgba,
        /// How much of its holder's colour land takes, from 0 to 1.
        fill: f32 = 0.0..=1.0,
        /// How much of that water takes, where it has a holder.
        water_fill: f32 = 0.0..=1.0,
        /// How much of the land's colour is the terrain's picture, from 0 to 1.
        picture: f32 = 0.0..=1.0,
        /// How strongly the terrain's heights are lit from the north-west, from 0 to 1.
        relief: f32 = 0.0..=1.0,
        /// How much noise stands in for what the terrain is too coarse to show, from 0 to 1.
        detail: f32 = 0.0..=1.0,
        /// How the countries' colours draw back from the terrain as the camera nears.
        close_up: CloseUp,
        /// The air at a globe's rim, and at the horizon.
        air: Band,
        /// How much darker a globe gets where it turns from the light, from 0 to 1.
        globe_shade: f32 = 0.0..=1.0,
        /// Colours that take the place of the countries' own, so that neighbours differ. Most styles have none.
        palette: Vec<Rgba>,
        /// The holder's colour deepening toward each frontier.
        gradient: Gradient,
        /// The holder's colour spilling onto ground that nobody holds.
        outer_glow: Gradient,
        /// The shadow that land casts on water.
        shadow: Shadow,
        /// The colour of water near land.
        shallows: Band,
        /// Lines in the water that follow the shore.
        ripples: Ripples,
        /// The light behind a moving front.
        front_glow: Band,
        /// How strongly the paper's grain shows, from 0 to 1.
        grain: f32 = 0.0..=1.0,
        /// The line where the holder changes.
        country_border: Line,
        /// It takes the country line's place between countries at war.
        war_border: Line,
        /// It takes the country line's place between allies.
        ally_border: Line,
        /// It takes the country line's place inside a realm.
        vassal_border: Line,
        /// The line between regions.
        region_border: Line,
        /// The line between provinces.
        province_border: Line,
        /// The line between provinces of water.
        sea_border: Line,
        /// The line around impassable land.
        impassable_border: Line,
        /// The line where land meets sea. It takes the place of the country line there.
        coast: Line,
        /// The line where land meets a lake. It takes the place of the country line there.
        lake_shore: Line,
        /// Rivers. The width is that of the greatest at its mouth, and `fade` goes by the length upstream.
        river: Line,
        /// Roads.
        road: Line,
        /// The link across a strait.
        crossing: Line,
        /// Until a realm is this many pixels across, all of it has its top country's colour and name.
        realm_size: f32 = 0.0..=8192.0,
        /// The outline of what is selected.
        selection: Outline,
        /// The outline of what is hovered over.
        hover: Outline,
        /// How much of a map mode's colour the ground takes, from 0 to 1.
        mode_fill: f32 = 0.0..=1.0,
        /// The colours that numbers go through in a map mode, from the least to the greatest.
        ramp: Vec<Rgba>,
        /// The colours of values in a map mode, such as `"forest"`, in lower case. Other values get one each.
        categories: BTreeMap<String, Rgba>,
        /// The occupier's colour on occupied land.
        stripes: Stripes,
        /// What the fog of war does to the ground.
        fog: Fog,
        /// The radius of the dot that marks a country too small to see. At 0 there is none.
        tiny_country: f32 = 0.0..=16.0,
        /// The names of countries, which grow with them up to `size`.
        country_names: Lettering,
        /// The names of provinces, where there is room.
        province_names: Lettering,
        /// The names of seas and lakes, where there is room.
        water_names: Lettering,
        /// The names of places of rank 2. Those of rank 1 are a little larger, and the rest smaller.
        place_names: Lettering,
        /// The radius of a place's mark, which has the colours of its name. At 0 there is none.
        place_mark: f32 = 0.0..=16.0,
        /// Fonts to take each letter from, before the built-in one.
        fonts: Vec<Font>,
    }
}

impl Default for Style {
    fn default() -> Self {
        Preset::default().style()
    }
}
