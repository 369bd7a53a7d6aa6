//! The table that says which colour of a bitmap is which province.

use std::collections::{HashMap, HashSet};

use super::{
    cell::{self, is_any},
    provinces::Columns,
    sheet::{CHANNELS, COLOR, ID, NAME, Row, Sheet},
};
use crate::{
    ProvinceSpec, Result, Rgba,
    import::{Job, bitmap::describe},
    source::Source,
};

/// The columns of Paradox's tables, which have no header or one that says little.
const PARADOX: [&str; 5] = ["id", "red", "green", "blue", "name"];
const HEARTS_OF_IRON: [&str; 8] = ["id", "red", "green", "blue", "kind", "coastal", "terrain", "continent"];

pub(in crate::import) struct Definition {
    /// Its place among the rows of the sheet.
    row: usize,
    pub color: u32,
    pub province: ProvinceSpec,
}

impl Definition {
    /// Whether it is the black row 0 that Paradox's tables begin with, only so that provinces count from 1.
    pub fn is_placeholder(&self) -> bool {
        self.color == 0 && self.province.id == "0" && self.province.name.is_none()
    }
}

pub(in crate::import) struct Definitions {
    sheet: Sheet,
    pub rows: Vec<Definition>,
}

impl Definitions {
    pub fn name(&self) -> &str {
        &self.sheet.source.name
    }

    /// The place among the rows of each `painted` colour that has one. None may have two.
    pub fn places(&self, painted: &HashSet<u32>, job: &mut Job<'_>) -> Result<HashMap<u32, u32>> {
        let (sheet, mut places) = (&self.sheet, HashMap::new());
        let repeats =
            (0..).zip(&self.rows).filter(|(_, entry)| painted.contains(&entry.color)).filter_map(|(place, entry)| {
                let first = *places.entry(entry.color).or_insert(place);
                (first != place).then(|| (entry, &self.rows[first as usize]))
            });
        sheet.refuse_all(repeats, |(entry, first)| {
            let (id, other, color) = (&entry.province.id, &first.province.id, describe(entry.color));
            let line = sheet.source.line_of(sheet.rows[first.row].start);
            let message = format!("`{id}` has the colour {color} of `{other}` on line {line}: change one of them");
            sheet.place(&sheet.rows[entry.row], color_column(sheet), message)
        })?;
        job.ids_of_colors =
            places.iter().map(|(&color, &place)| (color, self.rows[place as usize].province.id.clone())).collect();
        Ok(places)
    }
}

pub(in crate::import) fn read(source: Source) -> Result<Definitions> {
    let mut sheet = Sheet::new(source)?;
    if sheet.find_header(ID, &CHANNELS) || sheet.find_header(ID, &[ID, COLOR]) {
        let is_paradox = sheet.column(CHANNELS[2]) == Some(3) && sheet.column(NAME).is_none();
        if let Some(fifth) = sheet.header.cells.get_mut(4).filter(|fifth| is_paradox && is_any(fifth, &["x", ""])) {
            *fifth = "name".into();
        }
        // In Paradox's tables anything may follow the name.
        if sheet.separator != b';' || !sheet.header.cells.iter().skip(4).all(|cell| is_any(cell, &["name", "x", ""])) {
            super::slips::refuse_slipped_rows(&sheet)?;
        }
    } else {
        let is_entry =
            |row: &Row| (1..4).all(|column| row.get(Some(column)).is_some_and(|cell| cell.parse::<f64>().is_ok()));
        let cause = "no row is `id;red;green;blue;name`, and none names the columns `id`, `red`, `green` and `blue`";
        let first = sheet.rows.iter().position(is_entry).ok_or_else(|| sheet.source.fault(0..0, cause))?;
        // What stands above is a title, unless it begins as an entry does.
        let is_numbered = |row: &Row| row.cells.len() > 3 && row.cells[0].parse::<u64>().is_ok();
        let first = sheet.rows[..first].iter().position(is_numbered).unwrap_or(first);
        sheet.rows.drain(..first);
        let has_kinds = sheet.rows[0].cells.len() >= 8 && sheet.rows[0].get(Some(4)).and_then(cell::kind).is_some();
        sheet.header.cells =
            if has_kinds { &HEARTS_OF_IRON[..] } else { &PARADOX }.iter().map(|&name| name.into()).collect();
    }
    // A row of words alone is a note. A colour such as `#ffaacc` has no digit either.
    let color = sheet.column(COLOR);
    let has_digit = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    sheet.rows.retain(|row| match row.width() {
        1 => row.cells[0].parse::<u64>().is_ok(),
        _ => row.get(color).is_some() || row.cells.iter().any(has_digit),
    });
    Ok(Definitions { rows: entries(&sheet)?, sheet })
}

fn color_column(sheet: &Sheet) -> Option<usize> {
    sheet.column(COLOR).or(sheet.column(CHANNELS[0]))
}

fn entries(sheet: &Sheet) -> Result<Vec<Definition>> {
    let id_column = sheet
        .column(ID)
        .or(sheet.column(NAME))
        .ok_or_else(|| sheet.fault(&sheet.header, None, "no column is called `id` or `province`"))?;
    let (color, columns) = (sheet.color_reader(), Columns::of(sheet));
    let mut entries = Vec::new();
    super::refuse_repeats(sheet, Some(id_column))?;
    // Victoria 2 lists its spare colours with no id.
    for (place, row) in sheet.rows.iter().enumerate() {
        let Some(id) = row.id(Some(id_column)) else { continue };
        let Rgba([red, green, blue, _]) =
            color(row)?.ok_or_else(|| sheet.fault(row, color_column(sheet), format!("`{id}` has no colour")))?;
        let mut province = ProvinceSpec { id, ..ProvinceSpec::default() };
        columns.describe(row, &mut province)?;
        entries.push(Definition { row: place, color: u32::from_be_bytes([0, red, green, blue]), province });
    }
    Ok(entries)
}
