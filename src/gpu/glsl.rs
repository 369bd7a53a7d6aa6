//! From files of GLSL to the text of one shader: the dialect, and `#include`.

use std::{borrow::Cow, collections::HashMap, fmt::Write};

use miniquad::{RenderingBackend, ShaderMeta, ShaderSource, UniformBlockLayout};

use crate::{Error, Result};

/// A table has 2^ROW_BITS records in a row, and 2^STRIP_BITS rows in a strip. Every shader is told so.
pub(super) const ROW_BITS: u32 = 12;
pub(super) const STRIP_BITS: u32 = 2;

/// The files that programs are compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sources {
    /// The one that stands before every shader.
    pub prelude: &'static str,
    pub files: HashMap<&'static str, Cow<'static, str>>,
}

const DESKTOP: &str = "#version 330\n";

/// The first line of a shader for `context`.
pub(super) fn dialect(context: &mut dyn RenderingBackend) -> Result<&'static str> {
    dialect_of(&context.info().gl_version_string, || {
        let [vertex, fragment] =
            ["gl_Position = vec4(0);", ""].map(|body| format!("{DESKTOP}void main() {{ {body} }}"));
        let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms: Vec::new() }, images: Vec::new() };
        let shader = context.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta);
        shader.map(|shader| context.delete_shader(shader)).is_ok()
    })
}

fn dialect_of(version: &str, compiles: impl FnOnce() -> bool) -> Result<&'static str> {
    let mut numbers = version.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
    let number = (numbers.next().unwrap_or_default(), numbers.next().unwrap_or_default());
    let (is_web, is_es) = (version.starts_with("WebGL"), version.starts_with("OpenGL ES"));
    match number {
        (2.., _) if is_web => Ok("#version 300 es\n"),
        (3.., _) if is_es => Ok("#version 300 es\n"),
        _ if is_web => {
            Err(Error::Gl("Marchland needs WebGL 2: set `platform.webgl_version` in the window's `Conf`".into()))
        }
        (4.., _) | (3, 3..) => Ok(DESKTOP),
        // miniquad asks Windows for 3.1, and a driver that has more may answer to the letter.
        (3, 1..) if compiles() => Ok(DESKTOP),
        _ => Err(Error::Gl(format!(
            "Marchland needs OpenGL 3.3 or OpenGL ES 3, and this context is \"{version}\": install your GPU's driver, \
             or Mesa (on Debian and Ubuntu: apt install libgl1-mesa-dri)"
        ))),
    }
}

/// A shader with its includes put in, each once.
pub(super) struct Text {
    pub code: String,
    /// The files, by the numbers that `#line` gives them.
    files: Vec<String>,
}

impl Text {
    pub fn assemble(dialect: &str, sources: &Sources, name: &str, defines: &[&str]) -> Result<Self> {
        let mut text = Self { code: dialect.to_owned(), files: Vec::new() };
        let _ = writeln!(text.code, "#define ROW_BITS {ROW_BITS}\n#define STRIP_BITS {STRIP_BITS}");
        for define in defines {
            let _ = writeln!(text.code, "#define {define}");
        }
        text.include(sources.prelude, sources)?;
        text.include(name, sources)?;
        Ok(text)
    }

    fn include(&mut self, name: &str, sources: &Sources) -> Result<()> {
        if self.files.iter().any(|file| file == name) {
            return Ok(());
        }
        let missing = || Error::Shader {
            name: name.to_owned(),
            log: "it is included, but is none of the renderer's files".into(),
        };
        let source = sources.files.get(name).ok_or_else(missing)?;
        let number = self.files.len();
        self.files.push(name.to_owned());
        let _ = writeln!(self.code, "#line 1 {number}");
        for (index, line) in source.lines().enumerate() {
            if let Some(included) = line.strip_prefix("#include ") {
                self.include(included.trim().trim_matches('"'), sources)?;
                let _ = writeln!(self.code, "#line {} {number}", index + 2);
            } else {
                self.code.extend([line, "\n"]);
            }
        }
        Ok(())
    }

    /// Adds to the driver's `log` which file each number in it stands for.
    pub fn explain(&self, log: &str) -> String {
        let files: Vec<_> = self.files.iter().enumerate().map(|(number, name)| format!("{number} is {name}")).collect();
        format!("{}\n(source {})", log.trim_end(), files.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::dialect_of;

    #[test]
    fn each_context_gets_its_dialect_or_advice() {
        let dialect = |version| dialect_of(version, || false);
        assert_eq!(dialect("4.5 (Core Profile) Mesa 22.3.6").unwrap(), "#version 330\n");
        assert_eq!(dialect("OpenGL ES 3.2 Mesa").unwrap(), "#version 300 es\n");
        assert_eq!(dialect("WebGL 2.0 (OpenGL ES 3.0 Chromium)").unwrap(), "#version 300 es\n");
        assert_eq!(dialect_of("3.1.0 - Build 31.0.101", || true).unwrap(), "#version 330\n");
        assert!(dialect("WebGL 1.0").unwrap_err().to_string().contains("webgl_version"));
        for old in ["2.1 Mesa 22.3.6", "OpenGL ES 2.0", "3.0", "3.2 (Core Profile) Mesa", ""] {
            assert!(dialect(old).unwrap_err().to_string().contains("install"));
        }
    }
}
