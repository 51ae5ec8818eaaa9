/* A game as it ships: its configs are packed, and its kits and types are compiled in. */

#include "check.h"
#include <camkit.h>

/* Each was compiled with its own `-Dcamkit_kit`. */
extern const CamkitEntry telephoto_kit, drone_kit;

#define MANAGER "manager = { primary_rig = 'main', target = 'hero' }\nworld.targets.hero.position = [0, 0, 0]\n"

typedef struct {
    const char *path, *text;
} Packed;

static const char *read_file(void *context, const char *path) {
    CHECK(camkit_host_step(1, 0, NULL) == CAMKIT_HOST_REENTERED);
    for (const Packed *file = context; file->path; file++) {
        if (!same(file->path, path)) continue;
        if (!file->text) return "the disc is scratched";
        FAILS(camkit_host_give_file(NULL, 1), CAMKIT_HOST_BAD_ARGUMENT, "`bytes` is null");
        OK(camkit_host_give_file(file->text, strlen(file->text)));
        FAILS(camkit_host_give_file("", 0), CAMKIT_HOST_REFUSED, "already been given");
    }
    return NULL;
}

static void two_linked_kits_play_from_a_pack_and_are_recorded(void) {
    Packed pack[] = {
        {"pak/main.toml", "include = ['rigs/main.toml']\n" MANAGER},
        {"pak/rigs/main.toml", "[rigs.main.cameras]\ndrone = { type = 'KIT_NAME', priority = 1 }\n"
                               "tower = { type = 'telephoto', props.position = [0, 9, 40] }"},
        {NULL, NULL},
    };
    CamkitHost host;
    OK(camkit_host_create(WITH(Options, .read_file = read_file, .file_context = pack), &host));
    OK(camkit_host_link_kit(host, &telephoto_kit));
    FAILS(camkit_host_load(host, "pak/main.toml"), CAMKIT_HOST_REFUSED, "pak/rigs/main.toml:2:");
    OK(camkit_host_link_kit(host, &drone_kit));
    OK(camkit_host_load(host, "pak/main.toml"));
    OK(camkit_host_start(host));
    FAILS(camkit_host_record(host, "no/such/folder"), CAMKIT_HOST_REFUSED, "cannot record");
    OK(camkit_host_record(host, "run.jsonl"));
    CHECK(at(view_after(host, 0.1).position, 0, 6, 8));
    OK(camkit_host_set_priority(host, "ch0/tower", 2));
    CHECK(at(view_after(host, 0.1).position, 0, 9, 40));
    FAILS(camkit_host_save_props(host, "ch0/tower", NULL), CAMKIT_HOST_REFUSED, "packed files");
    OK(camkit_host_close(host));
}

static void a_file_that_the_game_cannot_give_is_named(void) {
    Packed pack[] = {{"scratched.toml", NULL}, {"empty.toml", ""}, {NULL, NULL}};
    const CamkitHostOptions *options = WITH(Options, .read_file = read_file, .file_context = pack);
    CamkitHost host;
    FAILS(camkit_host_open("scratched.toml", options, &host), CAMKIT_HOST_REFUSED, "scratched.toml: the disc is scratched");
    FAILS(camkit_host_open("camkit.toml", options, &host), CAMKIT_HOST_REFUSED, "camkit.toml: the game has no such file");
    FAILS(camkit_host_give_file("", 0), CAMKIT_HOST_REFUSED, "no file has been asked for");
    OK(camkit_host_open("empty.toml", options, &host));
    OK(camkit_host_close(host));
}

static int opened, closed;

static CamkitFailure count_open(void **context) {
    (void)context;
    return opened++, NULL;
}

static void count_close(void *context) {
    (void)context;
    closed++;
}

static void a_kit_is_opened_once_and_a_wrong_entry_is_refused(void) {
    CamkitHost host;
    OK(camkit_host_create(NULL, &host));
    CamkitEntry counted = telephoto_kit, later = telephoto_kit, bare = telephoto_kit;
    counted.open = count_open, counted.close = count_close, later.abi_major = 2, bare.extension = NULL;
    FAILS(camkit_host_link_kit(host, NULL), CAMKIT_HOST_BAD_ARGUMENT, "`entry` is null");
    FAILS(camkit_host_link_kit(host, &later), CAMKIT_HOST_REFUSED, "version 2 of the kit ABI");
    FAILS(camkit_host_link_kit(host, &bare), CAMKIT_HOST_REFUSED, "no `extension`");
    OK(camkit_host_link_kit(host, &counted));
    FAILS(camkit_host_link_kit(host, &counted), CAMKIT_HOST_REFUSED, "already a kit called `telephoto`");
    CHECK(opened == 1 && closed == 0);
    OK(camkit_host_close(host));
    CHECK(opened == 1 && closed == 1);
}

/* A stage of the game's own, which lifts the eye by the number that its context points to. */
static CamkitFailure lift(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    (void)scene;
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
        job->pose.position.y += *(double *)context;
        job->result = CAMKIT_RESULT_POSE;
    }
    return NULL;
}

