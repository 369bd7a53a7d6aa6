//! Names that can be pronounced and never repeat, in a few invented tongues.

use std::collections::HashSet;

use fastrand::Rng;

use crate::Kind;

/// Sounds, with spaces between. A name is an opening, then vowels and links in turn, then an ending.
struct Tongue {
    openings: &'static str,
    vowels: &'static str,
    links: &'static str,
    endings: &'static str,
    realms: &'static str,
}

pub(super) const TONGUES: usize = 5;
const SOUNDS: [Tongue; TONGUES] = [
    Tongue {
        openings: "b br d f fr g gr h k l m n r s sk st t th v",
        vowels: "a e i o u a e o ei",
        links: "l ld ll m n nd r rn rv sk st v lm rd",
        endings: "en by edal eholm evik und estad ing eborg afell ness",
        realms: "mark eland aheim gard",
    },
    Tongue {
        openings: "b c cal f l m mer p r s t tr v val or al",
        vowels: "a e i o a e i u",
        links: "l ll n nt r rr s ss v m nd st",
        endings: "a ia ona ino ara ento ano essa ora ium ella",
        realms: "ia ania oria esia",
    },
    Tongue {
        openings: "b d dr g k kr l m p r s sl st v z zv",
        vowels: "a e i o o a u",
        links: "b d l m n r sk v zn tr dr sh",
        endings: "ov ava ica in ograd ets ovo any isk ec",
        realms: "ovia avia esk ina",
    },
    Tongue {
        openings: "b d h j k kh m n q r s sh t z",
        vowels: "a a i u a e ai",
        links: "b d h l m r s sh z hr rz sm",
        endings: "an ad ir un ah abad im esh ar ut",
        realms: "istan ara ad ur",
    },
    Tongue {
        openings: "b br c d g gl gw l m p r t tr w",
        vowels: "a e i o y ae e a",
        links: "d dd l ll n nn r rr th v nw",
        endings: "an wyn ach or ydd ow ith enny ock amor",
        realms: "edd ion oth ain",
    },
];

/// No name has one of these in it.
const UNSEEMLY: [&str; 14] =
    ["anal", "anus", "cock", "cum", "dild", "fag", "kike", "nazi", "nig", "peni", "rape", "shit", "slut", "tit"];

pub(super) struct Namer {
    rng: Rng,
    taken: HashSet<String>,
}

impl Namer {
    pub fn new(rng: Rng) -> Self {
        Self { rng, taken: HashSet::new() }
    }

    /// Keeps `names` from being given again.
    pub fn reserve<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        self.taken.extend(names.flat_map(|name| name.split(' ')).map(str::to_lowercase));
    }

    pub fn country(&mut self, tongue: usize) -> String {
        self.word(&SOUNDS[tongue], SOUNDS[tongue].realms)
    }

    pub fn place(&mut self, kind: Kind, tongue: usize) -> String {
        let word = self.word(&SOUNDS[tongue], SOUNDS[tongue].endings);
        let forms: &[&str] = match kind {
            Kind::Land => &["*"],
            Kind::Sea => &["* Sea", "Sea of *", "* Deep", "* Reach", "* Waters"],
            Kind::Lake => &["Lake *"],
            Kind::Impassable => &["* Peaks", "* Range", "* Heights"],
        };
        forms[self.rng.usize(..forms.len())].replace('*', &word)
    }

    fn sound(&mut self, sounds: &'static str) -> &'static str {
        let place = self.rng.usize(..sounds.split(' ').count());
        sounds.split(' ').nth(place).unwrap_or_default()
    }

    fn word(&mut self, tongue: &Tongue, endings: &'static str) -> String {
        // Names grow longer only as the short ones run out.
        for attempt in 0.. {
            let mut word = String::from(self.sound(tongue.openings));
            for _ in 0..1 + attempt / 4 {
                word.extend([self.sound(tongue.vowels), self.sound(tongue.links)]);
            }
            let ending = self.sound(endings);
            let piles_up = !ending.starts_with(['a', 'e', 'i', 'o', 'u', 'y'])
                && word.rsplit(|c| "aeiouy".contains(c)).next().is_none_or(|link| link.len() != 1);
            word.push_str(ending);
            if !piles_up && !UNSEEMLY.iter().any(|part| word.contains(part)) && self.taken.insert(word.clone()) {
                word[..1].make_ascii_uppercase();
                return word;
            }
        }
        String::new()
    }
}

/// The tongue that most of the places called `names` seem to be in.
pub(super) fn tongue_of(names: &[&str]) -> usize {
    let fits = |tongue: &Tongue, name: &str| tongue.endings.split(' ').any(|ending| name.ends_with(ending));
    (0..TONGUES).max_by_key(|&tongue| names.iter().filter(|name| fits(&SOUNDS[tongue], name)).count()).unwrap_or(0)
}

/// What files call the place named `name`.
pub(super) fn id(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "-")
}
