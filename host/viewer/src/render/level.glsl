// A level's triangles. They bring only their corners, so each face finds its own normal, and is lit on either side.

#ifdef VERTEX
layout(location = 0) in vec3 position;
uniform mat4 to_clip;
// Into the world's axes, counted from the eye.
uniform mat4 to_eye;
out vec3 from_eye;

void main() {
    from_eye = (to_eye * vec4(position, 1.0)).xyz;
    gl_Position = to_clip * vec4(from_eye, 1.0);
}
#else
// The eye, within one cell of the grid.
uniform vec3 eye;
in vec3 from_eye;
out vec4 pixel;

const vec3 SUN = vec3(0.42, 0.82, 0.39);
const vec3 FLOOR = vec3(0.72, 0.73, 0.72);
const vec3 WALL = vec3(0.88, 0.78, 0.64);

void main() {
    vec3 across = dFdx(from_eye);
    vec3 upward = dFdy(from_eye);
    vec3 normal = normalize(cross(across, upward));
    float light = 0.62 + 0.27 * dot(normal, SUN) + 0.1 * normal.y + 0.05 * normal.x;

    // A line at each metre gives a blank wall its size and its distance. They fade before they would crowd.
    vec3 per_pixel = abs(across) + abs(upward) + 1e-6;
    vec3 lines = clamp(1.0 - abs(fract(eye + from_eye + 0.5) - 0.5) / per_pixel, 0.0, 1.0);
    lines *= step(abs(normal), vec3(0.8)) * clamp(1.0 - 8.0 * per_pixel, 0.0, 1.0);

    vec3 colour = mix(WALL, FLOOR, smoothstep(0.6, 0.8, normal.y)) * light;
    colour *= 1.0 - 0.16 * max(lines.x, max(lines.y, lines.z));
    pixel = vec4(mix(colour, HAZE, fog(length(from_eye))), 1.0);
}
#endif
