/* A game that calls every function of the 1.1 C library, and uses each of its structs to the last field. */

#include <camkit.h>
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

/* What follows is a second game. It is Z-up and in centimetres, its config is packed, and it has types of its own. */

#define PROP(Kind, key, ...) {.size = sizeof(CamkitHostProp), .kind = CAMKIT_HOST_PROP_##Kind, .name = (key), __VA_ARGS__}
#define ONE(...) (CamkitHostProp[]){PROP(__VA_ARGS__)}, 1
#define AT(...) IS(view_after(0.1).position, __VA_ARGS__)
#define DRAWS(name) SAYS(view_after(0.1).camera, name)

static const char PACKED[] =
    "values.heat = 0\n"
    "world.targets = { hero = {}, ally.position = [4, 0, 0] }\n"
    "level.cores.monitor = {}\n"
    "[manager]\n"
    "enable_instanced_channels = true\n"
    "primary_rig = 'r'\n"
    "channels = [{ target = 'hero' }, { target = 'ally' }]\n"
    "[rigs.r.cameras]\n"
    "far = { type = 'follow', priority = -1, props = { offset = [0, 0, 20], half_life = 0 } }\n"
    "[rigs.r.cameras.eye]\n"
    "type = 'follow'\n"
    "props = { offset = [0, 0, 5], half_life = 0 }\n"
    "lens = { fov = 90, near = 0.01, f_stop = 2, focus_distance = 3 }\n"
    "outputs.glow.by = 'heat'\n"
    "stages = [{ type = 'rise', enabled = false }, { type = 'collide', props = { radius = 0.25, layers = ['solid'] } }]\n";

static const char *read_packed(void *text, const char *path) {
    if (!strcmp(path, "pak/main.toml")) OK(give_file, text, strlen(text));
    return NULL;
}

/* By instance, the one prop of a stage that raises the eye. */
static double heights[64];
static CamkitFailure set_height(void *context, uint64_t instance, const CamkitRawValue *props) {
    heights[instance] = props->items[0].number;
    return NULL;
}
static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    static uint64_t made;
    return set_height(context, *instance = made++ % 64, props);
}
static CamkitFailure destroy(void *context, uint64_t instance) { return NULL; }
static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *length) { return *length = 0, NULL; }
static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t length) { return NULL; }
static CamkitFailure rise(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
        job->pose.position.y += heights[job->instance];
        job->result = CAMKIT_RESULT_POSE;
    }
    return NULL;
}

static const CamkitPropDecl RISE_PROPS[] = {CAMKIT_FLOAT_PROP("height", 1, 0, 9, "m", "How far.")};
static const CamkitTypeDecl RISE[] = {{
    .name = "rise", .description = "Rises", .props = RISE_PROPS, .prop_count = 1, .flags = CAMKIT_TYPE_REPOSITIONS,
    .lens = CAMKIT_LENS(60, 0.1, 100), .create = create, .set_props = set_height, .destroy = destroy, .save = save,
    .restore = restore, .update = rise,
}};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable stages = CAMKIT_TYPE_TABLE(RISE);
    return strcmp(name, CAMKIT_STAGES) ? NULL : &stages;
}

static const CamkitEntry KIT = {CAMKIT_ABI_MAJOR, sizeof KIT, NULL, "own", "1", "MIT", "Linked in", NULL, NULL, extension};

/* Its face is 3 m behind the origin. */
static bool back_wall(void *context, const CamkitHostCast *cast, CamkitHostHit *hit) {
    if (cast->channel != 0) return false;
    CHECK(cast->layer_count == 1);
    SAYS(cast->layers[0], "solid"), SAYS(cast->camera, "ch0/eye"), SAYS(cast->target, "hero");
    double limit = cast->radius - 300, length = 0;
    if (cast->to[0] >= limit) return false;
    for (int axis = 0; axis < 3; axis++) length = hypot(length, cast->to[axis] - cast->from[axis]);
    hit->distance = length * fmax(cast->from[0] - limit, 0) / fmax(cast->from[0] - cast->to[0], 1e-9);
    hit->normal[0] = hit->has_id = 1, hit->id = 7;
    return true;
}

static void packed_and_linked(void) {
    CamkitHostTypeHandle own;
    OK(create, WITH(Options, .no_watch = 1, .read_file = read_packed, .file_context = (void *)PACKED), &host);
    OK(set_space_preset, host, "unity");
    OK(set_space, host, WITH(Space, .right = CAMKIT_HOST_AXIS_PLUS_Y, .up = CAMKIT_HOST_AXIS_PLUS_Z,
                             .forward = CAMKIT_HOST_AXIS_PLUS_X, .units_per_metre = 100));
    OK(register_type, host, CAMKIT_STAGES, RISE, &own);
    OK(dispose_type, host, own);
    OK(link_kit, host, &KIT);
    OK(load, host, "pak/main.toml");
    OK(record, host, "run.jsonl");
    OK(start, host);
    OK(reload, host);

    double glow, matrix[16];
    bool found;
    CamkitHostFrame frame = {.size = sizeof frame};
    OK(set_value, host, "heat", 0.5, 0);
    CamkitHostView view = view_after(0.1);
    CHECK(view.cut && view.has_subject && view.heading == 0 && view.f_stop == 2);
    IS(view.position, -500, 0, 0), IS(view.subject, 0, 0, 0), IS(&view.focus_distance, 300), IS(view.shift, 0, 0);
    OK(get_output, host, 0, "glow", &glow, &found);
    OK(get_projection, host, 0, CAMKIT_HOST_DEPTH_ONE_TO_ZERO_INFINITE, matrix);
    OK(get_frame, host, &frame);
    CHECK(found && glow == 0.5 && frame.view_count == 2);
    IS(&matrix[14], 1);

    CamkitHostEvent event = {.size = sizeof event, .name = ""};
    for (uint32_t index = 0; strcmp(event.name, "stamped"); index++) OK(get_event, host, index, &event);
    CHECK(*event.entity && event.token > 0);

    OK(step_real, host, 0.1, 0.1, back_wall, NULL, NULL);
    OK(get_view, host, 0, &view);
    CHECK(fabs(view.position[0] + 275) < 1);
    OK(settle_camera, host, "ch0/eye");
    AT(-500, 0, 0);
}

