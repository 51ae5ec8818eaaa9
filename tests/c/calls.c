/* The typed calls that steer cameras, channels and groups. */

#include "check.h"

#define PROP(...) {.size = sizeof(CamkitHostProp), __VA_ARGS__}
#define NUMBER(key, value) PROP(.name = (key), .number = (value))
#define TEXT(key, value) PROP(.kind = CAMKIT_HOST_PROP_TEXT, .name = (key), .text = (value))
#define VECTOR(key, ...) PROP(.kind = CAMKIT_HOST_PROP_NUMBERS, .name = (key), .numbers = (double[]){__VA_ARGS__}, .count = 3)
#define HOLDING(Kind, key, length, ...) \
    PROP(.kind = CAMKIT_HOST_PROP_##Kind, .name = (key), .items = (CamkitHostProp[]){__VA_ARGS__}, .count = (length))
#define PROPS(...) (CamkitHostProp[]){__VA_ARGS__}

#define TWO_CAMERAS \
    FOLLOWING "[rigs.main.cameras.far]\n" \
              "type = 'follow'\n" \
              "priority = -1\n" \
              "props = { offset = [0, 0, 20], half_life = 0 }\n"

#define TWO_PLAYERS \
    "world.targets = { p1.position = [0, 0, 0], p2.position = [100, 0, 0] }\n" \
    "rigs.main.cameras.eye = { type = 'follow', props = { offset = [0, 0, 5], half_life = 0 } }\n" \
    "level.cameras.map = { type = 'fixed', enabled = true, priority = -9, props.position = [0, 50, 0] }\n" \
    "[manager]\n" \
    "enable_instanced_channels = true\n" \
    "primary_rig = 'main'\n" \
    "channels = [{ target = 'p1' }, { target = 'p2' }]\n"

static bool draws(CamkitHost host, const char *camera) {
    return same(view_after(host, 0.1).camera, camera);
}

/* The first event of that name in the latest frame. Its `size` is 0 if there is none. */
static CamkitHostEvent event_called(CamkitHost host, const char *name) {
    CamkitHostFrame frame = {.size = sizeof frame};
    OK(camkit_host_get_frame(host, &frame));
    for (uint32_t index = 0; index < frame.event_count; index++) {
        CamkitHostEvent event = {.size = sizeof event};
        OK(camkit_host_get_event(host, index, &event));
        if (same(event.name, name)) return event;
    }
    return (CamkitHostEvent){0};
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && !fclose(file));
}

static void priorities_and_influences_choose_the_camera(void) {
    CamkitHost host = open_text(TWO_CAMERAS);
    OK(camkit_host_set_priority(host, "ch0/far", 5));
    CHECK(draws(host, "ch0/far"));
    OK(camkit_host_disable_camera(host, "ch0/far"));
    CHECK(draws(host, "ch0/eye"));
    OK(camkit_host_enable_camera(host, "ch0/far"));
    OK(camkit_host_add_influence(host, "scope", "villain", "eye", 10));
    CHECK(draws(host, "ch0/far"));
    OK(camkit_host_add_influence(host, "scope", NULL, "eye", 10));
    CHECK(draws(host, "ch0/eye"));
    OK(camkit_host_remove_influence(host, "scope", NULL));
    CHECK(draws(host, "ch0/far"));
    OK(camkit_host_remove_camera(host, "ch0/far"));
    CHECK(draws(host, "ch0/eye"));
    FAILS(camkit_host_set_priority(host, "ch0/far", 1), CAMKIT_HOST_REFUSED, "ch0/far");
    FAILS(camkit_host_add_influence(host, NULL, NULL, "eye", 1), CAMKIT_HOST_BAD_ARGUMENT, "`source` is null");
    OK(camkit_host_close(host));
}

