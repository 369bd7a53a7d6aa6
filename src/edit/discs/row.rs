//! One straight segment of a border, and the row of seed pairs along it.

use glam::DVec2;

use crate::map::geometry::reach::Circle;

/// A new post uses this share of the leeway that it has. Where that is over the second share of its gap, it is ample.
const LEEWAY: f64 = 0.8;
const AMPLE: f64 = 0.3;

/// A number for one side of a line. The other's differs in the last bit.
pub(crate) type Side = u32;

/// How closely seeds follow their lines.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    /// Shorter than this, a feature need not be exact.
    pub least: f64,
    /// Seeds are brought no nearer to their line than this.
    pub nearest: f64,
    /// Where there is room, seeds are this many times as far from their line as they reach along it.
    pub spread: f64,
    /// No gap is longer than this many times the way from its seeds to the line, or rounding them would tilt it.
    pub slender: f64,
}

impl Grain {
    /// Discs of this radius are not searched: between two posts, a seed in one puts the border out by `least` at most.
    pub(super) fn harmless(&self) -> f64 {
        (2.0 * self.least * self.nearest).sqrt()
    }

    /// The least spread of a corner with this `radius`. The seeds of a sharper one are so nearly abreast that rounding
    /// could put an inner one ahead, and its cell would be a long hair.
    fn sharpest(&self, radius: f64) -> f64 {
        (self.spread * self.nearest / radius).sqrt().clamp(2.0 / self.slender, self.spread)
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
    /// How often it has had to shrink.
    pub shrinks: u8,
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
    /// Whether it has stayed put since it was last checked for clashes.
    pub is_checked: bool,
}

impl Post {
    fn place(&mut self, DVec2 { x: along, y: off }: DVec2) {
        self.is_checked &= (along, off) == (self.along, self.off);
        (self.along, self.off) = (along, off);
    }
}

pub(super) struct Row {
    /// Its corners. If just one is pinned, it is the second.
    pub ends: [u32; 2],
    /// The side of its line that `perp` of it points to.
    pub side: Side,
    pub from: DVec2,
    /// Its direction, of length 1.
    pub way: DVec2,
    pub length: f64,
    /// In order. If there is just one, it is where the corners' rims cross.
    pub posts: Vec<Post>,
    /// The greatest radius of its discs, with its corners'.
    pub widest: f64,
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
        let is_spanned = caps[0] + caps[1] >= span || self.crossing(caps).y * grain.slender >= 2.0 * length;
        let [a, b] = corners;
        if self.posts.len() < 2 && (b.is_pinned || is_spanned || length < grain.harmless()) {
            if b.is_pinned {
                a.grow(2.0 * length / grain.slender);
            } else if a.disc.radius + b.disc.radius < 0.999_999 * span {
                // Discs are no larger than they need be: the nearer seeds keep to their line, the less they clash.
                a.grow((span / 2.0).min(span - b.disc.radius).max(span - b.cap));
                b.grow(span - a.disc.radius);
            }
            let crossing = self.crossing([a.disc.radius, b.disc.radius]);
            self.posts.resize(1, Post::default());
            self.posts[0].place(crossing.max(DVec2::Y * a.disc.radius.min(b.disc.radius).min(length / 32.0) / 2.0));
        } else {
            self.fit_ends(a, b, grain);
            self.steady(grain);
        }
        self.widest = self.discs().fold(a.disc.radius.max(b.disc.radius), |widest, disc| widest.max(disc.radius));
    }

    /// Where circles with these `radii` around its ends cross: how far along it, and how far off.
    fn crossing(&self, [near, far]: [f64; 2]) -> DVec2 {
        let along = (self.length / 2.0 + (near * near - far * far) / (2.0 * self.length)).clamp(0.0, self.length);
        DVec2::new(along, (near * near - along * along).max(0.0).sqrt())
    }

