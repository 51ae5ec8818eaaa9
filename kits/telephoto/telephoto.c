/* A broadcast camera in plain C. It stands still, pans after its target as an operator would, and zooms so that
 * the target stays the same size on screen however far away it is. */

#include "../../kit-api/include/camkit.h"
#include <stdlib.h>
#include <string.h>

#define DEGREES_PER_RADIAN 57.29577951308232

enum { POSITION, FRAME_HEIGHT, AIM_HEIGHT, MIN_FOV, HALF_LIFE };
static const CamkitPropDecl PROPS[] = {
    [POSITION] = {.name = "position", .help = "Where it stands.", .unit = CAMKIT_UNIT_PLACE, .kind = CAMKIT_PROP_VECTOR,
                  .default_value = {.tag = CAMKIT_VALUE_VECTOR, .vector = {15, 12, 25}}},
    [FRAME_HEIGHT] = CAMKIT_FLOAT_PROP("frame_height", 9, 0.1, INFINITY, "m", "The height that it frames at the target."),
    [AIM_HEIGHT] = CAMKIT_FLOAT_PROP("aim_height", 0.9, -INFINITY, INFINITY, "m", "How far above the target it aims."),
    [MIN_FOV] = CAMKIT_FLOAT_PROP("min_fov", 2, 0.01, 170, "°", "The most that it zooms in. Its lens is the most that it zooms out."),
    [HALF_LIFE] = CAMKIT_FLOAT_PROP("half_life", 0.12, 0, INFINITY, "s", "The time that its aim takes to close half the gap."),
};

typedef struct {
    CamkitDamped aim;
} State;

typedef struct {
    CamkitVec3 position;
    double frame_height, aim_height, min_fov, half_life;
    State state;
} Camera;

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
        Camera *camera = (Camera *)(uintptr_t)job->instance;
        const CamkitTarget *target = camkit_target(scene, job->target);
        if (!target) continue;

        CamkitVec3 goal = target->position, eye = camera->position;
        goal.y += camera->aim_height;
        CamkitVec3 aim = camkit_follow(&camera->state.aim, goal, camera->half_life, scene, job);
        camkit_look_at(job, eye, aim);

        /* A group is framed whole. */
        double half_height = camera->frame_height / 2 + target->radius;
        double distance = hypot(hypot(aim.x - eye.x, aim.y - eye.y), aim.z - eye.z);
        double fov = 2 * atan2(half_height, distance) * DEGREES_PER_RADIAN;
        job->pose.lens.fov = fmin(fmax(fov, camera->min_fov), job->pose.lens.fov);
        job->pose.flags |= CAMKIT_POSE_HAS_LENS;
    }
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    Camera *camera = (Camera *)(uintptr_t)instance;
    const double *position = props->items[POSITION].vector;
    camera->position = (CamkitVec3){position[0], position[1], position[2]};
    camera->frame_height = props->items[FRAME_HEIGHT].number;
    camera->aim_height = props->items[AIM_HEIGHT].number;
    camera->min_fov = props->items[MIN_FOV].number;
    camera->half_life = props->items[HALF_LIFE].number;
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
    if (!camkit_damped_is_sound(&state.aim)) return "the state is damaged";
    ((Camera *)(uintptr_t)instance)->state = state;
    return NULL;
}

static const CamkitTypeDecl CAMERAS[] = {{
    .name = "telephoto",
    .description = "Stands still, pans after the target, and zooms to keep it one size",
    .props = PROPS,
    .prop_count = sizeof PROPS / sizeof *PROPS,
    .flags = CAMKIT_TYPE_AIMS_AT_TARGET,
    .state_version = 1,
    .lens = CAMKIT_LENS(60, 0.1, 2000),
    .create = create, .set_props = set_props, .destroy = destroy, .save = save, .restore = restore, .update = update,
}};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS);
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    .abi_major = CAMKIT_ABI_MAJOR,
    .size = sizeof(CamkitEntry),
    .name = "telephoto",
    .version = "1.0.0",
    .license = "MIT OR Apache-2.0",
    .description = "A broadcast camera, in plain C",
    .extension = extension,
};
