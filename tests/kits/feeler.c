/* The camera of `feeler.rs`. -DFIRST gives code that runs before each job's cast, and -DON_HIT code for when that meets
 * something. With -DOLD_HOST it sees no extensions, and with -DJOBLESS it casts as a kit for 1.0 does. */
#include "../../kit-api/include/camkit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef FIRST
#define FIRST
#endif
#ifndef ON_HIT
#define ON_HIT
#endif

static const CamkitPropDecl NAME[] = {{.kind = CAMKIT_PROP_TEXT}};
static const CamkitPropDecl PROPS[] = {
    {.name = "layers", .help = "What stops it.", .unit = CAMKIT_UNIT_LAYER, .kind = CAMKIT_PROP_LIST, .items = NAME, .item_count = 1},
};

/* None of it is saved. */
typedef struct {
    char texts[CAMKIT_MAX_LAYERS][64];
    const char *layers[CAMKIT_MAX_LAYERS];
    size_t layer_count;
    double lift;
} Camera;

#ifdef OLD_HOST
static const void *no_extension(void *context, const char *name) { return NULL; }
#endif

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
#ifdef OLD_HOST
    CamkitHostTable host = *scene->host;
    CamkitRawScene old = *scene;
    host.extension = no_extension;
    old.host = &host;
    scene = &old;
#endif
    for (size_t job = 0; job < count; job++) {
        Camera *camera = (Camera *)(uintptr_t)jobs[job].instance;
        const CamkitTarget *target = camkit_target(scene, jobs[job].target);
        if (!target) continue;
        const CamkitVec3 at = target->position;
        CamkitVec3 top = {at.x, at.y + 10, at.z};
        CamkitRawContact met = {.id = 99, .has_id = 1};
        camkit_set_layers(scene, job, camera->layers, camera->layer_count);
        FIRST;
#ifdef JOBLESS
        const double from[3] = {at.x, at.y, at.z}, to[3] = {top.x, top.y, top.z};
        met.has_id = 0;
        if (scene->host->cast(scene->host->context, &from, &to, 0, &met.hit)) {
#else
        if (camkit_cast(scene, job, at, top, 0, &met)) {
#endif
            top.y = at.y + met.hit.distance;
            if (met.has_id) camkit_set_column(scene, job, "id", met.id >> 32);
            ON_HIT;
        }
        camkit_set_column(scene, job, "drawing", camkit_is_drawing(scene));
        camkit_draw_line(scene, job, at, top, 0xff00ff);
        camkit_draw_point(scene, job, (CamkitVec3){at.x + 3, at.y, at.z}, 0x0000ff);
        camkit_look_at(&jobs[job], (CamkitVec3){top.x, top.y + camera->lift, top.z + 20}, at);
    }
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    Camera *camera = (Camera *)(uintptr_t)instance;
    if (props->items[0].count > CAMKIT_MAX_LAYERS) return "too many layers";
    camera->layer_count = props->items[0].count;
    for (size_t layer = 0; layer < camera->layer_count; layer++) {
        snprintf(camera->texts[layer], sizeof *camera->texts, "%s", props->items[0].items[layer].text);
        camera->layers[layer] = camera->texts[layer];
    }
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
    *bytes = NULL;
    *len = 0;
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) { return NULL; }

static const CamkitTypeDecl CAMERAS[] = {{
    "feeler", "Rises until something is in the way", PROPS, 1,
#ifndef JOBLESS
    CAMKIT_TYPE_CASTS_BY_JOB |
#endif
    CAMKIT_TYPE_FOLLOWS_TARGET | CAMKIT_TYPE_AIMS_AT_TARGET,
    1, {60, 0.1, 2000, 0, 0}, NULL, create, set_props, destroy, save, restore, update,
}};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS);
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    CAMKIT_ABI_MAJOR, sizeof(CamkitEntry), NULL, "feeler", "1", "CC0-1.0", "Casts and draws", NULL, NULL, extension,
};
