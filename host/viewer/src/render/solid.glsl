// Meshes, whose colours already hold their light. Positions arrive relative to the eye.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
uniform mat4 to_clip;
uniform vec3 origin;
out vec3 shade;

void main() {
    vec3 from_eye = origin + position;
    shade = mix(colour, HAZE, fog(length(from_eye)));
    gl_Position = to_clip * vec4(from_eye, 1.0);
}
#else
uniform float opacity;
in vec3 shade;
out vec4 pixel;

void main() {
    pixel = vec4(shade, opacity);
}
#endif
