//! The table that says which colour of a bitmap is which province.

use super::sheet::{self, CHANNELS, COLOR, ID, NAME, Row, Sheet};
use crate::{ProvinceSpec, Result, Rgba, source::Source};

/// The columns of Paradox's tables, which have no header or one that says little.
const PARADOX: [&str; 5] = ["id", "red", "green", "blue", "name"];
const HEARTS_OF_IRON: [&str; 8] = ["id", "red", "green", "blue", "kind", "coastal", "terrain", "continent"];

pub(in crate::import) struct Definition {
    /// Where its row begins in the text.
    pub start: usize,
    pub color: u32,
    pub province: ProvinceSpec,
}

pub(in crate::import) struct Definitions {
    pub source: Source,
    pub rows: Vec<Definition>,
}

pub(in crate::import) fn read(source: Source) -> Result<Definitions> {
    let mut sheet = Sheet::new(source)?;
    if sheet.find_header(&CHANNELS) || sheet.find_header(&[ID, COLOR]) {
        let is_paradox = sheet.column(CHANNELS[2]) == Some(3) && sheet.column(NAME).is_none();
        if let Some(fifth) =
            sheet.header.cells.get_mut(4).filter(|fifth| is_paradox && matches!(&*fifth.to_lowercase(), "x" | ""))
        {
            *fifth = "name".into();
        }
    } else {
        let is_entry =
            |row: &Row| (1..4).all(|column| row.get(Some(column)).is_some_and(|cell| cell.parse::<f64>().is_ok()));
        let first = sheet.rows.iter().position(is_entry).ok_or_else(|| {
            sheet.source.fault(
                0..0,
                "no row is `id;red;green;blue;name`, and none names the columns `id`, `red`, `green` and `blue`",
            )
        })?;
        // What stands above is a title, unless it begins as an entry does.
        let first = sheet.rows[..first]
            .iter()
            .position(|row| row.cells.len() > 3 && row.cells[0].parse::<u64>().is_ok())
            .unwrap_or(first);
        sheet.rows.drain(..first);
        let has_kinds = sheet.rows[0].cells.len() >= 8 && sheet.rows[0].get(Some(4)).and_then(sheet::kind).is_some();
        sheet.header.cells =
            if has_kinds { &HEARTS_OF_IRON[..] } else { &PARADOX }.iter().map(|&name| name.into()).collect();
    }
    let rows = entries(&sheet)?;
    Ok(Definitions { source: sheet.source, rows })
}

fn entries(sheet: &Sheet) -> Result<Vec<Definition>> {
    let id_column = sheet
        .column(ID)
        .or(sheet.column(NAME))
        .ok_or_else(|| sheet.fault(&sheet.header, "no column is called `id` or `province`"))?;
    let (color, describe) = (sheet.color_reader(), sheet.province_reader());
    let mut entries = Vec::new();
    super::refuse_repeats(sheet, Some(id_column))?;
    // Victoria 2 lists its spare colours with no id.
    for (row, id) in sheet.rows.iter().filter_map(|row| Some((row, row.id(Some(id_column))?))) {
        let Rgba([red, green, blue, _]) =
            color(row)?.ok_or_else(|| sheet.fault(row, format!("`{id}` has no colour")))?;
        let mut province = ProvinceSpec { id, ..ProvinceSpec::default() };
        describe(row, &mut province)?;
        entries.push(Definition { start: row.start, color: u32::from_be_bytes([0, red, green, blue]), province });
    }
    Ok(entries)
}
