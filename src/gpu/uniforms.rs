//! Uniforms as typed structs, whose fields have the names that the shaders use.

use glam::{IVec2, Vec2};
use miniquad::{UniformDesc, UniformType};

pub(crate) trait Uniform: bytemuck::Pod {
    /// Lists the uniforms that a value called `name` fills, in the order of its bytes.
    fn describe(name: &str, list: &mut Vec<UniformDesc>);
}

macro_rules! plain_uniforms {
    ($($rust:ty => $glsl:ident),*) => {$(
        impl Uniform for $rust {
            fn describe(name: &str, list: &mut Vec<UniformDesc>) {
                list.push(UniformDesc::new(name, UniformType::$glsl));
            }
        }
    )*};
}

plain_uniforms!(f32 => Float1, Vec2 => Float2, [f32; 4] => Float4, i32 => Int1, IVec2 => Int2, [i32; 4] => Int4);

impl Uniform for () {
    fn describe(_: &str, _: &mut Vec<UniformDesc>) {}
}

impl<T: Uniform, const N: usize> Uniform for [[T; 4]; N]
where
    [T; 4]: Uniform,
    Self: bytemuck::Pod,
{
    fn describe(name: &str, list: &mut Vec<UniformDesc>) {
        <[T; 4]>::describe(name, list);
        list.last_mut().into_iter().for_each(|element| element.array_count = N);
    }
}

/// Uniforms begin with `u_`. At the top, a field that does not is only a group of others, and has no name of its own.
pub(crate) fn member_name(parent: &str, field: &str) -> String {
    match parent {
        "" if field.starts_with("u_") => field.into(),
        "" => String::new(),
        _ => format!("{parent}.{field}"),
    }
}

/// Declares a struct of uniforms. As a field of another, it stands for a GLSL struct.
macro_rules! uniforms {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $vis struct $name { $($(#[$doc])* pub $field: $type),* }

        impl $crate::gpu::Uniform for $name {
            fn describe(name: &str, list: &mut Vec<miniquad::UniformDesc>) {
                $(<$type as $crate::gpu::Uniform>::describe(&$crate::gpu::member_name(name, stringify!($field)), list);)*
            }
        }
    )*};
}
pub(crate) use uniforms;
