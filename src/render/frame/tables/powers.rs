//! What stands on the map in a country's place: a country, a realm or a group. Each such *power* has a number from 1,
//! and the passes and the lettering know nothing else of it.

use crate::{
    ChangeId, CountryId, Map, ProvinceId, Rgba,
    map::{
        build::country_neighbours,
        ids::Revision,
        palette,
        politics::{Topic, Value},
    },
    render::frame::{groups::Grouping, request::Request},
};

const FADE_SECONDS: f32 = 0.45;

#[derive(Clone, Copy, Default)]
pub(crate) struct Power {
    /// The numbers of its liege and of its realm's top, and of that before the last change of lieges.
    liege: u16,
    pub realm: u16,
    pub former_realm: u16,
    /// The number of the power whose colour and name it has at this zoom: itself, or one above it.
    pub shown_as: u16,
    /// Of its land, with that of all below it.
    area: f32,
    own_color: Rgba,
    /// The colour that shows, the one that it comes from and the one that it goes to, and the share of the way left.
    pub color: Rgba,
    fade: ([Rgba; 2], f32),
}

#[derive(Default)]
pub(crate) struct Powers {
    /// By number. The first is nobody.
    pub list: Vec<Power>,
    /// Changes when the numbers come to stand for other things, and also when a name or a `shown_as` changes.
    pub numbering: Revision,
    pub naming: Revision,
    /// The share of the last change of lieges that the lines have yet to show.
    pub realm_fade: f32,
    /// The countries by their numbers, and the numbers of the vassals, each after its liege's.
    countries: Vec<Option<CountryId>>,
    vassals: Vec<u16>,
    grouping: Grouping,
    /// The countries' colours from the style's palette, if it has one, and the geometry and the style they are for.
    pub from_palette: (Vec<Rgba>, [Revision; 2]),
    is_fading: bool,
}

fn number(country: CountryId) -> u16 {
    country.place + 1
}

impl Powers {
    /// The power that has the part of `province` which `holder` holds.
    pub fn number(&self, province: ProvinceId, holder: Option<CountryId>) -> u16 {
        match &self.grouping {
            Grouping::Countries => holder.map_or(0, number),
            Grouping::Realms => holder.map_or(0, |holder| self.list[usize::from(number(holder))].realm),
            Grouping::Table { numbers, .. } => numbers.get(province.index()).copied().unwrap_or_default(),
        }
    }

    /// Whether they go by who holds the land, so that fronts and relations show.
    pub fn are_countries(&self) -> bool {
        !matches!(self.grouping, Grouping::Table { .. })
    }

    pub fn name<'a>(&'a self, map: &'a Map, time: f64, number: usize) -> &'a str {
        match &self.grouping {
            Grouping::Table { groups, .. } => &groups[number - 1].name,
            _ => self.countries[number].and_then(|country| map.country_name(country, time)).unwrap_or_default(),
        }
    }

    /// The colour of a country itself, whatever the powers are.
    pub fn color_of(&self, map: &Map, time: f64, country: CountryId) -> Rgba {
        self.from_palette
            .0
            .get(country.index())
            .copied()
            .or_else(|| map.country_color(country, time))
            .unwrap_or_default()
    }

    pub fn is_fading(&self) -> bool {
        self.is_fading
    }

    /// Finds the powers, and their lieges and colours, at the request's time.
    pub fn survey(&mut self, request @ &Request { map, time, marks, .. }: &Request<'_>) {
        if self.grouping != marks.groups.0 {
            (self.grouping, self.numbering) = (marks.groups.0.clone(), Revision::next());
            self.list.clear();
        }
        self.take_palette(request);
        self.naming = Revision::next();
        let count = if self.are_countries() { map.country_places() } else { marks.groups.list().len() };
        self.list.resize(count + 1, Power::default());
        self.list.iter_mut().for_each(|power| (power.liege, power.area) = (0, 0.0));
        self.list[1..].iter_mut().zip(marks.groups.list()).for_each(|(power, group)| power.own_color = group.color);
        self.countries.clear();
        self.countries.resize(count + 1, None);
        self.vassals.clear();
        if self.are_countries() {
            for (country, _) in map.countries() {
                self.list[usize::from(number(country))].own_color = self.color_of(map, time, country);
                self.countries[usize::from(number(country))] = Some(country);
            }
            for fact in map.politics.at(time) {
                if let (Topic::Liege(vassal), Value::Country(liege)) = fact {
                    self.list[usize::from(number(vassal))].liege = number(*liege);
                }
            }
        }
        self.find_realms();
        for id in map.ledger.provinces().filter(|_| !self.vassals.is_empty()) {
            let holder = map.ledger.settled_holder(id, ChangeId::after(time)).map_or(0, number);
            self.list[usize::from(holder)].area += map.geometry.measures()[id.index()].area;
        }
        for &vassal in self.vassals.iter().rev() {
            let Power { liege, area, .. } = self.list[usize::from(vassal)];
            self.list[usize::from(liege)].area += area;
        }
    }

