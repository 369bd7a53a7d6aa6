// A pattern that is fixed to the map. It grows as the camera comes closer, and gives way to one of half its size.
struct Pattern {
    vec2 origin;
    float periods_per_unit;
    float finer;  // how far it has given way
};

vec2 pattern_pos(Pattern pattern, vec2 map_pos) { return pattern.origin + map_pos * pattern.periods_per_unit; }
