#!/usr/bin/env python3
"""Times commands on made-up inputs, and on ten times as much: scripts/growth.py [PROGRAM [CASE...]]"""

import itertools
import json
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

Case = Callable[[int], str]
RENDER = "render map.ron --size 640x360 -o map.png"
IMPORT = "import geojson -o map.ron"


def write(name: str, text: str | bytes) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)


def point() -> str:
    return f"({random.uniform(0, 1600):.3f}, {random.uniform(0, 900):.3f})"


def world(size: int, countries: int | Iterable[str] = 30, seeds: int = 1, **lists: Iterable[str]) -> None:
    named = [f"(id: {at})" for at in range(countries)] if isinstance(countries, int) else list(countries)
    ground = (", ".join(point() for _ in range(seeds)) for _ in range(size))
    provinces = (f'(id: {at}, owner: {at % len(named)}, region: "R{at // 3}", seeds: [{own}])' for at, own in enumerate(ground))
    fields = (f"{name}: [\n" + ",\n".join(items) + "]" for name, items in (lists | {"countries": named, "provinces": provinces}).items())
    write("map.ron", f"Map(size: (1600, 900), {', '.join(fields)})")


def wars(count: int, provinces: int, duration: float) -> None:
    world(provinces, history=(f"(at: {at}, duration: {duration}, provinces: {random.sample(range(provinces), 3)}, to: {random.randrange(8)})" for at in range(count)))


def history(count: int) -> str:
    wars(count, 900, count / 50)
    return f"{RENDER} --time {count / 2}"


def overlaps(count: int) -> str:
    wars(count, 900, count)
    return f"pick map.ron --time {count} 800,450 100,100 1500,300"


def fronts(count: int) -> str:
    wars(count, 900, 2 * count)
    return f"{RENDER} --time {count}"


def warnings(count: int) -> str:
    world(3, seeds=count // 3)
    return "check map.ron"


def exclaves(count: int) -> str:
    world(count // 3, seeds=3)
    return "check map.ron"


def polygons(name: str, rings: Iterable[tuple[str, list[tuple[float, float]]]]) -> None:
    features = [{"type": "Feature", "properties": {"name": own}, "geometry": {"type": "Polygon", "coordinates": [ring + ring[:1]]}} for own, ring in rings]
    write(name, json.dumps({"type": "FeatureCollection", "features": features}))


def star(spokes: Iterable[tuple[float, float]]) -> str:
    polygons("a.json", [("A", [(length * math.cos(angle), length * math.sin(angle)) for angle, length in spokes])])
    return f"{IMPORT} a.json"


def ring(count: int, depth: float, stray: float) -> str:
    return star((math.tau * (at + random.uniform(-stray, stray)) / count, 40 - random.uniform(0, depth)) for at in range(count))


def wandering(count: int) -> str:
    walk = list(itertools.accumulate(random.gauss(0, 25 / math.sqrt(count)) for _ in range(count)))
    return star((math.tau * at / count, 40 + stray - walk[-1] * at / count) for at, stray in enumerate(walk))


def comb(count: int) -> str:
    teeth = [(100 * at / count - 50, 20 + random.uniform(200, 600) / count * (at % 2)) for at in range(count)]
    polygons("a.json", [("A", [*teeth, (50, -20), (-50, -20)])])
    return f"{IMPORT} a.json"


def paths(count: int) -> str:
    starts = [(random.uniform(0, 1500), random.uniform(0, 800)) for _ in range(count // 20)]
    world(900, paths=(f"(kind: River, points: {[(round(x + at, 2), round(y + at * random.random() / 4, 2)) for at in range(20)]})" for x, y in starts))
    return RENDER


def places(count: int) -> str:
    world(900, places=(f'(name: "Town {at}", at: {point()}, rank: {1 + at % 10})' for at in range(count)))
    return RENDER


def lieges(count: int) -> str:
    changes = (f"(at: {at}, country: {at}, liege: {random.randrange(at)})" for at in range(1, count))
    world(count, ["(id: 0)", *(f"(id: {at}, liege: {at - 1})" for at in range(1, count))], country_history=changes)
    return f"{RENDER} --time {count / 2}"


def groups(count: int) -> str:
    world(3 * count)
    return f"{RENDER} --group-by region"


def dated(count: int) -> str:
    for year in range(count):
        cuts = [0, *(10 * at + random.choice([0, 0, 0, 3, 6]) for at in range(1, 12)), 120]
        boxes = [(f"C{x} {y}", [(a - 60, 5 * y), (b - 60, 5 * y), (b - 60, 5 * y + 5), (a - 60, 5 * y + 5)]) for x, (a, b) in enumerate(zip(cuts, cuts[1:])) for y in range(10)]
        polygons(f"{year}.json", boxes)
    return f"{IMPORT} --country name " + " ".join(f"{1000 + year}={year}.json" for year in range(count))


def mod(count: int) -> str:
    pixels = b"".join(bytes([1, y // 4, x // 4]) for y in range(80) for x in range(80))
    write("mod/map/provinces.bmp", struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, 80, 80, 1, 24) + pixels)
    write("mod/map/definition.csv", "".join(f"{at + 1};{at % 20};{at // 20};1;P{at};x\n" for at in range(400)))
    write("mod/map/default.map", "sea_starts = { }")
    write("mod/common/country_tags/tags.txt", "".join(f'A{at:02} = "countries/{at}.txt"\n' for at in range(30)))
    for at in range(400):
        dates = (f"{1000 + year}.{random.randint(1, 12)}.1 = {{ owner = A{random.randrange(30):02} }}\n" for year in range(count // 400))
        write(f"mod/history/provinces/{at + 1}.txt", "owner = A00\n" + "".join(dates))
    return "import mod mod -o map.ron"


CASES: dict[str, tuple[Case, int]] = {
    "history": (history, 5_000),
    "overlaps": (overlaps, 10_000),
    "fronts": (fronts, 2_000),
    "warnings": (warnings, 90_000),
    "exclaves": (exclaves, 90_000),
    "comb": (comb, 20_000),
    "ragged": (lambda count: ring(count, 1_000 / count, 0), 20_000),
    "tangled": (lambda count: ring(count, 1_000 / count, 2), 20_000),
    "spikes": (lambda count: ring(count, 0.2, 0), 20_000),
    "wandering": (wandering, 20_000),
    "paths": (paths, 1_000_000),
    "places": (places, 200_000),
    "lieges": (lieges, 50_000),
    "groups": (groups, 50_000),
    "dated": (dated, 1_000),
    "mod": (mod, 400_000),
}


def measure(program: Path, case: Case, count: int) -> tuple[float, int]:
    """The seconds, and the peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        os.chdir(folder)
        random.seed(1)
        arguments, start = case(count).split(), time.monotonic()
        _, status, usage = os.wait4(subprocess.Popen(["timeout", "60", program, *arguments], stdout=log, stderr=log).pid, 0)
        if status != 0:
            log.seek(0)
            print("failed:", log.read()[-300:].decode(errors="replace"))
        return time.monotonic() - start, usage.ru_maxrss >> 10


if __name__ == "__main__":
    binary = Path(sys.argv[1] if sys.argv[1:] else "target/release/marchland").resolve()
    for name in sys.argv[2:] or CASES:
        make, size = CASES[name]
        (few, _), (many, memory) = (measure(binary, make, count) for count in (size // 10, size))
        print(f"{name:9} {size // 10:7}: {few:5.2f} s  {size:7}: {many:5.2f} s, {memory:4} MB  {many / few:4.1f} times")
