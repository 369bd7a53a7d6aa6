// Reads: a stage.
// Writes: the same records into a table, from u_first on.
#include "stage.glsl"
#include "table.glsl"

uniform sampler2D u_stage;
uniform int u_first;
uniform int u_count;
out uvec4 o_record;

void main() {
    int index = table_index(ivec2(gl_FragCoord.xy)) - u_first;
    if (index < 0 || index >= u_count) discard;
    o_record = staged(u_stage, uint(index));
}
