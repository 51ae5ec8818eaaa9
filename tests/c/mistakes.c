/* A game that gets things wrong, or was built for another version. It runs in a folder that has a kit which panics
 * in `panicking`. */

#include "check.h"
#include <assert.h>
#include <stddef.h>

/* Where each struct ended when it was first released. Compiled games rely on these, so a new field goes after them. */
#if UINTPTR_MAX == UINT64_MAX
#define ENDED(Struct, field, offset) static_assert(offsetof(CamkitHost##Struct, field) == offset, #Struct)
ENDED(Options, prober, 24);
ENDED(Transform, rotation, 40);
ENDED(TargetMove, rotation, 40);
ENDED(TrackPosition, above, 32);
ENDED(Input, zoom, 64);
ENDED(Impulse, strength, 72);
ENDED(Hit, normal, 16);
ENDED(Frame, time, 24);
ENDED(View, projection_zero_to_one, 488);
ENDED(Event, json, 80);
ENDED(Target, above, 112);
ENDED(Track, length, 16);
#endif

static void every_call_refuses(CamkitHost host) {
#define REFUSES(function, ...) FAILS(camkit_host_##function(host, __VA_ARGS__), CAMKIT_HOST_BAD_HANDLE, "handle")
    REFUSES(load, "camkit.toml");
    REFUSES(load_text, "");
    REFUSES(listen, "game.sock", NULL);
    REFUSES(set_target, "hero", WITH(Transform, .track = NULL));
    REFUSES(get_target_handle, "hero", &(CamkitHostTargetHandle){0});
    REFUSES(set_targets, NULL, 0);
    REFUSES(get_camera_handle, "ch0/eye", &(CamkitHostCameraHandle){0});
    REFUSES(get_camera_name, 1, &(const char *){NULL});
    REFUSES(set_number_prop, 1, "half_life", 0);
    REFUSES(warp_target, "hero", WITH(Transform, .track = NULL));
    REFUSES(add_target_sample, "hero", WITH(Transform, .track = NULL));
    REFUSES(set_sample_fraction, 0);
    REFUSES(set_track_position, "hero", WITH(TrackPosition, .track = "hill"));
    REFUSES(warp_target_on_track, "hero", WITH(TrackPosition, .track = "hill"));
    REFUSES(remove_target, "hero");
    REFUSES(set_input, 0, WITH(Input, .zoom = 0));
    REFUSES(set_state, 0, "swimming");
    REFUSES(add_impulse, WITH(Impulse, .strength = 1));
    REFUSES(enable_channel, 0);
    REFUSES(disable_channel, 0);
    REFUSES(set_channel_target, 0, "hero");
    REFUSES(set_screen, 4, 3);
    REFUSES(step, 0, NULL);
    REFUSES(step_with, 0, NULL, NULL, NULL);
    REFUSES(get_view, 0, WITH(View, .channel = 0));
    REFUSES(get_output, 0, "vignette", &(double){0}, NULL);
    REFUSES(get_event, 0, WITH(Event, .channel = 0));
    REFUSES(get_target, "hero", WITH(Target, .along = 0));
    REFUSES(get_track, "hill", WITH(Track, .length = 0));
    REFUSES(call, "dump", NULL, NULL);
    FAILS(camkit_host_close(host), CAMKIT_HOST_BAD_HANDLE, "handle");
}

static void a_null_stale_or_made_up_handle_reaches_no_host(void) {
    CamkitHost stale = open_text(FOLLOWING);
    OK(camkit_host_close(stale));
    CamkitHost newer = open_text(FOLLOWING);
    every_call_refuses(0);
    every_call_refuses(stale);
    every_call_refuses(newer + 1000);
    CHECK(at(view_after(newer, 0).position, 0, 0, 5));
    OK(camkit_host_close(newer));
}

static void a_bad_config_opens_no_host_and_says_where_it_is_wrong(void) {
    CamkitHost host = 7;
    FAILS(camkit_host_open_text(FOLLOWING "priorty = 1", NULL, &host), CAMKIT_HOST_REFUSED, "priority");
    CHECK(host == 0 && strstr(camkit_host_last_error(), ":6:"));
    FAILS(camkit_host_open("absent.toml", NULL, &host), CAMKIT_HOST_REFUSED, "absent.toml");
    FAILS(camkit_host_open(NULL, NULL, &host), CAMKIT_HOST_BAD_ARGUMENT, "`path` is null");
    FAILS(camkit_host_open_text("", NULL, NULL), CAMKIT_HOST_BAD_ARGUMENT, "`host` is null");
}

