//! Whole mods, in folders that are made up in the ways that real ones are written.

mod folders;
mod games;

use std::{fs, io::Cursor, path::Path};

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use marchland::{
    Map, MapSpec, ProvinceSpec,
    glam::dvec2,
    import::{Recipe, Source, Tables},
};
use tempfile::TempDir;

/// Five provinces side by side, each 10 pixels wide and 12 high.
const COLORS: [[u8; 3]; 5] = [[200, 30, 30], [30, 200, 30], [30, 30, 200], [200, 200, 30], [30, 200, 200]];
const ROWS: &str = "province;red;green;blue;x;x\r\n1;200;30;30;x;x\r\n2;30;200;30;x;x\r\n3;30;30;200;x;x\r\n\
                    4;200;200;30;x;x\r\n5;30;200;200;x;x\r\n";

struct Folder(TempDir);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn name(&self) -> String {
        self.path().to_str().unwrap().into()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path().join(name).parent().unwrap()).unwrap();
        fs::write(self.path().join(name), bytes).unwrap();
    }

    fn draw(&self, name: &str, image: impl Into<DynamicImage>) {
        let mut bytes = Cursor::new(Vec::new());
        image.into().write_to(&mut bytes, ImageFormat::from_path(name).unwrap()).unwrap();
        self.write(name, bytes.into_inner());
    }

    fn recipe(&self, bases: &[&Self]) -> Recipe {
        let bases = bases.iter().map(|base| base.name()).collect();
        Recipe { source: Source::Mod { folder: self.name(), bases }, tables: Tables::default() }
    }

    fn import(&self, bases: &[&Self]) -> World {
        let imported = self.recipe(bases).run(|name| fs::read(name), |_| {}).unwrap_or_else(|error| panic!("{error}"));
        let notes = imported.notes.join("\n");
        let document = imported.into_document("world.ron").unwrap_or_else(|error| panic!("{error}"));
        World { spec: document.spec().clone(), map: document.map().clone(), notes }
    }
}

fn stripes() -> RgbImage {
    RgbImage::from_fn(50, 12, |x, _| Rgb(COLORS[x as usize / 10]))
}

/// A game of Europa Universalis, with `files` added.
fn europa(files: &[(&str, &str)]) -> Folder {
    let own = [
        ("map/definition.csv", ROWS),
        ("map/default.map", "sea_starts = { 3 }"),
        ("common/country_tags/00.txt", "AVA = \"countries/Avaria.txt\" BOR = \"countries\\borea.TXT\""),
        ("common/countries/Avaria.txt", "color = { 255 0 0 }"),
        ("common/countries/Borea.txt", "color={0 0 255}"),
        ("history/provinces/1 - Alder.txt", "owner = AVA"),
        ("history/provinces/2-Birch.txt", "owner = BOR"),
    ];
    let folder = Folder::new(&[&own, files].concat());
    folder.draw("map/provinces.bmp", stripes());
    folder
}

struct World {
    spec: MapSpec,
    map: Map,
    notes: String,
}

impl World {
    /// The ids of the holders of the five stripes, with `-` for nobody.
    fn holders(&self, time: f64) -> String {
        let holder = |stripe: u8| self.map.holder_at(dvec2(f64::from(5 + 10 * stripe), 6.0), time);
        let ids = (0..5).map(|stripe| holder(stripe).map_or("-", |id| &self.spec.countries[id.index()].id));
        Vec::from_iter(ids).join(" ")
    }

    fn province_at(&self, x: f64, y: f64) -> &ProvinceSpec {
        &self.spec.provinces[self.map.province_at(dvec2(x, y)).unwrap().index()]
    }

    fn liege(&self, id: &str, time: f64) -> Option<&str> {
        self.map.liege(self.map.find_country(id).unwrap(), time).map(|liege| &*self.spec.countries[liege.index()].id)
    }

    fn name(&self, id: &str, time: f64) -> &str {
        self.map.country_name(self.map.find_country(id).unwrap(), time).unwrap()
    }

    fn color(&self, id: &str, time: f64) -> [u8; 3] {
        let [red, green, blue, _] = self.map.country_color(self.map.find_country(id).unwrap(), time).unwrap().0;
        [red, green, blue]
    }
}