static void props_of_every_kind_reach_a_camera_its_lens_and_its_stages(void) {
    CamkitHost host = open_text(FOLLOWING "stages = [{ type = 'collide' }]\n[values]\nboost = 0.5\n"
                                          "[world.colliders.wall]\nbox = { center = [0, 0, 20], size = [99, 99, 2] }");
    OK(camkit_host_set_props(host, "ch0/eye", PROPS(VECTOR("offset", 0, 1.5, 9), NUMBER("half_life", 0)), 2));
    CHECK(at(view_after(host, 1).position, 0, 1.5, 9));
    OK(camkit_host_set_props(host, "ch0/eye", PROPS(PROP(.kind = CAMKIT_HOST_PROP_DEFAULT, .name = "offset")), 1));
    CHECK(at(view_after(host, 1).position, 0, 4, 7));

    CamkitHostProp curve = HOLDING(LIST, "curve", 2, HOLDING(LIST, NULL, 2, NUMBER(NULL, 0), NUMBER(NULL, 40)),
                                   HOLDING(LIST, NULL, 2, NUMBER(NULL, 1), NUMBER(NULL, 80)));
    CamkitHostProp straight = PROP(.kind = CAMKIT_HOST_PROP_BOOL, .name = "smooth");
    OK(camkit_host_set_lens(host, "ch0/eye", PROPS(HOLDING(TABLE, "fov", 3, TEXT("by", "boost"), curve, straight)), 1));
    OK(camkit_host_set_value(host, "boost", 0.25, CAMKIT_HOST_NONE));
    CHECK(near(view_after(host, 1).fov, 50));

    OK(camkit_host_set_props(host, "ch0/eye", PROPS(VECTOR("offset", 0, 0, 30)), 1));
    OK(camkit_host_set_stage_props(host, "ch0/eye", 0, PROPS(NUMBER("radius", 3), TEXT("avoid", "close_in")), 2));
    CHECK(fabs(view_after(host, 1).position[2] - 16) < 0.05);
    OK(camkit_host_close(host));
}

static void wrong_props_are_named_and_change_nothing(void) {
    CamkitHost host = open_text(FOLLOWING);
    CamkitHostProp loop = PROP(.kind = CAMKIT_HOST_PROP_LIST, .name = "half_life", .count = 1);
    loop.items = &loop;
    const struct {
        CamkitHostProp prop;
        CamkitHostErrorKind kind;
        const char *cause;
    } mistakes[] = {
        {NUMBER("half_life", NAN), CAMKIT_HOST_ERROR_OUT_OF_RANGE, "props[1]: NaN is not a finite number"},
        {NUMBER("half_life", -1), CAMKIT_HOST_ERROR_OUT_OF_RANGE, "half_life"},
        {NUMBER("half_lief", 1), CAMKIT_HOST_ERROR_NOT_FOUND, "`half_life`"},
        {NUMBER(NULL, 1), CAMKIT_HOST_ERROR_INVALID, "props[1]: `name` is null"},
        {VECTOR("offset", 1, 1, 1), CAMKIT_HOST_ERROR_INVALID, "`offset` is given twice"},
        {TEXT("half_life", NULL), CAMKIT_HOST_ERROR_INVALID, "`text` is null"},
        {PROP(.kind = 77, .name = "half_life"), CAMKIT_HOST_ERROR_INVALID, "`kind` is 77"},
        {PROP(.kind = CAMKIT_HOST_PROP_NUMBERS, .name = "half_life", .count = 3), CAMKIT_HOST_ERROR_INVALID, "`numbers` is null"},
        {{.name = "half_life"}, CAMKIT_HOST_ERROR_INVALID, "`size`"},
        {loop, CAMKIT_HOST_ERROR_LIMIT, "limited to 32 deep"},
    };
    for (size_t index = 0; index < sizeof mistakes / sizeof *mistakes; index++) {
        CHECK(camkit_host_set_props(host, "ch0/eye", PROPS(VECTOR("offset", 9, 9, 9), mistakes[index].prop), 2) != CAMKIT_HOST_OK);
        CHECK(camkit_host_last_error_kind() == mistakes[index].kind && strstr(camkit_host_last_error(), mistakes[index].cause));
    }
    CHECK(at(view_after(host, 1).position, 0, 0, 5));
    OK(camkit_host_close(host));
}

static void a_camera_is_added_only_to_the_rig_that_its_token_stamped(void) {
    CamkitHost host = open_text(FOLLOWING);
    step(host, 0);
    CamkitHostEvent stamped = event_called(host, "stamped");
    CHECK(stamped.size && stamped.token && same(stamped.entity, "ch0"));

    CamkitHostNewCamera aim = {
        .size = sizeof aim, .priority = 3, .name = "aim", .camera_type = "follow", .parent = "ch0", .token = stamped.token,
        .props = PROPS(VECTOR("offset", 1, 0, 2)), .prop_count = 1,
        .keys = PROPS(HOLDING(TABLE, "lens", 1, NUMBER("fov", 30))), .key_count = 1,
    };
    CamkitHostCameraHandle added, found;
    OK(camkit_host_add_camera(host, &aim, &added));
    OK(camkit_host_get_camera_handle(host, "ch0/aim", &found));
    CamkitHostView view = view_after(host, 0.1);
    CHECK(added == found && at(view.position, 1, 0, 2) && view.fov == 30);

    OK(camkit_host_restamp(host, 0, 0));
    aim.name = "late";
    FAILS(camkit_host_add_camera(host, &aim, &added), CAMKIT_HOST_REFUSED, "token");
    CHECK(added == 0 && camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_STALE);
    aim.keys = PROPS(NUMBER("priority", 1));
    FAILS(camkit_host_add_camera(host, &aim, NULL), CAMKIT_HOST_BAD_ARGUMENT, "`priority`, which has a field");
    OK(camkit_host_close(host));
}

