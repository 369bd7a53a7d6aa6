//! The tables that are joined to a map's provinces by id.

mod default_map;
pub(super) mod definitions;
mod history;
pub(super) mod sheet;

use std::collections::{HashMap, HashSet};

use self::sheet::{ID, NAME, Names, Row, Sheet};
use super::Job;
use crate::{CountrySpec, MapSpec, Result, source::did_you_mean};

const COUNTRY_ID: Names = &["id", "tag", "country"];

/// The names of files that say more of a world. `docs/import.md` lists their columns.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// More columns for provinces.
    pub provinces: Option<String>,
    /// Countries' names and colours.
    pub countries: Option<String>,
    /// Dates, provinces and owners.
    pub history: Option<String>,
    /// A Paradox `default.map`, for its seas and lakes.
    pub default_map: Option<String>,
}

/// Each province's place, by its id.
struct Places(HashMap<String, usize>);

impl Places {
    fn of(&self, sheet: &Sheet, row: &Row, column: Option<usize>) -> Result<usize> {
        let id = row.id(column).unwrap_or_default();
        let hint = || did_you_mean(&id, self.0.keys().map(String::as_str).collect::<std::collections::BTreeSet<_>>());
        self.0.get(&id).copied().ok_or_else(|| sheet.fault(row, format!("unknown province `{id}`{}", hint())))
    }
}

impl Tables {
    pub(super) fn join(&self, spec: &mut MapSpec, job: &mut Job<'_>) -> Result<()> {
        let places = Places(spec.provinces.iter().map(|province| province.id.clone()).zip(0..).collect());
        if let Some(name) = &self.default_map {
            default_map::join(&job.read_text(name)?, spec)?;
        }
        let mut sheet = |name: &Option<String>| name.as_ref().map(|name| Sheet::new(job.read_text(name)?)).transpose();
        sheet(&self.provinces)?.map_or(Ok(()), |sheet| join_provinces(sheet, &places, spec))?;
        sheet(&self.countries)?.map_or(Ok(()), |sheet| join_countries(sheet, spec))?;
        sheet(&self.history)?.map_or(Ok(()), |sheet| history::join(sheet, &places, spec))?;

        // `swe` is `SWE`, unless the table of countries has both.
        let listed: HashSet<&String> = spec.countries.iter().map(|country| &country.id).collect();
        let mut spellings: HashMap<String, String> =
            spec.countries.iter().map(|country| (country.id.to_lowercase(), country.id.clone())).collect();
        let named = spec.provinces.iter_mut().flat_map(|province| [&mut province.owner, &mut province.occupier]);
        let mut unlisted = Vec::new();
        for id in named
            .chain(spec.history.iter_mut().map(|change| &mut change.to))
            .flatten()
            .filter(|id| !listed.contains(&**id))
        {
            let spelling = spellings.entry(id.to_lowercase()).or_insert_with(|| {
                unlisted.push(id.clone());
                id.clone()
            });
            id.clone_from(spelling);
        }
        if let Some(table) = &self.countries {
            job.note_each(unlisted.iter().map(|id| format!("{table}: it has no row for the country `{id}`")));
        }
        spec.countries.extend(unlisted.into_iter().map(|id| CountrySpec { name: Some(id.clone()), id, color: None }));
        Ok(())
    }
}

fn refuse_repeats(sheet: &Sheet, column: Option<usize>) -> Result<()> {
    let mut starts = HashMap::new();
    sheet.rows.iter().try_for_each(|row| match (row.id(column), starts.insert(row.id(column), row.start)) {
        (Some(id), Some(first)) => {
            Err(sheet.fault(row, format!("the id `{id}` is on line {} too", sheet.source.line_of(first))))
        }
        _ => Ok(()),
    })
}

fn join_provinces(mut sheet: Sheet, places: &Places, spec: &mut MapSpec) -> Result<()> {
    sheet.require_header(&[ID])?;
    let (id, describe) = (sheet.column(ID), sheet.province_reader());
    refuse_repeats(&sheet, id)?;
    sheet.rows.iter().try_for_each(|row| describe(row, &mut spec.provinces[places.of(&sheet, row, id)?]))
}

fn join_countries(mut sheet: Sheet, spec: &mut MapSpec) -> Result<()> {
    sheet.require_header(&[COUNTRY_ID])?;
    let (id, name, color) = (sheet.column(COUNTRY_ID), sheet.column(NAME), sheet.color_reader());
    refuse_repeats(&sheet, id)?;
    let country = |row: &Row| {
        Ok(CountrySpec {
            id: row.id(id).ok_or_else(|| sheet.fault(row, "this row has no id"))?,
            name: row.get(name).map(String::from),
            color: color(row)?.map(|color| color.to_string()),
        })
    };
    let listed: Vec<CountrySpec> = sheet.rows.iter().map(country).collect::<Result<_>>()?;
    let ids: HashSet<&String> = listed.iter().map(|country| &country.id).collect();
    spec.countries.retain(|country| !ids.contains(&country.id));
    spec.countries.extend(listed);
    Ok(())
}
