/* A game that uses the C library as it should. It runs in a folder that has the ride kit in `kits`. */

#define _POSIX_C_SOURCE 200809L

#include "check.h"
#include <pthread.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <fcntl.h>
#else
#include <sys/socket.h>
#include <sys/un.h>
#endif

/* It only turns a hang into a failure. */
enum { DEADLINE_SECONDS = 120 };

/* Steps until an event of this kind comes. */
static CamkitHostEvent wait_for(CamkitHost host, const char *name, double dt) {
    for (time_t began = time(NULL);; CHECK(time(NULL) - began < DEADLINE_SECONDS)) {
        CamkitHostFrame frame = step(host, dt);
        for (uint32_t index = 0; index < frame.event_count; index++) {
            CamkitHostEvent event = {.size = sizeof event};
            OK(camkit_host_get_event(host, index, &event));
            if (same(event.name, name)) {
                return event;
            }
        }
        /* Leaves the cores to the watcher between polls. */
        nanosleep(&(struct timespec){0, 2000000}, NULL);
    }
}

static CamkitHostTarget target_of(CamkitHost host, const char *name) {
    CamkitHostTarget target = {.size = sizeof target};
    OK(camkit_host_get_target(host, name, &target));
    return target;
}

static void write_config(const char *text) {
    FILE *file = fopen("level.toml", "w");
    CHECK(file && fputs(text, file) >= 0 && !fclose(file));
}

static void a_view_has_its_pose_lens_and_matrices(void) {
    CamkitHost host = open_text(FOLLOWING "lens = { fov = 90, near = 1, far = 3 }");
    OK(camkit_host_set_screen(host, 200, 100));
    OK(camkit_host_set_target(host, "hero", WITH(Transform, .position = {10, 20, 30})));
    CamkitHostFrame frame = step(host, 0.5);
    CHECK(frame.tier == 1 && frame.view_count == 1 && frame.main_view == 0 && frame.time == 0.5);

    CamkitHostView view = view_of(host, 0);
    CHECK(view.channel == 0 && view.visible && !view.blending && same(view.core, "ch0/core"));
    CHECK(same(view.winner, "ch0/eye") && same(view.camera, "ch0/eye") && same(view.camera_type, "follow"));
    CHECK(at(view.position, 10, 20, 35) && at(view.rotation, 0, 0, 0) && near(fabs(view.rotation[3]), 1));
    CHECK(view.fov == 90 && view.near_plane == 1 && view.far_plane == 3 && view.aspect == 2);
    CHECK(at(view.view_matrix + 12, -10, -20, -35));
    const double *gl = view.projection_minus_one_to_one, *vulkan = view.projection_zero_to_one;
    CHECK(near(gl[0], 0.5) && near(gl[5], 1) && near(gl[10], -2) && near(gl[11], -1) && near(gl[14], -3));
    CHECK(near(vulkan[10], -1.5) && near(vulkan[14], -1.5));
    OK(camkit_host_close(host));
}

static void targets_are_sampled_warped_and_removed(void) {
    CamkitHost host = open_text(FOLLOWING);
    OK(camkit_host_warp_target(host, "hero", WITH(Transform, .position = {7, 0, 0}, .rotation = {0, 1, 0, 0})));
    CHECK(at(view_after(host, 0).position, 7, 0, 5) && near(target_of(host, "hero").rotation[1], 1));

    OK(camkit_host_add_target_sample(host, "hero", WITH(Transform, .position = {10, 0, 0})));
    OK(camkit_host_add_target_sample(host, "hero", WITH(Transform, .position = {14, 0, 0})));
    OK(camkit_host_set_sample_fraction(host, 0.25));
    CHECK(at(view_after(host, 0.1).position, 11, 0, 5));

    OK(camkit_host_remove_target(host, "hero"));
    CHECK(same(wait_for(host, "target_lost", 0.1).target, "hero") && at(view_of(host, 0).position, 11, 0, 5));
    OK(camkit_host_close(host));
}

