//! What a row of any table says of a province.

use super::{
    cell::{self, is_any},
    numbers::{Numbers, is_numeric, is_wordy},
    sheet::{CHANNELS, COLOR, ID, NAME, Names, OWNER, Row, Sheet},
};
use crate::{Attribute, ProvinceSpec, Result};

const KIND: Names = &["kind", "type", "provincetype"];
const OCCUPIER: Names = &["occupier", "controller"];

/// A sheet's columns. Those with no meaning of their own are attributes.
pub(super) struct Columns<'a> {
    sheet: &'a Sheet,
    name: Option<usize>,
    kind: Option<usize>,
    owner: Option<usize>,
    occupier: Option<usize>,
    region: Option<usize>,
    /// Whether every name is a word such as `Land` or `Sea`.
    are_names_kinds: bool,
    categories: Vec<usize>,
    quantities: Vec<Numbers>,
}

impl<'a> Columns<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        let [id, kind, owner, occupier] = [ID, KIND, OWNER, OCCUPIER].map(|names| sheet.column(names));
        let wordy = |names: Names| sheet.column(names).filter(|&column| Some(column) != id && is_wordy(sheet, column));
        // Azgaar's table has `Id` and then `Province`.
        let name = sheet.column(NAME).or_else(|| wordy(&["province"]));
        let region = sheet.column(&["region"]).or_else(|| wordy(&["area"]));
        let colors = [COLOR, CHANNELS[0], CHANNELS[1], CHANNELS[2]].map(|names| sheet.column(names));
        let known = [&[id, name, kind, owner, occupier, region][..], &colors].concat();
        let free = (0..sheet.header.cells.len()).filter(|&column| !known.contains(&Some(column)));
        let (numeric, mut categories): (Vec<_>, Vec<_>) = free.partition(|&column| is_numeric(sheet, column));
        // `x` and `y` are not kept, but they show the decimal mark.
        let is_kept = |column: usize| !is_any(&sheet.header.cells[column], &["", "x", "y"]);
        let mut quantities = Numbers::of(sheet, &numeric);
        quantities.retain(|numbers| is_kept(numbers.column));
        categories.retain(|&column| is_kept(column));
        let are_names_kinds =
            sheet.rows.iter().filter_map(|row| given_name(row, name)).all(|name| cell::kind(name).is_some());
        Self { sheet, name, kind, owner, occupier, region, are_names_kinds, categories, quantities }
    }

    /// An empty cell leaves the province as it is.
    pub fn describe(&self, row: &Row, province: &mut ProvinceSpec) -> Result<()> {
        if let Some(name) = given_name(row, self.name) {
            // Among real names, `Island` is one and `island` is not.
            match cell::kind(name).filter(|_| self.are_names_kinds || !name.contains(char::is_uppercase)) {
                Some(kind) => province.kind = kind,
                None => province.name = Some(name.into()),
            }
        }
        if let Some(word) = row.value(self.kind) {
            province.kind = cell::kind(word).ok_or_else(|| {
                let message = format!("`{word}` is no kind of province: give land, sea, lake or impassable");
                self.sheet.fault(row, self.kind, message)
            })?;
        }
        for (field, column) in [(&mut province.owner, self.owner), (&mut province.occupier, self.occupier)] {
            if row.get(column).is_some() {
                *field = row.country(column);
            }
        }
        province.region = row.value(self.region).and(row.id(self.region)).or(province.region.take());
        let mut set = |column: usize, value: Option<Attribute>| {
            province.attributes.extend(value.map(|value| (self.sheet.header.cells[column].to_lowercase(), value)));
        };
        for &column in &self.categories {
            set(column, row.value(Some(column)).map(|text| Attribute::Text(text.into())));
        }
        for numbers in &self.quantities {
            set(numbers.column, numbers.read(self.sheet, row)?.map(Attribute::Number));
        }
        Ok(())
    }
}

/// Paradox's tables fill a column that they have no use for with an x.
fn given_name(row: &Row, column: Option<usize>) -> Option<&str> {
    row.value(column).filter(|name| *name != "x")
}
