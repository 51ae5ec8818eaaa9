/* Cameras that keep their target between themselves and an enemy, and hold without one. Each asks for that enemy in
 * its own way. */

#include "../../kit-api/include/camkit.h"
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Metres by which they miss their target. */
#ifndef ASKEW
#define ASKEW 0
#endif

static const CamkitPropDecl PLAIN[] = {{"enemy", "Whom it locks on to.", "", CAMKIT_PROP_TARGET}};
#define HOLDING(holder) {{.name = "enemy", .help = "Whom it locks on to.", .kind = holder, .items = PLAIN, .item_count = 1}}
static const CamkitPropDecl OPTIONAL[] = HOLDING(CAMKIT_PROP_OPTIONAL), LIST[] = HOLDING(CAMKIT_PROP_LIST),
                            RECORD[] = HOLDING(CAMKIT_PROP_RECORD);

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (CamkitJob *job = jobs; job < jobs + count; job++) {
        const CamkitTarget *target = camkit_target(scene, job->target);
        const CamkitTarget *enemy = camkit_target(scene, *(uint32_t *)(uintptr_t)job->instance);
        if (!target || !enemy || target == enemy) continue;
        CamkitVec3 at = target->position;
        double away = atan2(at.x - enemy->position.x, at.z - enemy->position.z);
        CamkitVec3 eye = {at.x + 6 * sin(away), at.y + 2, at.z + 6 * cos(away)};
        at.y += ASKEW;
        camkit_look_at(job, eye, at);
    }
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *value) {
    while (value->tag == CAMKIT_VALUE_LIST && value->count) value = value->items;
    bool is_given = value->tag != CAMKIT_VALUE_LIST && value->tag != CAMKIT_VALUE_NONE;
    *(uint32_t *)(uintptr_t)instance = is_given ? value->integer : CAMKIT_NONE;
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    *instance = (uintptr_t)malloc(sizeof(uint32_t));
    return set_props(context, *instance, props);
}

static CamkitFailure destroy(void *context, uint64_t instance) {
    free((void *)(uintptr_t)instance);
    return NULL;
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *len) {
    *bytes = (const uint8_t *)"";
    *len = 0;
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) {
    return NULL;
}

#define CAMERA(name, props) \
    {name, "Locks on", props, 1, CAMKIT_TYPE_FOLLOWS_TARGET | CAMKIT_TYPE_AIMS_AT_TARGET, 1, CAMKIT_LENS(60, 0.1, 2000), \
     NULL, create, set_props, destroy, save, restore, update}
static const CamkitTypeDecl CAMERAS[] = {
    CAMERA("plain", PLAIN), CAMERA("optional", OPTIONAL), CAMERA("list", LIST), CAMERA("record", RECORD),
};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS);
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    CAMKIT_ABI_MAJOR, sizeof(CamkitEntry), NULL, "lock_on", "1.0", "CC0-1.0", "Needs an enemy", NULL, NULL, extension,
};
