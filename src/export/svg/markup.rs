//! Values as SVG spells them.

use std::fmt::{self, Display, Formatter};

use glam::{DVec2, I64Vec2};

use crate::{Line, Rgba};

/// Text for an element or an attribute. XML has no way to spell most control characters.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = self.0.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        quick_xml::escape::escape(text).fmt(f)
    }
}

/// The attributes that identify an element and name it in an editor, which end its tag, and then its title.
pub(super) struct Named<'a> {
    pub kind: &'a str,
    pub id: &'a str,
    /// With none, the id stands for it.
    pub name: Option<&'a str>,
}

impl Display for Named<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#" id="{}-"#, self.kind)?;
        for c in self.id.chars() {
            if c.is_ascii_alphanumeric() || c == '-' { write!(f, "{c}") } else { write!(f, "_{:x}_", u32::from(c)) }?;
        }
        let (id, name) = (Escaped(self.id), Escaped(self.name.unwrap_or(self.id)));
        write!(f, r#"" data-id="{id}" inkscape:label="{name}"><title>{name}</title>"#)
    }
}

/// A colour for `fill` or `stroke`.
pub(super) struct Paint(pub &'static str, pub Rgba);

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(part, Rgba([red, green, blue, alpha])) = *self;
        write!(f, r#" {part}="{}""#, Rgba([red, green, blue, 255]))?;
        if alpha < 255 { write!(f, r#" {part}-opacity="{:.2}""#, f32::from(alpha) / 255.0) } else { Ok(()) }
    }
}

pub(super) struct Stroke(pub Line);

impl Display for Stroke {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Line { width, color, dash, gap, .. } = self.0;
        write!(f, r#" fill="none"{} stroke-width="{width}""#, Paint("stroke", color))?;
        if gap > 0.0 { write!(f, r#" stroke-dasharray="{dash} {gap}" stroke-linecap="butt""#) } else { Ok(()) }
    }
}

/// The `d` of some polylines of the map, at so many pixels a unit, and whether they are closed.
pub(super) struct Outline<'a>(pub &'a [Vec<DVec2>], pub f64, pub bool);

impl Display for Outline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(" d=\"")?;
        for line in self.0 {
            // Steps are short to write, and being whole hundredths, they add up without drifting.
            let mut last = None::<I64Vec2>;
            for point in line.iter().map(|&point| (point * self.1 * 100.0).round().as_i64vec2()) {
                let (command, step) = last.replace(point).map_or(("M", point), |last| ("l", point - last));
                if command == "M" || step != I64Vec2::ZERO {
                    write!(f, "{command}{} {}", step.x as f64 / 100.0, step.y as f64 / 100.0)?;
                }
            }
            f.write_str(if self.2 { "z" } else { "" })?;
        }
        f.write_str("\"")
    }
}
