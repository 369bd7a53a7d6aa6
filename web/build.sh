#!/usr/bin/env bash
# Builds the viewer and the game for WebGL 2, as a static folder: target/web.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    rustup target add $target
fi
# miniquad's loader supplies the functions that are left undefined.
RUSTFLAGS="-C link-arg=--allow-undefined -C strip=symbols" \
    cargo build --locked --release --target $target --bin marchland --example conquest

built=${CARGO_TARGET_DIR:-target}/$target/release
metadata=$(cargo metadata --locked --format-version 1 --filter-platform $target)
source_of() { dirname "$(grep -o "\"[^\"]*/$1-[0-9.]*/Cargo.toml\"" <<<"$metadata" | tr -d '"')"; }
mkdir -p target/web
cp "$built/marchland.wasm" "$built/examples/conquest.wasm" "$(source_of miniquad)/js/gl.js" web/*.js target/web
# The viewer has Alegreya and egui's four fonts in it, and the game has macroquad's.
for licence in LICENSE-MIT LICENSE-APACHE fonts/OFL.txt "$(source_of epaint_default_fonts)"/fonts/*.txt; do
    printf '==== %s ====\n\n%s\n\n' "${licence#"$(dirname "$(source_of epaint_default_fonts)")"/}" "$(cat "$licence")"
done >target/web/licences.txt
echo "ProggyClean is copyright (c) 2004, 2005 Tristan Grimmer, under the terms of LICENSE-MIT above." >>target/web/licences.txt
sed 's/PROGRAM/marchland/' web/page.html >target/web/index.html
sed 's/PROGRAM/conquest/' web/page.html >target/web/conquest.html
echo "Serve it with: python3 -m http.server --directory target/web"
