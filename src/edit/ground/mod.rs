//! Drawing on the ground. A stroke becomes seeds along its edge, which go to the map's seed file.

mod area;
mod lines;
mod loose;
mod outline;
pub(crate) mod record;
pub(crate) mod redraw;

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use glam::{DVec2, Vec2};

pub use self::area::Area;
use self::{
    record::{Drawn, Record},
    redraw::{Redrawn, redraw},
};
use super::{Document, Files};
use crate::{
    Error, MapSpec, ProvinceId, ProvinceSpec, Result, Shapes,
    map::{file::seed_file, geometry::canonical},
    source::beside,
};

/// An area in seed space, and what becomes of the ground inside it. Provinces go by their places.
pub(crate) struct Stroke<'a> {
    pub rings: &'a [Vec<DVec2>],
    /// Those that give up ground, in order, unless any does.
    pub from: Option<&'a [u32]>,
    pub to: u32,
}

impl Stroke<'_> {
    /// Who gets what the province at `place` had inside the area.
    fn after(&self, place: u32) -> u32 {
        if self.from.is_none_or(|from| from.binary_search(&place).is_ok()) { self.to } else { place }
    }
}

/// What to draw over.
pub(super) enum Mark<'a> {
    Area(&'a Area, Option<Vec<ProvinceId>>),
    Cut(ProvinceId, &'a [Vec2]),
}

/// What a stroke changes in a map's text. Provinces go by their places, and a new one comes after the last.
#[derive(Default)]
pub(super) struct Drawing {
    /// The name of the seed file, if the map had none.
    pub seed_file: Option<String>,
    /// The shapes that provinces with none are to claim.
    pub claims: BTreeMap<usize, String>,
    /// The places, among a province's own seeds, of those that go.
    pub spent: BTreeMap<usize, Vec<usize>>,
    /// The provinces that are left with no ground.
    pub emptied: Vec<usize>,
    /// The crossings that now end on the taker's ground, each with the place of that end in its pair.
    pub landings: Vec<[usize; 2]>,
}

/// Gives the ground under `mark` to `taker`, which is one of the map's provinces or a new one, and puts the new seeds
/// in `files`.
pub(super) fn draw(document: &Document, mark: Mark<'_>, taker: &ProvinceSpec, files: &mut Files) -> Result<Drawing> {
    let (map, spec) = (document.map(), document.spec());
    let (rings, from) = match mark {
        Mark::Area(area, from) => (area.rings(&map.geometry)?, from),
        Mark::Cut(province, line) => (area::cut_off(&map.geometry, province, line)?, Some(vec![province])),
    };
    let mut from = from.map(|from| Vec::from_iter(from.into_iter().map(|province| province.place)));
    from.iter_mut().for_each(|from| from.sort_unstable());
    let to = map.find_province(&taker.id).map_or(spec.provinces.len(), ProvinceId::index);
    let stroke = Stroke { rings: &rings, from: from.as_deref(), to: to as u32 };
    let redrawn = redraw(&map.geometry, &stroke)?;
    if to == spec.provinces.len() && redrawn.added.iter().all(|added| added.1 != stroke.to) {
        return Err(Error::Argument("the stroke has no ground inside it".into()));
    } else if redrawn.added.is_empty() && redrawn.spent.is_empty() {
        return Ok(Drawing::default());
    }

    let (mut drawing, mut shapes) = (Drawing::default(), spec.shapes.clone());
    drawing.remove(document, &redrawn, &mut shapes);
    for &(seed, place) in &redrawn.added {
        let province = spec.provinces.get(place as usize).unwrap_or(taker);
        let name = drawing.shape_of(place as usize, province, spec);
        shapes.entry(name).or_default().push(seed);
    }
    drawing.follow(document, &stroke, &shapes);

    let stem = Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy();
    drawing.seed_file = spec.seed_file.is_none().then(|| format!("{stem}.seeds"));
    let name = beside(document.name(), spec.seed_file.as_ref().or(drawing.seed_file.as_ref()).map_or("", |name| name));
    let old = spec.seed_file.as_ref().and_then(|_| files.get(&name)).map_or(&[][..], |bytes| bytes);
    let origin = seed_file::parts(old).map_or(&[][..], |(origin, _)| origin);
    let first = || Record { ground: record::fingerprint(&spec.shapes), strokes: Vec::new() };
    let mut record = Record::of(document).filter(|record| !record.strokes.is_empty()).unwrap_or_else(first);
    let shapes_of =
        |&place: &u32| spec.provinces[place as usize].shapes.iter().chain(drawing.claims.get(&(place as usize)));
    let from = from.as_ref().map(|from| from.iter().flat_map(shapes_of).cloned().collect());
    record.strokes.push(Drawn { from, to: drawing.shape_of(to, taker, spec), rings });
    let bytes = record.added_to(seed_file::encode(&shapes, spec.size, origin));
    files.insert(name, bytes.into());
    Ok(drawing)
}

impl Drawing {
    /// The shape that the new seeds of a province go to.
    fn shape_of(&mut self, place: usize, province: &ProvinceSpec, spec: &MapSpec) -> String {
        if let Some(name) = province.shapes.first().or(self.claims.get(&place)) {
            return name.clone();
        }
        // No source names a shape so, and an update takes that of an imported province for its id.
        let mut names = std::iter::successors(Some(format!("~{}", province.id)), |name| Some(format!("~{name}")));
        let name = names.find(|name| !spec.shapes.contains_key(name)).unwrap_or_default();
        self.claims.insert(place, name.clone());
        name
    }

    /// Takes the seeds that are spent or idle out of `shapes`, and notes those of the text that are spent.
    fn remove(&mut self, document: &Document, Redrawn { spent, idle, .. }: &Redrawn, shapes: &mut Shapes) {
        let (cells, spec) = (&document.map().geometry.cells, document.spec());
        let bits = |seed: Vec2| canonical(seed, spec.size, spec.wrap).to_array().map(f32::to_bits);
        let mut losses = BTreeMap::<usize, Vec<_>>::new();
        for cell in spent.iter().chain(idle).map(|&cell| cells[cell as usize]) {
            losses.entry(cell.province.index()).or_default().push(bits(cell.seed));
        }
        let spent: HashSet<_> = spent.iter().map(|&cell| bits(cells[cell as usize].seed)).collect();
        for (place, mut lost) in losses {
            let province = &spec.provinces[place];
            lost.sort_unstable();
            for name in &province.shapes {
                shapes.entry(name.clone()).or_default().retain(|&seed| lost.binary_search(&bits(seed)).is_err());
            }
            let own = Vec::from_iter((0..province.seeds.len()).filter(|&at| spent.contains(&bits(province.seeds[at]))));
            self.spent.insert(place, own);
        }
    }

    /// Finds the provinces that have lost all their ground, and the crossings whose shore has gone to a new one.
    fn follow(&mut self, document: &Document, stroke: &Stroke<'_>, shapes: &Shapes) {
        let (map, spec) = (document.map(), document.spec());
        let is_emptied = |(place, spent): &(&usize, &Vec<usize>)| {
            let province = &spec.provinces[**place];
            let mut own = province.shapes.iter().chain(self.claims.get(place)).filter_map(|name| shapes.get(name));
            spent.len() == province.seeds.len() && own.all(Vec::is_empty)
        };
        self.emptied = self.spent.iter().filter(is_emptied).map(|(place, _)| *place).collect();
        if stroke.to as usize == spec.provinces.len() {
            let outline = outline::Outline::new(stroke.rings, map.geometry.domain);
            for (index, pair) in spec.crossings.iter().enumerate() {
                let [Some(a), Some(b)] = pair.each_ref().map(|id| map.find_province(id)) else { continue };
                let loses = |shore: ProvinceId| {
                    self.spent.contains_key(&shore.index()) || self.claims.contains_key(&shore.index())
                };
                let is_taken = |(_, (shore, end)): &(usize, (ProvinceId, Vec2))| {
                    stroke.after(shore.place) != shore.place
                        && outline.contains(map.geometry.to_seed_space(end.as_dvec2()))
                };
                let ends = (loses(a) || loses(b)).then(|| map.crossing_ends(a, b)).flatten();
                let taken = Vec::from_iter(
                    ends.into_iter().flat_map(|ends| [a, b].into_iter().zip(ends).enumerate()).filter(is_taken),
                );
                self.landings.extend(taken.first().map(|(end, _)| [index, *end]));
            }
        }
    }
}
