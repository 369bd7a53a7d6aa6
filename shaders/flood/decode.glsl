// For a game's own materials.

// From a texel of Product::Labels: the seed's index, or -1 where there is none. It is exact up to 16 million.
highp float flood_label(highp vec4 texel) {
    return dot(floor(texel * 255.0 + 0.5), vec4(1.0, 256.0, 65536.0, 16777216.0)) - 1.0;
}

// From a texel of Product::Distances: pixels. Where nothing is in reach, it is about 32768, or -32768 inside a shape.
highp float flood_distance(highp vec4 texel) {
    return dot(floor(texel.rgb * 255.0 + 0.5) - vec3(0.0, 0.0, 128.0), vec3(1.0 / 256.0, 1.0, 256.0));
}
