//! Countries: adding and removing them, their lieges, names and colours, and how they stand to each other.

use super::{
    Country, CountryId, CountrySpec, Map, ProvinceId, Relation, limits, palette,
    politics::{ALWAYS, Topic, Value},
    validate::{is_usable_id, timing_fault},
};
use crate::{Error, Result, Rgba};

impl Map {
    /// Adds a country, which owns nothing yet. With no colour, it gets one unlike the others'. It may take the place,
    /// and so the index, of an added country that has been removed.
    ///
    /// # Errors
    /// Refuses an id that is empty or in use, a bad colour, an unknown liege, and a country past the limit.
    pub fn add_country(&mut self, spec: &CountrySpec) -> Result<CountryId> {
        let unknown = |id: &String| Error::Argument(format!("the liege `{id}` is no country of this map"));
        let liege = spec.liege.as_ref().map(|id| self.find_country(id).ok_or_else(|| unknown(id))).transpose()?;
        let added = self.countries.partition_point(|(id, _)| id.index() < self.file.countries.len());
        let places = self.countries[added..].iter().zip(self.file.countries.len()..);
        let id = self.insert_country(spec, places.take_while(|((id, _), place)| id.index() == *place).count())?;
        liege.into_iter().for_each(|liege| self.politics.set(Topic::Liege(id), ALWAYS, Some(Value::Country(liege))));
        Ok(id)
    }

    /// Adds it so many places after the file's countries, where there is none.
    pub(super) fn insert_country(&mut self, spec: &CountrySpec, after_file: usize) -> Result<CountryId> {
        let place = self.file.countries.len().saturating_add(after_file);
        if self.find_country(&spec.id).is_some() {
            return Err(Error::IdInUse(spec.id.clone()));
        }
        if !is_usable_id(&spec.id) {
            return Err(Error::Argument(format!("the id {:?} is empty or holds a tab or a line break", spec.id)));
        }
        if place >= limits::COUNTRIES {
            return Err(Error::Limit(format!("a map has at most {} countries", limits::COUNTRIES)));
        }
        let others = self.countries.iter().rev().take(64).map(|(_, country)| country.color);
        let color = spec.color.as_deref().map(str::parse).transpose()?.unwrap_or_else(|| palette::unlike(others));
        let id = self.ledger.roster.country(place as u16, &spec.id);
        let country = Country { id: spec.id.clone(), name: spec.name.clone(), color };
        self.countries.insert(self.countries.partition_point(|(other, _)| *other < id), (id, country));
        self.country_ids.insert(spec.id.clone(), id);
        self.politics.revision = Default::default();
        Ok(id)
    }

    /// Removes a country, as if it had never been. Its land is nobody's, its sieges end, and its vassals are free.
    /// Other countries keep their ids and indices.
    ///
    /// # Errors
    /// Refuses an id from another map.
    pub fn remove_country(&mut self, country: CountryId) -> Result<()> {
        self.require_country(country)?;
        let (_, removed) = self.countries.remove(self.countries.partition_point(|(id, _)| *id < country));
        self.country_ids.remove(&removed.id);
        self.ledger.forget(country);
        self.politics.forget(country);
        Ok(())
    }

    /// The country that `country` is a vassal of at `time`.
    pub fn liege(&self, country: CountryId, time: f64) -> Option<CountryId> {
        self.politics.country(Topic::Liege(country), time)
    }

    /// The top of its realm: the liege of its lieges that has none, or itself.
    pub fn realm(&self, country: CountryId, time: f64) -> CountryId {
        std::iter::successors(Some(country), |&vassal| self.liege(vassal, time)).last().unwrap_or(country)
    }

    /// The countries whose own liege is `country` at `time`, in file order.
    pub fn vassals(&self, country: CountryId, time: f64) -> impl Iterator<Item = CountryId> {
        self.countries().map(|(id, _)| id).filter(move |&vassal| self.liege(vassal, time) == Some(country))
    }

    /// Makes `country` a vassal of `liege`, or with `None` independent, from `at` until its next change of liege.
    ///
    /// ```
    /// # let mut map = marchland::Map::from_ron(r#"(size: (9, 9), countries: [(id: "crown"), (id: "duchy", liege: "crown")])"#)?;
    /// let [crown, duchy] = ["crown", "duchy"].map(|id| map.find_country(id).unwrap());
    /// map.set_liege(duchy, None, 1470.0)?;
    /// assert_eq!([map.realm(duchy, 1469.0), map.realm(duchy, 1470.0)], [crown, duchy]);
    /// # Ok::<(), marchland::Error>(())
    /// ```
    ///
    /// # Errors
    /// Refuses an id from another map, a time that is not finite, and a liege that would make a circle, at `at` or
    /// after a later change, such as one of the file's `country_history`.
    pub fn set_liege(&mut self, country: CountryId, liege: impl Into<Option<CountryId>>, at: f64) -> Result<()> {
        let (liege, topic) = (liege.into(), Topic::Liege(country));
        let until = self.politics.times_after(topic, at).next().unwrap_or(f64::INFINITY);
        if at.is_finite() && liege.is_some_and(|liege| self.politics.is_ever_below(liege, country, at, until)) {
            return Err(Error::LiegeCircle(country));
        }
        self.set_from(topic, Some(at), liege.map(Value::Country))
    }

