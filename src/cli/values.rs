//! The values that flags take.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use marchland::{
    Groups, Map, Preset, Style,
    glam::{DVec2, DVec3, UVec2},
};

use crate::viewer::{StyleSource, font_warning, groups};

const MAX_SIDE: u32 = 32768;

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT, each from 1 to {MAX_SIDE}, such as 1920x1080"))
}

pub fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a finite number"))
}

pub fn positive(text: &str) -> Result<f64, String> {
    number(text).and_then(|number| if number > 0.0 { Ok(number) } else { Err("expected a number above 0".into()) })
}

pub fn numbers<const N: usize>(text: &str, form: &str) -> Result<[f64; N], String> {
    let numbers: Vec<f64> = text.trim_matches(['(', ')']).split(',').map(number).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {form}"))
}

pub fn point(text: &str) -> Result<DVec2, String> {
    numbers(text, "X,Y").map(DVec2::from)
}

pub fn tilt(text: &str) -> Result<f64, String> {
    number(text).and_then(|tilt| if (0.0..=60.0).contains(&tilt) { Ok(tilt) } else { Err("expected 0 to 60".into()) })
}

/// A longitude, a latitude and a zoom.
pub fn globe(text: &str) -> Result<DVec3, String> {
    let form = "LONGITUDE,LATITUDE or LONGITUDE,LATITUDE,ZOOM";
    let [lon, lat, zoom] = numbers(text, form).or_else(|_| numbers(text, form).map(|[lon, lat]| [lon, lat, 1.0]))?;
    if lat.abs() <= 90.0 && zoom > 0.0 {
        Ok(DVec3::new(lon, lat, zoom))
    } else {
        Err("the latitude, which comes second, must be from -90 to 90, and the zoom above 0".into())
    }
}

/// A corner and an extent.
pub fn rectangle(text: &str) -> Result<(DVec2, DVec2), String> {
    let [x, y, width, height] = numbers(text, "X,Y,WIDTH,HEIGHT")?;
    if width > 0.0 && height > 0.0 {
        Ok((DVec2::new(x, y), DVec2::new(width, height)))
    } else {
        Err("the width and the height must be above 0".into())
    }
}

#[derive(clap::Args)]
pub struct GroupFlag {
    /// Draw each `realm`, each `region` or each value of this attribute as if it were a country
    #[arg(long, value_name = "realm|region|ATTRIBUTE")]
    group_by: Option<String>,
}

impl GroupFlag {
    pub fn groups(&self, map: &Map, style: &Style) -> Result<Groups> {
        Ok(groups(self.group_by.as_deref(), map, style)?)
    }
}

pub fn warn_of_fonts(style: &Style, map: &Map) {
    font_warning(style, map).iter().for_each(|warning| eprintln!("warning: {warning}"));
}

#[derive(clap::Args)]
pub struct StyleFlag {
    /// A preset (Political, Atlas, Tactical, ColorSafe, Plain) or a style file
    #[arg(long, value_name = "STYLE")]
    style: Option<PathBuf>,
}

impl StyleFlag {
    pub fn source(&self) -> Result<StyleSource> {
        let Some(path) = &self.style else { return Ok(StyleSource::Preset(Preset::default())) };
        let is_bare_word = path.extension().is_none() && path.parent() == Some(Path::new(""));
        match path.to_string_lossy().parse() {
            Ok(preset) => Ok(StyleSource::Preset(preset)),
            Err(error) if is_bare_word && !path.exists() => bail!("--style names no file, and {error}"),
            Err(_) => Ok(StyleSource::File(path.clone())),
        }
    }

    pub fn load(&self) -> Result<Style> {
        match self.source()? {
            StyleSource::Preset(preset) => Ok(preset.style()),
            StyleSource::File(path) => Ok(Style::open(path)?),
        }
    }
}
