//! The watcher follows a map's files, however they are saved.

use std::{fs, time::Duration};

use marchland::{Map, Watcher};

use crate::kit::assert_mentions;

fn part(name: &str) -> String {
    format!("(provinces: [(id: \"{name}\", seeds: [(1, 1)])])")
}

#[test]
fn every_way_of_saving_an_included_file_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("map.ron"), "Map(size: (9, 9), include: [\"part.ron\"])").unwrap();
    let watcher = Watcher::map(path("map.ron"));
    let results = || std::iter::repeat_with(|| watcher.wait(Duration::from_secs(60)).expect("a reload"));
    let sees = |name: &str| assert!(results().flatten().any(|map: Map| map.find_province(name).is_some()));
    assert_mentions(results().next().unwrap().unwrap_err(), &["map.ron:1:", "part.ron"]);

    fs::write(path("part.ron"), part("a")).unwrap();
    sees("a");
    fs::write(path("new"), part("b")).unwrap();
    fs::rename(path("new"), path("part.ron")).unwrap();
    sees("b");
    fs::write(path("part.ron"), &part("c")[..20]).unwrap();
    assert_mentions(results().find_map(Result::err).unwrap(), &["part.ron:1:"]);
    fs::remove_file(path("part.ron")).unwrap();
    fs::write(path("real.ron"), part("c")).unwrap();
    std::os::unix::fs::symlink(path("real.ron"), path("part.ron")).unwrap();
    sees("c");
    fs::write(path("real.ron"), part("d")).unwrap();
    sees("d");
}
