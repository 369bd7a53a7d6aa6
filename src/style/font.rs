//! Fonts, as the bytes of their files.

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use rustybuzz::{Face, UnicodeBuffer, ttf_parser};

use super::setting::{Setting, Trail};
use crate::{Error, Map, Result, Style, map::politics::Value, source::Step};

/// A TrueType or OpenType font. Clones share its bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Font(Arc<Cow<'static, [u8]>>);

impl Font {
    /// Takes the bytes of a font file. Of a collection, the first font is used.
    ///
    /// # Errors
    /// Refuses bytes that are no such font.
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        ttf_parser::Face::parse(&bytes, 0)
            .map_err(|cause| Error::Argument(format!("this is no TrueType or OpenType font ({cause})")))?;
        Ok(Self(Arc::new(bytes)))
    }

    /// The bytes of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Alegreya, which spells what a style's own fonts do not.
    pub fn built_in() -> Self {
        Self(Arc::new(Cow::Borrowed(include_bytes!("../../fonts/alegreya-semibold.ttf"))))
    }

    pub(crate) fn face(&self) -> Option<Face<'_>> {
        Face::from_slice(&self.0, 0)
    }
}

/// Whether `face` has a glyph for `letter`, or can put one together from a base and its accents.
pub(crate) fn spells(face: &Face<'_>, letter: char) -> bool {
    face.glyph_index(letter).is_some() || {
        let mut buffer = UnicodeBuffer::new();
        buffer.add(letter, 0);
        rustybuzz::shape(face, &[], buffer).glyph_infos().iter().all(|glyph| glyph.glyph_id != 0)
    }
}

impl Style {
    /// The letters in `map`'s names, at any time, that none of this style's fonts has, in order. They are left out of the picture.
    pub fn missing_letters(&self, map: &Map) -> String {
        let countries = map.countries().map(|(_, country)| country.name.as_deref());
        let later = map
            .politics
            .entries()
            .map(|entry| if let Some(Value::Name(name)) = entry.2 { Some(&**name) } else { None });
        let countries = countries.chain(later).map(|name| (name, self.country_names));
        let provinces = map.provinces().map(|(_, province)| {
            (province.name.as_deref(), if province.kind.is_water() { self.water_names } else { self.province_names })
        });
        let places = map.places().iter().map(|place| (Some(place.name.as_str()), self.place_names));
        let shown = countries.chain(provinces).chain(places).filter(|(_, lettering)| lettering.size > 0.0);
        let mut letters = BTreeSet::new();
        letters.extend(shown.flat_map(|(name, _)| name.unwrap_or_default().chars()));
        let built_in = Font::built_in();
        let faces: Vec<Face<'_>> = self.fonts.iter().chain([&built_in]).filter_map(Font::face).collect();
        let is_missing = |&letter: &char| !faces.iter().any(|face| spells(face, letter));
        letters.into_iter().filter(|letter| letter.is_alphanumeric()).filter(is_missing).collect()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}

impl Setting for Vec<Font> {
    type Given = Vec<String>;

    fn change(&mut self, names: Vec<String>, trail: &mut Trail<'_>) {
        self.clear();
        for (index, name) in names.iter().enumerate() {
            match trail.read(name).and_then(Font::new) {
                Ok(font) => self.push(font),
                Err(error) => trail.under(Step::Item(index), |trail| trail.refuse(error.to_string())),
            }
        }
    }
}