    /// What players read at `time`.
    pub fn country_name(&self, country: CountryId, time: f64) -> Option<&str> {
        match self.politics.get(Topic::Name(country), time) {
            Some(Value::Name(name)) => Some(name),
            _ => self.country(country)?.name.as_deref(),
        }
    }

    /// Gives `country` a new name from `at` on.
    ///
    /// # Errors
    /// Refuses an id from another map, and a time that is not finite.
    pub fn set_country_name(&mut self, country: CountryId, name: impl Into<String>, at: f64) -> Result<()> {
        self.set_from(Topic::Name(country), Some(at), Some(Value::Name(name.into())))
    }

    /// Its own colour at `time`.
    pub fn country_color(&self, country: CountryId, time: f64) -> Option<Rgba> {
        match self.politics.get(Topic::Color(country), time) {
            Some(Value::Color(color)) => Some(*color),
            _ => self.country(country).map(|country| country.color),
        }
    }

    /// Gives `country` a new colour from `at` on.
    ///
    /// # Errors
    /// Refuses an id from another map, and a time that is not finite.
    pub fn set_country_color(&mut self, country: CountryId, color: impl Into<Rgba>, at: f64) -> Result<()> {
        self.set_from(Topic::Color(country), Some(at), Some(Value::Color(color.into())))
    }

    /// How two countries stand to each other at `time`.
    pub fn relation(&self, a: CountryId, b: CountryId, time: f64) -> Option<Relation> {
        if let Value::Relation(kind) = self.politics.get(Topic::relation(a, b), time)? { Some(*kind) } else { None }
    }

    /// Sets how two countries stand to each other, at all times. Their frontier takes the style's line for it.
    ///
    /// # Errors
    /// Refuses an id from another map, and the same country twice.
    pub fn set_relation(&mut self, a: CountryId, b: CountryId, relation: impl Into<Option<Relation>>) -> Result<()> {
        self.set_from(Topic::relation(a, b), None, relation.into().map(Value::Relation))
    }

    /// Like [`Map::set_relation`], from `at` until their relation next changes.
    ///
    /// # Errors
    /// Also refuses a time that is not finite.
    pub fn set_relation_at(
        &mut self,
        a: CountryId,
        b: CountryId,
        relation: impl Into<Option<Relation>>,
        at: f64,
    ) -> Result<()> {
        self.set_from(Topic::relation(a, b), Some(at), relation.into().map(Value::Relation))
    }

    /// The country that occupies `province` after all changes.
    pub fn occupier(&self, province: ProvinceId) -> Option<CountryId> {
        self.occupier_at(province, f64::INFINITY)
    }

    /// The country that occupies `province` at `time`.
    pub fn occupier_at(&self, province: ProvinceId, time: f64) -> Option<CountryId> {
        self.politics.country(Topic::Occupier(province), time)
    }

    /// Sets who occupies `province`, at all times. It is striped in the occupier's colour, wherever that country is not
    /// its holder.
    ///
    /// # Errors
    /// Refuses an id from another map.
    pub fn set_occupier(&mut self, province: ProvinceId, occupier: impl Into<Option<CountryId>>) -> Result<()> {
        self.set_from(Topic::Occupier(province), None, occupier.into().map(Value::Country))
    }

    /// Like [`Map::set_occupier`], from `at` until its occupier next changes.
    ///
    /// # Errors
    /// Also refuses a time that is not finite.
    pub fn set_occupier_at(
        &mut self,
        province: ProvinceId,
        occupier: impl Into<Option<CountryId>>,
        at: f64,
    ) -> Result<()> {
        self.set_from(Topic::Occupier(province), Some(at), occupier.into().map(Value::Country))
    }

    /// With no time, it holds at all times.
    fn set_from(&mut self, topic: Topic, at: Option<f64>, value: Option<Value>) -> Result<()> {
        topic.countries().iter().try_for_each(|&country| self.require_country(country))?;
        if let Some(Value::Country(country)) = value {
            self.require_country(country)?;
        }
        match (topic, at.and_then(|at| timing_fault(at, 0.0))) {
            (_, Some((_, message))) => return Err(Error::Argument(message)),
            (Topic::Occupier(province), _) => self.require_province(province)?,
            (Topic::Relation([a, b]), _) if a == b => {
                return Err(Error::Argument("a country cannot have a relation with itself".into()));
            }
            _ => {}
        }
        match at {
            Some(at) => self.politics.set(topic, at, value),
            None => self.politics.set_during(topic, ALWAYS, f64::INFINITY, value),
        }
        Ok(())
    }
}