static void players_join_and_drop(void) {
    CamkitHost host;
    OK(camkit_host_open_text("manager = { enable_instanced_channels = true, primary_rig = 'main', channels = [{}, {}] }\n"
                             "rigs.main.cameras.eye = { type = 'follow', props = { offset = [0, 0, 5] } }\n"
                             "world.targets.guest.position = [3, 0, 0]",
                             WITH(Options, .lobby = true), &host));
    OK(camkit_host_set_channel_target(host, 1, ""));
    OK(camkit_host_set_channel_target(host, 1, "guest"));
    CHECK(step(host, 0).view_count == 0);
    OK(camkit_host_call(host, "start", NULL, NULL));
    CHECK(step(host, 0).view_count == 2);
    CamkitHostView right = view_of(host, 1);
    CHECK(right.channel == 1 && at(right.viewport, 0.5, 0, 0.5) && at(right.position, 3, 0, 5));

    OK(camkit_host_disable_channel(host, 1));
    CamkitHostEvent left = wait_for(host, "channel_despawned", 0);
    CHECK(left.channel == 1 && same(left.camera, "") && strstr(left.json, "\"channel\":1"));
    CHECK(view_of(host, 0).viewport[2] == 1);
    OK(camkit_host_enable_channel(host, 1));
    CHECK(same(wait_for(host, "channel_spawned", 0).core, "ch1/core"));
    OK(camkit_host_close(host));
}

static void a_kits_sled_is_steered_along_a_track_that_the_game_can_draw(void) {
    CamkitHost host;
    const char *kits[] = {"kits", NULL}, *buttons[] = {"jump", NULL};
    OK(camkit_host_open_text("kits.folders = []\n"
                             "manager = { primary_rig = 'main', target = 'rider' }\n"
                             "rigs.main.cameras.eye = { type = 'ride', props = { behind = 6, height = 3 } }\n"
                             "world.tracks.flat = { points = [[0, 0, 0], [0, 0, -100]], width = 8 }\n"
                             "world.targets.rider = { track = { name = 'flat' }, mover = { type = 'sled' } }",
                             WITH(Options, .kits = kits, .no_watch = true), &host));
    OK(camkit_host_warp_target_on_track(host, "rider", WITH(TrackPosition, .track = "flat", .along = 20)));
    CHECK(at(view_after(host, 0).position, 0, 3, -14));

    /* At full steer a sled crosses 3.5 m in a second. */
    OK(camkit_host_set_input(host, 0, WITH(Input, .movement = {1, 0}, .buttons = buttons)));
    OK(camkit_host_set_track_position(host, "flag", WITH(TrackPosition, .track = "flat", .along = 50, .above = 2)));
    step(host, 0.5);
    CamkitHostTarget rider = target_of(host, "rider");
    CHECK(same(rider.track, "flat") && near(rider.along, 20) && near(rider.across, 1.75));

    OK(camkit_host_call(host, "rebase_origin", "{\"to\": [100, 0, 0]}", NULL));
    CHECK(at(target_of(host, "flag").position, -100, 2, -50));
    CamkitHostTrack track = {.size = sizeof track};
    OK(camkit_host_get_track(host, "flat", &track));
    const double *end = track.edges + 6 * (track.slice_count - 1);
    CHECK(near(track.length, 100) && at(track.edges, -104, 0, 0) && at(end + 3, -96, 0, -100));
    OK(camkit_host_close(host));
}

/* A wall whose face is at the z in `context`. */
static bool wall(void *context, const CamkitHostCast *cast, CamkitHostHit *hit) {
    CHECK(cast->size == sizeof *cast);
    const double *from = cast->from, *to = cast->to, limit = *(double *)context - cast->radius;
    if (to[2] <= limit) {
        return false;
    }
    double length = hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    hit->distance = from[2] >= limit ? 0 : length * (limit - from[2]) / (to[2] - from[2]);
    hit->normal[2] = -1;
    return true;
}

static void the_games_physics_keeps_a_camera_out_of_a_wall(void) {
    CamkitHost host = open_text(FOLLOWING "stages = [{ type = 'collide', props = { radius = 0.2 } }]");
    double face = 3;
    OK(camkit_host_step_with(host, 0.1, wall, &face, NULL));
    CHECK(fabs(view_of(host, 0).position[2] - 2.8) < 0.01);
    OK(camkit_host_close(host));
}

static void an_impulse_shakes_the_drawn_pose_alone(void) {
    CamkitHost host = open_text(FOLLOWING "stages = [{ type = 'impulse', props = { tags = ['blast'], frequency = 0 } }]");
    OK(camkit_host_add_impulse(host, WITH(Impulse, .tag = "step", .strength = 1)));
    CHECK(at(view_after(host, 0.04).position, 0, 0, 5));
    OK(camkit_host_add_impulse(host, WITH(Impulse, .tag = "blast", .strength = 1, .direction = {1, 0, 0})));
    CamkitHostView view = view_after(host, 0.04);
    CHECK(view.position[0] > 0.01 && at(view.stable_position, 0, 0, 5));
    OK(camkit_host_close(host));
}

static void any_method_can_be_called_with_json(void) {
    CamkitHost host = open_text(FOLLOWING);
    const char *result;
    OK(camkit_host_call(host, "set_priority", "{\n\"camera\": \"ch0/eye\",\n\"priority\": 41\n}", &result));
    OK(camkit_host_call(host, "describe_entity", "{\"entity\": \"ch0/eye\"}", &result));
    CHECK(strstr(result, "\"priority\":41"));
    OK(camkit_host_close(host));
}