static void views_are_dispatched_picked_and_made_main(void) {
    CamkitHost host = open_text(TWO_PLAYERS);
    OK(camkit_host_set_active_channel_count(host, 1));
    CHECK(step(host, 0.1).view_count == 1);
    OK(camkit_host_set_active_channel_count(host, 2));
    OK(camkit_host_set_main_view(host, CAMKIT_HOST_NONE, "ch1/core"));
    CHECK(step(host, 0.1).main_view == 1);

    OK(camkit_host_dispatch(host, 0, NULL, "ch1/eye"));
    CHECK(at(view_after(host, 0.1).position, 100, 0, 5));
    OK(camkit_host_pick_camera(host, 0, "fixed", PROPS(VECTOR("position", 1, 2, 3)), 1));
    CHECK(at(view_after(host, 0.1).position, 1, 2, 3));
    OK(camkit_host_release_pick(host, 0));
    CHECK(draws(host, "ch1/eye"));
    OK(camkit_host_release_dispatch(host, CAMKIT_HOST_NONE, "ch0/core"));
    FAILS(camkit_host_dispatch(host, 0, "ch0/core", "level/map"), CAMKIT_HOST_BAD_ARGUMENT, "a null `core`");
    FAILS(camkit_host_dispatch(host, CAMKIT_HOST_NONE, NULL, "level/map"), CAMKIT_HOST_BAD_ARGUMENT, "and a `core`");
    CHECK(draws(host, "ch0/eye"));
    OK(camkit_host_close(host));
}

static void a_group_is_followed_at_its_weighted_centre(void) {
    CamkitHost host = open_text(TWO_PLAYERS);
    CamkitHostMember members[] = {*WITH(Member, .target = "p1", .weight = 1), *WITH(Member, .target = "p2", .weight = 1)};
    OK(camkit_host_set_group(host, "both", members, 2));
    OK(camkit_host_set_channel_target(host, 0, "both"));
    CHECK(at(view_after(host, 1).position, 50, 0, 5));
    OK(camkit_host_add_group_member(host, "both", WITH(Member, .target = "p2", .weight = 3)));
    CHECK(at(view_after(host, 1).position, 75, 0, 5));
    OK(camkit_host_remove_group_member(host, "both", "p1"));
    members[1].target = NULL;
    FAILS(camkit_host_set_group(host, "both", members, 2), CAMKIT_HOST_BAD_ARGUMENT, "members[1]: `target` is null");
    CHECK(at(view_after(host, 1).position, 100, 0, 5));
    OK(camkit_host_rebase_origin(host, 100, 0, 1));
    CHECK(at(view_after(host, 1).position, 0, 0, 4));
    OK(camkit_host_close(host));
}

static void up_follows_a_point_or_the_target_until_it_is_reset(void) {
    CamkitHost host = open_text(FOLLOWING);
    OK(camkit_host_set_up_away_from(host, 0, 0, 0, -10));
    CHECK(at(view_after(host, 1).position, 0, -5, 0));
    OK(camkit_host_reset_up(host, 0));
    for (int second = 0; second < 3; second++) step(host, 1);
    CHECK(at(view_of(host, 0).position, 0, 0, 5));
    OK(camkit_host_set_target(host, "hero", WITH(Transform, .rotation = {-sqrt(0.5), 0, 0, sqrt(0.5)})));
    OK(camkit_host_set_up_to_target(host, 0));
    step(host, 1);
    CHECK(at(view_after(host, 1).position, 0, 5, 0));
    OK(camkit_host_close(host));
}

static void a_camera_settles_and_reduced_motion_takes_its_roll(void) {
    CamkitHost host = open_text(FOLLOWING "lens.roll = 30");
    OK(camkit_host_set_props(host, "ch0/eye", PROPS(NUMBER("half_life", 100)), 1));
    CHECK(near(fabs(view_after(host, 1).rotation[2]), sin(atan(1) / 3)));
    OK(camkit_host_set_reduced_motion(host, 0, 1));
    CHECK(near(view_after(host, 1).rotation[2], 0));
    FAILS(camkit_host_set_reduced_motion(host, 0, 2), CAMKIT_HOST_REFUSED, "amount");

    OK(camkit_host_set_target(host, "hero", WITH(Transform, .position = {10, 0, 0})));
    CHECK(view_after(host, 1).position[0] < 1);
    OK(camkit_host_settle_camera(host, "ch0/eye"));
    CHECK(at(view_after(host, 0).position, 10, 0, 5));
    OK(camkit_host_close(host));
}

