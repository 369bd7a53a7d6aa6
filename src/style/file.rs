//! Style files, and the presets, which are style files too.

use std::{io, path::Path, str::FromStr};

use super::{
    Style,
    setting::{Setting, Trail},
};
use crate::{
    Error, Result,
    source::{Source, beside, did_you_mean, keywords, read_file, real_name, unreadable},
};

/// A built-in style. Each is a file in `styles/` that can be copied and changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    /// Bright countries on parchment, in a deep blue sea.
    #[default]
    Political,
    /// An antique sheet, with washes of colour along the frontiers.
    Atlas,
    /// A dark screen with glowing frontiers.
    Tactical,
    /// Strong lines and colours that stay apart for colour-blind players.
    ColorSafe,
    /// Each country's exact colour, the country line and the province line, and nothing else.
    Plain,
}

keywords!(Preset: Political, Atlas, Tactical, ColorSafe, Plain);

impl Preset {
    /// The text of its style file.
    pub fn ron(self) -> &'static str {
        match self {
            Self::Political => include_str!("../../styles/political.ron"),
            Self::Atlas => include_str!("../../styles/atlas.ron"),
            Self::Tactical => include_str!("../../styles/tactical.ron"),
            Self::ColorSafe => include_str!("../../styles/color-safe.ron"),
            Self::Plain => include_str!("../../styles/plain.ron"),
        }
    }

    /// The style itself.
    #[expect(clippy::expect_used, clippy::missing_panics_doc, reason = "the text is built in, and tested")]
    pub fn style(self) -> Style {
        let source = Source { name: self.name().into(), text: self.ron().into() };
        // Every other preset builds on Plain.
        let base = |_| if self == Self::Plain { Style::blank() } else { Self::Plain.style() };
        Style::parse(&source, base, Trail::default()).expect("a preset is a valid style")
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let (names, word) = (Self::ALL.map(Self::name), name.replace(['-', '_'], ""));
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(&word)).ok_or_else(|| {
            let (known, hint) = (names.join(", "), did_you_mean(name, names));
            Error::Argument(format!("`{name}` is not one of the presets ({known}){hint}"))
        })
    }
}

impl From<Preset> for Style {
    fn from(preset: Preset) -> Self {
        preset.style()
    }
}

impl Style {
    /// Reads a style from the text of a style file.
    ///
    /// # Errors
    /// Lists unknown fields and values out of range, each with its line.
    pub fn from_ron(text: &str) -> Result<Self> {
        let source = Source::decode("style.ron", text.as_bytes())?;
        Self::parse(&source, |base| base.unwrap_or_default().style(), Trail::default())
    }

    /// Reads the style file at `path`.
    ///
    /// # Errors
    /// Names a file that cannot be read, or lists its faults, each with its line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(&real_name(path), |name| read_file(name))
    }

    /// Reads the style called `name`, getting the bytes of its files from `read`. It needs no file system.
    ///
    /// # Errors
    /// As for [`Style::open`].
    pub fn load(name: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let source = Source::decode(name, &read(name).map_err(unreadable(name))?)?;
        let mut read_beside = |relative: &str| {
            let name = beside(name, relative);
            read(&name).map_err(unreadable(&name))
        };
        Self::parse(&source, |base| base.unwrap_or_default().style(), Trail::reading(&mut read_beside))
    }

    fn parse(source: &Source, base: impl FnOnce(Option<Preset>) -> Self, mut trail: Trail<'_>) -> Result<Self> {
        let given: <Self as Setting>::Given = source.parse()?;
        let mut style = base(given.base);
        style.change(given, &mut trail);
        style.check(&mut trail);
        if style.ramp.is_empty() {
            trail.under("ramp", |trail| trail.refuse("`ramp` needs at least one colour".into()));
        }
        trail.findings.verdict(|path, message| source.fault_at(path, message))?;
        Ok(style)
    }
}
