//! The fields of the selected provinces. Each sets its value for all of them.

use std::collections::BTreeSet;

use egui::Ui;
use marchland::{
    Attribute, Kind, ProvinceId, ProvinceSpec,
    edit::{Edit, Entry},
};

use super::{MAX_ROWS, Visit, country_label, link};
use crate::viewer::{
    panels::{
        form::{Form, optional},
        widgets,
    },
    session::{Calendar, Session, Subject},
};

const MIXED: &str = "(several)";

/// The value that all have, if they agree.
fn shared<'a, T: PartialEq>(provinces: &[&'a ProvinceSpec], value: impl Fn(&'a ProvinceSpec) -> T) -> Option<T> {
    Some(value(provinces[0])).filter(|first| provinces.iter().all(|other| value(other) == *first))
}

/// A number, unless writing it as one would change it, as with `007`.
fn attribute(text: &str) -> Option<Attribute> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite() && number.to_string() == text);
    number.map(Attribute::Number).or_else(|| optional(text).map(Attribute::Text))
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, session: &Session, ids: &[String]) -> Option<Visit> {
    let (map, spec) = (session.map(), session.spec());
    let places = Vec::from_iter(ids.iter().filter_map(|id| map.find_province(id)));
    let all = Vec::from_iter(places.iter().map(|place| &spec.provinces[place.index()]));
    let each = |edit: &dyn Fn(String) -> Edit| Edit::Together(ids.iter().cloned().map(edit).collect());
    let first_name = widgets::province_name(map, places[0]);
    if let [province] = all[..] {
        let id = || province.id.clone();
        widgets::heading(ui, first_name);
        form.text(ui, "Id", &province.id, |new_id| Ok(Edit::RenameProvince { id: id(), new_id: new_id.into() }));
        form.text(ui, "Name", province.name.as_deref().unwrap_or_default(), |name| {
            Ok(Edit::NameProvince { id: id(), name: optional(name) })
        });
    } else {
        widgets::heading(ui, &format!("{} provinces", ids.len()));
    }

    form.row(ui, "Kind", |ui| {
        let kind = widgets::choice(ui, shared(&all, |it| it.kind.name()).unwrap_or(MIXED), &Kind::ALL, Kind::name)?;
        Some(each(&|id| Edit::SetKind { id, kind }))
    });
    let country = |ui: &mut Ui, value: Option<Option<&String>>| match value {
        Some(value) => widgets::country_box(ui, session, value),
        None => widgets::country_choice(ui, session, MIXED, &[]),
    };
    form.row(ui, "First owner", |ui| {
        Some(Edit::SetOwner { provinces: ids.into(), owner: country(ui, shared(&all, |it| it.owner.as_ref()))? })
    });
    if let [place] = places[..] {
        now(ui, form, session, place);
    }
    form.row(ui, "Occupier", |ui| {
        let occupier = country(ui, shared(&all, |it| it.occupier.as_ref()))?;
        Some(each(&|id| Edit::SetOccupier { id, occupier: occupier.clone() }))
    });
    let mut field = |ui: &mut Ui, label: &str, value: Option<String>, edit: &dyn Fn(String, &str) -> Edit| {
        // Where they differ the field has a word in it, so that emptying it clears them all.
        form.text(ui, label, value.as_deref().unwrap_or(MIXED), |text| Ok(each(&|id| edit(id, text))));
    };
    field(ui, "Region", shared(&all, |it| it.region.clone().unwrap_or_default()), &|id, text| Edit::SetRegion {
        id,
        region: optional(text),
    });
    ui.push_id("attributes", |ui| {
        for name in BTreeSet::from_iter(all.iter().flat_map(|it| it.attributes.keys())).into_iter().take(4 * MAX_ROWS) {
            let value = shared(&all, |it| it.attributes.get(name).map(ToString::to_string).unwrap_or_default());
            field(ui, name, value, &|id, text| Edit::SetAttribute { id, name: name.clone(), value: attribute(text) });
        }
    });
    form.hinted(ui, ["Attribute", "name: value"], "", |text| {
        let parts = text.split_once([':', '=']).map(|(name, value)| (name.trim(), attribute(value.trim())));
        let (name, value) = parts
            .filter(|(name, value)| !name.is_empty() && value.is_some())
            .ok_or("give a name and a value, as in `faith: sun`")?;
        Ok(each(&|id| Edit::SetAttribute { id, name: name.into(), value: value.clone() }))
    });

    let visit = if let [place] = places[..] { links(ui, form, session, place) } else { None };
    ui.add_space(4.0);
    if let Some(merger) = session.merger() {
        form.button(ui, &format!("Merge into {first_name}"), || merger);
    }
    if let [a, b] = places[..]
        && !map.neighbours(a).contains(&b)
        && !map.crossings(a).contains(&b)
    {
        form.button(ui, "Join them by a crossing", || Edit::Add(Entry::Crossing([ids[0].clone(), ids[1].clone()])));
    }
    form.button(ui, if ids.len() == 1 { "Delete the province" } else { "Delete the provinces" }, || {
        each(&Edit::RemoveProvince)
    });
    visit
}