static void a_config_is_reloaded_when_it_is_saved_and_can_be_replaced(void) {
    CamkitHost host;
    write_config(FOLLOWING "lens.fov = 40");
    OK(camkit_host_open("level.toml", NULL, &host));
    write_config(FOLLOWING "lens.fov = 50");
    wait_for(host, "config_reloaded", 0);
    CHECK(view_of(host, 0).fov == 50);

    OK(camkit_host_load_text(host, FOLLOWING "lens.fov = 70"));
    CHECK(view_after(host, 0).fov == 70);
    OK(camkit_host_load(host, "level.toml"));
    CHECK(view_after(host, 0).fov == 50);
    write_config(FOLLOWING "lens.fog = 1");
    CHECK(strstr(wait_for(host, "reload_failed", 0).message, "fog"));
    OK(camkit_host_close(host));
}

static void a_tool_steers_the_game_through_its_socket(void) {
    CamkitHost host = open_text(FOLLOWING);
    const char *path, request[] = "{\"jsonrpc\":\"2.0\",\"method\":\"remove_target\",\"params\":{\"name\":\"hero\"}}\n";
#ifdef _WIN32
    OK(camkit_host_listen(host, NULL, &path));
    int tool = open(path, O_RDWR | O_BINARY);
#else
    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "game.sock"};
    OK(camkit_host_listen(host, address.sun_path, &path));
    int tool = socket(AF_UNIX, SOCK_STREAM, 0);
    CHECK(strstr(path, address.sun_path) && !connect(tool, (struct sockaddr *)&address, sizeof address));
#endif
    CHECK(write(tool, request, strlen(request)) > 0);
    CHECK(same(wait_for(host, "target_lost", 0.1).target, "hero"));
    close(tool);
    OK(camkit_host_close(host));
    CHECK(access("game.sock", F_OK));
}

typedef struct {
    const char *text;
    CamkitHostLogLevel level;
    int count;
} Wanted;

static void count_lines(void *context, const CamkitHostLogLine *line) {
    Wanted *wanted = context;
    wanted->count += line->level == wanted->level && strstr(line->text, wanted->text);
}

/* Plays a two-shot of one subject, and a camera whose target is missing. */
static void play_with_things_to_say(void) {
    CamkitHost host = open_text("kits.folders = ['kits']\n" FOLLOWING "target = 'nobody'");
    step(host, 1);
    OK(camkit_host_call(host, "pick_camera", "{\"type\": \"two_shot\", \"props\": {\"second\": \"nobody\"}}", NULL));
    step(host, 1);
    OK(camkit_host_close(host));
}

static void the_log_has_a_kits_lines_and_the_hosts_warnings_until_it_is_taken_away(void) {
    Wanted kits = {"two_shot frames one subject", CAMKIT_HOST_LOG_INFO, 0}, hosts = {"nobody", CAMKIT_HOST_LOG_WARNING, 0};
    OK(camkit_host_set_log(count_lines, &kits));
    play_with_things_to_say();
    OK(camkit_host_set_log(count_lines, &hosts));
    play_with_things_to_say();
    OK(camkit_host_set_log(NULL, NULL));
    play_with_things_to_say();
    CHECK(kits.count == 1 && hosts.count == 1);
}

static void *take_steps(void *host) {
    for (int count = 0; count < 100; count++) {
        step(*(CamkitHost *)host, 1);
    }
    return NULL;
}

static void threads_take_turns_at_one_host(void) {
    CamkitHost host = open_text(FOLLOWING);
    pthread_t other;
    CHECK(!pthread_create(&other, NULL, take_steps, &host));
    take_steps(&host);
    CHECK(!pthread_join(other, NULL) && step(host, 0).time == 200);
    OK(camkit_host_close(host));
}

int main(void) {
    a_view_has_its_pose_lens_and_matrices();
    targets_are_sampled_warped_and_removed();
    players_join_and_drop();
    a_kits_sled_is_steered_along_a_track_that_the_game_can_draw();
    the_games_physics_keeps_a_camera_out_of_a_wall();
    an_impulse_shakes_the_drawn_pose_alone();
    any_method_can_be_called_with_json();
    a_config_is_reloaded_when_it_is_saved_and_can_be_replaced();
    a_tool_steers_the_game_through_its_socket();
    the_log_has_a_kits_lines_and_the_hosts_warnings_until_it_is_taken_away();
    threads_take_turns_at_one_host();
    puts(camkit_host_version());
}
