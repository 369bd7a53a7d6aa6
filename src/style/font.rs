//! Fonts, as the bytes of their files.

use std::{borrow::Cow, sync::Arc};

use rustybuzz::{Face, ttf_parser};

use super::setting::{Setting, Trail};
use crate::{Error, Result, source::Step};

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

    pub(crate) fn built_in() -> Self {
        Self(Arc::new(Cow::Borrowed(include_bytes!("../../fonts/alegreya-semibold.ttf"))))
    }

    pub(crate) fn face(&self) -> Option<Face<'_>> {
        Face::from_slice(&self.0, 0)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}

impl Setting for Vec<Font> {
    type Given = Vec<String>;

    fn blank() -> Self {
        Self::new()
    }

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
