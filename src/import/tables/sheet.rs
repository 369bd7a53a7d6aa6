//! A table as people save it: any separator, with titles, comments and empty rows, and columns that go by many names.

use crate::{Attribute, Error, Kind, ProvinceSpec, Result, Rgba, limits, source::Source};

const SEPARATORS: &[u8] = b";,\t|";
/// The separator is told from this many rows.
const SAMPLE_ROWS: usize = 200;
const MAX_CELLS: usize = 16_000_000;

/// The names that a column may have, in lower case and with nothing but letters and digits. The first is the usual one.
pub(super) type Names = &'static [&'static str];
pub(super) const ID: Names = &["id", "province", "provinceid", "provid"];
pub(super) const NAME: Names = &["name", "provincename", "countryname"];
pub(super) const OWNER: Names = &["owner", "country", "tag", "to"];
pub(super) const COLOR: Names = &["color", "colour", "hex", "rgb"];
pub(super) const CHANNELS: [Names; 3] = [&["red", "r"], &["green", "g"], &["blue", "b"]];
const KIND: Names = &["kind", "type", "provincetype"];
const REGION: Names = &["region", "area"];
const OCCUPIER: Names = &["occupier", "controller"];

pub(super) struct Row {
    /// Where it begins in the text.
    pub start: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// A cell that is not empty.
    pub fn get(&self, column: Option<usize>) -> Option<&str> {
        self.cells.get(column?).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn id(&self, column: Option<usize>) -> Option<String> {
        self.get(column).map(|cell| whole(cell).to_owned())
    }

    /// Paradox's files spell nobody as `---`.
    pub fn country(&self, column: Option<usize>) -> Option<String> {
        self.id(column).filter(|id| id != "---" && !id.eq_ignore_ascii_case("none"))
    }

    fn column(&self, names: Names) -> Option<usize> {
        let key = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        names.iter().find_map(|name| self.cells.iter().position(|cell| key(cell) == *name))
    }
}

/// A whole number without the `.` or `.0` that a program may have put after it. Other text stays as it is.
pub(in crate::import) fn whole(text: &str) -> &str {
    let is_number =
        |(digits, zeros): &(&str, &str)| digits.parse::<i64>().is_ok() && zeros.bytes().all(|byte| byte == b'0');
    text.split_once('.').filter(is_number).map_or(text, |parts| parts.0)
}

/// Whether it is a number with a comma, which may part thousands or decimals.
fn is_ambiguous(cell: &str) -> bool {
    cell.contains(',') && cell.replace([',', '.'], "").parse::<i64>().is_ok()
}

pub(in crate::import) fn kind(word: &str) -> Option<Kind> {
    match &*word.to_lowercase() {
        "land" | "island" => Some(Kind::Land),
        "sea" | "ocean" | "water" => Some(Kind::Sea),
        "lake" => Some(Kind::Lake),
        "impassable" | "wasteland" => Some(Kind::Impassable),
        _ => None,
    }
}

pub(super) struct Sheet {
    pub source: Source,
    /// Empty until it is found.
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn new(mut source: Source) -> Result<Self> {
        source.text = source.text.replace("\r\n", "\n").replace('\r', "\n");
        if source.text.contains('\0') {
            return Err(source.fault(0..0, "this is not a table of text: save it as CSV, in UTF-8").into());
        }
        if source.text.bytes().filter(|byte| *byte == b'\n' || SEPARATORS.contains(byte)).count() > MAX_CELLS {
            return Err(source.fault(0..0, format!("the table has more than the limit of {MAX_CELLS} cells")).into());
        }
        // The right separator is the one that cuts the most rows into the same number of cells.
        let evenness = |&separator: &u8| {
            let mut widths: Vec<usize> = rows(&source.text, separator)
                .take(SAMPLE_ROWS)
                .map(|row| row.cells.len())
                .filter(|&width| width > 1)
                .collect();
            widths.sort_unstable();
            (widths.len(), widths.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0])).max())
        };
        let separator = SEPARATORS.iter().copied().max_by_key(evenness).unwrap_or(b';');
        let most = limits::PROVINCES.max(limits::TRANSFERS);
        let rows = rows(&source.text, separator).take(most + 2).collect();
        let sheet = Self { rows, header: Row { start: 0, cells: Vec::new() }, source };
        if let Some(row) = sheet.rows.get(most + 1) {
            return Err(sheet.fault(row, format!("the table has more than the limit of {most} rows")));
        }
        match sheet
            .rows
            .iter()
            .find(|row| row.cells.iter().any(|cell| cell.contains('\n') && cell.contains(char::from(separator))))
        {
            Some(row) => Err(sheet.fault(row, "a quotation mark on this line is not closed")),
            None => Ok(sheet),
        }
    }

    /// Takes the first row that names all of `needed` as the header, and drops what stands above it.
    pub fn find_header(&mut self, needed: &[Names]) -> bool {
        let place = self
            .rows
            .iter()
            .take(SAMPLE_ROWS)
            .position(|row| row.cells.len() > 1 && needed.iter().all(|names| row.column(names).is_some()));
        let Some(header) = place.and_then(|place| self.rows.drain(..=place).next_back()) else { return false };
        self.rows.retain(|row| row.cells != header.cells);
        self.header = header;
        true
    }

    pub fn require_header(&mut self, needed: &[Names]) -> Result<()> {
        if self.find_header(needed) {
            return Ok(());
        }
        let names: Vec<String> = needed.iter().map(|names| format!("`{}`", names[0])).collect();
        Err(self
            .source
            .fault(0..0, format!("the table needs a row of column names, with {} among them", names.join(" and ")))
            .into())
    }

    pub fn column(&self, names: Names) -> Option<usize> {
        self.header.column(names)
    }

    pub fn fault(&self, row: &Row, message: impl Into<String>) -> Error {
        self.source.fault(row.start..row.start, message).into()
    }

    /// Reads a row's colour, from one column or from three.
    pub fn color_reader(&self) -> impl Fn(&Row) -> Result<Option<Rgba>> {
        let (whole_color, channels) = (self.column(COLOR), CHANNELS.map(|names| self.column(names)));
        move |row| {
            let parts: Vec<&str> = match row.get(whole_color) {
                Some(text) => text.split([' ', ',', ';', '(', ')', '{', '}']).filter(|part| !part.is_empty()).collect(),
                None => channels.iter().filter_map(|&column| row.get(column)).collect(),
            };
            let color = match parts[..] {
                [] => return Ok(None),
                [hex] if row.get(whole_color).is_some() => {
                    format!("#{}", hex.trim_start_matches(['#', 'x'])).parse().ok()
                }
                _ => Vec::try_into(
                    parts
                        .iter()
                        .map(|part| whole(part).parse().ok())
                        .chain([Some(255)])
                        .collect::<Option<Vec<u8>>>()
                        .unwrap_or_default(),
                )
                .ok()
                .map(Rgba),
            };
            color.map(Some).ok_or_else(|| {
                self.fault(
                    row,
                    format!("`{}` is not a colour: give #rrggbb, or three numbers from 0 to 255", parts.join(" ")),
                )
            })
        }
    }

    /// Reads what a row says of a province. Columns with no meaning of their own are attributes.
    pub fn province_reader(&self) -> impl Fn(&Row, &mut ProvinceSpec) -> Result<()> {
        let known @ [name, kind_column, owner, region, occupier] =
            [NAME, KIND, OWNER, REGION, OCCUPIER].map(|names| self.column(names));
        let others = [ID, COLOR, CHANNELS[0], CHANNELS[1], CHANNELS[2]].map(|names| self.column(names));
        let is_free = |(column, name): &(usize, &String)| {
            !known.contains(&Some(*column))
                && !others.contains(&Some(*column))
                && !["", "x", "y"].contains(&&*name.to_lowercase())
        };
        let number = |cell: &str| {
            cell.parse()
                .ok()
                .filter(|number: &f64| number.is_finite() && !matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]))
        };
        let is_numeric = |column: usize| {
            self.rows
                .iter()
                .filter_map(|row| row.get(Some(column)))
                .all(|cell| number(cell).is_some() || is_ambiguous(cell))
        };
        let free: Vec<_> = self
            .header
            .cells
            .iter()
            .enumerate()
            .filter(is_free)
            .map(|(column, name)| (column, name.to_lowercase(), is_numeric(column)))
            .collect();
        move |row, province| {
            // Paradox's tables fill a column that they have no use for with an x.
            let name = row.get(name).filter(|name| *name != "x").map(String::from);
            for (field, value) in [
                (&mut province.name, name),
                (&mut province.owner, row.country(owner)),
                (&mut province.region, row.id(region)),
                (&mut province.occupier, row.country(occupier)),
            ] {
                *field = value.or(field.take());
            }
            if let Some(word) = row.get(kind_column) {
                province.kind = kind(word).ok_or_else(|| {
                    self.fault(row, format!("`{word}` is no kind of province: give land, sea, lake or impassable"))
                })?;
            }
            for (cell, name, is_numeric) in
                free.iter().filter_map(|(column, name, is_numeric)| Some((row.get(Some(*column))?, name, is_numeric)))
            {
                if *is_numeric && is_ambiguous(cell) {
                    return Err(self.fault(
                        row,
                        format!(
                            "`{cell}` could be read in two ways: write numbers with a decimal point, and no separators"
                        ),
                    ));
                }
                let value = number(cell)
                    .filter(|_| *is_numeric)
                    .map_or_else(|| Attribute::Text(cell.into()), Attribute::Number);
                province.attributes.insert(name.clone(), value);
            }
            Ok(())
        }
    }
}

/// The rows that are neither empty nor comments.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(move |record| {
        let rest = text[record.position()?.byte() as usize..].trim_start_matches('\n');
        // A quoted cell with a space before it comes with its quotation marks.
        let trimmed = |cell: &str| {
            cell.trim()
                .strip_prefix('"')
                .and_then(|cell| cell.strip_suffix('"'))
                .filter(|_| cell.starts_with(' '))
                .unwrap_or(cell)
                .trim()
                .to_owned()
        };
        let cells: Vec<String> = record.iter().map(trimmed).collect();
        let is_comment =
            cells[0].starts_with('#') && (cells.len() == 1 || cells[0].len() < 7 || cells[0].parse::<Rgba>().is_err());
        (!is_comment && cells.iter().any(|cell| !cell.is_empty()))
            .then_some(Row { start: text.len() - rest.len(), cells })
    })
}
