//! The map as it is shown: the document's, with edits of owner playing over it as conquests in real time.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering},
};

use marchland::{ChangeId, CountryId, Map, ProvinceId, Result, glam::Vec2};

const CONQUEST_SECONDS: f64 = 0.9;

struct Conquest {
    provinces: Vec<ProvinceId>,
    from: Option<CountryId>,
    to: Option<CountryId>,
    seconds: f64,
    siege: Option<ChangeId>,
}

pub struct Stage {
    /// What will show once the conquests are over.
    goal: Map,
    shown: Map,
    conquests: Vec<Conquest>,
    /// Counts the changes to what is shown.
    pub revision: u64,
    /// Counts those of them that came from the document.
    pub showings: u64,
}

impl Stage {
    pub fn new(map: &Map) -> Self {
        // No two maps share a count, so what was drawn of one is never taken for the other's.
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let revision = OPENED.fetch_add(1, Ordering::Relaxed) << 32;
        Self { goal: map.clone(), shown: map.clone(), conquests: Vec::new(), revision, showings: revision }
    }

    pub fn map(&self) -> &Map {
        &self.shown
    }

    /// Goes over to `map` with no conquests.
    pub fn cut_to(&mut self, map: &Map) {
        *self = Self::new(map);
    }

    /// Goes over to `map`. Provinces whose owner at `time` differs there are conquered.
    pub fn show(&mut self, map: &Map, time: f64) -> Result<()> {
        self.showings += 1;
        let old = std::mem::replace(&mut self.goal, map.clone());
        let province = |id: ProvinceId| map.find_province(&old.province(id)?.id);
        let country = |id: Option<CountryId>| map.find_country(&old.country(id?)?.id);
        for conquest in &mut self.conquests {
            conquest.provinces = conquest.provinces.iter().filter_map(|&id| province(id)).collect();
            (conquest.from, conquest.to) = (country(conquest.from), country(conquest.to));
        }
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for (before, after) in old.provinces().filter_map(|(id, _)| Some((id, province(id)?))) {
            let (owner, to) = (old.owner(before, time), map.owner(after, time));
            // A country that was renamed or deleted is not conquered.
            if country(owner) != to && country(owner).is_some() == owner.is_some() {
                changes.entry((country(owner), to)).or_default().push(after);
            }
        }
        for ((from, to), provinces) in changes {
            self.conquests.push(Conquest { provinces, from, to, seconds: 0.0, siege: None });
        }
        self.cast(time)
    }

    /// Shows `province` going to `to` before the document says so.
    pub fn preview_owner(&mut self, province: ProvinceId, to: Option<CountryId>, time: f64) -> Result<()> {
        let from = self.goal.owner(province, time);
        self.goal.transfer(&[province], to, time, 0.0)?;
        if from != to {
            self.conquests.push(Conquest { provinces: vec![province], from, to, seconds: 0.0, siege: None });
        }
        self.cast(time)
    }

    /// Shows `province` with other seeds before the document says so.
    pub fn preview_seeds(&mut self, province: ProvinceId, seeds: &[Vec2], time: f64) -> Result<()> {
        self.goal.set_seeds(&[(province, seeds)])?;
        self.cast(time)
    }

    /// Hands the conquered land back, the earliest loser last, and lays a siege over it for each conquest.
    fn cast(&mut self, time: f64) -> Result<()> {
        self.shown = self.goal.clone();
        for conquest in self.conquests.iter().rev() {
            self.shown.transfer(&conquest.provinces, conquest.from, time, 0.0)?;
        }
        for conquest in &mut self.conquests {
            let siege = self.shown.besiege(&conquest.provinces, conquest.to, time, None)?;
            self.shown.set_progress(siege, conquest.seconds / CONQUEST_SECONDS)?;
            conquest.siege = Some(siege);
        }
        self.revision += 1;
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64, time: f64) -> Result<()> {
        for conquest in &mut self.conquests {
            conquest.seconds += seconds;
            if let Some(siege) = conquest.siege {
                self.shown.set_progress(siege, conquest.seconds / CONQUEST_SECONDS)?;
            }
            self.revision += 1;
        }
        let count = self.conquests.len();
        self.conquests.retain(|conquest| conquest.seconds < CONQUEST_SECONDS);
        if self.conquests.len() < count { self.cast(time) } else { Ok(()) }
    }
}
