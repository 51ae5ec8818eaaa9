/* A game that uses handles, outputs and the kinds of errors. It runs in a folder that has the marker kit in `marking`. */

#include "check.h"

#define FAILS_AS(call, status, kind, cause) \
    (FAILS(camkit_host_##call, CAMKIT_HOST_##status, cause), \
     CHECK(camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_##kind))

/* Two players, each with a camera 5 m behind them. */
#define VERSUS \
    "manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{ target = 'a' }, { target = 'b' }] }\n" \
    "world.targets = { a.position = [0, 0, 0], b.position = [100, 0, 0] }\n" \
    "rigs.r.cameras.eye = { type = 'chase', props = { distance = 5, height = 0, half_life = 0 } }\n"

static CamkitHostTargetMove move(CamkitHost host, const char *name, double x) {
    CamkitHostTargetMove to = {.size = sizeof to, .position = {x, 0, 0}};
    OK(camkit_host_get_target_handle(host, name, &to.target));
    CHECK(to.target != 0);
    return to;
}

static bool players_are_at(CamkitHost host, double a, double b) {
    return at(view_after(host, 1).position, a, 0, 5) && at(view_of(host, 1).position, b, 0, 5);
}

static void many_targets_move_at_once_or_not_at_all(void) {
    CamkitHost host = open_text(VERSUS);
    CamkitHostTargetMove moves[] = {move(host, "b", 50), move(host, "a", 1)};
    OK(camkit_host_set_targets(host, moves, 2));
    OK(camkit_host_set_targets(host, NULL, 0));
    CHECK(players_are_at(host, 1, 50));

    moves[0].position[0] = 60;
    moves[1].position[0] = NAN;
    FAILS_AS(set_targets(host, moves, 2), REFUSED, OUT_OF_RANGE, "targets[1].position");
    moves[1] = (CamkitHostTargetMove){.size = sizeof *moves};
    FAILS_AS(set_targets(host, moves, 2), BAD_ARGUMENT, INVALID, "targets[1]: `target` is 0");
    moves[1].target = UINT64_MAX;
    FAILS_AS(set_targets(host, moves, 2), REFUSED, STALE, "targets[1]");
    moves[1].size = 0;
    FAILS_AS(set_targets(host, moves, 2), BAD_ARGUMENT, INVALID, "targets[1]: set the `size`");
    FAILS_AS(set_targets(host, NULL, 1), BAD_ARGUMENT, INVALID, "`targets` is null");
    CHECK(players_are_at(host, 1, 50));

    moves[0].rotation[1] = 1;
    OK(camkit_host_set_targets(host, moves, 1));
    step(host, 1);
    CHECK(at(view_of(host, 1).position, 60, 0, -5));
    OK(camkit_host_close(host));
}

static void an_array_of_newer_structs_is_read_at_its_own_stride(void) {
    CamkitHost host = open_text(VERSUS);
    struct { CamkitHostTargetMove known; double added; } moves[] = {{move(host, "a", 1), 0}, {move(host, "b", 2), 0}};
    moves[0].known.size = sizeof *moves;
    FAILS_AS(set_targets(host, &moves->known, 2), BAD_ARGUMENT, INVALID, "targets[1]: set the `size`");
    moves[1].known.size = sizeof *moves;
    OK(camkit_host_set_targets(host, &moves->known, 2));
    CHECK(players_are_at(host, 1, 2));
    moves[1].added = 1;
    FAILS_AS(set_targets(host, &moves->known, 2), BAD_ARGUMENT, INVALID, "newer than this library");
    OK(camkit_host_close(host));
}

static void a_targets_handle_stays_stale_when_its_name_comes_back(void) {
    CamkitHost host = open_text(VERSUS);
    CamkitHostTargetMove old = move(host, "a", 1);
    CamkitHostTargetHandle absent = 7;
    OK(camkit_host_remove_target(host, "a"));
    FAILS_AS(get_target_handle(host, "a", &absent), REFUSED, NOT_FOUND, "`a`");
    FAILS_AS(get_target_handle(host, "b", NULL), BAD_ARGUMENT, INVALID, "`target` is null");
    OK(camkit_host_set_target(host, "a", WITH(Transform, .position = {3, 0, 0})));
    FAILS_AS(set_targets(host, &old, 1), REFUSED, STALE, "removed");
    CHECK(absent == 0 && players_are_at(host, 3, 100));
    OK(camkit_host_close(host));
}

static void a_camera_is_tuned_by_its_handle_wherever_its_rig_goes(void) {
    CamkitHost host = open_text(VERSUS);
    CamkitHostCameraHandle eye, absent = 7;
    const char *name;
    OK(camkit_host_get_camera_handle(host, "ch0/eye", &eye));
    OK(camkit_host_call(host, "restamp", "{\"channel\": 0, \"to\": 1}", NULL));
    OK(camkit_host_get_camera_name(host, eye, &name));
    CHECK(same(name, "ch1/eye"));
    OK(camkit_host_set_number_prop(host, eye, "height", 3));
    FAILS_AS(set_number_prop(host, eye, "height", INFINITY), REFUSED, OUT_OF_RANGE, "props.height");
    FAILS_AS(set_number_prop(host, eye, "hieght", 1), REFUSED, NOT_FOUND, "`height`");
    FAILS_AS(set_number_prop(host, eye, NULL, 1), BAD_ARGUMENT, INVALID, "`prop` is null");
    FAILS_AS(set_number_prop(host, 0, "height", 1), BAD_ARGUMENT, INVALID, "`camera` is 0");
    FAILS_AS(set_number_prop(host, UINT64_MAX, "height", 1), REFUSED, STALE, "handle");
    FAILS_AS(get_camera_handle(host, "ch0/core", &absent), REFUSED, NOT_FOUND, "ch0/core");
    FAILS_AS(get_camera_name(host, eye, NULL), BAD_ARGUMENT, INVALID, "`name` is null");
    CHECK(absent == 0 && at(view_after(host, 1).position, 0, 0, 5) && at(view_of(host, 1).position, 100, 3, 5));

    OK(camkit_host_disable_channel(host, 1));
    OK(camkit_host_enable_channel(host, 1));
    FAILS_AS(set_number_prop(host, eye, "height", 1), REFUSED, STALE, "removed");
    FAILS_AS(get_camera_name(host, eye, &name), REFUSED, STALE, "removed");
    CHECK(same(name, ""));
    OK(camkit_host_close(host));
}

static void a_handle_from_another_host_is_stale(void) {
    CamkitHost host = open_text(VERSUS), other = open_text(VERSUS);
    CamkitHostTargetMove foreign = move(other, "a", 1);
    CamkitHostCameraHandle eye;
    const char *name;
    OK(camkit_host_get_camera_handle(other, "ch0/eye", &eye));
    FAILS_AS(set_targets(host, &foreign, 1), REFUSED, STALE, "targets[0]");
    FAILS_AS(set_number_prop(host, eye, "height", 1), REFUSED, STALE, "handle");
    FAILS_AS(set_stage_number_prop(host, eye, 0, "radius", 1), REFUSED, STALE, "handle");
    FAILS_AS(set_stage_enabled(host, eye, 0, 0), REFUSED, STALE, "handle");
    FAILS_AS(get_camera_name(host, eye, &name), REFUSED, STALE, "handle");
    CHECK(players_are_at(host, 0, 100));
    OK(camkit_host_close(other));
    OK(camkit_host_close(host));
}

static void a_views_output_is_read_by_name(void) {
    CamkitHost host = open_text("kits.folders = ['marking']\n" FOLLOWING "stages = [{ type = 'mark' }]");
    double value;
    bool found = false;
    step(host, 1);
    OK(camkit_host_get_output(host, 0, "vignette", &value, &found));
    CHECK(found && value == 0.6);
    OK(camkit_host_get_output(host, 0, "blur", &value, &found));
    CHECK(!found && value == 0);
    OK(camkit_host_get_output(host, 0, "vignette", &value, NULL));
    CHECK(value == 0.6);
    FAILS_AS(get_output(host, 1, "vignette", &value, NULL), BAD_ARGUMENT, NOT_FOUND, "no view 1");
    FAILS_AS(get_output(host, 0, "vignette", NULL, &found), BAD_ARGUMENT, INVALID, "`value` is null");
    OK(camkit_host_close(host));
}

static void every_failure_has_a_kind_which_lasts_until_the_next(void) {
    CamkitHost host = open_text(VERSUS), other;
    char too_long[65] = {0};
    memset(too_long, 'n', 64);
    FAILS_AS(open_text("managre = {}", NULL, &other), REFUSED, CONFIG, "managre");
    FAILS_AS(set_state(host, 0, too_long), REFUSED, LIMIT, "63 bytes");
#ifndef _WIN32 // There any path stands for a pipe.
    FAILS_AS(listen(host, "camkit.toml", NULL), REFUSED, FILE, "not a socket");
#endif
    FAILS_AS(call(host, "start", NULL, NULL), REFUSED, WRONG_STATE, "started");
    FAILS_AS(call(host, "dump", "{\"extra\": 1}", NULL), REFUSED, INVALID, "extra");
    FAILS_AS(call(host, "set_group", "{\"name\": \"a\", \"members\": []}", NULL), REFUSED, ALREADY_EXISTS, "`a`");
    OK(camkit_host_close(host));
    CHECK(camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_ALREADY_EXISTS);
    FAILS_AS(close(host), BAD_HANDLE, STALE, "handle");
    FAILS_AS(close(0), BAD_HANDLE, INVALID, "handle");
}

static void a_game_sets_values_up_a_carrier_stages_and_the_real_clock(void) {
    CamkitHost host = open_text(
        "manager = { primary_rig = 'r', target = 'a' }\nworld.targets = { a = {}, train = {} }\nvalues.pull = 2\n"
        "[rigs.r.cameras.eye]\ntype = 'follow'\nclock = 'real'\nprops = { offset = [0, 0, 5], half_life = 0 }\n"
        "lens = { focus_distance.by = 'pull', f_stop = 2.8, shift = [0.25, 0], fov.by = 'camera:time' }\n"
        "stages = [{ type = 'collide' }]\n[world.colliders]\nwall.box = { center = [0, 0, 4], size = [90, 90, 2] }\n");
    CamkitHostCameraHandle eye;
    OK(camkit_host_get_camera_handle(host, "ch0/eye", &eye));
    OK(camkit_host_set_value(host, "pull", 7, CAMKIT_HOST_NONE));
    FAILS_AS(set_value(host, "pul", 7, 0), REFUSED, NOT_FOUND, "`pull`");
    OK(camkit_host_set_stage_number_prop(host, eye, 0, "radius", 1));
    FAILS(camkit_host_set_stage_enabled(host, eye, 1, 0), CAMKIT_HOST_REFUSED, "stage");
    CamkitHostView view = view_after(host, 1);
    CHECK(view.focus_distance == 7 && view.f_stop == 2.8 && view.shift[0] == 0.25 && view.position[2] <= 2);

    OK(camkit_host_set_stage_enabled(host, eye, 0, 0));
    OK(camkit_host_step_real(host, 0, 40, NULL, NULL, NULL));
    CHECK(view_of(host, 0).fov >= 40 && at(view_of(host, 0).position, 0, 0, 5));
    OK(camkit_host_set_up(host, 0, 0, 0, 1));
    CHECK(at(view_after(host, 1).position, 0, -5, 0));
    FAILS(camkit_host_set_up(host, 0, 0, 0, 0), CAMKIT_HOST_REFUSED, "zeros");
    OK(camkit_host_set_aboard(host, 0, "train"));
    OK(camkit_host_set_aboard(host, 0, NULL));
    FAILS(camkit_host_set_aboard(host, 9, NULL), CAMKIT_HOST_REFUSED, "channel");
    OK(camkit_host_close(host));
}

int main(void) {
    CHECK(camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_NONE);
    many_targets_move_at_once_or_not_at_all();
    an_array_of_newer_structs_is_read_at_its_own_stride();
    a_targets_handle_stays_stale_when_its_name_comes_back();
    a_camera_is_tuned_by_its_handle_wherever_its_rig_goes();
    a_handle_from_another_host_is_stale();
    a_views_output_is_read_by_name();
    a_game_sets_values_up_a_carrier_stages_and_the_real_clock();
    every_failure_has_a_kind_which_lasts_until_the_next();
    puts(camkit_host_version());
}