static void a_players_state_chooses_the_camera(void) {
    CamkitHost host = open_text("kits.folders = ['kits']\n"
                                "manager.arbiter = { type = 'state', props.states = [{ state = 'flying', camera = 'far' }] }\n"
                                "manager.primary_rig = 'main'\n"
                                "rigs.main.cameras = { eye = { type = 'fixed', priority = 1 }, far.type = 'fixed' }");
    CHECK(draws(host, "ch0/eye"));
    OK(camkit_host_set_state(host, 0, "flying"));
    CHECK(draws(host, "ch0/far"));
    OK(camkit_host_close(host));
}

static void a_state_rolls_the_game_back_unless_it_is_damaged(void) {
    CamkitHost host = open_text(TWO_CAMERAS);
    const void *state;
    size_t length = 7;
    step(host, 1);
    FAILS(camkit_host_save_state(host, NULL, &length), CAMKIT_HOST_BAD_ARGUMENT, "`bytes` is null");
    CHECK(length == 0);
    OK(camkit_host_save_state(host, &state, &length));

    OK(camkit_host_set_priority(host, "ch0/far", 5));
    FAILS(camkit_host_load_state(host, NULL, length), CAMKIT_HOST_BAD_ARGUMENT, "`bytes` is null");
    FAILS(camkit_host_load_state(host, state, SIZE_MAX), CAMKIT_HOST_BAD_ARGUMENT, "cannot have a length");
    CHECK(camkit_host_load_state(host, state, length - 1) == CAMKIT_HOST_REFUSED && draws(host, "ch0/far"));
    OK(camkit_host_load_state(host, state, length));
    CHECK(step(host, 1).time == 2 && same(view_of(host, 0).camera, "ch0/eye"));
    OK(camkit_host_close(host));
}

static void count_edits(void *edits, const CamkitHostLogLine *line) {
    *(int *)edits += strstr(line->text, "Edit: ") != NULL;
}

static void a_game_starts_reloads_saves_its_props_and_changes_level(void) {
    write_file("one.toml", FOLLOWING);
    write_file("two.toml", TWO_PLAYERS);
    CamkitHost host;
    OK(camkit_host_create(WITH(Options, .no_watch = 1), &host));
    OK(camkit_host_load(host, "one.toml"));
    CHECK(step(host, 0).view_count == 0);
    OK(camkit_host_start(host));
    FAILS(camkit_host_start(host), CAMKIT_HOST_REFUSED, "start");

    write_file("one.toml", FOLLOWING "lens.fov = 33\n");
    int edits = 0;
    OK(camkit_host_set_deferred_log(count_edits, &edits));
    OK(camkit_host_reload(host));
    CHECK(edits == 1);
    OK(camkit_host_set_deferred_log(NULL, NULL));
    CHECK(view_after(host, 0).fov == 33 && event_called(host, "config_reloaded").size);

    const char *file;
    CamkitHost other;
    OK(camkit_host_set_lens(host, "ch0/eye", PROPS(NUMBER("fov", 44)), 1));
    OK(camkit_host_save_props(host, "ch0/eye", &file));
    OK(camkit_host_open(file, NULL, &other));
    CHECK(view_after(other, 0).fov == 44);
    OK(camkit_host_close(other));

    FAILS(camkit_host_begin_load_stage(host, "three.toml"), CAMKIT_HOST_REFUSED, "three.toml");
    CHECK(step(host, 0).view_count == 1);
    OK(camkit_host_begin_load_stage(host, "two.toml"));
    CHECK(step(host, 0).view_count == 0);
    OK(camkit_host_load_stage_complete(host));
    CHECK(step(host, 0).view_count == 2);
    OK(camkit_host_close(host));
}

int main(void) {
    priorities_and_influences_choose_the_camera();
    props_of_every_kind_reach_a_camera_its_lens_and_its_stages();
    wrong_props_are_named_and_change_nothing();
    a_camera_is_added_only_to_the_rig_that_its_token_stamped();
    views_are_dispatched_picked_and_made_main();
    a_group_is_followed_at_its_weighted_centre();
    up_follows_a_point_or_the_target_until_it_is_reset();
    a_camera_settles_and_reduced_motion_takes_its_roll();
    a_players_state_chooses_the_camera();
    a_state_rolls_the_game_back_unless_it_is_damaged();
    a_game_starts_reloads_saves_its_props_and_changes_level();
    puts(camkit_host_version());
}
