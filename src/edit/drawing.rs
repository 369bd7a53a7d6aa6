//! The edits that draw: their seeds go to the seed file, and the text follows.

use super::{
    Document, Edit,
    apply::{apply, gone, require_free},
    draft::Draft,
    ground::{self, Drawing, Mark},
    splice::Splicer,
};
use crate::{MapSpec, ProvinceId, ProvinceSpec, Result, map::file::write::quoted, source::path};

/// The files of `document` after `edit`, if that is one that draws.
pub(super) fn drawn(document: &Document, edit: &Edit) -> Result<Option<Draft>> {
    let find = |id: &String| document.map().find_province(id).ok_or_else(|| gone(format!("province `{id}`")));
    let find_all = |ids: &Option<Vec<String>>| ids.as_ref().map(|ids| ids.iter().map(find).collect()).transpose();
    let spec_of = |province: ProvinceId| document.spec().provinces[province.index()].clone();
    let (mark, taker, like) = match edit {
        Edit::Draw { to, area, from } => (Mark::Area(area, find_all(from)?), spec_of(find(to)?), None),
        Edit::Found { province, like, area, from } => {
            (Mark::Area(area, find_all(from)?), province.clone(), like.as_ref().map(find).transpose()?)
        }
        Edit::Cut { province, line, new_id } => {
            let (whole, id) = (find(province)?, new_id.clone());
            let part = ProvinceSpec { id, name: None, shapes: Vec::new(), seeds: Vec::new(), ..spec_of(whole) };
            (Mark::Cut(whole, line), part, Some(whole))
        }
        _ => return Ok(None),
    };
    let is_new = !matches!(edit, Edit::Draw { .. });
    if is_new {
        require_free(&taker.id, find(&taker.id).is_ok())?;
    }
    let mut files = document.files().clone();
    let drawing = ground::draw(document, mark, &taker, &mut files)?;
    let draft = document.draft(files).spliced(|spec, text| {
        drawing.splice(spec, text);
        if is_new {
            drawing.add(&taker, like, spec, text);
        }
        Ok(())
    })?;
    let others = Vec::from_iter(drawing.emptied.iter().map(|&place| document.spec().provinces[place].id.clone()));
    if others.is_empty() {
        return Ok(Some(draft));
    }
    let merge = Edit::Merge { into: taker.id, others };
    draft.spliced(|spec, text| apply(&merge, spec, text)).map(Some)
}

impl Drawing {
    fn splice(&self, spec: &MapSpec, text: &mut Splicer<'_>) {
        self.seed_file.iter().for_each(|name| text.set_setting("seed_file", Some(quoted(name))));
        for (&place, name) in self.claims.range(..spec.provinces.len()) {
            text.push_to_field(path!["provinces", place], "shapes", &quoted(name));
        }
        for (&place, spent) in self.spent.iter().filter(|(_, spent)| !spent.is_empty()) {
            if spent.len() == spec.provinces[place].seeds.len() {
                text.set(path!["provinces", place], "seeds", None);
            } else {
                spent.iter().for_each(|&seed| text.remove(&path!["provinces", place, "seeds", seed]));
            }
        }
    }

    /// Adds the new `province`, with the history of the one that it is `like`.
    fn add(&self, province: &ProvinceSpec, like: Option<ProvinceId>, spec: &MapSpec, text: &mut Splicer<'_>) {
        let (count, id, mut province) = (spec.provinces.len(), quoted(&province.id), province.clone());
        province.shapes.extend(self.claims.get(&count).cloned());
        text.push("provinces", like.map(ProvinceId::index).or(count.checked_sub(1)), &province.to_string());
        let model = like.map(|like| &spec.provinces[like.index()].id);
        for index in
            (0..spec.history.len()).filter(|&at| model.is_some_and(|it| spec.history[at].provinces.contains(it)))
        {
            text.push_to_field(path!["history", index], "provinces", &id);
        }
        self.landings.iter().for_each(|&[index, end]| text.replace(&path!["crossings", index, end], id.clone()));
    }
}
