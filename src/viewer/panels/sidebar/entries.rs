//! The fields of a selected change, relation, place, river or road.

use egui::Ui;
use marchland::{
    ChangeSpec, CountryChangeSpec, PathKind, PathSpec, PlaceSpec, Relation, RelationSpec,
    edit::{Edit, Entry},
};

use super::{Visit, country::color};
use crate::viewer::{
    panels::{
        form::{self, Form, number, optional, replacing},
        widgets,
    },
    session::{Calendar, NEW_PLACE, Session, Subject, rounded},
};

const MAX_PROVINCES: usize = 300;

pub(super) fn show(ui: &mut Ui, form: &mut Form, session: &Session, entry: &Entry) -> Option<Visit> {
    let back = match entry {
        Entry::CountryChange(CountryChangeSpec { country, .. })
        | Entry::Relation(RelationSpec { countries: [country, _], .. }) => Some(country),
        _ => None,
    };
    match entry {
        Entry::Change(own) => change(ui, form, session, own),
        Entry::CountryChange(own) => country_change(ui, form, session, own),
        Entry::Relation(own) => relation(ui, form, session, own),
        Entry::Place(own) => place(ui, form, own),
        Entry::Path(own) => path(ui, form, own),
        _ => {}
    }
    ui.add_space(4.0);
    form.button(ui, "Delete it", || Edit::Remove(entry.clone()));
    back.filter(|_| ui.link("Back to the country").clicked()).map(|id| Visit::Select(Subject::Country(id.clone())))
}

fn change(ui: &mut Ui, form: &mut Form, session: &Session, own: &ChangeSpec) {
    let (map, calendar) = (session.map(), Calendar::of(session.map()));
    widgets::heading(ui, "A conquest");
    form.row(ui, "By", |ui| {
        widgets::country_box(ui, session, own.to.as_ref()).map(|to| replacing(own, Entry::Change, |it| it.to = to))
    });
    form.text(ui, "Begins", &calendar.show(own.at), |text| {
        Calendar::read(text).map(|at| replacing(own, Entry::Change, |it| it.at = at))
    });
    form.text(ui, "Ends", &calendar.show(own.at + own.duration), |text| match Calendar::read(text)? - own.at {
        ..0.0 => Err("it cannot end before it begins".into()),
        duration => Ok(replacing(own, Entry::Change, |it| it.duration = rounded(duration, 1e8))),
    });
    ui.weak("Click a province to take it out.");
    form.bare(ui, "provinces", |ui| {
        let name = |id: &String| map.find_province(id).map_or("", |province| widgets::province_name(map, province));
        let chips = |ui: &mut Ui| {
            own.provinces.iter().take(MAX_PROVINCES).filter(|id| widgets::is_meant(&widgets::chip(ui, name(id)))).last()
        };
        let out = ui.horizontal_wrapped(chips).inner?;
        Some(match own.provinces.iter().all(|id| id == out) {
            true => Edit::Remove(Entry::Change(own.clone())),
            false => replacing(own, Entry::Change, |it| it.provinces.retain(|id| id != out)),
        })
    });
    if own.provinces.len() > MAX_PROVINCES {
        ui.weak(format!("…and {} more", own.provinces.len() - MAX_PROVINCES));
    }
}

fn country_change(ui: &mut Ui, form: &mut Form, session: &Session, own: &CountryChangeSpec) {
    let (map, entry) = (session.map(), Entry::CountryChange);
    widgets::heading(
        ui,
        &format!("A change to {}", widgets::country_name(map, map.find_country(&own.country), own.at.next_down())),
    );
    form.text(ui, "When", &Calendar::of(map).show(own.at), |text| {
        Calendar::read(text).map(|at| replacing(own, entry, |it| it.at = at))
    });
    form.row(ui, "New liege", |ui| {
        let liege = match &own.liege {
            Some(liege) => widgets::country_box(ui, session, liege.as_ref()),
            None => widgets::country_choice(ui, session, "as before", &[]),
        };
        liege.map(|liege| replacing(own, entry, |it| it.liege = Some(liege)))
    });
    form.hinted(ui, ["New name", "as before"], own.name.as_deref().unwrap_or_default(), |text| {
        Ok(replacing(own, entry, |it| it.name = optional(text)))
    });
    form.hinted(ui, ["New colour", "as before"], own.color.as_deref().unwrap_or_default(), |text| {
        let color = optional(text).map(|text| color(&text)).transpose()?;
        Ok(replacing(own, entry, |it| it.color = color.map(|color| color.to_string())))
    });
}

fn relation(ui: &mut Ui, form: &mut Form, session: &Session, own: &RelationSpec) {
    let (map, entry) = (session.map(), Entry::Relation);
    let [a, b] =
        own.countries.each_ref().map(|id| widgets::country_name(map, map.find_country(id), session.clock.time));
    widgets::heading(ui, &format!("{a} and {b}"));
    form.row(ui, "Relation", |ui| {
        widgets::choice(ui, own.kind.name(), &Relation::ALL, Relation::name)
            .map(|kind| replacing(own, entry, |it| it.kind = kind))
    });
    let show = |time: Option<f64>| time.map(|time| Calendar::of(map).show(time)).unwrap_or_default();
    let read = |text: &str| optional(text).map(|text| Calendar::read(&text)).transpose();
    form.hinted(ui, ["From", "always"], &show(own.from), |text| {
        read(text).map(|from| replacing(own, entry, |it| it.from = from))
    });
    form.hinted(ui, ["Until", "for ever"], &show(own.until), |text| {
        read(text).map(|until| replacing(own, entry, |it| it.until = until))
    });
}

fn place(ui: &mut Ui, form: &mut Form, own: &PlaceSpec) {
    widgets::heading(ui, optional(&own.name).as_deref().unwrap_or("A place"));
    let (greeted, spot) = (egui::Id::new("last new place"), own.at.to_array());
    if own.name == NEW_PLACE
        && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(greeted), spot)) != spot
    {
        form::offer_to_retype(ui, "Name");
    }
    form.text(ui, "Name", &own.name, |text| Ok(replacing(own, Entry::Place, |it| it.name = text.into())));
    form.text(ui, "Rank", &own.rank.to_string(), |text| {
        number(text).map(|rank| replacing(own, Entry::Place, |it| it.rank = rank))
    });
    widgets::wrapped(ui, egui::RichText::new("Rank 1 shows from farthest away, and 10 from nearest.").weak());
}

fn path(ui: &mut Ui, form: &mut Form, own: &PathSpec) {
    widgets::heading(ui, own.name.as_deref().unwrap_or(own.kind.name()));
    form.text(ui, "Name", own.name.as_deref().unwrap_or_default(), |text| {
        Ok(replacing(own, Entry::Path, |it| it.name = optional(text)))
    });
    form.row(ui, "Kind", |ui| {
        widgets::choice(ui, own.kind.name(), &PathKind::ALL, PathKind::name)
            .map(|kind| replacing(own, Entry::Path, |it| it.kind = kind))
    });
    if own.kind == PathKind::River {
        form.button(ui, "Make it flow the other way", || replacing(own, Entry::Path, |it| it.points.reverse()));
    }
}
