// The sky and an endless chequered ground, on one triangle that covers the view.

#ifdef VERTEX
// The eye: within one repeat of the pattern, and above the ground.
uniform vec3 eye;
// These take a point on the screen to its ray. Orthographic rays start apart, and all run one way.
uniform mat3 to_start;
uniform mat3 to_ray;
out vec3 start;
out float lift;
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    vec3 offset = to_start * vec3(corner, 1.0);
    start = eye + offset;
    // With no horizon to go by, an orthographic sky deepens up the screen.
    lift = to_start[1] == vec3(0.0) ? 0.0 : 0.16 + 0.14 * corner.y;
    ray = to_ray * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
in vec3 start;
in float lift;
in vec3 ray;
out vec4 pixel;

const vec3 ZENITH = vec3(0.3, 0.52, 0.86);
const vec3 GRASS = vec3(0.42, 0.56, 0.38);
const vec3 SOIL = vec3(0.3, 0.38, 0.27);

void main() {
    float stretch = length(ray);
    float reach = start.y / max(-ray.y, 1e-6);
    vec2 squares = (start.xz + ray.xz * reach) * 0.25;

    // Each square's edge is one pixel soft, so the pattern greys out in the distance and does not shimmer.
    vec2 softness = fwidth(squares);
    vec2 wave = clamp((abs(fract(squares + 0.25) - 0.5) - 0.25) * 2.0 / (softness + 1e-6), -1.0, 1.0);
    vec3 ground = mix(GRASS + 0.035 * wave.x * wave.y, HAZE, fog(reach * stretch));

    float rise = clamp((ray.y / stretch + lift) * 1.6, 0.0, 1.0);
    vec3 sky = mix(HAZE, ZENITH, rise * (2.0 - rise));
    vec3 from_below = lift > 0.0 ? SOIL : sky;
    pixel = vec4(start.y <= 0.0 ? from_below : ray.y < -1e-6 ? ground : sky, 1.0);
}
#endif