    /// Gives each corner a post of its own.
    fn fit_ends(&mut self, a: &mut Corner, b: &mut Corner, grain: Grain) {
        self.posts.resize(self.posts.len().max(2), Post::default());
        let (length, last) = (self.length, self.posts.len() - 1);
        let caps = match last {
            1 => [a.cap, b.cap].map(|cap| cap * length / (a.cap + b.cap)),
            _ => [self.posts[1].along / a.clearing(), (length - self.posts[last - 1].along) / b.clearing()],
        };
        for ((corner, cap), at) in [a, b].into_iter().zip(caps).zip([0, last]) {
            corner.limit(cap * 1.000_001);
            corner.grow(length / 2.0);
            corner.spread = corner.spread.max(grain.sharpest(corner.disc.radius));
            let seed = DVec2::new(1.0, corner.spread).normalize() * corner.disc.radius;
            self.posts[at].place(if at == 0 { seed } else { seed.with_x(length - seed.x) });
            self.posts[at].cap = seed.y;
        }
    }

    /// Divides the gaps that are too long for their posts, and moves the inner posts out as far as suits their gaps.
    fn steady(&mut self, grain: Grain) {
        let mut gap = 0;
        while gap + 1 < self.posts.len() {
            let [near, far] = [gap, gap + 1].map(|at| self.farthest(at, grain));
            let (length, most) = (self.gap(gap), (grain.slender * near.min(far)).max(grain.least));
            if length > most {
                let step = (0.9 * most).min(length / 2.0);
                self.divide(gap, self.posts[gap].along + if near < far { step } else { length - step }, f64::MAX);
                gap = gap.saturating_sub(1);
            } else {
                gap += 1;
            }
        }
        for at in 1..self.posts.len() - 1 {
            let [before, after] = [at - 1, at].map(|gap| self.gap(gap));
            let off = (grain.spread * before.min(after) / 2.0).max(before.max(after) / grain.slender);
            let seed = DVec2::new(self.posts[at].along, off.min(self.farthest(at, grain)));
            self.posts[at].place(seed);
        }
    }

    fn gap(&self, gap: usize) -> f64 {
        self.posts[gap + 1].along - self.posts[gap].along
    }

    /// How far off the line a post's seeds may be. Any farther, and a neighbour's cells would reach past it.
    fn farthest(&self, at: usize, grain: Grain) -> f64 {
        let is_inner = (1..self.posts.len() - 1).contains(&at);
        let gap = if is_inner { self.gap(at - 1).min(self.gap(at)) } else { f64::MAX };
        self.posts[at].cap.min(gap.max(grain.nearest))
    }

    pub fn divide(&mut self, gap: usize, along: f64, cap: f64) {
        self.posts.insert(gap + 1, Post { along, cap, ..Post::default() });
    }

    /// Where a new post in `gap` would keep out a seed that is `along` the line, and has `room` beside it.
    pub fn place_against(&self, gap: usize, along: f64, room: f64) -> f64 {
        // A seed is outside a disc if its distances to the two posts, along the line, multiply to under `room` squared.
        let [from, to] = [gap, gap + 1].map(|at| self.posts[at].along);
        let leeway = |rest: f64| LEEWAY * room * room / rest.max(f64::MIN_POSITIVE);
        let ([first, last], middle) = ([along - leeway(to - along), along + leeway(along - from)], from.midpoint(to));
        // Each new post may call for one in the next row. Leaning toward an old one, that comes to an end.
        let aim = if last - first > AMPLE * (to - from) {
            middle
        } else if along < middle {
            from
        } else {
            to
        };
        aim.clamp(first, last)
    }
}

impl Corner {
    fn grow(&mut self, radius: f64) {
        self.disc.radius = self.disc.radius.max(radius).min(self.cap);
    }

    /// Inner posts keep this many radii away, for the reason that [`Row::farthest`] gives.
    pub fn clearing(&self) -> f64 {
        1.0 + self.spread
    }

    /// Brings its posts within `off` of their lines.
    pub fn thin(&mut self, off: f64, grain: Grain) {
        self.limit(off * (grain.slender / 2.0).min(off / (grain.spread * grain.nearest)));
        self.spread = self.spread.min(off / self.disc.radius);
    }

    pub fn limit(&mut self, cap: f64) {
        self.cap = self.cap.min(cap);
        self.disc.radius = self.disc.radius.min(self.cap);
    }
}
