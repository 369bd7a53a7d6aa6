//! Politics by string id, as a save holds them.

use super::{
    Missing,
    format::{SavedFact, SavedRelation, SavedTopic, State},
};
use crate::{
    Error, Result,
    map::{
        CountryId, Map, Relation,
        politics::{ALWAYS, Politics, Topic, Value},
    },
};

pub(super) fn save(map: &Map, politics: &Politics, country: impl Fn(CountryId) -> String) -> Vec<SavedFact> {
    let fact = |(topic, at, value): (Topic, f64, Option<&Value>)| SavedFact {
        topic: match topic {
            Topic::Relation(pair) => {
                let mut pair = pair.map(&country);
                pair.sort();
                SavedTopic::Relation(pair)
            }
            Topic::Occupier(province) => SavedTopic::Occupier(map.provinces[province.index()].id.clone()),
            Topic::Liege(own) => SavedTopic::Liege(country(own)),
            Topic::Name(own) => SavedTopic::Name(country(own)),
            Topic::Color(own) => SavedTopic::Color(country(own)),
        },
        at: at.is_finite().then_some(at),
        value: value.map(|value| match value {
            Value::Relation(kind) => kind.name().into(),
            Value::Country(other) => country(*other),
            Value::Name(name) => name.clone(),
            Value::Color(color) => color.to_string(),
        }),
    };
    politics.entries().map(fact).collect()
}

/// What the save does not know of keeps what the file says of it.
pub(super) fn restore(map: &Map, save: &State, missing: &mut Missing) -> Result<Politics> {
    let mut politics = Politics::default();
    let is_new = |country: &CountryId| {
        map.country(*country).is_some_and(|country| save.course.countries.binary_search(&country.id).is_err())
    };
    for (topic, at, value) in map.file.politics.entries() {
        let is_files = match topic {
            Topic::Occupier(province) => !save.owners.contains_key(&map.provinces[province.index()].id),
            // Version 1 lists no countries, and has all the relations.
            Topic::Relation(_) if save.course.countries.is_empty() => false,
            _ => topic.countries().iter().any(is_new),
        };
        if is_files && topic.countries().iter().all(|&country| map.country(country).is_some()) {
            let is_gone = |value: &&Value| matches!(value, Value::Country(other) if map.country(*other).is_none());
            politics.set(topic, at, value.filter(|value| !is_gone(value)).cloned());
        }
    }

    let relation = |name: &str| {
        let kind = Relation::ALL.into_iter().find(|known| known.name() == name);
        kind.map(Value::Relation).ok_or(Error::DamagedSave("a relation is of no known kind"))
    };
    let pair = |ids: &[String; 2], missing: &mut Missing| {
        let [a, b] = ids.each_ref().map(|id| missing.country(map, id));
        Some(Topic::relation(a?, b?))
    };
    let time = |time: Option<f64>, or: f64| match time {
        Some(time) if time.is_nan() => Err(Error::DamagedSave("a time is no number")),
        time => Ok(time.unwrap_or(or)),
    };
    for (province, occupier) in &save.occupiers {
        if let (Some(province), Some(occupier)) = (missing.province(map, province), missing.country(map, occupier)) {
            politics.set(Topic::Occupier(province), ALWAYS, Some(Value::Country(occupier)));
        }
    }
    for SavedRelation { countries, kind, from, until } in &save.relations {
        if let Some(topic) = pair(countries, missing) {
            politics.set_during(topic, time(*from, ALWAYS)?, time(*until, f64::INFINITY)?, Some(relation(kind)?));
        }
    }
    for SavedFact { topic, at, value } in &save.course.facts {
        let topic = match topic {
            SavedTopic::Relation(ids) => pair(ids, missing),
            SavedTopic::Occupier(id) => missing.province(map, id).map(Topic::Occupier),
            SavedTopic::Liege(id) => missing.country(map, id).map(Topic::Liege),
            SavedTopic::Name(id) => missing.country(map, id).map(Topic::Name),
            SavedTopic::Color(id) => missing.country(map, id).map(Topic::Color),
        };
        let Some(topic) = topic else { continue };
        let value = match (topic, value) {
            (_, None) => None,
            (Topic::Relation(_), Some(name)) => Some(relation(name)?),
            (Topic::Occupier(_) | Topic::Liege(_), Some(id)) => missing.country(map, id).map(Value::Country),
            (Topic::Name(_), Some(name)) => Some(Value::Name(name.clone())),
            (Topic::Color(_), Some(color)) => {
                Some(Value::Color(color.parse().map_err(|_| Error::DamagedSave("a colour is none"))?))
            }
        };
        politics.set(topic, time(*at, ALWAYS)?, value);
    }
    politics.first_circle().map_or(Ok(politics), |(country, _)| Err(Error::LiegeCircle(country)))
}
