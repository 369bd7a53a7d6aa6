//! The flags that lay over a picture what a game would: groups, a map mode, highlights and fog.

use anyhow::{Context, Result};
use marchland::{Highlight, Map, MapMode, ProvinceId, Renderer};

use super::values::GroupFlag;

#[derive(clap::Args)]
pub struct Overlays {
    #[command(flatten)]
    grouping: GroupFlag,
    /// Colour provinces by this attribute, or by `region`
    #[arg(long, value_name = "ATTRIBUTE")]
    mode: Option<String>,
    /// Outline these provinces, or this country, as selected
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    select: Vec<String>,
    /// Outline these provinces, or this country, as hovered over
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    hover: Vec<String>,
    /// Dim all that this country neither owns nor borders
    #[arg(long, value_name = "COUNTRY")]
    fog: Option<String>,
}

impl Overlays {
    pub fn apply(&self, renderer: &mut Renderer, map: &Map, time: f64) -> Result<()> {
        renderer.set_groups(&self.grouping.groups(map, renderer.style())?);
        if let Some(attribute) = &self.mode {
            renderer.set_mode(&MapMode::by_attribute(map, attribute, renderer.style())?);
        }
        renderer.select(highlight(map, &self.select)?);
        renderer.hover(highlight(map, &self.hover)?);
        if let Some(id) = &self.fog {
            let country = map
                .find_country(id)
                .with_context(|| format!("the map has no country with the id `{id}`{}", hint(map, id)))?;
            let is_seen = |province: &ProvinceId| {
                map.neighbours(*province).iter().chain([province]).any(|&near| map.owner(near, time) == Some(country))
            };
            renderer.set_fog(map.provinces().map(|(id, _)| id).filter(|province| !is_seen(province)));
        }
        Ok(())
    }
}

fn highlight(map: &Map, ids: &[String]) -> Result<Highlight> {
    let province = |id: &String| {
        map.find_province(id).with_context(|| {
            format!("`{id}` is not the id of a province, or of one country on its own{}", hint(map, id))
        })
    };
    match ids {
        [] => Ok(Highlight::None),
        [id] if map.find_country(id).is_some() => Ok(map.find_country(id).into()),
        _ => ids.iter().map(province).collect::<Result<_>>().map(Highlight::Provinces),
    }
}

/// The end of a message for someone who gave a name in place of an id.
fn hint(map: &Map, given: &str) -> String {
    let countries = map.countries().map(|(_, country)| (&country.id, &country.name));
    let mut all = countries.chain(map.provinces().map(|(_, province)| (&province.id, &province.name)));
    let meant =
        all.find(|(id, name)| *id != given && name.iter().chain([*id]).any(|word| word.eq_ignore_ascii_case(given)));
    meant.map_or_else(String::new, |(id, _)| format!("; did you mean `{id}`?"))
}
