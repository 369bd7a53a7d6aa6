//! The tables that are joined to a map's provinces by id.

pub(super) mod cell;
pub(super) mod dates;
pub(super) mod default_map;
pub(super) mod definitions;
mod history;
mod numbers;
mod provinces;
mod sheet;
mod slips;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use self::{
    provinces::Columns,
    sheet::{ID, NAME, Names, Row, Sheet},
};
use super::{Job, Layers};
use crate::{CountrySpec, MapSpec, Result, source::did_you_mean};

const COUNTRY_ID: Names = &["id", "tag", "country"];

/// The names of files that say more of a world. `docs/import.md` lists their columns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    /// More columns for provinces.
    pub provinces: Option<String>,
    /// Countries' names and colours.
    pub countries: Option<String>,
    /// Dates, provinces and owners.
    pub history: Option<String>,
    /// How long a change takes if its row does not say. With none, it is instant.
    pub duration: Option<f64>,
    /// A Paradox `default.map`, for its seas and lakes.
    pub default_map: Option<String>,
    /// What lies on the ground.
    #[serde(default)]
    pub layers: Layers,
}

/// Each province's place, by its id.
struct Places(HashMap<String, usize>);

impl Places {
    fn of(&self, sheet: &Sheet, row: &Row, column: Option<usize>) -> Result<usize> {
        let id = row.id(column).unwrap_or_default();
        let hint = || did_you_mean(&id, self.0.keys().map(String::as_str).collect::<std::collections::BTreeSet<_>>());
        self.0.get(&id).copied().ok_or_else(|| sheet.fault(row, column, format!("unknown province `{id}`{}", hint())))
    }
}

impl Tables {
    pub(super) fn join(&self, spec: &mut MapSpec, job: &mut Job<'_>) -> Result<()> {
        let places = Places(spec.provinces.iter().map(|province| province.id.clone()).zip(0..).collect());
        if let Some(name) = &self.default_map {
            default_map::join(&job.read_text(name)?, &places, &job.ids_of_colors, spec)?;
        }
        let mut sheet = |name: &Option<String>| name.as_ref().map(|name| Sheet::new(job.read_text(name)?)).transpose();
        sheet(&self.provinces)?.map_or(Ok(()), |sheet| join_provinces(sheet, &places, spec))?;
        sheet(&self.countries)?.map_or(Ok(()), |sheet| join_countries(sheet, spec))?;
        sheet(&self.history)?
            .map_or(Ok(()), |sheet| history::join(sheet, self.duration.unwrap_or(0.0), &places, spec))?;

        let unlisted = unify_spellings(spec);
        job.note_each(unlisted.iter().any(|id| id == "NA").then(|| {
            "`NA` is taken for a country, as Namibia is: where it means nobody, write `n/a` in its place".into()
        }));
        if let Some(table) = &self.countries {
            job.note_each(unlisted.iter().map(|id| format!("{table}: it has no row for the country `{id}`")));
        }
        let country = |id: String| CountrySpec { name: Some(id.clone()), id, ..CountrySpec::default() };
        spec.countries.extend(unlisted.into_iter().map(country));
        Ok(())
    }
}

/// Gives each country one spelling, and returns those that `spec` does not list. `swe` and `Sweden` are `SWE`, unless
/// they are listed too. Of the spellings of one that is not listed, the commonest counts.
fn unify_spellings(spec: &mut MapSpec) -> Vec<String> {
    let listed: HashSet<&String> = spec.countries.iter().map(|country| &country.id).collect();
    let names = spec.countries.iter().filter_map(|country| Some((country.name.as_ref()?, &country.id)));
    let ids = spec.countries.iter().map(|country| (&country.id, &country.id));
    let mut spellings: HashMap<String, String> =
        names.chain(ids).map(|(word, id)| (word.to_lowercase(), id.clone())).collect();
    let named = spec.provinces.iter_mut().flat_map(|province| [&mut province.owner, &mut province.occupier]);
    let named = named.chain(spec.history.iter_mut().map(|change| &mut change.to)).flatten();
    let named: Vec<&mut String> = named.filter(|id| !listed.contains(&**id)).collect();

    let mut counts = HashMap::<&str, usize>::new();
    named.iter().for_each(|id| *counts.entry(id).or_default() += 1);
    let mut ranked = Vec::from_iter(counts);
    ranked.sort_unstable_by_key(|&(id, count)| (std::cmp::Reverse(count), id));
    for (id, _) in ranked {
        spellings.entry(id.to_lowercase()).or_insert_with(|| id.into());
    }
    let (mut unlisted, mut seen) = (Vec::new(), HashSet::new());
    for id in named {
        let spelling = &spellings[&id.to_lowercase()];
        id.clone_from(spelling);
        unlisted.extend((!listed.contains(spelling) && seen.insert(spelling)).then(|| spelling.clone()));
    }
    unlisted
}

fn refuse_repeats(sheet: &Sheet, column: Option<usize>) -> Result<()> {
    let mut starts = HashMap::new();
    let repeats = sheet.rows.iter().filter_map(|row| {
        let id = row.id(column)?;
        let first = *starts.entry(id.clone()).or_insert(row.start);
        (first != row.start).then_some((row, id, first))
    });
    sheet.refuse_all(repeats, |(row, id, first)| {
        sheet.place(row, column, format!("the id `{id}` is on line {} too", sheet.source.line_of(first)))
    })
}

fn join_provinces(mut sheet: Sheet, places: &Places, spec: &mut MapSpec) -> Result<()> {
    slips::require_header(&mut sheet, ID, &[ID])?;
    let (id, columns) = (sheet.column(ID), Columns::of(&sheet));
    refuse_repeats(&sheet, id)?;
    sheet.rows.iter().try_for_each(|row| columns.describe(row, &mut spec.provinces[places.of(&sheet, row, id)?]))
}

fn join_countries(mut sheet: Sheet, spec: &mut MapSpec) -> Result<()> {
    slips::require_header(&mut sheet, COUNTRY_ID, &[COUNTRY_ID])?;
    let (id, state) = (sheet.column(COUNTRY_ID), sheet.column(&["state"]));
    let name = sheet.column(NAME).or(state).or(sheet.column(&["country"]).filter(|&column| Some(column) != id));
    // Azgaar's table of states begins with the land that has none.
    sheet.rows.retain(|row| state.is_none() || row.get(id) != Some("0"));
    refuse_repeats(&sheet, id)?;
    let color = sheet.color_reader();
    let country = |row: &Row| {
        Ok(CountrySpec {
            liege: None,
            id: row.id(id).ok_or_else(|| sheet.fault(row, id, "this row has no id"))?,
            name: row.value(name).map(String::from),
            color: color(row)?.map(|color| color.to_string()),
        })
    };
    let listed: Vec<CountrySpec> = sheet.rows.iter().map(country).collect::<Result<_>>()?;
    let ids: HashSet<String> =
        listed.iter().flat_map(|it| it.name.iter().chain([&it.id])).map(|it| it.to_lowercase()).collect();
    spec.countries.retain(|country| !ids.contains(&country.id.to_lowercase()));
    spec.countries.extend(listed);
    Ok(())
}
