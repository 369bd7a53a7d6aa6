// A stage is an array of records as they were uploaded: a texel of bytes for each word, in rows of as many as a table has records.

uint staged_word(sampler2D stage, uint index) {
    ivec2 texel = ivec2(index & (1u << ROW_BITS) - 1u, index >> ROW_BITS);
    uvec4 bytes = uvec4(texelFetch(stage, texel, 0) * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

uvec4 staged(sampler2D stage, uint index) {
    uvec4 words = 4u * index + uvec4(0u, 1u, 2u, 3u);
    return uvec4(
        staged_word(stage, words.x), staged_word(stage, words.y), staged_word(stage, words.z), staged_word(stage, words.w));
}
