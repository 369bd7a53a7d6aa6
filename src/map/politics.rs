//! All that changes over time but ownership: lieges, names and colours, relations and occupiers.

use std::collections::BTreeMap;

use super::{
    ids::{CountryId, ProvinceId, Revision, Roster},
    ledger::ChangeId,
    spec::{MapSpec, Relation},
};
use crate::Rgba;

pub(super) const ALWAYS: f64 = f64::NEG_INFINITY;

/// Something that has a value at each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    /// Between two countries, the earlier first.
    Relation([CountryId; 2]),
    Occupier(ProvinceId),
    Liege(CountryId),
    Name(CountryId),
    Color(CountryId),
}

impl Topic {
    pub fn relation(a: CountryId, b: CountryId) -> Self {
        Self::Relation([a.min(b), a.max(b)])
    }

    pub fn countries(&self) -> &[CountryId] {
        match self {
            Self::Relation(pair) => pair,
            Self::Occupier(_) => &[],
            Self::Liege(country) | Self::Name(country) | Self::Color(country) => std::slice::from_ref(country),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Relation(Relation),
    Country(CountryId),
    Name(String),
    Color(Rgba),
}

#[derive(Clone, Debug)]
pub(crate) struct Politics {
    pub revision: Revision,
    /// Each value holds from its time until its topic's next. A change's id is the time as a key.
    values: BTreeMap<(Topic, ChangeId), Option<Value>>,
    /// Before this time, no value has given way to another.
    unsettled_from: f64,
}

impl Default for Politics {
    fn default() -> Self {
        Self { revision: Revision::next(), values: BTreeMap::new(), unsettled_from: f64::INFINITY }
    }
}

impl Politics {
    pub(super) fn new(spec: &MapSpec, roster: Roster, country: impl Fn(&str) -> Option<CountryId>) -> Self {
        let mut politics = Self::of_lieges(spec, &country);
        for (place, province) in (0..).zip(&spec.provinces) {
            if let Some(occupier) = province.occupier.as_deref().and_then(&country) {
                politics.set(Topic::Occupier(roster.province(place)), ALWAYS, Some(Value::Country(occupier)));
            }
        }
        for relation in &spec.relations {
            if let [Some(a), Some(b)] = relation.countries.each_ref().map(|id| country(id)) {
                let (from, until) = (relation.from.unwrap_or(ALWAYS), relation.until.unwrap_or(f64::INFINITY));
                politics.set_during(Topic::relation(a, b), from, until, Some(Value::Relation(relation.kind)));
            }
        }
        for (change, own) in spec.country_history.iter().filter_map(|change| Some((change, country(&change.country)?)))
        {
            let name = change.name.clone().map(|name| (Topic::Name(own), Value::Name(name)));
            let color =
                change.color.as_ref().and_then(|color| Some((Topic::Color(own), Value::Color(color.parse().ok()?))));
            name.into_iter().chain(color).for_each(|(topic, value)| politics.set(topic, change.at, Some(value)));
        }
        politics
    }

    /// The countries' lieges over time, and nothing else. `spec` may have faults.
    pub(super) fn of_lieges(spec: &MapSpec, country: impl Fn(&str) -> Option<CountryId>) -> Self {
        let at_first = spec.countries.iter().filter(|own| own.liege.is_some()).map(|own| (ALWAYS, &own.id, &own.liege));
        let later = spec.country_history.iter().filter(|change| change.at.is_finite());
        let later = later.filter_map(|change| Some((change.at, &change.country, change.liege.as_ref()?)));
        let mut politics = Self::default();
        for (at, vassal, liege) in at_first.chain(later) {
            if let Some(vassal) = country(vassal) {
                politics.set(Topic::Liege(vassal), at, liege.as_deref().and_then(&country).map(Value::Country));
            }
        }
        politics
    }

    pub fn get(&self, topic: Topic, time: f64) -> Option<&Value> {
        let time = if time.is_nan() { ALWAYS } else { time };
        self.values.range((topic, ChangeId::after(ALWAYS))..=(topic, ChangeId::after(time))).next_back()?.1.as_ref()
    }

    /// For a topic whose values are countries.
    pub fn country(&self, topic: Topic, time: f64) -> Option<CountryId> {
        if let Value::Country(country) = self.get(topic, time)? { Some(*country) } else { None }
    }

    /// The times after `time` at which `topic` gets a value, in order.
    pub fn times_after(&self, topic: Topic, time: f64) -> impl Iterator<Item = f64> {
        let later = self.values.range((topic, ChangeId::after(time))..=(topic, ChangeId::after(f64::INFINITY)));
        later.map(|((_, at), _)| at.at()).filter(move |&at| at > time)
    }

    /// Every value with its topic and its time, in the order of those.
    pub fn entries(&self) -> impl Iterator<Item = (Topic, f64, Option<&Value>)> + Clone {
        self.values.iter().map(|((topic, at), value)| (*topic, at.at(), value.as_ref()))
    }

    /// Each topic that has a value at `time`.
    pub fn at(&self, time: f64) -> impl Iterator<Item = (Topic, &Value)> + Clone {
        let mut begun = self.entries().filter(move |entry| entry.1 <= time).peekable();
        std::iter::from_fn(move || {
            let first = begun.next()?;
            Some(std::iter::from_fn(|| begun.next_if(|later| later.0 == first.0)).last().unwrap_or(first))
        })
        .filter_map(|(topic, _, value)| Some((topic, value?)))
    }

    /// The times at which anything changes.
    pub fn events(&self) -> impl Iterator<Item = f64> {
        self.entries().map(|entry| entry.1)
    }

    pub(super) fn set(&mut self, topic: Topic, at: f64, value: Option<Value>) {
        self.values.insert((topic, ChangeId::after(at)), value);
        let soonest = if at > ALWAYS { at } else { self.times_after(topic, at).next().unwrap_or(f64::INFINITY) };
        (self.unsettled_from, self.revision) = (self.unsettled_from.min(soonest), Revision::next());
    }

    /// Gives `topic` one value from `from` until `until`, whatever it was to be in between.
    pub(super) fn set_during(&mut self, topic: Topic, from: f64, until: f64, value: Option<Value>) {
        if from >= until {
            return;
        }
        if until.is_finite() {
            self.set(topic, until, self.get(topic, until).cloned());
        }
        for time in Vec::from_iter(self.times_after(topic, from).take_while(|&time| time < until)) {
            self.values.remove(&(topic, ChangeId::after(time)));
        }
        self.set(topic, from, value);
    }

    /// Forgets the values that others have replaced by `time`.
    pub(super) fn settle(&mut self, time: f64) {
        if time >= self.unsettled_from {
            let keys = || self.values.keys().copied();
            let replaced = keys().zip(keys().skip(1)).filter(|(own, next)| own.0 == next.0 && next.1.at() <= time);
            for (key, _) in Vec::from_iter(replaced) {
                self.values.remove(&key);
            }
            self.unsettled_from = self.events().filter(|&at| at > time).fold(f64::INFINITY, f64::min);
        }
    }

    /// Drops all that is said of `country`, and makes nobody what it was to others.
    pub(super) fn forget(&mut self, country: CountryId) {
        self.values.retain(|(topic, _), value| {
            value.take_if(|value| *value == Value::Country(country));
            !topic.countries().contains(&country)
        });
        self.revision = Revision::next();
    }

    /// A country that is its own liege, directly or not, and the first time at which it is.
    pub(super) fn first_circle(&self) -> Option<(CountryId, f64)> {
        let oath = |(topic, at, _)| if let Topic::Liege(country) = topic { Some((at, country)) } else { None };
        let mut oaths: Vec<(f64, CountryId)> = self.entries().filter_map(oath).collect();
        oaths.sort_by(|a, b| a.0.total_cmp(&b.0));
        oaths.chunk_by(|a, b| a.0 == b.0).find_map(|together| {
            // Each country is climbed through once, by the first climb to reach it.
            let (time, mut climbs) = (together[0].0, BTreeMap::new());
            let circling = together.iter().enumerate().find_map(|(climb, &(_, vassal))| {
                let mut lieges =
                    std::iter::successors(Some(vassal), |&country| self.country(Topic::Liege(country), time));
                lieges
                    .find(|&country| climbs.insert(country, *climbs.get(&country).unwrap_or(&climb)).is_some())
                    .filter(|country| climbs[country] == climb)
            })?;
            // One whose oath closed the circle.
            let mut circle =
                std::iter::successors(Some(circling), |&country| self.country(Topic::Liege(country), time));
            Some((circle.find(|country| together.iter().any(|oath| oath.1 == *country))?, time))
        })
    }

    /// Whether `lord` is `vassal` or is below it, at any time from `from` until `until`.
    pub(super) fn is_ever_below(&self, lord: CountryId, vassal: CountryId, from: f64, until: f64) -> bool {
        let mut pending = vec![(lord, from, until)];
        while let Some((country, from, until)) = pending.pop() {
            if country == vassal {
                return true;
            }
            let (topic, mut start) = (Topic::Liege(country), from);
            for end in self.times_after(topic, from).take_while(|&time| time < until).chain([until]) {
                pending.extend(self.country(topic, start).map(|liege| (liege, start, end)));
                start = end;
            }
        }
        false
    }
}
