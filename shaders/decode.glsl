// For a game's own materials. An index is -1 where there is no province or no holder.
highp vec4 marchland_bytes(highp vec4 texel) { return floor(texel * 255.0 + 0.5); }

// From a texel of Layer::Fields: the province's index.
highp float marchland_province(highp vec4 texel) {
    highp vec4 bytes = marchland_bytes(texel);
    return bytes.r + 256.0 * bytes.g + 65536.0 * mod(bytes.b, 16.0) - 1.0;
}

// From a texel of Layer::Fields: the pixels to the nearest frontier, up to 64.
highp float marchland_frontier_px(highp vec4 texel) {
    highp vec4 bytes = marchland_bytes(texel);
    return (floor(bytes.b / 16.0) + 16.0 * bytes.a) / 32.0;
}

// From a texel of Layer::Countries: the holder's index.
highp float marchland_holder(highp vec4 texel) {
    highp vec4 bytes = marchland_bytes(texel);
    return bytes.r + 256.0 * bytes.g - 1.0;
}
