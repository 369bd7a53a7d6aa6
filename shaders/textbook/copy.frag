// Copies a picture: the least that any frame can cost.
uniform sampler2D u_picture;
uniform ivec2 u_shift;
out vec4 o_color;

void main() { o_color = texelFetch(u_picture, ivec2(gl_FragCoord.xy) + u_shift, 0); }
