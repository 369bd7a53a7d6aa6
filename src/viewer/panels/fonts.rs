//! The panels spell whatever the map can: the style's fonts stand in for letters that their own lack.

use egui::{Context, FontData, FontDefinitions};
use marchland::Font;

pub fn set(context: &Context, of_style: &[Font]) {
    let mut definitions = FontDefinitions::default();
    for (place, font) in of_style.iter().chain([&Font::built_in()]).enumerate() {
        let name = format!("style {place}");
        definitions.font_data.insert(name.clone(), FontData::from_owned(font.bytes().to_vec()).into());
        definitions.families.values_mut().for_each(|family| family.push(name.clone()));
    }
    context.set_fonts(definitions);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panels_spell_vietnamese_and_what_a_style_brings() {
        let context = Context::default();
        let spells = |text: &str| {
            drop(context.run(egui::RawInput::default(), |_| {}));
            context.fonts(|fonts| fonts.has_glyphs(&egui::FontId::default(), text))
        };
        set(&context, &[]);
        assert!(spells("Thừa Thiên Huế") && !spells("国"));
        set(&context, &marchland::Style::open("tests/fonts/style.ron").unwrap().fonts);
        assert!(spells("国"));
    }
}