static void handles_and_tuning(void) {
    CamkitHostTargetHandle hero;
    CamkitHostCameraHandle eye, added;
    const char *name;
    OK(get_target_handle, host, "hero", &hero);
    OK(get_camera_handle, host, "ch0/eye", &eye);
    OK(set_targets, host, WITH(TargetMove, .target = hero, .position = {0, 100, 0}, .rotation = {0, 0, 0, 1}), 1);
    OK(set_number_prop, host, eye, "half_life", 0);
    OK(set_props, host, "ch0/eye", ONE(NUMBERS, "offset", .numbers = (double[]){0, 0, 6}, .count = 3));
    OK(set_lens, host, "ch0/eye", ONE(NUMBER, "fov", .number = 40));
    OK(set_stage_enabled, host, eye, 0, 1);
    OK(set_stage_number_prop, host, eye, 0, "height", 2);
    OK(settle_camera, host, "ch0/eye");
    AT(-600, 100, 200);
    OK(set_stage_props, host, "ch0/eye", 0, ONE(DEFAULT, "height"));
    AT(-600, 100, 100);
    CHECK(view_after(0).fov == 40);
    OK(set_stage_enabled, host, eye, 0, 0);
    CHECK(camkit_host_save_props(host, "ch0/nobody", &name) == CAMKIT_HOST_REFUSED);
    CHECK(camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_NOT_FOUND);

    CamkitHostProp stage[] = {PROP(TEXT, "type", .text = "noise"), PROP(BOOL, "enabled", .number = 0)};
    CamkitHostProp stages[] = {PROP(TABLE, NULL, .items = stage, .count = 2)};
    CamkitHostProp keys[] = {PROP(LIST, "stages", .items = stages, .count = 1)};
    OK(add_camera, host, WITH(NewCamera, .priority = 5, .name = "late", .camera_type = "chase", .parent = "ch0",
                              .keys = keys, .key_count = 1), &added);
    OK(get_camera_name, host, added, &name);
    SAYS(name, "ch0/late");
    DRAWS("ch0/late");
    OK(remove_camera, host, "ch0/late");
    CHECK(camkit_host_get_camera_name(host, added, &name) && camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_STALE);
}

static void who_is_drawn(void) {
    OK(disable_camera, host, "ch0/eye");
    DRAWS("ch0/far");
    OK(enable_camera, host, "ch0/eye");
    OK(add_influence, host, "boss", "hero", "far", 5);
    DRAWS("ch0/far");
    OK(remove_influence, host, "boss", "hero");
    DRAWS("ch0/eye");
    OK(dispatch, host, 0, NULL, "ch1/far");
    DRAWS("ch1/far");
    OK(pick_camera, host, 0, "side", ONE(NUMBER, "azimuth", .number = 30));
    DRAWS("ch0/pick");
    OK(release_pick, host, 0);
    OK(release_dispatch, host, 0, NULL);
    OK(set_priority, host, "ch0/far", 1);
    DRAWS("ch0/far");

    CamkitHostFrame frame = {.size = sizeof frame};
    OK(set_main_view, host, 1, NULL);
    OK(restamp, host, 1, 1);
    OK(step, host, 0.1, &frame);
    CHECK(frame.main_view == 1);
    OK(set_active_channel_count, host, 1);
    OK(step, host, 0.1, &frame);
    CHECK(frame.view_count == 1);
}

static void groups_ups_and_snapshots(void) {
    const void *bytes;
    size_t length;
    OK(save_state, host, &bytes, &length);
    void *state = memcpy(malloc(length), bytes, length);

    OK(set_group, host, "both", WITH(Member, .target = "hero", .weight = 1, .radius = 50), 1);
    OK(add_group_member, host, "both", WITH(Member, .target = "ally", .weight = 2, .radius = 50));
    OK(set_channel_target, host, 0, "both");
    AT(-2000, 300, 0);
    OK(remove_group_member, host, "both", "hero");
    OK(rebase_origin, host, 0, 400, 0);
    AT(-2000, 0, 0);
    OK(set_up, host, 0, 0, 1, 1);
    OK(set_up_away_from, host, 0, 0, 0, -9000);
    OK(set_up_to_target, host, 0);
    OK(reset_up, host, 0);
    OK(set_aboard, host, 0, "ally");
    OK(set_reduced_motion, host, 0, 1);
    AT(-2000, 0, 0);

    OK(load_state, host, state, length);
    free(state);
    AT(-2000, 100, 0);
    OK(begin_load_stage, host, NULL);
    OK(load_stage_complete, host);
    DRAWS("ch0/eye");
    OK(close, host);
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

    OK(set_deferred_log, count_news, &news);
    packed_and_linked(), handles_and_tuning(), who_is_drawn(), groups_ups_and_snapshots();
    puts(camkit_host_version());
}
