//! Where a seed may lie, and the order that seeds are kept in.

use glam::Vec2;

/// The one spelling of a seed's position: no negative zero, and the seam counted as the west edge.
pub(crate) fn canonical(seed: Vec2, size: Vec2, wrap: bool) -> Vec2 {
    Vec2::new(if wrap && seed.x == size.x { 0.0 } else { seed.x }, seed.y) + 0.0
}

/// Whether a seed lies on a map of `size`, its edge included.
pub(crate) fn is_on_map(seed: Vec2, size: Vec2) -> bool {
    seed.cmpge(Vec2::ZERO).all() && seed.cmple(size).all()
}

/// What cells are in the order of.
pub(super) fn sort_key(seed: Vec2, size: Vec2) -> (u64, [u32; 2]) {
    (z_order(seed, size), seed.to_array().map(f32::to_bits))
}

/// How many times `z_order` halves the map.
pub(crate) const QUADTREE_LEVELS: u32 = 24;

/// The path to a point in a quadtree over the square that holds the map: two bits a level.
pub(crate) fn z_order(point: Vec2, size: Vec2) -> u64 {
    let side = 1 << QUADTREE_LEVELS;
    let node = (point / size.max_element() * side as f32).as_uvec2().min(glam::UVec2::splat(side - 1));
    let spread = |bits: u32| {
        let halvings = [16, 8, 4, 2, 1].into_iter();
        halvings.fold(u64::from(bits), |code, by| (code | code << by) & (u64::MAX / ((1 << by) + 1)))
    };
    spread(node.x) | spread(node.y) << 1
}
