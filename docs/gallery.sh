#!/usr/bin/env bash
# Draws the pictures in the README and in docs/style.md.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release
mkdir -p docs/images
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# picture NAME STYLE [FLAG...]: a part of the built-in map, unless a map and a view are set.
picture() {
    local name=$1 style=$2
    shift 2
    echo "Style($style)" >"$scratch/style.ron"
    target/release/marchland render "${map:-maps/continent.ron}" --style "$scratch/style.ron" --time "${time:-1203}" \
        --size "${size:-400x250}" --view "${view:-520,400,560,350}" -o "docs/images/$name.png" "$@"
}

for preset in Political Atlas Tactical ColorSafe Plain; do
    size=800x450 view=250,230,960,540 picture "${preset,,}" "base: $preset"
done
edges='coast: (width: 1), lake_shore: (width: 1), impassable_border: (width: 1)'
coast=1000,420,560,350
pale='base: Plain, fill: 0.6'
picture dashes "$pale, country_border: (dash: 8, gap: 4), province_border: (color: \"#000\", dash: 1, gap: 3), $edges"
picture two-tone 'base: Plain, fill: 0.2, country_border: (width: 7, tint: 0.9), '"$edges"
picture soft "$pale, country_border: (width: 5, softness: 7), $edges"
picture regions "$pale, region_border: (width: 2), province_border: (width: 0.6), impassable_border: (width: 3, color: \"#fff\")"
picture relations "$pale, war_border: (width: 4), ally_border: (width: 4), vassal_border: (width: 3, dash: 3, gap: 3)"
picture gradient 'base: Plain, fill: 0.1, gradient: (width: 30, strength: 1)'
view=$coast picture outer-glow 'base: Plain, sea: "#0a1420", lake: "#0a1420", outer_glow: (width: 30)'
view=$coast picture shadow "$pale, shadow: (width: 10, x: 5, y: 7)"
view=$coast picture ripples "$pale, shallows: (width: 30), ripples: (width: 30), coast: (width: 1)"
picture grain "$pale, grain: 0.6"
picture terrain 'realm_size: 0' --mode terrain
picture population 'realm_size: 0' --mode population
picture fog 'realm_size: 0' --fog sevoria
picture selection 'realm_size: 0' --select sevoria --hover trynwoth
view=420,330,240,150 picture names ''
view=0,-58,1840,1150 picture far ''
map=maps/tutorial.ron time=3 view=380,60,336,210 picture stripes ''
earth() { target/release/marchland render maps/earth.ron --size 400x250 -o "docs/images/$1.png" "${@:2}"; }
earth globe --globe=25,28,0.92
view=330,430,520,325 picture halfway '' --tilt 40
view=440,520,150,94 picture close ''
target/release/marchland record maps/continent.ron --size 640x340 --globe=0,22,0.9 --end-view 330,440,520,276 --end-tilt 42 \
    --flight 2.5 --from 1200 --to 1209 --seconds 7 --fps 10 -o docs/images/wars.gif
