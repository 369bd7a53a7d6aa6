// A colour that fades out over some pixels.
struct Band {
    vec4 color;
    float inverse_px;
};

// From 1 at the edge to 0 at the band's end, where it levels out so that no rim shows.
float falloff(float distance_px, float inverse_px) {
    float rest = saturate(1.0 - distance_px * inverse_px);
    return rest * rest;
}
