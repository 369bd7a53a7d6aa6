//! Who holds what, as the table that `shaders/plots.glsl` reads. Only the rows that change are sent.

use std::ops::Range;

use super::{cells::Cells, fronts::Fronts, highlights::Highlights, powers::Powers, relations};
use crate::{
    ChangeId, CountryId, Error, Kind, Result,
    gpu::{Gpu, Mirrored, Record, Uploader},
    map::{
        ids::Revision,
        politics::{Topic, Value},
    },
    render::frame::request::Request,
    shaders::layouts,
};

layouts!(PLOT_BITS, TERRAIN_SHIFT, MARKED_SHIFT, FOGGED_SHIFT, OCCUPIED_SHIFT, IN_MODE_SHIFT, SIZE_SHIFT);
const MAX_PLOTS: usize = 1 << PLOT_BITS;
/// On land that nobody holds, the provinces are all there is to see, so their lines fade as if they were eight times as
/// large.
const BARE_LAND_STEPS: u8 = 30;

/// The stretch of time around `time` that has none of `events` in it.
pub(crate) fn calm_around(time: f64, events: impl Iterator<Item = f64>) -> Range<f64> {
    events.fold(f64::NEG_INFINITY..f64::INFINITY, |calm, event| {
        if event <= time { calm.start.max(event)..calm.end } else { calm.start..calm.end.min(event) }
    })
}

/// What the borders of a province go by.
pub(super) struct Outward {
    /// Equal in provinces of one colour.
    pub look: (u32, Record),
    /// Its settled holder with its terrain, and its region.
    pub traits: [u32; 2],
    pub marks: u32,
    pub size: i32,
    pub is_contested: bool,
}

pub(crate) struct Plots {
    pub table: Mirrored,
    pub powers: Powers,
    /// Changes whenever the plots are listed again, and whenever they or their colours do.
    pub revision: Revision,
    pub painting: Revision,
    highlights: Highlights,
    /// The bits that any plot's look has.
    looks: u32,
    /// The plots; then the relations, the realms and the highlights. And where the relations and the highlights start.
    records: Vec<Record>,
    parts: [usize; 2],
    /// The revisions, and the times, for which the table is right.
    valid: Option<([Revision; 5], Range<f64>)>,
}

impl Plots {
    pub fn new(gpu: &Gpu) -> Self {
        let (powers, revision, painting, highlights, looks, records, parts, valid) = Default::default();
        Self { table: Mirrored::new(gpu), powers, revision, painting, highlights, looks, records, parts, valid }
    }

    /// Whether any plot has a mode's colour, stripes, fog or a highlight.
    pub fn has_overlays(&self) -> bool {
        (self.looks & ((1 << SIZE_SHIFT) - 1)) >> FOGGED_SHIFT != 0
    }

    pub(super) fn outward(&self, place: u32) -> Outward {
        let [[first, _, low, high], details] = [2, 3].map(|row| self.records[2 * place as usize + row]);
        Outward {
            look: (first & ((1 << SIZE_SHIFT) - 1), details),
            traits: [first & ((1 << FOGGED_SHIFT) - 1), low >> PLOT_BITS | high >> PLOT_BITS << (32 - PLOT_BITS)],
            marks: details[3],
            size: (first >> SIZE_SHIFT) as i32,
            is_contested: low & ((1 << PLOT_BITS) - 1) != 0,
        }
    }

    /// Brings the table, and the list of running `fronts`, up to the request's time.
    pub fn update(
        &mut self,
        uploader: &Uploader,
        fronts: &mut Fronts,
        cells: &Cells,
        request: &Request<'_>,
    ) -> Result<()> {
        let &Request { map, marks, time, style_revision, .. } = request;
        let revisions =
            [map.geometry.revision, map.ledger.revision, map.politics.revision, marks.revision, style_revision];
        let is_stale = !self.valid.as_ref().is_some_and(|(seen, calm)| *seen == revisions && calm.contains(&time));
        if is_stale {
            self.valid = None;
            self.list(fronts, cells, request)?;
            fronts.send_arrivals(uploader)?;
            self.valid = (!fronts.is_waiting())
                .then(|| (revisions, calm_around(time, map.ledger.events().chain(map.politics.events()))));
        }
        let is_repainted = self.powers.advance(request) || is_stale;
        if is_repainted {
            for plot in self.records[..self.parts[0]].iter_mut().step_by(2) {
                plot[1] = self.powers.list[plot[0] as usize & ((1 << TERRAIN_SHIFT) - 1)].color.to_bits();
            }
            self.painting = Revision::next();
        }
        // A highlight's look may change, and pulse, while its ground stays.
        if is_repainted || marks.highlights(request.style).next().is_some() {
            self.records.truncate(self.parts[1]);
            self.highlights.list(&mut self.records, request);
            self.table.set(uploader, &self.records)?;
        }
        Ok(())
    }

