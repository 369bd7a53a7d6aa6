//! Relations between countries, and who occupies what.

use std::{collections::BTreeMap, ops::Range};

use super::{
    CountryId, Map, MapSpec, ProvinceId, Relation,
    ids::{Revision, Roster},
};
use crate::{Error, Result};

/// Two countries, the earlier first.
pub(crate) type Pair = [CountryId; 2];

pub(super) const ALWAYS: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;

pub(super) fn pair(a: CountryId, b: CountryId) -> Pair {
    [a.min(b), a.max(b)]
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Politics {
    pub revision: Revision,
    /// Of those that hold at one time, the last counts.
    pub relations: BTreeMap<Pair, Vec<(Range<f64>, Relation)>>,
    pub occupiers: BTreeMap<ProvinceId, CountryId>,
}

impl Politics {
    pub(super) fn new(spec: &MapSpec, roster: Roster, country: impl Fn(&str) -> Option<CountryId>) -> Self {
        let occupiers = (0..)
            .zip(&spec.provinces)
            .filter_map(|(at, province)| Some((roster.province(at), country(province.occupier.as_ref()?)?)));
        let mut politics = Self { occupiers: occupiers.collect(), ..Self::default() };
        for relation in &spec.relations {
            if let [Some(a), Some(b)] = relation.countries.each_ref().map(|id| country(id)) {
                politics.relate(a, b, relation.kind, relation.from, relation.until);
            }
        }
        politics
    }

    pub(super) fn relate(&mut self, a: CountryId, b: CountryId, kind: Relation, from: Option<f64>, until: Option<f64>) {
        self.relations
            .entry(pair(a, b))
            .or_default()
            .push((from.unwrap_or(ALWAYS.start)..until.unwrap_or(ALWAYS.end), kind));
    }

    pub fn relation(&self, pair: Pair, time: f64) -> Option<Relation> {
        self.relations.get(&pair)?.iter().rev().find(|(span, _)| span.contains(&time)).map(|(_, kind)| *kind)
    }

    /// The times at which a relation begins or ends.
    pub fn events(&self) -> impl Iterator<Item = f64> {
        self.relations.values().flatten().flat_map(|(span, _)| [span.start, span.end])
    }
}

impl Map {
    /// How two countries stand to each other at `time`.
    pub fn relation(&self, a: CountryId, b: CountryId, time: f64) -> Option<Relation> {
        self.politics.relation(pair(a, b), time)
    }

    /// Sets how two countries stand to each other, at all times. Their frontier takes the style's line for it.
    ///
    /// # Errors
    /// Refuses an id from another map, and the same country twice.
    pub fn set_relation(&mut self, a: CountryId, b: CountryId, relation: impl Into<Option<Relation>>) -> Result<()> {
        self.require_country(a).and(self.require_country(b))?;
        if a == b {
            return Err(Error::Argument("a country cannot have a relation with itself".into()));
        }
        self.politics.relations.remove(&pair(a, b));
        relation.into().into_iter().for_each(|kind| self.politics.relate(a, b, kind, None, None));
        self.politics.revision = Revision::next();
        Ok(())
    }

    /// The country that occupies `province`.
    pub fn occupier(&self, province: ProvinceId) -> Option<CountryId> {
        self.politics.occupiers.get(&province).copied()
    }

    /// Sets who occupies `province`. It is striped in the occupier's colour, wherever that country is not its holder.
    ///
    /// # Errors
    /// Refuses an id from another map.
    pub fn set_occupier(&mut self, province: ProvinceId, occupier: impl Into<Option<CountryId>>) -> Result<()> {
        self.require_province(province)?;
        match occupier.into() {
            Some(country) => {
                self.require_country(country).map(|()| self.politics.occupiers.insert(province, country))?
            }
            None => self.politics.occupiers.remove(&province),
        };
        self.politics.revision = Revision::next();
        Ok(())
    }
}
