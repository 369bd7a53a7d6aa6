//! The folders that a mod is made of, and the game that they are for.

use std::path::Path;

use super::{
    games::{Game, Rules},
    layer::Layer,
};
use crate::{
    Result,
    import::{Job, refusal},
};

/// The folders from the lowest up, and the rules of the game that the lowest is for.
pub(super) fn stack(folder: &str, bases: &[String], job: &mut Job<'_>) -> Result<(Vec<Layer>, Rules)> {
    let (mut layers, mut found) = (Vec::new(), None::<(&Game, &str)>);
    for name in bases.iter().map(String::as_str).chain([folder]) {
        (job.progress)(&format!("listing {name}"));
        job.origin.sources.push(name.into());
        let layer = innermost(Path::new(name), job)?;
        match (found, Game::of(&layer)) {
            // A small mod has few marks, and may share them with other games.
            (Some((game, base)), Some(own)) if own.marks_in(&layer) > game.marks_in(&layer) + 1 => {
                return Err(refusal(name, format!("it is for {}, and its base {base} for {}", own.name, game.name)));
            }
            (None, Some(game)) => found = Some((game, name)),
            (None, None) if name != folder => return Err(refusal(name, "it is no game's folder: give another --base")),
            _ => {}
        }
        layers.push(layer);
    }
    let cause = match found {
        Some((Game { name, rules: Some(rules), .. }, _)) => {
            job.notes.push(format!("{folder}: read as {name}"));
            return Ok((layers, *rules));
        }
        Some((game, _)) => format!("it is for {}, which is not supported", game.name),
        None => {
            "it has no map and no history: if it is a mod that changes neither, give the game's folder as --base".into()
        }
    };
    let advice = "for any other, `marchland import bitmap` reads a bitmap of provinces and its table";
    Err(refusal(folder, format!("{cause}. The games that come in whole are {}; {advice}", Game::supported())))
}

/// The later games are installed in `game`, and a repository may keep its one mod in a folder of its own.
fn innermost(root: &Path, job: &mut Job<'_>) -> Result<Layer> {
    let layer = Layer::list(root, job)?;
    let is_known = Game::of(&layer).is_some();
    if is_known && !layer.has("game") {
        return Ok(layer);
    }
    let is_mod = |path: &Path| ["map", "map_data", "history", "common"].iter().any(|inner| path.join(inner).is_dir());
    let mut inner =
        Vec::from_iter(root.read_dir().into_iter().flatten().flatten().map(|it| it.path()).filter(|it| is_mod(it)));
    inner.sort();
    match (inner.iter().find(|path| path.ends_with("game")), &inner[..]) {
        (Some(game), _) => Layer::list(game, job),
        (None, [only]) if !is_known => Layer::list(only, job),
        (None, [first, ..]) if !is_known => {
            let cause = format!("it holds several mods: give one, such as {}", first.display());
            Err(refusal(&root.to_string_lossy(), cause))
        }
        _ => Ok(layer),
    }
}
