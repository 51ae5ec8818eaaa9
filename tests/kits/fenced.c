/* A camera, a stage, a mover and an arbiter that each fail unless their first job says that they are waking. The camera
 * stands at the origin, and sets a box 2 m wide as its bounds. -DVERSION gives the state's version, and -DKIND the kind. */
#include "../../kit-api/include/camkit.h"
#include <stdlib.h>
#include <string.h>

#ifndef VERSION
#define VERSION 1
#endif
#ifndef KIND
#define KIND CAMKIT_BOUNDS_BOX
#endif

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    *instance = (uintptr_t)calloc(1, 1);
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) { return NULL; }

static CamkitFailure destroy(void *context, uint64_t instance) {
    free((void *)(uintptr_t)instance);
    return NULL;
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *length) {
    *bytes = (const uint8_t *)(uintptr_t)instance;
    *length = 1;
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t length) {
    *(uint8_t *)(uintptr_t)instance = *bytes;
    return NULL;
}

static CamkitFailure note_waking(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
        uint8_t *has_run = (uint8_t *)(uintptr_t)job->instance;
        if (!*has_run && !(job->flags & CAMKIT_JOB_WAKING)) return "it was not told that it is waking";
        *has_run = 1;
    }
    return NULL;
}

static CamkitFailure stand(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    const CamkitBounds bounds = {{0, 0, 0}, {2, 2, 2}, KIND};
    for (size_t job = 0; job < count; job++) {
        camkit_look_at(&jobs[job], (CamkitVec3){0, 0, 0}, (CamkitVec3){0, 0, -1});
        camkit_set_bounds(scene, job, &bounds);
    }
    return note_waking(context, scene, jobs, count);
}

#define TYPE(update) \
    {"fenced", "For tests", NULL, 0, 0, VERSION, {60, 0.1, 2000, 0, 0}, NULL, create, set_props, destroy, save, restore, update}
static const CamkitTypeDecl CAMERAS[] = {TYPE(stand)}, OTHERS[] = {TYPE(note_waking)};
static const CamkitTypeTable CAMERA_TABLE = CAMKIT_TYPE_TABLE(CAMERAS), OTHER_TABLE = CAMKIT_TYPE_TABLE(OTHERS);

static const void *extension(void *context, const char *name) {
    if (!strcmp(name, CAMKIT_CAMERAS)) return &CAMERA_TABLE;
    return strcmp(name, CAMKIT_STAGES) && strcmp(name, CAMKIT_MOVERS) && strcmp(name, CAMKIT_ARBITERS) ? NULL : &OTHER_TABLE;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    CAMKIT_ABI_MAJOR, sizeof(CamkitEntry), NULL, "fenced", "1", "CC0-1.0", "Sets bounds", NULL, NULL, extension,
};