    fn list(&mut self, fronts: &mut Fronts, cells: &Cells, request: &Request<'_>) -> Result<()> {
        self.powers.survey(request);
        self.highlights.survey(request);
        fronts.clear(request.map, request.fade_seconds.is_finite());
        if request.fade_seconds.is_infinite() && self.powers.are_countries() {
            Fronts::make_ahead(request.map, request.time);
        }
        self.list_plots(fronts, cells, request);
        self.parts[0] = self.records.len();
        self.looks = self.records.iter().step_by(2).fold(0, |looks, plot| looks | plot[0]);
        if self.parts[0] > 2 * MAX_PLOTS {
            return Err(Error::Limit(format!("provinces and the fronts crossing them number more than {MAX_PLOTS}")));
        }
        let time = self.powers.are_countries().then_some(request.time);
        let ([relations, last_slot], realms) =
            (relations::list(&mut self.records, request.map, time), self.records.len());
        self.records.extend(self.powers.list.iter().map(|power| [power.realm.into(), power.former_realm.into(), 0, 0]));
        self.parts[1] = self.records.len();
        self.records[1] = [relations, last_slot, realms as u32, self.parts[1] as u32];
        self.revision = Revision::next();
        Ok(())
    }

    /// All but their colours.
    fn list_plots(&mut self, fronts: &mut Fronts, cells: &Cells, &Request { map, marks, time, .. }: &Request<'_>) {
        let (Self { records, powers, highlights, .. }, moment) = (self, ChangeId::after(time));
        let occupations = map.politics.at(time).filter_map(|fact| match fact {
            (Topic::Occupier(province), Value::Country(occupier)) => Some((province, *occupier)),
            _ => None,
        });
        let mut occupations = occupations.peekable();
        records.clear();
        records.resize(2 * (map.provinces().len() + 1), Record::default());
        for (id, province) in map.provinces() {
            let region = map.regions.get(id.index()).copied().unwrap_or_default();
            let occupier = occupations.next_if(|occupation| occupation.0 == id).map(|occupation| occupation.1);
            let [mode, former_mode] = [&marks.modes.current, &marks.modes.former]
                .map(|colors| colors.get(id.index()).map_or(0, |color| color.to_bits()));
            let is_fogged = marks.fog.binary_search(&id).is_ok();
            let fixed = (province.kind as u32) << TERRAIN_SHIFT
                | u32::from(is_fogged) << FOGGED_SHIFT
                | u32::from(mode | former_mode != 0) << IN_MODE_SHIFT;
            let mut plot = |holder: Option<CountryId>, front: u32| {
                let (power, combination) = (powers.number(id, holder), highlights.combination(id, holder));
                let occupier = occupier.filter(|&occupier| Some(occupier) != holder);
                let is_bare = power == 0 && province.kind == Kind::Land;
                let size = cells.sizes[id.index()].saturating_add(if is_bare { BARE_LAND_STEPS } else { 0 });
                let first = u32::from(power)
                    | fixed
                    | u32::from(combination != 0) << MARKED_SHIFT
                    | u32::from(occupier.is_some()) << OCCUPIED_SHIFT
                    | u32::from(size) << SIZE_SHIFT;
                let stripes = occupier.map_or(0, |occupier| powers.color_of(map, time, occupier).to_bits());
                [
                    [first, 0, region << PLOT_BITS, front | region >> (32 - PLOT_BITS) << PLOT_BITS],
                    [mode, former_mode, stripes, combination],
                ]
            };
            let (mut last, shows_fronts) = (2 * (id.index() + 1), !is_fogged && powers.are_countries());
            let holder = if shows_fronts { map.ledger.settled_holder(id, moment) } else { map.owner(id, time) };
            records[last..last + 2].copy_from_slice(&plot(holder, 0));
            for change in map.ledger.running(id, moment).take_while(|_| shows_fronts) {
                let Some(front) = fronts.enlist(map, change, id, time) else { continue };
                records[last][2] |= records.len() as u32 / 2;
                last = records.len();
                records.extend(plot(change.to, front));
            }
        }
    }
}
