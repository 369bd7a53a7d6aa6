//! Colours, in all the ways that scripts write them.

use std::collections::HashMap;

use glam::Vec3;

use super::{files::Files, script::Node, slips::Slips};
use crate::{Result, Rgba};

pub(super) struct Palette {
    named: HashMap<String, Rgba>,
    /// Whether `{ 1 0 0 }` is red, as in the later games, or nearly black.
    is_one_full: bool,
}

impl Palette {
    pub fn read(files: &mut Files<'_, '_>, is_one_full: bool) -> Result<Self> {
        let mut palette = Self { named: HashMap::new(), is_one_full };
        for node in files.scripts("common/named_colors")?.walk() {
            palette.named.extend(palette.parse(node).map(|color| (node.key.clone(), color)));
        }
        Ok(palette)
    }

    /// The `color` of `block`.
    pub fn color_of(&self, block: &Node, slips: &Slips) -> Option<String> {
        let node = block.get("color")?;
        let color = self.parse(node);
        if color.is_none() && node.children.is_empty() {
            slips.add(node.at, format_args!("no colour is called `{}`, so one is picked", node.word));
        } else if color.is_none() {
            slips.add(node.at, "a colour needs three numbers, so one is picked");
        }
        color.map(|color| color.to_string())
    }

    fn parse(&self, node: &Node) -> Option<Rgba> {
        let words = Vec::from_iter(node.items().flat_map(|item| item.word.split(',')).filter(|word| !word.is_empty()));
        let tag = node.word.to_lowercase();
        let [a, b, c] = match words[..] {
            [] => return self.named.get(&node.word).copied(),
            [hex] if tag == "hex" => return format!("#{}", hex.trim_start_matches("0x")).parse().ok(),
            [a, b, c, ..] => [a, b, c].map(|word| word.trim_end_matches('f').parse::<f32>().ok()),
            _ => return None,
        };
        let numbers = Some(Vec3::new(a?, b?, c?)).filter(|numbers| numbers.is_finite())?;
        let has_fractions = self.is_one_full || words.iter().any(|word| word.contains('.'));
        let shares = match &*tag {
            "hsv" if numbers.max_element() <= 2.0 => from_hsv(numbers),
            "hsv" | "hsv360" => from_hsv(numbers / Vec3::new(360.0, 100.0, 100.0)),
            _ if has_fractions && numbers.max_element() <= 1.0 => numbers,
            _ => numbers / 255.0,
        };
        Some(Rgba((shares * 255.0).round().extend(255.0).to_array().map(|channel| channel as u8)))
    }
}

fn from_hsv(hsv: Vec3) -> Vec3 {
    let turns = (hsv.x + Vec3::new(0.0, 2.0, 1.0) / 3.0).rem_euclid(Vec3::ONE);
    let pure = ((turns * 6.0 - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE);
    Vec3::ONE.lerp(pure, hsv.y.min(1.0)) * hsv.z.min(1.0)
}
