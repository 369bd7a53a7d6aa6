// A texture read as a shape. Past its border it goes on as it ends, so the border is no edge.
uniform sampler2D u_mask;
uniform int u_by_alpha;

float coverage(ivec2 pixel) {
    vec4 color = texelFetch(u_mask, clamp(pixel, ivec2(0), textureSize(u_mask, 0) - 1), 0);
    return u_by_alpha != 0 ? color.a : color.a * dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));
}

bool is_inside(float cover) { return cover >= 0.5; }
