/* Hosts on several threads, which share a linked kit and one of the game's types. */

#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <camkit.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

static atomic_int inside, updates;

/* Stays in the kit for long enough that another thread would come in too. */
static CamkitFailure linger(void) {
    CHECK(inside++ == 0);
    nanosleep(&(struct timespec){0, 200000}, NULL);
    inside--;
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    return (void)context, (void)props, *instance = 1, linger();
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    return (void)context, (void)instance, (void)props, linger();
}

static CamkitFailure destroy(void *context, uint64_t instance) {
    return (void)context, (void)instance, linger();
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *length) {
    return (void)context, (void)instance, *bytes = (const uint8_t *)"state", *length = 5, linger();
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t length) {
    return (void)context, (void)instance, (void)bytes, (void)length, linger();
}

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    (void)context, (void)scene;
    for (size_t index = 0; index < count; index++) jobs[index].result = CAMKIT_RESULT_POSE;
    updates++;
    return linger();
}

#define STAGE(called) \
    {.name = called, .state_version = 1, .create = create, .set_props = set_props, .destroy = destroy, \
     .save = save, .restore = restore, .update = update}

static const CamkitTypeDecl kits_stages[] = {STAGE("kits")}, games_stage = STAGE("games");
static const CamkitTypeTable stages = CAMKIT_TYPE_TABLE(kits_stages);

static CamkitFailure open_kit(void **context) {
    return (void)context, linger();
}

static void close_kit(void *context) {
    (void)context, linger();
}

static const void *extension(void *context, const char *name) {
    return (void)context, linger(), same(name, CAMKIT_STAGES) ? &stages : NULL;
}

static const CamkitEntry kit = {.abi_major = CAMKIT_ABI_MAJOR, .size = sizeof kit, .name = "shared",
                                .open = open_kit, .close = close_kit, .extension = extension};

enum { THREADS = 3, GAMES = 10 };

static void *play(void *unused) {
    for (int game = 0; game < GAMES; game++) {
        CamkitHost host;
        const void *state;
        size_t length;
        OK(camkit_host_create(NULL, &host));
        OK(camkit_host_link_kit(host, &kit));
        OK(camkit_host_register_type(host, CAMKIT_STAGES, &games_stage, NULL));
        OK(camkit_host_load_text(host, FOLLOWING "stages = [{ type = 'kits' }, { type = 'games' }]"));
        OK(camkit_host_start(host));
        step(host, 0.1);
        OK(camkit_host_save_state(host, &state, &length));
        void *saved = memcpy(malloc(length), state, length);
        OK(camkit_host_load_state(host, saved, length));
        free(saved);
        OK(camkit_host_close(host));
    }
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++) CHECK(!pthread_create(&threads[index], NULL, play, NULL));
    for (int index = 0; index < THREADS; index++) CHECK(!pthread_join(threads[index], NULL));
    CHECK(updates >= 2 * THREADS * GAMES);
    puts(camkit_host_version());
}
