//! From the properties of features to provinces.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{GeoOptions, numbering::number};
use crate::{
    Attribute, ProvinceSpec, Result,
    import::{
        Job,
        features::{Collection, Feature},
        refusal,
        tables::cell,
    },
    source::did_you_mean,
};

/// Properties to try, in this order and in any letter case, when none is named.
const IDS: &[&str] = &[
    "id",
    "adm1_code",
    "gid_5",
    "gid_4",
    "gid_3",
    "gid_2",
    "gid_1",
    "geoid",
    "nuts_id",
    "shapeid",
    "iso_3166_2",
    "adm0_a3",
    "iso_a3",
    "code",
    "fid",
    "objectid",
    "name",
];
const NAMES: &[&str] = &[
    "name",
    "name_en",
    "name_5",
    "name_4",
    "name_3",
    "name_2",
    "name_1",
    "shapename",
    "nuts_name",
    "admin",
    "title",
    "cntry_name",
];
const COUNTRIES: &[&str] =
    &["country", "owner", "sovereignt", "admin", "name_0", "cntr_code", "shapegroup", "adm0_a3", "subjecto"];

/// The properties that any feature of a file has.
pub(in crate::import) struct Properties<'a> {
    file: &'a str,
    keys: BTreeSet<&'a str>,
}

impl<'a> Properties<'a> {
    pub fn of(collection: &'a Collection) -> Self {
        let keys = collection.features.iter().flat_map(|feature| feature.properties.keys().map(String::as_str));
        Self { file: &collection.source.name, keys: keys.collect() }
    }

    fn listing(&self) -> String {
        let keys = if self.keys.is_empty() { "none".into() } else { Vec::from_iter(self.keys.clone()).join(", ") };
        format!("its features have the properties: {keys}")
    }

    fn find(&self, wanted: &str) -> Option<&'a str> {
        self.keys.get(wanted).or_else(|| self.keys.iter().find(|key| key.eq_ignore_ascii_case(wanted))).copied()
    }

    pub fn require(&self, wanted: &str) -> Result<&'a str> {
        self.find(wanted).ok_or_else(|| {
            let hint = did_you_mean(wanted, self.keys.clone());
            refusal(self.file, format!("it has no property `{wanted}`{hint} ({})", self.listing()))
        })
    }
}

/// The property that gives each part of a province.
struct Keys<'a> {
    id: Option<&'a str>,
    name: Option<&'a str>,
    country: Option<&'a str>,
    region: Option<&'a str>,
    kind: Option<&'a str>,
    /// Each, with whether it holds numbers.
    attributes: Vec<(&'a str, bool)>,
    /// Whether the ids were asked for, and so are taken as they stand.
    is_id_given: bool,
    /// All the properties that there are, for a message.
    listing: String,
}

impl<'a> Keys<'a> {
    /// `last_id` gave the ids in the last import, if there was one, and still does unless another is named.
    fn choose(collection: &'a Collection, options: &GeoOptions, last_id: Option<Option<String>>) -> Result<Self> {
        let (features, all) = (&collection.features, Properties::of(collection));
        let (find, require) = (|wanted: &str| all.find(wanted), |wanted: &String| all.require(wanted));
        let pick = |given: &Option<String>, usual: &[&str]| {
            given.as_ref().map_or(Ok(usual.iter().find_map(|wanted| find(wanted))), |given| require(given).map(Some))
        };
        let name = pick(&options.name, NAMES)?;
        let guessed = || guess_id(features, IDS.iter().filter_map(|id| find(id))).or(name);
        let id = match (&options.id, last_id) {
            (Some(given), _) => Some(require(given)?),
            (None, Some(None)) => None,
            (None, last) => last.flatten().and_then(|last| find(&last)).or_else(guessed),
        };
        Ok(Self {
            id,
            name,
            country: pick(&options.country, COUNTRIES)?,
            region: pick(&options.region, &[])?,
            kind: pick(&options.kind, &[])?,
            attributes: (options.attributes.iter())
                .map(|key| require(key).map(|key| (key, is_numeric(features, key))))
                .collect::<Result<_>>()?,
            is_id_given: options.id.is_some(),
            listing: all.listing(),
        })
    }

    /// Its id is empty if the feature has none.
    fn describe(&self, collection: &Collection, index: usize) -> Result<ProvinceSpec> {
        let feature = &collection.features[index];
        let text = |key: Option<&str>| feature.value(key?);
        let kind = text(self.kind).map(|word| {
            cell::kind(&word).ok_or_else(|| {
                collection.fault(index, &format!("is of the kind `{word}`: give land, sea, lake or impassable"))
            })
        });
        let attribute = |&(key, is_numeric): &(&str, bool)| {
            let value = match number_of(feature, key) {
                number if is_numeric || feature.properties.get(key)?.is_number() => Attribute::Number(number?),
                _ => Attribute::Text(feature.value(key)?),
            };
            Some((key.to_owned(), value))
        };
        let id = if self.is_id_given { self.id.and_then(|key| feature.text(key)) } else { text(self.id) };
        Ok(ProvinceSpec {
            id: id.unwrap_or_default(),
            name: text(self.name),
            owner: text(self.country).filter(|id| !cell::is_nobody(id)),
            region: text(self.region),
            attributes: self.attributes.iter().filter_map(attribute).collect(),
            kind: kind.transpose()?.unwrap_or_default(),
            ..ProvinceSpec::default()
        })
    }
}