static void a_bad_argument_is_named_and_changes_nothing(void) {
    CamkitHost host = open_text(FOLLOWING);
    CamkitHostTransform *away = WITH(Transform, .position = {9, 9, 9});
    const char *result = NULL;
    step(host, 1);
#define BAD(call, cause) FAILS(camkit_host_##call, CAMKIT_HOST_BAD_ARGUMENT, cause)
    BAD(set_target(host, NULL, away), "`name` is null");
    BAD(set_target(host, "h\xe9ro", away), "not UTF-8");
    BAD(set_target(host, "hero", NULL), "`transform` is null");
    BAD(set_target(host, "hero", &(CamkitHostTransform){.position = {9, 9, 9}}), "`size` of 0");
    BAD(step(host, 1, &(CamkitHostFrame){.size = 0xdeadbeef}), "sizeof");
    BAD(get_view(host, 0, NULL), "`view` is null");
    BAD(get_view(host, 1, WITH(View, .channel = 0)), "no view 1");
    BAD(get_event(host, CAMKIT_HOST_NONE, WITH(Event, .channel = 0)), "no event");
    BAD(call(host, "step", "{dt: 1}", &result), "not JSON");
#define REFUSED(call, cause) FAILS(camkit_host_##call, CAMKIT_HOST_REFUSED, cause)
    REFUSED(set_target(host, "hero", WITH(Transform, .position = {NAN, 0, 0})), "position");
    REFUSED(step(host, -1, NULL), "dt");
    REFUSED(set_state(host, 9, "swimming"), "channel");
    REFUSED(get_target(host, "hreo", WITH(Target, .along = 0)), "hero");
    REFUSED(get_track(host, "hill", WITH(Track, .length = 0)), "hill");
    REFUSED(load_text(host, "[[["), "1");
    REFUSED(call(host, "dumb", NULL, &result), "dump");
    CHECK(same(result, "") && step(host, 1).time == 2 && at(view_of(host, 0).position, 0, 0, 5));
    OK(camkit_host_close(host));
}

static void a_game_with_newer_structs_works_until_it_sets_a_new_field(void) {
    CamkitHost host = open_text(FOLLOWING);
    struct { CamkitHostTransform known; double added; } to = {{.size = sizeof to, .position = {1, 0, 0}}, 0};
    struct { CamkitHostView known; double added; } view = {{.size = sizeof view}, 77};
    OK(camkit_host_set_target(host, "hero", &to.known));
    step(host, 1);
    OK(camkit_host_get_view(host, 0, &view.known));
    CHECK(at(view.known.position, 1, 0, 5) && view.known.size == sizeof view && view.added == 77);
    to.added = 1;
    BAD(set_target(host, "hero", &to.known), "newer than this library");
    OK(camkit_host_close(host));
}

static bool meddle(void *host, const CamkitHostCast *cast, CamkitHostHit *hit) {
    (void)cast, (void)hit;
    FAILS(camkit_host_step(*(CamkitHost *)host, 1, NULL), CAMKIT_HOST_REENTERED, "callback");
    FAILS(camkit_host_close(*(CamkitHost *)host), CAMKIT_HOST_REENTERED, "callback");
    CHECK(camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_WRONG_STATE);
    return false;
}

static void a_callback_cannot_call_its_host(void) {
    CamkitHost host = open_text(FOLLOWING "stages = [{ type = 'collide' }]");
    OK(camkit_host_step_with(host, 1, meddle, &host, NULL));
    CHECK(strstr(camkit_host_last_error(), "callback") && step(host, 0).time == 1);
    OK(camkit_host_close(host));
}

static void meddle_with_the_log(void *calls, const CamkitHostLogLine *line) {
    CamkitHost other;
    FAILS(camkit_host_open_text(line->text, NULL, &other), CAMKIT_HOST_REENTERED, "callback");
    FAILS(camkit_host_set_log(NULL, NULL), CAMKIT_HOST_REENTERED, "callback");
    ++*(int *)calls;
}

static void the_logs_callback_cannot_wait_for_itself(void) {
    int calls = 0;
    OK(camkit_host_set_log(meddle_with_the_log, &calls));
    CamkitHost host = open_text(FOLLOWING);
    step(host, 0);
    OK(camkit_host_close(host));
    OK(camkit_host_set_log(NULL, NULL));
    CHECK(calls > 0);
}

static void a_kits_panic_is_an_event(void) {
    CamkitHost host = open_text("kits.folders = ['panicking']\n"
                                "manager.primary_rig = 'main'\n"
                                "rigs.main.cameras.eye.type = 'ride'");
    CamkitHostEvent event = {.size = sizeof event, .name = ""};
    step(host, 1);
    for (uint32_t index = 0; !same(event.name, "kit_fault"); index++) {
        OK(camkit_host_get_event(host, index, &event));
    }
    CHECK(same(event.kit, "ride") && strstr(event.message, "the sled hit a tree"));
    OK(camkit_host_close(host));
}

static CamkitHost closed_at_exit;

static void close_at_exit(void) {
    OK(camkit_host_close(closed_at_exit));
    CHECK(camkit_host_close(closed_at_exit) == CAMKIT_HOST_BAD_HANDLE && camkit_host_last_error());
    puts(camkit_host_version());
}

int main(void) {
    CHECK(same(camkit_host_last_error(), ""));
    a_null_stale_or_made_up_handle_reaches_no_host();
    a_bad_config_opens_no_host_and_says_where_it_is_wrong();
    a_bad_argument_is_named_and_changes_nothing();
    a_game_with_newer_structs_works_until_it_sets_a_new_field();
    a_callback_cannot_call_its_host();
    the_logs_callback_cannot_wait_for_itself();
    a_kits_panic_is_an_event();
    closed_at_exit = open_text(FOLLOWING);
    atexit(close_at_exit);
}
