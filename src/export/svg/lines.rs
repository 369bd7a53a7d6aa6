//! Which line each border has, as `shaders/line_kinds.glsl` decides it for the picture.

use crate::{Kind, Line, Map, ProvinceId, Relation, Style};

/// The style's lines for borders, each with what the style calls it, in the order in which they lie over one another.
pub(super) fn kinds(style: &Style) -> [(&'static str, Line); 10] {
    [
        ("sea_border", style.sea_border),
        ("province_border", style.province_border),
        ("region_border", style.region_border),
        ("country_border", style.country_border),
        ("vassal_border", style.vassal_border),
        ("ally_border", style.ally_border),
        ("war_border", style.war_border),
        ("impassable_border", style.impassable_border),
        ("lake_shore", style.lake_shore),
        ("coast", style.coast),
    ]
}

/// The place in [`kinds`] of the last that applies and has a width. The first three are for shapes by province alone.
pub(super) fn between(map: &Map, sides: [ProvinceId; 2], time: f64, style: &Style, by_province: bool) -> Option<usize> {
    let ([a, b], owners) = (sides.map(|side| &map.provinces[side.index()]), sides.map(|side| map.owner(side, time)));
    let (at_sea, is_shore) = (a.kind.is_water() && b.kind.is_water(), a.kind.is_water() != b.kind.is_water());
    let rivals = owners[0].zip(owners[1]).filter(|(own, other)| own != other);
    let relation = rivals.and_then(|(own, other)| {
        let (direct, [top, other_top]) = (map.relation(own, other, time), [own, other].map(|it| map.realm(it, time)));
        if top == other_top {
            direct.filter(|&it| it == Relation::War && style.war_border.width > 0.0).or(Some(Relation::Vassalage))
        } else {
            direct.or_else(|| map.relation(top, other_top, time))
        }
    });
    let has_lake = a.kind == Kind::Lake || b.kind == Kind::Lake;
    let applies = [
        by_province && at_sea,
        by_province && !at_sea,
        by_province && a.region != b.region && !at_sea && !is_shore,
        owners[0] != owners[1],
        relation == Some(Relation::Vassalage),
        relation == Some(Relation::Alliance),
        relation == Some(Relation::War),
        (a.kind == Kind::Impassable) != (b.kind == Kind::Impassable) && rivals.is_none(),
        is_shore && has_lake,
        is_shore && !has_lake,
    ];
    applies.into_iter().zip(kinds(style)).rposition(|(applies, (_, line))| applies && line.width > 0.0)
}
