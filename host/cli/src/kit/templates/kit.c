/* A camkit kit. camkit.h documents every struct and call. */

#include "camkit.h"
#include <stdlib.h>
#include <string.h>

/* What a config can set. The host checks the values, and passes them in this order. */
enum { HEIGHT, DISTANCE, HALF_LIFE, PROP_COUNT };
static const CamkitPropDecl PROPS[] = {
    [HEIGHT] = CAMKIT_FLOAT_PROP("height", 6, 0, INFINITY, "m", "How far above the target it flies."),
    [DISTANCE] = CAMKIT_FLOAT_PROP("distance", 8, 0, INFINITY, "m", "How far behind the target it flies."),
    [HALF_LIFE] = CAMKIT_FLOAT_PROP("half_life", 0.3, 0, INFINITY, "s", "The time to close half the gap to there."),
};

/* What survives a reload. Raise `state_version` below when you change it. */
typedef struct {
    CamkitDamped eye;
} State;

typedef struct {
    double props[PROP_COUNT];
    State state;
} Camera;

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
        Camera *camera = (Camera *)(uintptr_t)job->instance;
        const CamkitTarget *target = camkit_target(scene, job->target);
        if (!target) continue; /* A job that is left alone holds its pose. */

        CamkitVec3 goal = target->position;
        goal.y += camera->props[HEIGHT];
        goal.z += camera->props[DISTANCE];
        CamkitVec3 eye = camkit_follow(&camera->state.eye, goal, camera->props[HALF_LIFE], scene, job);
        camkit_look_at(job, eye, target->position);
        /* The window shows how far it lags. */
        const CamkitVec3 trailed = {eye.x, eye.y - camera->props[HEIGHT], eye.z - camera->props[DISTANCE]};
        camkit_draw_line(scene, (size_t)(job - jobs), target->position, trailed, 0xffcc00);
        /* With a heading, forward stays forward for the player while the camera swings. */
        job->pose.flags |= CAMKIT_POSE_HAS_HEADING;
    }
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    Camera *camera = (Camera *)(uintptr_t)instance;
    for (int prop = 0; prop < PROP_COUNT; prop++) camera->props[prop] = props->items[prop].number;
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    *instance = (uintptr_t)calloc(1, sizeof(Camera));
    return *instance ? set_props(context, *instance, props) : "out of memory";
}

static CamkitFailure destroy(void *context, uint64_t instance) {
    free((Camera *)(uintptr_t)instance);
    return NULL;
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *len) {
    *bytes = (const uint8_t *)&((Camera *)(uintptr_t)instance)->state;
    *len = sizeof(State);
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) {
    State state;
    if (len != sizeof state) return "the state has another size";
    memcpy(&state, bytes, sizeof state);
    if (!camkit_damped_is_sound(&state.eye)) return "the state is damaged";
    ((Camera *)(uintptr_t)instance)->state = state;
    return NULL;
}

static const CamkitTypeDecl CAMERAS[] = {{
    .name = "KIT_NAME",
    .description = "Trails behind and above the target",
    .props = PROPS,
    .prop_count = sizeof PROPS / sizeof *PROPS,
    /* The last promises that any cast goes through `camkit_cast`. */
    .flags = CAMKIT_TYPE_FOLLOWS_TARGET | CAMKIT_TYPE_AIMS_AT_TARGET | CAMKIT_TYPE_CASTS_BY_JOB,
    .state_version = 1,
    .lens = CAMKIT_LENS(55, 0.1, 2000), /* Its fov, and its near and far planes. */
    .create = create, .set_props = set_props, .destroy = destroy, .save = save, .restore = restore, .update = update,
}};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS);
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    .abi_major = CAMKIT_ABI_MAJOR,
    .size = sizeof(CamkitEntry),
    .name = "KIT_NAME",
    .version = "0.1.0",
    .license = "",
    .description = "A camera kit",
    .extension = extension,
};
