// Sizes and bit layouts that the Rust code must agree on. It reads them from this file, as `NAME = digits`.

// In pixels: the side of a texel of the distance fields, and of the block field.
const int TILE = 4, BLOCK = 8;
// Every pixel within this many tenths of a pixel of an edge is in the near field. It spans a tile: see tiles.frag.
const int NEAR_TENTHS = 29;
// The near field's depths are cut into this many slices, which frames take in turn.
const int NEAR_SLICES = 16;
// A distance field's offsets count in these, and are NO_OFFSET where there is no edge in reach.
const int STEPS_PER_PX = 64, NO_OFFSET = 32767;

// A word that names a plot has its number in these low bits.
const int PLOT_BITS = 21;
const uint PLOT_MASK = (1u << PLOT_BITS) - 1u;
// The first word of a plot: its power from 1, and above that these fields. All below the size show in its colour.
const int TERRAIN_SHIFT = 16, FOGGED_SHIFT = 18, OCCUPIED_SHIFT = 19, IN_MODE_SHIFT = 20, MARKED_SHIFT = 21;
const int SIZE_SHIFT = 24;
// The relations' hash table multiplies its keys by this, and drops so many low bits.
const uint RELATION_HASH = 2654435761u;
const int RELATION_HASH_SHIFT = 8;

// In the near field, above the plot: whether the edge is a frontier or a shore, and then the way to it.
const int FRONTIER_SHIFT = 21, SHORE_SHIFT = 22, HEADING_SHIFT = 23;

// One instance of a draw has up to this many capsules.
const int BATCH = 32;
// The cuts of so many batches lie side by side in their field.
const int CUT_COLUMNS = 16;
// Ground up to this many times as far away as the nearest has the frame's level of detail. Each doubling past that is a
// rung higher, and has the next level. A batch has its rung above so many bits of where its records start.
const int FIRST_RUNG = 3, RUNG_SHIFT = 19;
// A leg of a chain has up to this many segments.
const int LEG_SEGMENTS = 4;
// Above the plot on its first side: how its line fades with the level of detail.
const int FADING_SHIFT = 21, FADED_SHIFT = 22;
// Each coordinate of its points counts in these steps, on which a shader adds exactly. Below that, in so many bits and
// steps a pixel, it has the way to the next coarser level.
const int POINT_STEPS_PER_PX = 2048, MORPH_BITS = 5, MORPH_STEPS_PER_PX = 30;
// A path's leg has its size in so many bits, and steps for each of a plot's.
const int PATH_SIZE_BITS = 12, PATH_SIZE_STEPS = 16;
// A piece of a route yields to this many on either side of it, where they are nearer.
const int ROUTE_NEIGHBOURS = 5;
// Lengths along a chain count in these, and wrap around.
const int ARC_STEPS_PER_PX = 256;

// The kinds of line, in the order in which they lie over one another. Those after the country line are its relations'.
const uint NO_LINE = 0u, RIVER_LINE = 1u, SEA_LINE = 2u, PROVINCE_LINE = 3u, REGION_LINE = 4u, COUNTRY_LINE = 5u;
const uint IMPASSABLE_LINE = 9u, LAKE_LINE = 10u, COAST_LINE = 11u, ROAD_LINE = 12u, CROSSING_LINE = 13u;
const int LINE_KINDS = 14;
// A byte of the line field is a cover, above so many bits that say which of the kinds that share the byte it is of.
const int INK_BITS = 2, MOST_SHEETS = 3;
// A depth of the line field is a cover, above so many bits that say whose outline it is.
const int HIGHLIGHT_BITS = 12;

// The points on the rim of the label field that are given their true seed.
const int RIM_POINTS = 96;

// A glyph's distance field runs this many texels on each side of its outline.
const int GLYPH_RANGE = 12;
