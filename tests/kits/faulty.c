/* A follow camera that is sound unless one of the faults below is switched on with -D. */

#include "../../kit-api/include/camkit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef KIT
#define KIT "faulty"
#endif

#ifdef ON_LOAD
__attribute__((constructor)) static void on_load(void) { ON_LOAD; }
#endif

static const CamkitPropDecl PROPS[] = {CAMKIT_FLOAT_PROP("height", 3, 0, 10, "m", "How high it flies.")};

typedef struct {
    CamkitDamped eye;
    double height, creep;
} Camera;

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
#ifdef INSTANCES
        if (job > jobs) break;
#endif
        Camera *camera = (Camera *)(uintptr_t)job->instance;
        const CamkitTarget *target = camkit_target(scene, job->target);
#ifndef MISSING_TARGET
        if (!target) continue;
#endif
        CamkitVec3 goal = target->position, subject = target->position;
        goal.y += camera->height;
        goal.z += 8;
#ifdef WARP
        job->flags &= ~CAMKIT_JOB_WARP;
#endif
        CamkitVec3 eye = camkit_follow(&camera->eye, goal, 0.1, scene, job);

#if defined(PROPS_FAULT)
        eye.y += 1 / camera->height;
#elif defined(FOCUS)
        subject.x += 100;
#elif defined(FRAME_RATE)
        if (scene->dt > 0) camera->creep = fmin(scene->dt, 0.05) * 10;
        eye.y += camera->creep;
#elif defined(PAUSE)
        if (scene->dt == 0 && !(job->flags & (CAMKIT_JOB_WAKING | CAMKIT_JOB_WARP))) camera->creep += 1e-7;
        eye.y += camera->creep;
#elif defined(LONG_STEP)
        if (scene->dt > 1) eye.z -= 10 * scene->dt;
#elif defined(SPEED)
        nanosleep(&(struct timespec){0, 2000000}, NULL);
#elif defined(AFTER_A_SECOND)
        if (scene->time > 1) { AFTER_A_SECOND; }
#elif defined(PLACED)
        double place(void); /* Another file has it. */
        eye.x = place();
#endif
        camkit_look_at(job, eye, subject);
    }
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
#ifdef ON_SET_PROPS
    ON_SET_PROPS;
#endif
    ((Camera *)(uintptr_t)instance)->height = props->items[0].number;
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    *instance = (uintptr_t)calloc(1, sizeof(Camera));
    return set_props(context, *instance, props);
}

static CamkitFailure destroy(void *context, uint64_t instance) {
    free((Camera *)(uintptr_t)instance);
    return NULL;
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *len) {
    *bytes = (const uint8_t *)(uintptr_t)instance;
    *len = sizeof(Camera);
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) {
    Camera saved;
    if (len != sizeof saved) return "the state has another size";
    memcpy(&saved, bytes, len);
#ifndef BAD_STATE
    if (!camkit_damped_is_sound(&saved.eye)) return "the state is damaged";
#endif
#ifndef STATE
    *(Camera *)(uintptr_t)instance = saved;
#endif
    return NULL;
}

static const CamkitTypeDecl CAMERAS[] = {{
    "trailer", "Trails the target", PROPS, 1, CAMKIT_TYPE_FOLLOWS_TARGET | CAMKIT_TYPE_AIMS_AT_TARGET, 1, {60, 0.1, 2000, 0, 0},
    NULL, create, set_props, destroy, save, restore, update,
}};

static const void *extension(void *context, const char *name) {
    static CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS);
#ifdef LAYOUT
    cameras.sizes.job = sizeof(CamkitJob) + 8;
#endif
    /* No host knows this extension, and none may mind. The kit offers no stages, movers or arbiters either. */
    if (strcmp(name, "holograms/7") == 0) return "not a table";
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    CAMKIT_ABI_MAJOR, sizeof(CamkitEntry), NULL, KIT, "2.1", "CC0-1.0", "Goes wrong to order", NULL, NULL, extension,
};
