//! The fields of the selected country.

use egui::Ui;
use marchland::{
    CountryChangeSpec, Relation, RelationSpec, Rgba,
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

pub(super) fn color(text: &str) -> Result<Rgba, String> {
    let color = format!("#{}", text.trim_start_matches('#')).parse();
    color.map_err(|_| format!("`{text}` is no colour: write it in hexadecimal, as in #3a7 or #33aa77"))
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, session: &Session, own: &str) -> Option<Visit> {
    let (map, spec, time, id) = (session.map(), session.spec(), session.clock.time, || own.to_owned());
    let place = map.find_country(own)?;
    let (country, first_liege) = (map.country(place)?, spec.countries.get(place.index())?.liege.as_ref());
    ui.horizontal(|ui| {
        widgets::country_swatch(ui, session, Some(place));
        widgets::heading(ui, widgets::country_name(map, Some(place), time));
    });
    form.text(ui, "Id", own, |new_id| Ok(Edit::RenameCountry { id: id(), new_id: new_id.into() }));
    form.text(ui, "Name", country.name.as_deref().unwrap_or_default(), |name| {
        Ok(Edit::NameCountry { id: id(), name: optional(name) })
    });
    form.row(ui, "Colour", |ui| {
        let [red, green, blue, alpha] = country.color.0;
        let mut picked = [red, green, blue];
        let is_changed = ui.color_edit_button_srgb(&mut picked).changed();
        is_changed.then(|| Edit::SetColor { id: id(), color: Rgba([picked[0], picked[1], picked[2], alpha]) })
    });
    form.text(ui, "As hex", &country.color.to_string(), |text| Ok(Edit::SetColor { id: id(), color: color(text)? }));
    form.row(ui, "First liege", |ui| {
        Some(Edit::SetLiege { id: id(), liege: widgets::country_box(ui, session, first_liege)? })
    });
    if map.liege(place, time) != first_liege.and_then(|liege| map.find_country(liege)) {
        form.note(ui, "Liege now", |ui| country_label(ui, session, map.liege(place, time)));
    }

    let mut visit = None;
    form.note(ui, "Provinces", |ui| {
        let ids = || map.provinces_of(place, time).filter_map(|province| Some(map.province(province)?.id.clone()));
        ui.label(map.provinces_of(place, time).count().to_string());
        visit = ui.small_button("Select them").clicked().then(|| Visit::Select(Subject::Provinces(ids().collect())));
    });
    let name = |id: &String, time: f64| widgets::country_name(map, map.find_country(id), time);
    let mut changes = Vec::from_iter(spec.country_history.iter().filter(|change| change.country == own));
    changes.sort_by(|a, b| a.at.total_cmp(&b.at));
    for (index, change) in changes.into_iter().take(MAX_ROWS).enumerate() {
        let oath = change.liege.as_ref().map(|liege| {
            liege.as_ref().map_or("independent".into(), |liege| format!("vassal of {}", name(liege, change.at)))
        });
        let news = Vec::from_iter([oath, change.name.clone(), change.color.clone()].into_iter().flatten()).join(", ");
        let row = |ui: &mut Ui| {
            link(ui, &Calendar::of(map).label(change.at), optional(&news).unwrap_or("nothing".into()), || {
                Entry::CountryChange(change.clone())
            })
        };
        visit = ui.push_id(("change", index), row).inner.or(visit);
    }
    for (index, relation) in spec.relations.iter().filter(|it| it.countries.contains(&id())).take(MAX_ROWS).enumerate()
    {
        let other = &relation.countries[usize::from(relation.countries[0] == own)];
        let since = relation.from.map(|from| format!(", from {}", Calendar::of(map).show(from))).unwrap_or_default();
        let row = |ui: &mut Ui| {
            link(ui, relation.kind.name(), format!("{}{since}", name(other, time)), || {
                Entry::Relation(relation.clone())
            })
        };
        visit = ui.push_id(("relation", index), row).inner.or(visit);
    }

    let at = session.clock.short_time(spec);
    form.row(ui, "From now", |ui| {
        let liege = Some(widgets::country_choice(ui, session, "a vassal of…", &[Some(place)])?);
        Some(Edit::Add(Entry::CountryChange(CountryChangeSpec { at, country: id(), liege, ..Default::default() })))
    });
    for (label, words, kind) in [(" ", "at war with…", Relation::War), ("  ", "allied to…", Relation::Alliance)] {
        form.row(ui, label, |ui| {
            let (countries, from) = (
                [id(), widgets::country_choice(ui, session, words, &[None, Some(place)])??],
                (at > map.timeline().start).then_some(at),
            );
            Some(Edit::Add(Entry::Relation(RelationSpec { countries, kind, from, until: None })))
        });
    }
    ui.add_space(4.0);
    form.button(ui, "Delete the country", || Edit::RemoveCountry(id()));
    visit
}
