//! Finds countries, provinces and places by name or id, in any letter case, with or without accents.

use marchland::{CountryId, edit::Entry};

use super::{Session, Subject};

const MAX_MATCHES: usize = 12;

#[derive(Default)]
pub struct Matches {
    /// Each with what to call it, and what tells it from its namesakes.
    pub best: Vec<(Subject, String, String)>,
    /// How many others there are.
    pub more: usize,
}

fn folded(text: &str) -> String {
    deunicode::deunicode(text).trim().to_lowercase()
}

impl Session {
    /// By the names that they have now.
    pub fn sorted_countries(&self) -> Vec<CountryId> {
        let mut countries = Vec::from_iter(self.map().countries());
        countries.sort_by_cached_key(|(id, country)| {
            folded(self.map().country_name(*id, self.clock.time).unwrap_or(&country.id))
        });
        countries.into_iter().map(|(id, _)| id).collect()
    }

    pub fn search(&self, query: &str) -> Matches {
        let (map, time, query) = (self.map(), self.clock.time, folded(query));
        // Those that begin so come first, and the shortest of those.
        let rank = |word: &str| Some(folded(word)).and_then(|word| Some((word.find(&query)?.min(1), word.len())));
        let best = |name: Option<&str>, id: &str| name.into_iter().chain([id]).filter_map(rank).min();
        let countries = map.countries().map(|(id, it)| (best(map.country_name(id, time), &it.id), 0, id.index()));
        let provinces = map.provinces().map(|(id, it)| (best(it.name.as_deref(), &it.id), 1, id.index()));
        let places = map.places().iter().enumerate().map(|(index, place)| (rank(&place.name), 2, index));
        let mut found = Vec::from_iter(countries.chain(provinces).chain(places).filter(|found| found.0.is_some()));
        found.sort_unstable();

        let spec = self.spec();
        let country_name = |id| map.country_name(id, time).or(Some(&map.country(id)?.id));
        let describe = |&(_, list, index): &(_, u8, usize)| {
            let (subject, name, notes) = match list {
                0 => {
                    let id = &spec.countries[index].id;
                    (Subject::Country(id.clone()), country_name(map.find_country(id)?)?, [Some("country"), None])
                }
                1 => {
                    let province = &spec.provinces[index];
                    let owner = map.owner(map.province_by_index(index)?, time).and_then(country_name);
                    let id = province.name.as_ref().map(|_| &*province.id);
                    (Subject::province(&province.id), province.name.as_deref().unwrap_or(&province.id), [owner, id])
                }
                _ => {
                    let place = &spec.places[index];
                    let holder = map.holder_at(place.at, time).and_then(country_name);
                    (Subject::Entry(Entry::Place(place.clone())), &*place.name, [Some("place"), holder])
                }
            };
            Some((subject, name.into(), Vec::from_iter(notes.into_iter().flatten()).join(", ")))
        };
        Matches {
            best: found.iter().take(MAX_MATCHES).filter_map(describe).collect(),
            more: found.len().saturating_sub(MAX_MATCHES),
        }
    }
}
