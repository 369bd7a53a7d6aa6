//! One straight segment of a border, and the row of seed pairs along it.

use glam::DVec2;

use crate::map::geometry::reach::Circle;

/// A post goes this share of the way that it could from the point across from an intruder, toward the middle of its gap.
const LEEWAY: f64 = 0.8;

/// How closely seeds follow their lines.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    /// Shorter than this, a feature need not be exact.
    pub least: f64,
    /// Where there is room, seeds are this many times as far from their line as they reach along it.
    pub spread: f64,
    /// No gap is longer than this many times the way from its seeds to the line, or rounding them would tilt it.
    pub slender: f64,
}

impl Grain {
    /// Seeds are brought no nearer to their line than this.
    pub(super) fn nearest(&self) -> f64 {
        2.0 * self.least / self.slender
    }
}

/// The disc around a vertex. The first pair of each row that ends there is on its rim.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub disc: Circle,
    /// The most that its radius may be.
    pub cap: f64,
    /// The grain's, or less if it is sharp.
    pub spread: f64,
    /// Whether its size is given.
    pub is_pinned: bool,
}

/// A pair of seeds, one on each side of the line.
#[derive(Clone, Copy, Default)]
pub(super) struct Post {
    pub along: f64,
    pub off: f64,
    /// The most that `off` may be.
    pub cap: f64,
}

pub(super) struct Row {
    /// Its corners.
    pub ends: [u32; 2],
    pub from: DVec2,
    /// Its direction, of length 1.
    pub way: DVec2,
    pub length: f64,
    /// In order. If there is just one, it is where the corners' rims cross.
    pub posts: Vec<Post>,
}

impl Row {
    pub fn pair(&self, post: &Post) -> [DVec2; 2] {
        [post.off, -post.off].map(|off| self.from + self.way * post.along + self.way.perp() * off)
    }

    /// The disc through the seeds of post `gap` and those of the next.
    pub fn disc(&self, gap: usize) -> Circle {
        let [a, b] = [gap, gap + 1].map(|at| DVec2::new(self.posts[at].along, self.posts[at].off));
        let middle = a.x.midpoint(b.x) + (b.y * b.y - a.y * a.y) / (2.0 * (b.x - a.x));
        let centre = DVec2::X * middle.clamp(0.0, self.length);
        Circle { centre: self.from + self.way * centre.x, radius: centre.distance(a).min(centre.distance(b)) }
    }

    pub fn discs(&self) -> impl Iterator<Item = Circle> {
        (1..self.posts.len()).map(|next| self.disc(next - 1))
    }

    /// Sizes the `corners` for one post if their caps allow that, and stands the posts to suit them.
    pub fn fit(&mut self, corners: &mut [Corner; 2], grain: Grain) {
        let (length, caps) = (self.length, corners.map(|corner| corner.cap));
        let span = length * grain.spread.hypot(1.0);
        let is_pinned = corners.iter().any(|corner| corner.is_pinned);
        let is_spanned = caps[0] + caps[1] >= span || self.crossing(caps).off * grain.slender >= 2.0 * length;
        let [a, b] = corners;
        if self.posts.len() < 2 && (is_pinned || is_spanned || length < grain.least) {
            // Discs are no larger than they need be: the nearer seeds keep to their line, the less they clash.
            if !is_pinned && a.disc.radius + b.disc.radius < 0.999_999 * span {
                a.grow((span / 2.0).min(span - b.disc.radius).max(span - b.cap));
                b.grow(span - a.disc.radius);
            }
            self.posts.resize(1, Post::default());
            self.posts[0] = self.crossing([a.disc.radius, b.disc.radius]);
            return;
        }
        if self.posts.len() < 2 {
            self.posts.resize(2, Post::default());
            let share = length / (caps[0] + caps[1]);
            a.limit(share * caps[0]);
            b.limit(share * caps[1]);
        } else if self.posts.len() > 2 {
            a.limit(self.posts[1].along);
            b.limit(length - self.posts[self.posts.len() - 2].along);
        }
        a.grow(length / 2.0);
        b.grow(length / 2.0);
        let ([first, last], end) = ([a.post(), b.post()], self.posts.len() - 1);
        (self.posts[0], self.posts[end]) = (first, Post { along: length - last.along, ..last });
        self.steady(grain);
    }

    /// Where circles with these `radii` around its ends cross.
    fn crossing(&self, [near, far]: [f64; 2]) -> Post {
        let along = (self.length / 2.0 + (near * near - far * far) / (2.0 * self.length)).clamp(0.0, self.length);
        let least = near.min(far).min(self.length / 32.0) / 2.0;
        Post { along, off: (near * near - along * along).max(least * least).sqrt(), cap: f64::MAX }
    }

    /// Divides the gaps that are too long for their posts, and moves the inner posts out as far as suits their gaps.
    fn steady(&mut self, Grain { least, spread, slender }: Grain) {
        let mut gap = 0;
        while let Some(&[a, b]) = self.posts.get(gap..gap + 2) {
            let (length, most) = (b.along - a.along, (slender * a.cap.min(b.cap)).max(least));
            if length > most {
                let step = (0.9 * most).min(length / 2.0);
                self.divide(gap, if a.cap < b.cap { a.along + step } else { b.along - step }, f64::MAX);
            } else {
                gap += 1;
            }
        }
        for at in 1..self.posts.len() - 1 {
            let [before, after] = [at - 1, at].map(|gap| self.posts[gap + 1].along - self.posts[gap].along);
            let off = (spread * before.min(after) / 2.0).max(before.max(after) / slender);
            self.posts[at].off = off.min(self.posts[at].cap);
        }
    }

    pub fn divide(&mut self, gap: usize, along: f64, cap: f64) {
        self.posts.insert(gap + 1, Post { along, off: 0.0, cap });
    }

    /// Where a new post in `gap` would keep out a seed that is `along` the line, and has `room` beside it.
    pub fn place_against(&self, gap: usize, along: f64, room: f64) -> f64 {
        // A seed is outside a disc if its distances to the two posts, along the line, multiply to under `room` squared.
        let [from, to] = [gap, gap + 1].map(|at| self.posts[at].along);
        let leeway = |rest: f64| LEEWAY * room * room / rest.max(f64::MIN_POSITIVE);
        from.midpoint(to).clamp(along - leeway(to - along), along + leeway(along - from))
    }
}

impl Corner {
    fn grow(&mut self, radius: f64) {
        self.disc.radius = self.disc.radius.max(radius).min(self.cap);
    }

    pub fn limit(&mut self, cap: f64) {
        self.cap = self.cap.min(cap);
        self.disc.radius = self.disc.radius.min(self.cap);
    }

    fn post(&self) -> Post {
        let [along, off] = (DVec2::new(1.0, self.spread).normalize() * self.disc.radius).to_array();
        Post { along, off, cap: off }
    }
}
