//! What must stay flat however long a game runs. It counts every allocation, so it has a process to itself.
#![allow(unsafe_code, clippy::unwrap_used)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use marchland::{
    Gpu, Groups, Layer, Map, MapMode, Preset, Renderer, Rgba, View, bench,
    edit::{Area, Document, Edit},
    glam::{dvec2, uvec2},
};

thread_local! {
    /// This thread's bytes in use, and its calls to allocate.
    static HEAP: Cell<(isize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: it hands every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set((HEAP.get().0 + layout.size() as isize, HEAP.get().1 + 1));
        // SAFETY: the caller's promises hold for it too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set((HEAP.get().0 - layout.size() as isize, HEAP.get().1));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_million_transfers_with_settle_leave_memory_flat() {
    let mut map = Map::new(&bench::scattered(100)).unwrap();
    let (provinces, countries) =
        (Vec::from_iter(map.provinces().map(|entry| entry.0)), Vec::from_iter(map.countries().map(|entry| entry.0)));
    let mut early = 0;
    for turn in 0..1_000_000 {
        map.transfer(&[provinces[turn * 7 % 100]], countries[turn % 29], turn as f64, (turn % 300) as f64).unwrap();
        if turn % 50 == 0 {
            map.settle(turn as f64);
        }
        early = if turn == 10_000 { HEAP.get().0 } else { early };
    }
    assert!(HEAP.get().0 - early < 20_000, "{} bytes more", HEAP.get().0 - early);
    assert_eq!(map.owner(provinces[999_999 * 7 % 100], 1e6), Some(countries[999_999 % 29]));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (map, gpu) = (Map::open("maps/continent.ron").unwrap(), Gpu::headless().unwrap());
    let mut renderer = Renderer::with_gpu(&gpu, Preset::Political.style()).unwrap();
    let mut allocations = |frame: f64| {
        let (before, view) =
            (HEAP.get().1, View::of_rect(dvec2(500.0 + frame, 400.0), dvec2(160.0, 90.0), uvec2(480, 270)));
        // As in a game, and not as for a still picture, which lays out the names of those at war afresh.
        renderer.step_fades(0.02);
        renderer.snapshot(&map, 1200.6 + frame / 100.0, &view, Layer::Map).unwrap();
        HEAP.get().1 - before
    };
    for frame in [3.0, 0.0, 1.0].repeat(8) {
        allocations(frame);
    }
    // A snapshot's own: its pixels, and miniquad's list of its target's textures.
    assert!(allocations(2.0) <= 3);
}

#[test]
fn ten_thousand_frames_of_reloads_resizes_styles_and_transfers_leave_memory_flat() {
    let (gpu, text) = (Gpu::headless().unwrap(), std::fs::read_to_string("maps/tutorial.ron").unwrap());
    let (mut renderer, mut map) =
        (Renderer::with_gpu(&gpu, Preset::Plain.style()).unwrap(), Map::from_ron(&text).unwrap());
    let mut marks = Vec::new();
    for frame in 0..10_000_usize {
        if frame % 100 == 0 {
            let save = map.save();
            map = Map::from_ron(&text).unwrap();
            map.restore(&save).unwrap();
            renderer.set_mode(&MapMode::new(&map, |_| Rgba::hex(frame as u32 % 200)));
        }
        if frame % 500 == 0 {
            renderer.set_style(Preset::ALL[frame / 500 % 5].style()).unwrap();
        }
        let (time, province) = (frame as f64 / 10.0, map.provinces().nth(frame % 10).unwrap().0);
        if frame % 25 == 0 {
            map.transfer(&[province], map.find_country(["ARV", "BEL"][frame / 25 % 2]), time, 4.0).unwrap();
        }
        map.settle(time);
        renderer.hover(province);
        renderer.step_fades(0.02);
        let size = [uvec2(24, 16), uvec2(0, 0), uvec2(1, 30), uvec2(16, 9)][frame / 5 % 4];
        renderer.snapshot(&map, time, &View::of_whole(map.size(), size), Layer::Map).unwrap();
        if frame % 2500 == 2499 {
            marks.push((gpu.memory(), HEAP.get().0));
        }
    }
    // miniquad never gives back the slot of a texture, and each snapshot has one.
    assert!(marks[3].0 == marks[1].0 && marks[3].1 - marks[1].1 < 5000 * 120, "{marks:?}");
    drop(renderer);
    assert_eq!(gpu.memory(), 0);
}

#[test]
fn cameras_terrain_realms_and_ground_edits_leave_memory_flat() {
    let (gpu, first) = (Gpu::headless().unwrap(), Document::open("maps/continent.ron").unwrap());
    let (mut renderer, mut map) = (Renderer::with_gpu(&gpu, Preset::Political.style()).unwrap(), first.map().clone());
    let (size, time, mut marks) = (uvec2(48, 27), map.timeline().start + 1000.0, Vec::new());
    let (mut document, middle) = (first.clone(), map.size() / 2.0);
    for frame in 0..1800_usize {
        if frame % 30 == 0 {
            // A stroke, one more over it, and then both undone.
            let (at, turn) = (middle + (frame % 90) as f32, frame / 30 % 3);
            let to = map.province(map.province_at(at).unwrap()).unwrap().id.clone();
            let stroke = Edit::Draw { to, area: Area::Brush { points: vec![at], radius: 40.0 }, from: None };
            document = if turn == 2 { document.with_files(first.files()) } else { document.apply(&stroke) }.unwrap();
            map.reload(document.map().clone()).unwrap();
            renderer.set_groups(&if frame % 60 == 0 { Groups::realms() } else { Groups::default() });
        }
        let [vassal, liege] = [1, 0].map(|index| map.country_by_index(index).unwrap());
        map.set_liege(liege, None, time + frame as f64).unwrap();
        map.set_liege(vassal, (frame % 2 == 0).then_some(liege), time + frame as f64).unwrap();
        map.settle(time + frame as f64);
        let (share, whole) = ((frame % 10) as f64 / 10.0, View::of_whole(map.size(), size));
        let view = match frame / 10 % 3 {
            0 => View::of_rect(middle.as_dvec2() * share, dvec2(160.0, 90.0) * (0.1 + share), size),
            1 => whole.turned(360.0 * share).tilted(60.0 * share),
            _ => View::of_globe(&map, dvec2(360.0 * share, 20.0), 1.0 + share, size),
        };
        renderer.step_fades(0.02);
        renderer.snapshot(&map, time + frame as f64, &view, Layer::Map).unwrap();
        marks.extend((frame % 900 == 899).then(|| (gpu.memory(), HEAP.get().0)));
    }
    // miniquad never gives back the slot of a texture or of a buffer.
    assert!(marks[1].0 <= marks[0].0 && marks[1].1 - marks[0].1 < 900 * 300, "{marks:?}");
}