static void a_games_own_type_runs_until_it_is_disposed_of(void) {
    /* It borrows its props, and the upkeep of its instances. */
    CamkitTypeDecl stage = *((const CamkitTypeTable *)drone_kit.extension(NULL, CAMKIT_CAMERAS))->types;
    double height = 3;
    stage.name = "lift", stage.flags = CAMKIT_TYPE_REPOSITIONS, stage.context = &height, stage.update = NULL;

    CamkitHost host;
    CamkitHostTypeHandle handle = 7;
    OK(camkit_host_create(NULL, &host));
    FAILS(camkit_host_register_type(host, CAMKIT_STAGES, &stage, &handle), CAMKIT_HOST_REFUSED, "the stage `lift`: it lacks");
    CHECK(handle == 0);
    stage.update = lift;
    FAILS(camkit_host_register_type(host, "stages/2", &stage, NULL), CAMKIT_HOST_REFUSED, "`stages/1`");
    FAILS(camkit_host_register_type(host, CAMKIT_STAGES, NULL, NULL), CAMKIT_HOST_BAD_ARGUMENT, "`declaration` is null");
    OK(camkit_host_register_type(host, CAMKIT_STAGES, &stage, &handle));
    FAILS(camkit_host_register_type(host, CAMKIT_STAGES, &stage, NULL), CAMKIT_HOST_REFUSED, "`lift`");
    memset(&stage, 0, sizeof stage);

    OK(camkit_host_load_text(host, FOLLOWING "stages = [{ type = 'lift' }]"));
    OK(camkit_host_start(host));
    CHECK(at(view_after(host, 0.1).position, 0, 3, 5));
    OK(camkit_host_dispose_type(host, handle));
    height = 100;
    CHECK(view_after(host, 0.1).position[1] < 100);
    FAILS(camkit_host_dispose_type(host, handle), CAMKIT_HOST_REFUSED, "already been disposed of");
    FAILS(camkit_host_dispose_type(host, 0), CAMKIT_HOST_BAD_ARGUMENT, "no type has the handle 0");
    OK(camkit_host_close(host));
}

/* A stage that notes the most jobs that one call has had. */
static CamkitFailure count_jobs(void *most, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    if (count > *(size_t *)most) *(size_t *)most = count;
    return lift(&(double){0}, scene, jobs, count);
}

static CamkitHostTypeHandle register_counter(CamkitHost host, size_t *most) {
    CamkitTypeDecl stage = *((const CamkitTypeTable *)drone_kit.extension(NULL, CAMKIT_CAMERAS))->types;
    stage.name = "count", stage.flags = 0, stage.context = most, stage.update = count_jobs;
    CamkitHostTypeHandle handle;
    OK(camkit_host_register_type(host, CAMKIT_STAGES, &stage, &handle));
    return handle;
}

static bool miss(void *context, const CamkitHostCast *cast, CamkitHostHit *hit) {
    (void)context, (void)cast, (void)hit;
    return false;
}

static void a_type_that_names_no_job_gets_them_singly_only_while_the_game_answers_casts(void) {
    CamkitHost host;
    size_t most = 0;
    OK(camkit_host_create(NULL, &host));
    register_counter(host, &most);
    OK(camkit_host_load_text(host, "manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{}, {}] }\n"
                                   "rigs.r.cameras.eye = { type = 'fixed', stages = [{ type = 'count' }] }"));
    OK(camkit_host_start(host));
    OK(camkit_host_step_with(host, 0.1, miss, NULL, NULL));
    CHECK(most == 1);
    step(host, 0.1);
    CHECK(most == 2);
    OK(camkit_host_close(host));
}

static void a_types_handle_from_another_host_is_stale(void) {
    CamkitHost host, other;
    size_t most = 0;
    OK(camkit_host_create(NULL, &host));
    OK(camkit_host_create(NULL, &other));
    CamkitHostTypeHandle own = register_counter(host, &most), foreign = register_counter(other, &most);
    FAILS(camkit_host_dispose_type(host, foreign), CAMKIT_HOST_REFUSED, "another host's");
    CHECK(camkit_host_last_error_kind() == CAMKIT_HOST_ERROR_STALE);
    OK(camkit_host_dispose_type(host, own));
    OK(camkit_host_close(other));
    OK(camkit_host_close(host));
}

#ifdef LEAN
static void what_the_library_was_built_without_is_named(void) {
    CamkitHost host;
    FAILS(camkit_host_create(WITH(Options, .prober = "camkit"), &host), CAMKIT_HOST_REFUSED, "`load-kits` feature");
    OK(camkit_host_create(NULL, &host));
    FAILS(camkit_host_listen(host, "game.sock", NULL), CAMKIT_HOST_REFUSED, "`control` feature");
    OK(camkit_host_close(host));
}
#endif

int main(void) {
#ifdef LEAN
    what_the_library_was_built_without_is_named();
#endif
    two_linked_kits_play_from_a_pack_and_are_recorded();
    a_file_that_the_game_cannot_give_is_named();
    a_kit_is_opened_once_and_a_wrong_entry_is_refused();
    a_games_own_type_runs_until_it_is_disposed_of();
    a_type_that_names_no_job_gets_them_singly_only_while_the_game_answers_casts();
    a_types_handle_from_another_host_is_stale();
    puts(camkit_host_version());
}
