//! The provinces' attributes as tables, for map modes and for groups.

use std::collections::BTreeSet;

use crate::{
    Attribute, Error, Map, Province, Result, Rgba, Style,
    map::{ids::Roster, palette},
    source::did_you_mean,
};

/// Each province's attribute `name`, or its region.
pub(super) fn values(map: &Map, name: &str) -> Result<Vec<Option<Attribute>>> {
    let value = |province: &Province| {
        let region = || province.region.clone().filter(|_| name == "region").map(Attribute::Text);
        province.attributes.get(name).cloned().or_else(region)
    };
    let values: Vec<Option<Attribute>> = map.provinces.iter().map(value).collect();
    if values.iter().any(Option::is_some) {
        return Ok(values);
    }
    let names: BTreeSet<&str> =
        map.provinces.iter().flat_map(|province| province.attributes.keys().map(String::as_str)).collect();
    let (hint, names) = (did_you_mean(name, names.iter().copied()), Vec::from_iter(names).join(", "));
    let known = if names.is_empty() { "the map has none".into() } else { format!("the map's are: {names}") };
    Err(Error::UnknownAttribute(format!("no province has the attribute `{name}` ({known}){hint}")))
}

/// The different values, sorted and each with a colour, and each province's place among them.
pub(super) fn of(map: &Map, values: &[Option<Attribute>], style: &Style) -> (Vec<(String, Rgba)>, Vec<Option<usize>>) {
    let values: Vec<Option<String>> = values.iter().map(|value| value.as_ref().map(Attribute::to_string)).collect();
    let names = Vec::from_iter(values.iter().flatten().collect::<BTreeSet<_>>());
    let places: Vec<Option<usize>> = values.iter().map(|value| names.binary_search(&value.as_ref()?).ok()).collect();
    let mut neighbours = vec![BTreeSet::new(); names.len()];
    for (province, own) in map.ledger.provinces().zip(&places).filter_map(|(province, own)| Some((province, (*own)?))) {
        neighbours[own].extend(map.neighbours(province).iter().filter_map(|next| places[next.index()]));
    }
    let given =
        names.iter().map(|name| style.categories.get(&name.to_lowercase()).copied().or_else(|| name.parse().ok()));
    let inks = if style.palette.is_empty() { &palette::inks()[..] } else { &style.palette };
    let colors = palette::complete(given.collect(), &Vec::from_iter(neighbours.into_iter().map(Vec::from_iter)), inks);
    (names.into_iter().cloned().zip(colors).collect(), places)
}

/// A table over the provinces of `old`, moved to the same provinces of `map`. It is empty if there are none.
pub(super) fn carried<T: Copy + Default>(table: &[T], old: Roster, map: &Map) -> Vec<T> {
    let mut moved = Vec::new();
    for (new, &value) in (0..).zip(table).filter_map(|(place, value)| Some((map.carry(old.province(place))?, value))) {
        moved.resize(map.provinces().len(), T::default());
        moved[new.index()] = value;
    }
    moved
}
