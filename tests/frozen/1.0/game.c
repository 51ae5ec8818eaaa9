/* A game that calls every function of the 1.0 C library, and uses each of its structs to the last field. */

#include <camkit_host.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: not so: %s\n%s\n", __LINE__, #condition, camkit_host_last_error()), exit(1)))
#define OK(function, ...) CHECK(camkit_host_##function(__VA_ARGS__) == CAMKIT_HOST_OK)
#define WITH(Struct, ...) (&(CamkitHost##Struct){.size = sizeof(CamkitHost##Struct), __VA_ARGS__})
#define IS(found, ...) CHECK(near(found, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)))
#define SAYS(text, expected) CHECK(!strcmp(text, expected))

static const char CONFIG[] =
    "manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{ target = 'hero' }, {}] }\n"
    "world.tracks.line = { points = [[0, 0, 0], [0, 0, -100]], width = 6 }\n"
    "world.triggers.gate = { track = 'line', along = [15, 25] }\n"
    "world.targets.walker.mover.type = 'walk'\n"
    "[rigs.r.cameras.eye]\n"
    "type = 'follow'\n"
    "props = { offset = [0, 0, 5], half_life = 0 }\n"
    "lens = { fov = 90, near = 1, far = 3 }\n"
    "stages = [{ type = 'collide', props.radius = 0.25 }, { type = 'impulse', props = { tags = ['blast'], frequency = 0 } }]\n";

static CamkitHost host;

static bool near(const double *found, const double *expected, size_t count) {
    while (count--) {
        if (!(fabs(found[count] - expected[count]) < 1e-6)) return false;
    }
    return true;
}

static CamkitHostView view_after(double dt) {
    CamkitHostView view = {.size = sizeof view};
    OK(step, host, dt, NULL);
    OK(get_view, host, 0, &view);
    return view;
}

static CamkitHostTarget target_called(const char *name) {
    CamkitHostTarget target = {.size = sizeof target};
    OK(get_target, host, name, &target);
    return target;
}

/* Its face is at the z in `context`. */
static bool wall(void *context, const CamkitHostCast *cast, CamkitHostHit *hit) {
    double limit = *(double *)context - cast->radius;
    hit->distance = fmax(limit - cast->from[2], 0);
    hit->normal[2] = -1;
    return cast->to[2] > limit;
}

static void count_news(void *count, const CamkitHostLogLine *line) {
    *(int *)count += line->level == CAMKIT_HOST_LOG_INFO && strlen(line->text) > 0;
}

static void views(void) {
    CamkitHostFrame frame = {.size = sizeof frame};
    OK(set_screen, host, 800, 200);
    OK(set_target, host, "hero", WITH(Transform, .position = {1, 2, 3}));
    OK(step, host, 0.5, &frame);
    CHECK(frame.tier == 3 && frame.view_count == 2 && frame.main_view == 0 && frame.event_count > 0 && frame.time == 0.5);

    CamkitHostView view = view_after(0);
    CHECK(view.channel == 0 && view.visible && !view.blending && view.ortho_half_height == 0);
    CHECK(view.fov == 90 && view.near_plane == 1 && view.far_plane == 3 && view.aspect == 2);
    SAYS(view.core, "ch0/core"), SAYS(view.winner, "ch0/eye"), SAYS(view.camera, "ch0/eye"), SAYS(view.camera_type, "follow");
    IS(view.viewport, 0, 0, 0.5, 1);
    IS(view.position, 1, 2, 8), IS(view.rotation, 0, 0, 0, 1), IS(view.stable_rotation, 0, 0, 0, 1);
    IS(view.view_matrix, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, -2, -8, 1);
    IS(view.projection_minus_one_to_one, 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0);
    IS(view.projection_zero_to_one, 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.5, -1, 0, 0, -1.5, 0);
}