    fn find_realms(&mut self) {
        let before: Vec<u16> = self.list.iter_mut().map(|power| std::mem::take(&mut power.realm)).collect();
        for own in 1..self.list.len() {
            let (first, mut top) = (self.vassals.len(), own);
            while self.list[top].realm == 0 && self.list[top].liege != 0 {
                self.vassals.push(top as u16);
                top = self.list[top].liege.into();
            }
            let realm = if self.list[top].realm == 0 { top as u16 } else { self.list[top].realm };
            self.vassals[first..].reverse();
            for number in self.vassals[first..].iter().map(|&vassal| usize::from(vassal)).chain([top]) {
                self.list[number].realm = realm;
            }
        }
        let has_changed = self.list.iter().zip(&before).any(|(power, &before)| before != 0 && before != power.realm);
        for (power, before) in self.list.iter_mut().zip(before).filter(|(_, before)| has_changed || *before == 0) {
            power.former_realm = if before == 0 { power.realm } else { before };
        }
        self.realm_fade = if has_changed { 1.0 } else { self.realm_fade };
    }

    /// Countries keep the colours that they were first given, whatever they conquer later.
    fn take_palette(&mut self, &Request { map, style, style_revision, .. }: &Request<'_>) {
        let count = if style.palette.is_empty() { 0 } else { map.country_places() };
        let ((colors, seen), revisions) = (&mut self.from_palette, [map.geometry.revision, style_revision]);
        colors.truncate(if std::mem::replace(seen, revisions) == revisions { count } else { 0 });
        if colors.len() < count {
            let given = (0..count).map(|country| colors.get(country).copied()).collect();
            *colors = palette::complete(given, &country_neighbours(&map.geometry, &map.ledger, count), &style.palette);
        }
    }

    /// Opens or closes each realm for the request's zoom, and moves the fades on. Says whether anything shows otherwise.
    pub fn advance(&mut self, &Request { view, sight, style, fade_seconds, .. }: &Request<'_>) -> bool {
        let least_area = (style.realm_size * view.pixel_ratio / sight.focus.px_per_unit as f32).powi(2);
        for (own, power) in (0..).zip(&mut self.list).filter(|(_, power)| power.liege == 0) {
            power.shown_as = own;
        }
        for &own in &self.vassals {
            let liege = self.list[usize::from(self.list[usize::from(own)].liege)];
            let shown_as = if liege.area < least_area { liege.shown_as } else { own };
            if std::mem::replace(&mut self.list[usize::from(own)].shown_as, shown_as) != shown_as {
                self.naming = Revision::next();
            }
        }
        let (step, mut has_changed) = (fade_seconds / FADE_SECONDS, self.realm_fade > 0.0);
        self.realm_fade = (self.realm_fade - step).max(0.0);
        self.is_fading = self.realm_fade > 0.0;
        for own in 1..self.list.len() {
            let goal = self.list[usize::from(self.list[own].shown_as)].own_color;
            let Power { color, fade: (ends, rest), .. } = &mut self.list[own];
            if ends[1] != goal {
                (*ends, *rest) = ([if *color == Rgba::CLEAR { goal } else { *color }, goal], 1.0);
            }
            if *rest > 0.0 {
                *rest = if ends[0] == goal { 0.0 } else { (*rest - step).max(0.0) };
                (*color, has_changed) = (goal.mix(ends[0], *rest), true);
                self.is_fading |= *rest > 0.0;
            }
        }
        has_changed
    }
}
