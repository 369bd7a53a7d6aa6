//! From the holders of pieces to countries, first owners and changes.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{eras::Eras, piece::Piece, survey::Measure};
use crate::{
    ChangeSpec, CountrySpec, MapSpec, Rgba,
    import::{Job, changes::front_years},
    map::palette,
};

/// A country that appears as another vanishes is its heir if they have this share of their ground in common.
const HEIR_SHARE: f64 = 0.5;
const COLORS: &str = "colors";

/// Land that changes hands as an era begins: which era, who loses it and who takes it.
type Transfer = (u32, Option<usize>, Option<usize>);

pub(super) struct History<'a> {
    eras: &'a Eras,
    /// One for each province.
    pieces: &'a [Piece],
    measures: &'a [Measure],
    /// The provinces of each, and how long the change may take.
    transfers: BTreeMap<Transfer, (Vec<usize>, f64)>,
}

impl<'a> History<'a> {
    pub fn new(eras: &'a Eras, pieces: &'a [Piece], measures: &'a [Measure]) -> Self {
        let mut this = Self { eras, pieces, measures, transfers: BTreeMap::new() };
        for (place, piece) in pieces.iter().enumerate() {
            let mut next = f64::INFINITY;
            for era in piece.holders.iter().filter_map(|run| run.0.checked_sub(1)) {
                let (from, to, at) = (this.owner(place, era + 1), this.owner(place, era), eras.dates[era as usize]);
                if from != to {
                    let (provinces, duration) = this.transfers.entry((era, from, to)).or_insert((Vec::new(), f64::MAX));
                    *duration = duration.min(front_years(std::mem::replace(&mut next, at) - at));
                    provinces.push(place);
                }
            }
        }
        this
    }

    fn owner(&self, piece: usize, era: u32) -> Option<usize> {
        let holder = self.pieces[piece].holder(era) as usize;
        self.eras.countries.get(holder)?.as_ref().map(|_| holder)
    }

    fn first_owner(&self, piece: usize) -> Option<usize> {
        self.owner(piece, self.eras.dates.len() as u32 - 1)
    }

    /// `spec` has the provinces.
    pub fn write(&self, spec: &mut MapSpec, job: &mut Job<'_>) {
        let id = |holder: Option<usize>| self.eras.countries[holder?].clone();
        let (heirs, mut changes) = (self.heirs(), BTreeMap::<_, (Vec<usize>, f64)>::new());
        for (transfer @ &(era, _, to), (provinces, duration)) in &self.transfers {
            // No front sweeps a country that has only changed its name.
            let is_instant = heirs.contains(transfer);
            let change = changes.entry((u32::MAX - era, !is_instant, to)).or_insert((Vec::new(), f64::MAX));
            change.0.extend(provinces);
            change.1 = if is_instant { 0.0 } else { change.1.min(*duration) };
        }
        let change = |((era, _, to), (provinces, duration)): ((u32, bool, _), (Vec<usize>, f64))| ChangeSpec {
            at: self.eras.dates[(u32::MAX - era) as usize],
            duration: (duration * 1e6).floor() / 1e6,
            provinces: provinces.into_iter().map(|place| spec.provinces[place].id.clone()).collect(),
            to: id(to),
        };
        spec.history = changes.into_iter().map(change).collect();
        spec.provinces.iter_mut().enumerate().for_each(|(place, it)| it.owner = id(self.first_owner(place)));

        let owners = (0..self.pieces.len()).map(|place| self.first_owner(place));
        let landed: BTreeSet<usize> = owners.chain(self.transfers.keys().map(|it| it.2)).flatten().collect();
        let mut picked: BTreeMap<String, String> = job.chosen(COLORS).unwrap_or_default();
        let colors = self.colors(&heirs, |holder| picked.get(&id(Some(holder))?)?.parse().ok());
        let named: BTreeMap<String, Rgba> =
            landed.into_iter().filter_map(|it| Some((id(Some(it))?, colors[it]))).collect();
        for (id, color) in named {
            let color = Some(picked.entry(id.clone()).or_insert(color.to_string()).clone());
            spec.countries.push(CountrySpec { name: Some(id.clone()), id, color, liege: None });
        }
        job.choose(COLORS, picked);
    }

    /// The transfers by which a country goes on under another name.
    fn heirs(&self) -> BTreeSet<Transfer> {
        // Each country's provinces, and their area.
        let mut lands = vec![(0, 0.0); self.eras.countries.len()];
        let add = |lands: &mut [(i32, f64)], country: Option<usize>, place: usize, sign: i32| {
            if let Some(land) = country.map(|country| &mut lands[country]) {
                *land = (land.0 + sign, land.1 + f64::from(sign) * self.measures[place].area);
            }
        };
        (0..self.pieces.len()).for_each(|place| add(&mut lands, self.first_owner(place), place, 1));
        let (transfers, mut heirs) = (Vec::from_iter(self.transfers.iter().rev()), BTreeSet::new());
        for together in transfers.chunk_by(|a, b| a.0.0 == b.0.0) {
            let before = lands.clone();
            for (&(_, from, to), &place) in together.iter().flat_map(|(key, it)| it.0.iter().map(move |at| (*key, at)))
            {
                add(&mut lands, from, place, -1);
                add(&mut lands, to, place, 1);
            }
            for &(&transfer, (provinces, _)) in together {
                let (_, Some(from), Some(to)) = transfer else { continue };
                let common: f64 = provinces.iter().map(|&place| self.measures[place].area).sum();
                if before[to].0 == 0 && lands[from].0 == 0 && common > HEIR_SHARE * before[from].1.max(lands[to].1) {
                    heirs.insert(transfer);
                }
            }
        }
        heirs
    }

    /// A colour for each holder, unlike those that it ever borders or takes land from. An heir keeps the colour.
    fn colors(&self, heirs: &BTreeSet<Transfer>, picked: impl Fn(usize) -> Option<Rgba>) -> Vec<Rgba> {
        let mut pairs = HashSet::new();
        for (place, measure) in self.measures.iter().enumerate() {
            for &(next, _) in &measure.beside {
                let eras = self.pieces[place].eras_with(&self.pieces[next]);
                pairs.extend(eras.filter_map(|era| self.owner(place, era).zip(self.owner(next, era))));
            }
        }
        let count = self.eras.countries.len();
        let mut lines = Vec::from_iter(0..count);
        for (from, to) in heirs.iter().filter_map(|&(_, from, to)| from.zip(to)) {
            let [old, new] = [from, to].map(|holder| lines[holder]);
            let members = |line: usize| Vec::from_iter((0..count).filter(|&holder| lines[holder] == line));
            let (olds, news) = (members(old), members(new));
            if !olds.iter().any(|&a| news.iter().any(|&b| a != b && pairs.contains(&(a, b)))) {
                news.into_iter().for_each(|holder| lines[holder] = old);
            }
        }
        pairs.extend(self.transfers.keys().filter_map(|&(_, from, to)| from.zip(to)));
        let (mut neighbours, mut given) = (vec![BTreeSet::new(); count], vec![None; count]);
        for (a, b) in pairs.into_iter().map(|(a, b)| (lines[a], lines[b])).filter(|(a, b)| a != b) {
            neighbours[a].insert(b);
            neighbours[b].insert(a);
        }
        (0..count).for_each(|holder| given[lines[holder]] = given[lines[holder]].or(picked(holder)));
        let neighbours = Vec::from_iter(neighbours.into_iter().map(Vec::from_iter));
        let colors = palette::complete(given, &neighbours, &palette::inks());
        lines.into_iter().map(|line| colors[line]).collect()
    }
}