static void targets(void) {
    OK(warp_target, host, "hero", WITH(Transform, .position = {7, 0, 0}, .rotation = {0, 1, 0, 0}));
    IS(view_after(0).position, 7, 0, 5);
    IS(target_called("hero").rotation, 0, 1, 0, 0);

    OK(add_target_sample, host, "ball", WITH(Transform, .position = {0, 0, 0}));
    OK(add_target_sample, host, "ball", WITH(Transform, .position = {8, 0, 0}));
    OK(set_sample_fraction, host, 0.25);
    view_after(1);
    IS(target_called("ball").position, 2, 0, 0);
    OK(remove_target, host, "ball");

    OK(set_input, host, 1, WITH(Input, .buttons = (const char *[]){"sprint", NULL}, .movement = {0, 1}, .zoom = 1));
    OK(set_state, host, 1, "walking");
    OK(set_channel_target, host, 1, "walker");
    view_after(1);
    CHECK(target_called("walker").position[2] < -1);
}

static void tracks(void) {
    CamkitHostTrack track = {.size = sizeof track};
    OK(get_track, host, "line", &track);
    IS(&track.length, 100), IS(track.edges + 6 * (track.slice_count - 1), -3, 0, -100, 3, 0, -100);

    OK(warp_target_on_track, host, "hero", WITH(TrackPosition, .track = "line", .along = 10, .across = 2, .above = 1));
    view_after(1);
    OK(set_track_position, host, "hero", WITH(TrackPosition, .track = "line", .along = 20, .across = 2, .above = 1));
    view_after(2);
    CamkitHostTarget hero = target_called("hero");
    SAYS(hero.track, "line"), IS(hero.position, 2, 1, -20), IS(hero.velocity, 0, 0, -5);
    IS(&hero.along, 20), IS(&hero.across, 2), IS(&hero.above, 1);

    CamkitHostEvent event = {.size = sizeof event, .name = ""};
    for (uint32_t index = 0; strcmp(event.name, "trigger_entered"); index++) OK(get_event, host, index, &event);
    SAYS(event.target, "hero"), SAYS(event.trigger, "gate"), SAYS(event.message, "");
    CHECK(event.channel == CAMKIT_HOST_NONE && strstr(event.json, "\"gate\""));
}

static void walls_and_blows(void) {
    OK(add_impulse, host, WITH(Impulse, .has_channel = 1, .tag = "blast", .direction = {1, 0, 0}, .strength = 1));
    CamkitHostView view = view_after(0.04);
    CHECK(view.position[0] > 2.01);
    IS(view.stable_position, 2, 1, -15);

    /* A nearer plane needs no more room than the stage's own radius. */
    OK(call, host, "set_props", "{\"camera\": \"ch0/eye\", \"lens\": {\"near\": 0.01}}", NULL);
    double face = -17;
    OK(step_with, host, 0.1, wall, &face, NULL);
    OK(get_view, host, 0, &view);
    CHECK(fabs(view.stable_position[2] + 17.25) < 0.01);
}

int main(void) {
    int news = 0;
    const char *text;
    OK(set_log, count_news, &news);
    OK(open_text, CONFIG, WITH(Options, .no_watch = 1, .lobby = 1, .kits = (const char *[]){"kits", NULL}), &host);
    OK(call, host, "start", NULL, &text);
    SAYS(text, "{}");
    views(), targets(), tracks(), walls_and_blows();

    OK(disable_channel, host, 1);
    IS(view_after(0).viewport, 0, 0, 1, 1);
    OK(enable_channel, host, 1);
    IS(view_after(0).viewport, 0, 0, 0.5, 1);
    OK(listen, host, "game.sock", &text);
    CHECK(strstr(text, "game.sock"));
    CHECK(camkit_host_load_text(host, "nonsense") == CAMKIT_HOST_REFUSED && *camkit_host_last_error());
    CHECK(camkit_host_load(host, NULL) == CAMKIT_HOST_BAD_ARGUMENT);
    OK(close, host);
    CHECK(camkit_host_close(host) == CAMKIT_HOST_BAD_HANDLE);

    OK(open, "camkit.toml", NULL, &host);
    OK(close, host);
    CHECK(news > 0);
    puts(camkit_host_version());
}