/// Who has it at the time that is shown.
fn now(ui: &mut Ui, form: &mut Form, session: &Session, place: ProvinceId) {
    let (map, time) = (session.map(), session.clock.time);
    let mut conquests = map.conquests(time).filter(|conquest| conquest.provinces.contains(&place)).peekable();
    // The owner changes as a front sets out, which is not what the map shows.
    let before = conquests.peek().map_or(time, |first| first.id.at().next_down());
    form.note(ui, "Owner now", |ui| country_label(ui, session, map.owner(place, before)));
    for conquest in conquests {
        form.note(ui, "Falling to", |ui| {
            widgets::country_swatch(ui, session, conquest.to);
            widgets::wrapped(
                ui,
                format!("{}, {:.0}% done", widgets::country_name(map, conquest.to, time), 100.0 * conquest.progress),
            );
        });
    }
}

/// Its history, its crossings and its neighbours.
fn links(ui: &mut Ui, form: &mut Form, session: &Session, place: ProvinceId) -> Option<Visit> {
    let (map, spec) = (session.map(), session.spec());
    let (id, mut visit) = (&spec.provinces[place.index()].id, None);
    let mut changes = Vec::from_iter(spec.history.iter().filter(|change| change.provinces.contains(id)));
    changes.sort_by(|a, b| a.at.total_cmp(&b.at));
    for (index, change) in changes.into_iter().take(MAX_ROWS).enumerate() {
        let taker = widgets::country_name(map, change.to.as_ref().and_then(|id| map.find_country(id)), change.at);
        let row = |ui: &mut Ui| {
            link(ui, &Calendar::of(map).label(change.at), format!("to {taker}"), || Entry::Change(change.clone()))
        };
        visit = ui.push_id(index, row).inner.or(visit);
    }
    for pair in spec.crossings.iter().filter(|pair| pair.contains(id)).take(MAX_ROWS) {
        let Some(shore) = pair.iter().find(|other| *other != id).and_then(|other| map.find_province(other)) else {
            continue;
        };
        ui.push_id(pair, |ui| {
            form.row(ui, "Crossing", |ui| {
                let is_deleted = widgets::is_meant(&ui.small_button("×").on_hover_text("Delete this crossing"));
                ui.label(widgets::province_name(map, shore));
                is_deleted.then(|| Edit::Remove(Entry::Crossing(pair.clone())))
            })
        });
    }
    ui.weak("Neighbours");
    let neighbour = ui.horizontal_wrapped(|ui| {
        let clicked = map
            .neighbours(place)
            .iter()
            .take(200)
            .filter(|&&next| widgets::chip(ui, widgets::province_name(map, next)).clicked());
        Some(Subject::province(&map.province(*clicked.last()?)?.id))
    });
    neighbour.inner.map(Visit::GoTo).or(visit)
}
