// From steps on the map to steps in space on a globe, and back. Both count from the focus, and those in space are in
// radii: to the east, to the north and up. Nothing here subtracts two large numbers, so it stays steady at any zoom.
struct Globe {
    highp vec2 radians_per_unit;  // of longitude and of northing
    highp vec4 latitude;          // the focus's sine and cosine, then itself and its northing
    highp float swell;            // as in src/map/geography.rs, or 0
    highp vec2 lap;               // the x in the middle of the turn that the map lies in, and the length of a turn
    highp vec4 ray_x;             // where a pixel's ray starts, for each pixel from the focus's
    highp vec4 ray_y;
    highp vec4 ray;               // the way of the focus's own, and the inverse of its length
    highp float radius_px;
};

// A GPU's own functions are only right to so many decimals, which for small angles leaves few digits.
const float SMALL = 0.25;

// With a `turn` of -1 this is the series of the sine, and with 1 that of sinh.
vec2 sine_series(vec2 x, float turn) {
    vec2 square = turn * x * x;
    return x * (1.0 + square * (1.0 / 6.0 + square * (1.0 / 120.0 + square / 5040.0)));
}

// With -1 that of atan, and with 1 that of atanh.
float arc_series(float x, float turn) {
    float square = turn * x * x;
    return x * (1.0 + square * (1.0 / 3.0 + square * (1.0 / 5.0 + square * (1.0 / 7.0 + square / 9.0))));
}

vec2 sine(vec2 x) { return mix(sin(x), sine_series(x, -1.0), lessThan(abs(x), vec2(SMALL))); }
float angle_of(float y, float x) { return abs(y) < SMALL * x ? arc_series(y / x, -1.0) : atan(y, x); }

vec3 onto_globe(Globe globe, vec2 step_) {
    vec2 turn = step_ * globe.radians_per_unit * vec2(1.0, -1.0);
    if (globe.swell > 0.0) {
        float half_ = 0.5 * turn.y / globe.swell;
        float rise = abs(half_) < SMALL ? sine_series(vec2(half_), 1.0).x : sinh(half_);
        turn.y = 2.0 * globe.swell * angle_of(rise, cosh(globe.latitude.w / globe.swell + half_));
    }
    vec2 halves = sine(0.5 * turn), sines = 2.0 * halves * cos(0.5 * turn), versines = 2.0 * halves * halves;
    float parallel = globe.latitude.y * (1.0 - versines.y) - globe.latitude.x * sines.y, bow = parallel * versines.x;
    return vec3(parallel * sines.x, sines.y + globe.latitude.x * bow, -versines.y - globe.latitude.y * bow);
}

vec2 off_globe(Globe globe, vec3 offset) {
    float outward = globe.latitude.y * (1.0 + offset.z) - globe.latitude.x * offset.y;
    float parallel = length(vec2(offset.x, outward));
    float bow = outward > 0.0 ? offset.x * offset.x / (parallel + outward) : parallel - outward;
    float rise = angle_of(offset.y - globe.latitude.x * bow, 1.0 + offset.z + globe.latitude.y * bow);
    if (globe.swell > 0.0) {
        float half_ = 0.5 * rise / globe.swell;
        float ratio = sine(vec2(half_)).x / cos(globe.latitude.z / globe.swell + half_);
        rise = 2.0 * globe.swell * (abs(ratio) < SMALL ? arc_series(ratio, 1.0) : atanh(clamp(ratio, -0.999, 0.999)));
    }
    vec2 step_ = vec2(angle_of(offset.x, outward), -rise) / globe.radians_per_unit;
    return step_ - vec2(globe.lap.y * round((step_.x - globe.lap.x) / globe.lap.y), 0.0);
}