fn number_of(feature: &Feature, key: &str) -> Option<f64> {
    let written = || feature.text(key)?.parse().ok().filter(|number: &f64| number.is_finite());
    feature.properties.get(key)?.as_f64().or_else(written)
}

/// Whether `key` has numbers, and else only text that spells one or says that there is none.
fn is_numeric(features: &[Feature], key: &str) -> bool {
    let is_fit = |feature: &Feature| {
        number_of(feature, key).is_some() || feature.text(key).is_none_or(|text| cell::is_no_number(&text))
    };
    features.iter().any(|feature| feature.properties.get(key).is_some_and(serde_json::Value::is_number))
        && features.iter().all(is_fit)
}

/// The first of `keys` that every feature has a value of its own for, or else the first that tells any apart.
fn guess_id<'a>(features: &[Feature], keys: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let values = |key: &str| features.iter().map(|feature| feature.value(key)).collect::<HashSet<_>>();
    // Drawing programs fill a column of ids with one value, or leave it empty.
    let telling = keys.map(|key| (key, values(key))).filter(|(_, values)| values.len() >= features.len().min(2));
    let telling: Vec<_> = telling.collect();
    let is_fit = |(key, values): &&(&str, HashSet<_>)| {
        !values.contains(&None) && (*key == "id" || values.len() == features.len())
    };
    telling.iter().find(is_fit).or(telling.first()).map(|(key, _)| *key)
}

/// What each feature of dated borders says. With no `--country`, one that names no country is its own.
pub(in crate::import) fn realms<'a>(
    collections: impl Iterator<Item = &'a Collection>,
    options: &GeoOptions,
    job: &mut Job<'_>,
) -> Result<Vec<ProvinceSpec>> {
    let (mut described, mut chosen) = (Vec::new(), BTreeSet::new());
    for collection in collections {
        let keys = Keys::choose(collection, options, None)?;
        let Some(country) = keys.country.or(keys.name).or(keys.id.filter(|_| keys.is_id_given)) else {
            let advice = format!("say with --country which property gives the owners ({})", keys.listing);
            return Err(refusal(&collection.source.name, advice));
        };
        chosen.extend(options.country.is_none().then_some(country));
        let keys = Keys { country: Some(country), ..keys };
        for index in 0..collection.features.len() {
            let mut province = keys.describe(collection, index)?;
            let is_silent = options.country.is_none() && collection.features[index].text(country).is_none();
            province.owner = province.owner.or(province.name.clone().filter(|_| is_silent));
            described.push(province);
        }
    }
    job.note_each(chosen.into_iter().map(|key| format!("countries come from `{key}`")));
    Ok(described)
}

/// The provinces, and the place among them of each feature.
pub(super) fn provinces(
    collection: &Collection,
    options: &GeoOptions,
    job: &mut Job<'_>,
) -> Result<(Vec<ProvinceSpec>, Vec<u32>)> {
    let file = &collection.source.name;
    let keys = Keys::choose(collection, options, job.chosen("id"))?;
    job.choose("id", keys.id);
    if options.id.is_none() || options.name.is_none() || options.country.is_none() {
        let [id, name, country] =
            [keys.id, keys.name, keys.country].map(|key| key.map_or("no property".into(), |key| format!("`{key}`")));
        job.notes.push(format!("{file}: ids come from {id}, names from {name} and countries from {country}"));
    }
    let mut described: Vec<ProvinceSpec> =
        (0..collection.features.len()).map(|index| keys.describe(collection, index)).collect::<Result<_>>()?;
    if options.id.is_none() {
        let mut claims = job.chosen("claims").unwrap_or_default();
        let are_names = job.chosen("ids are names").unwrap_or(keys.id == keys.name);
        let numbered = number(&mut described, &collection.features, are_names, &mut claims);
        job.choose("ids are names", are_names);
        job.choose("claims", claims);
        if numbered > 0 {
            let note = format!("features that have no id or repeat another's are numbered, {numbered} in all");
            job.notes.push(format!("{file}: {note} ({})", keys.listing));
        }
    }

    let (mut provinces, mut places, mut firsts) = (Vec::<ProvinceSpec>::new(), Vec::new(), HashMap::new());
    for (index, province) in described.into_iter().enumerate() {
        if province.id.is_empty() {
            let key = keys.id.unwrap_or_default();
            return Err(collection.fault(index, &format!("has no `{key}`: leave --id out to number such features")));
        }
        let &mut (place, first) = firsts.entry(province.id.clone()).or_insert((provinces.len(), index));
        match provinces.get(place) {
            Some(known) if (&known.name, &known.owner) != (&province.name, &province.owner) => {
                let (id, other) = (&province.id, collection.features[first].title(first));
                let advice = format!("take ids from another property with --id ({})", keys.listing);
                let message = format!("has the id `{id}` of {other}, but another name or country: {advice}");
                return Err(collection.fault(index, &message));
            }
            Some(_) => {}
            None => provinces.push(province),
        }
        places.push(place as u32);
    }
    Ok((provinces, places))
}
