//! Oversized input gets an error, and a save that fails loses nothing.

use std::{fs, io::Write, process::Command};

use image::{ImageFormat, RgbImage};

use crate::{importing::encoded, kit::*};

/// Runs the program after `limits`, which are shell commands, and gives its message.
fn fails_under(folder: &tempfile::TempDir, limits: &str, line: &str) -> String {
    let script = format!("{limits}; exec {} {line}", env!("CARGO_BIN_EXE_marchland"));
    let output = Command::new("bash").args(["-c", &script]).current_dir(folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "`{line}`: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn what_is_past_a_limit_is_refused_within_two_gigabytes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    fs::File::create(folder.path().join("huge.ron")).unwrap().set_len(1 << 32).unwrap();
    write(
        "seeds.ron",
        format!("(size: (9, 9), provinces: [(id: 1, seeds: [{}])])", "(1,1),".repeat(4_000_001)).as_bytes(),
    );
    let mut bitmap = encoded(&RgbImage::new(1, 1), ImageFormat::Bmp);
    bitmap[18..26].copy_from_slice([60_000_u32.to_le_bytes(); 2].as_flattened());
    write("vast.bmp", &bitmap);
    bitmap[18..26].copy_from_slice([4097_u32, 4096].map(u32::to_le_bytes).as_flattened());
    write("large.bmp", &bitmap);
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    member.write_all(&vec![b' '; 1 << 20]).unwrap();
    write("bomb.gz", &member.finish().unwrap().repeat(8000));
    write(
        "shapes.ron",
        format!("(size: (9, 9), provinces: [(id: 1, shapes: [{}])])", "1,".repeat(13_000_000)).as_bytes(),
    );
    write("dense.geojson", "[0,0],".repeat(11_000_000).as_bytes());
    write("dot.bmp", &encoded(&RgbImage::new(1, 1), ImageFormat::Bmp));
    write("long.csv", "1\n".repeat(1_100_000).as_bytes());
    write("wide.csv", ";".repeat(17_000_000).as_bytes());
    let entries = |list: &str, entry: &str, count| format!("(size: (9, 9), {list}: [{}])", entry.repeat(count));
    write("places.ron", entries("places", r#"(name: "a", at: (1, 1)),"#, 500_001).as_bytes());
    write(
        "paths.ron",
        entries("paths", &format!("(kind: Road, points: [{}]),", "(1,1),".repeat(1000)), 2001).as_bytes(),
    );
    write("lieges.ron", entries("countries", "(id: 1, liege: 2),", 65_001).as_bytes());
    for inner in ["mod/map", "mod/history/provinces", "mod/common/country_tags"] {
        fs::create_dir_all(folder.path().join(inner)).unwrap();
    }
    write("mod/map/provinces.bmp", &encoded(&RgbImage::from_pixel(4, 4, [9; 3].into()), ImageFormat::Bmp));
    write("mod/map/definition.csv", b"1;9;9;9;A;x");
    write("mod/map/default.map", b"");
    (0..7).for_each(|file| write(&format!("mod/history/provinces/1-{file}.txt"), "a=b ".repeat(1_000_000).as_bytes()));
    let dates = Vec::from_iter((0..10_001).map(|year| format!("{year}=a")));
    for line in [
        "check places.ron",
        "check paths.ron",
        "check lieges.ron",
        "import mod mod -o a.ron",
        &format!("import geojson {} -o a.ron", dates.join(" ")),
        "check shapes.ron",
        "import geojson dense.geojson -o a.ron",
        "import bitmap dot.bmp --table long.csv -o a.ron",
        "import bitmap dot.bmp --table wide.csv -o a.ron",
        "check huge.ron",
        "check seeds.ron",
        "import bitmap vast.bmp -o a.ron",
        "sdf vast.bmp -o a.png",
        "sdf large.bmp -o a.png",
        "import geojson bomb.gz -o a.ron",
    ] {
        assert_mentions(fails_under(&folder, "ulimit -v 2000000", line), &["limit"]);
    }
}

#[test]
fn a_full_disk_or_a_read_only_file_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    fs::write(&path, "precious").unwrap();
    assert_mentions(
        fails_under(&folder, "trap '' XFSZ; ulimit -f 4", "generate --force --provinces 50 -o map.ron"),
        &["cannot write", "too large"],
    );
    assert_mentions(
        fails_under(&folder, "chmod a-w map.ron .", "generate --force --provinces 50 -o map.ron"),
        &["read-only"],
    );
    assert!(fs::read(path).unwrap() == b"precious" && fs::read_dir(&folder).unwrap().count() == 1);
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
}
