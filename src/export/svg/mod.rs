//! SVG, with nothing in it that a wiki or an editor would not draw.

mod lines;
mod markup;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use glam::DVec2;

use self::markup::{Escaped, Named, Outline, Paint, Stroke};
use super::{By, holdings};
use crate::{
    CountryId, Kind, Lettering, Map, ProvinceId, Rgba, Style,
    map::{
        build::country_neighbours,
        geometry::chains::{Level, tolerance},
        palette,
    },
    render::names::{Pen, inscriptions},
};

/// The longer side, in the style's pixels.
const SIDE_PX: f64 = 1920.0;
/// How far a line may stray, so that the drawing bears a tenfold enlargement.
const SLACK_PX: f64 = 0.05;
/// Smaller letters are left out.
const LEAST_SIZE_PX: f32 = 1.5;

/// Writes a drawing of who owns what at `time`. Each country is a group with its fill, its lines and its name, and by
/// province, with those of each province in place of its own. `style` gives the flat colours, the lines and the ink.
///
/// # Errors
/// Gives those of `output`.
pub fn svg(map: &Map, by: By, time: f64, style: &Style, output: &mut dyn Write) -> io::Result<()> {
    let (size, count) = (map.geometry.domain.size, if style.palette.is_empty() { 0 } else { map.country_places() });
    let px_per_unit = SIDE_PX / size.max_element();
    let neighbours = if count > 0 { country_neighbours(&map.geometry, &map.ledger, count) } else { Vec::new() };
    let drawing = Drawing {
        map,
        style,
        time,
        by,
        px_per_unit,
        level: (SLACK_PX / px_per_unit / tolerance(0)).log2().floor() as Level,
        palette: palette::complete(vec![None; count], &neighbours, &style.palette),
    };
    let [width, height] = (size * px_per_unit).to_array().map(|side| (side * 100.0).round() / 100.0);
    writeln!(output, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#
    )?;
    write!(output, r#" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round""#)?;
    writeln!(
        output,
        r#" stroke-linecap="round" font-family="Alegreya, Times New Roman, serif" font-weight="600" text-anchor="middle">"#
    )?;
    let under = Paint("fill", if map.has_water { style.sea } else { style.land });
    writeln!(output, r#"<rect id="background" width="{width}" height="{height}"{under}/>"#)?;
    let mut lines = drawing.lines();
    for (owner, provinces) in holdings(map, time) {
        drawing.group(owner, &provinces, lines.remove(&owner).unwrap_or_default(), output)?;
    }
    writeln!(output, "</svg>")
}

/// Polylines by their place in [`lines::kinds`].
type Lines = BTreeMap<usize, Vec<Vec<DVec2>>>;

struct Drawing<'a> {
    map: &'a Map,
    style: &'a Style,
    time: f64,
    by: By,
    px_per_unit: f64,
    level: Level,
    /// The countries' colours, if the style has its own.
    palette: Vec<Rgba>,
}

impl Drawing<'_> {
    /// A frontier is in the groups of both its countries, so that each is whole on its own.
    fn lines(&self) -> BTreeMap<Option<CountryId>, Lines> {
        let (&Self { map, time, style, .. }, chains) = (self, self.map.geometry.chains());
        let mut lines = BTreeMap::<_, Lines>::new();
        for chain in &chains.chains {
            let sides = chain.sides.map(|side| map.geometry.roster.province(side));
            let Some(kind) = lines::between(map, sides, time, style, self.by == By::Province) else { continue };
            let [own, other] = sides.map(|side| map.owner(side, time));
            for owner in std::iter::once(own.max(other)).chain(own.min(other).filter(|_| own != other).map(Some)) {
                lines.entry(owner).or_default().entry(kind).or_default().push(chains.points_at(chain, self.level));
            }
        }
        lines
    }

    fn fill(&self, kind: Kind, owner: Option<CountryId>) -> Rgba {
        let style = self.style;
        let ground = [style.land, style.sea, style.lake, style.impassable][kind as usize];
        let color =
            owner.and_then(|it| self.palette.get(it.index()).copied().or(self.map.country_color(it, self.time)));
        let share = style.fill * if kind.is_water() { style.water_fill } else { 1.0 };
        color.map_or(ground, |Rgba([red, green, blue, alpha])| {
            ground.mix(Rgba([red, green, blue, 255]), share * f32::from(alpha) / 255.0)
        })
    }

    fn group(
        &self,
        owner: Option<CountryId>,
        provinces: &[ProvinceId],
        lines: Lines,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let (&Self { map, style, px_per_unit, .. }, of) = (self, |id: ProvinceId| &self.map.provinces[id.index()]);
        let name = owner.and_then(|owner| map.country_name(owner, self.time));
        match owner.and_then(|owner| map.country(owner)) {
            Some(country) => writeln!(output, "<g{}", Named { kind: "country", id: &country.id, name })?,
            None => writeln!(output, r#"<g id="unowned">"#)?,
        }
        let of_kinds =
            |kinds: &[Kind]| Vec::from_iter(provinces.iter().copied().filter(|&id| kinds.contains(&of(id).kind)));
        let shape = |provinces: &[ProvinceId]| map.geometry.rings_at(provinces.iter().copied(), self.level);
        // Water goes first, so that a lake in the land's group leaves no seam.
        for kind in [Kind::Sea, Kind::Lake, Kind::Impassable, Kind::Land] {
            let (own, fill) = (of_kinds(&[kind]), Paint("fill", self.fill(kind, owner)));
            if self.by == By::Province {
                for (province, rings) in own.iter().map(|&id| (of(id), shape(&[id]))).filter(|it| !it.1.is_empty()) {
                    let named = Named { kind: "province", id: &province.id, name: province.name.as_deref() };
                    writeln!(output, "<path{fill}{}{named}</path>", Outline(&rings, px_per_unit, true))?;
                }
            } else if !own.is_empty() && (owner.is_some() || kind != Kind::Sea) {
                let (class, rings) = (kind.name().to_lowercase(), shape(&own));
                writeln!(output, r#"<path class="{class}"{fill}{}/>"#, Outline(&rings, px_per_unit, true))?;
            }
        }
        for (kind, polylines) in lines {
            let (class, line) = lines::kinds(style)[kind];
            writeln!(output, r#"<path class="{class}"{}{}/>"#, Stroke(line), Outline(&polylines, px_per_unit, false))?;
        }
        if let (By::Country, Some(name)) = (self.by, name) {
            let land = of_kinds(&[Kind::Land, Kind::Impassable]);
            self.write(&land, (name, style.country_names), self.fill(Kind::Land, owner), output)?;
        }
        for (&id, province) in provinces.iter().map(|id| (id, of(*id))) {
            let (is_water, ground) = (province.kind.is_water(), self.fill(province.kind, owner));
            let lettering = if is_water { style.water_names } else { style.province_names };
            if let Some(name) =
                province.name.as_ref().filter(|_| self.by == By::Province || (is_water && owner.is_none()))
            {
                self.write(&[id], (name, lettering), ground, output)?;
            }
        }
        writeln!(output, "</g>")
    }

    fn write(
        &self,
        provinces: &[ProvinceId],
        text: (&str, Lettering),
        ground: Rgba,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let (scale, ink) = (self.px_per_unit as f32, Paint("fill", Pen::new(text.1, 0.0).on(ground).color));
        let found = inscriptions(self.map, provinces, text, text.1.size / scale, self.by == By::Country);
        for name in found.into_iter().filter(|name| name.size * scale >= LEAST_SIZE_PX) {
            let DVec2 { x, y } = name.middle * self.px_per_unit;
            let (size, degrees) = (name.size * scale, name.radians.to_degrees());
            write!(output, r#"<text transform="translate({x:.2} {y:.2}) rotate({degrees:.1})" font-size="{size:.2}""#)?;
            // Room is added after the last letter too, which puts the row off its middle by half of that.
            let spacing = name.spacing * size;
            write!(output, r#" letter-spacing="{spacing:.2}"{ink}>"#)?;
            for (row, baseline) in &name.rows {
                let (x, y) = (spacing / 2.0, baseline * scale);
                write!(output, r#"<tspan x="{x:.2}" y="{y:.2}">{}</tspan>"#, Escaped(row))?;
            }
            writeln!(output, "</text>")?;
        }
        Ok(())
    }
}
