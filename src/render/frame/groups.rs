//! Groups of provinces that stand in for the countries.

use super::categories;
use crate::{Error, Map, ProvinceId, Result, Rgba, Style, limits, map::ids::Roster};

/// One of a game's own [`Groups`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    /// What curves over it. If it is empty, nothing does.
    pub name: String,
    /// The colour of its land.
    pub color: Rgba,
}

/// What fills, frontiers, gradients and curved names go by. The default is the countries.
///
/// ```
/// use marchland::{Group, Groups, Map, Rgba, Style};
///
/// let map = Map::from_ron(r#"(size: (9, 9), provinces: [(id: 1, attributes: {"duchy": "Ostmark"})])"#)?;
/// let de_jure = Groups::by_attribute(&map, "duchy", &Style::default())?;
/// assert_eq!(de_jure.list()[0].name, "Ostmark");
///
/// let league = Group { name: "The League".into(), color: Rgba::hex(0xe0b04a) };
/// let trade = Groups::new(&map, vec![league], |province| (province.index() < 5).then_some(0))?;
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groups(pub(crate) Grouping);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Grouping {
    #[default]
    Countries,
    Realms,
    /// Each province's group is a number from 1, or 0 for none.
    Table {
        groups: Vec<Group>,
        numbers: Vec<u16>,
        roster: Roster,
    },
}

impl Groups {
    /// Each realm as one, in its top country's colour and name. They follow fronts and lieges as those change.
    pub fn realms() -> Self {
        Self(Grouping::Realms)
    }

    /// Asks `group` for each province's place in `groups`, if it is in one.
    ///
    /// # Errors
    /// Refuses more groups than a map may have countries, and a place past their end.
    pub fn new(map: &Map, groups: Vec<Group>, mut group: impl FnMut(ProvinceId) -> Option<usize>) -> Result<Self> {
        let count = groups.len();
        if count > limits::COUNTRIES {
            return Err(Error::Limit(format!("that makes {count} groups, and the limit is {}", limits::COUNTRIES)));
        }
        let number = |province: ProvinceId| match group(province) {
            Some(place) if place >= count => Err(Error::Argument(format!("there is no group {place} among {count}"))),
            place => Ok(place.map_or(0, |place| place as u16 + 1)),
        };
        let numbers = map.ledger.provinces().map(number).collect::<Result<_>>()?;
        Ok(Self(Grouping::Table { groups, numbers, roster: map.ledger.roster }))
    }

    /// A group for each value of the attribute `name`, or for each `"region"`, with that as its name. Colours are as
    /// for the text of a [`MapMode`](crate::MapMode).
    ///
    /// # Errors
    /// Lists the map's attributes, if no province has this one. Refuses more values than a map may have countries.
    pub fn by_attribute(map: &Map, name: &str, style: &Style) -> Result<Self> {
        let (values, places) = categories::of(map, &categories::values(map, name)?, style);
        let groups = values.into_iter().map(|(name, color)| Group { name, color }).collect();
        Self::new(map, groups, |province| places[province.index()])
    }

    /// The groups, unless they are the countries or the realms.
    pub fn list(&self) -> &[Group] {
        if let Grouping::Table { groups, .. } = &self.0 { groups } else { &[] }
    }

    /// Moves the table to the same provinces of `map`, and says whether it was another map's.
    pub(super) fn follow(&mut self, map: &Map) -> bool {
        match &mut self.0 {
            Grouping::Table { numbers, roster, .. } if *roster != map.ledger.roster => {
                (*numbers, *roster) = (categories::carried(numbers, *roster, map), map.ledger.roster);
                true
            }
            _ => false,
        }
    }
}
