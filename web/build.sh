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
miniquad=$(cargo metadata --locked --format-version 1 --filter-platform $target | grep -o '"[^"]*/miniquad-[0-9.]*/Cargo.toml"' | tr -d '"')
mkdir -p target/web
cp "$built/marchland.wasm" "$built/examples/conquest.wasm" "$(dirname "$miniquad")/js/gl.js" fonts/OFL.txt target/web
sed 's/PROGRAM/marchland/' web/page.html >target/web/index.html
sed 's/PROGRAM/conquest/' web/page.html >target/web/conquest.html
echo "Serve it with: python3 -m http.server --directory target/web"
