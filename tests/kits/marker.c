/* The camera and stages of marker.rs, in C. -DJOB=... gives the index of the job whose columns `mark` sets. */

#include "../../kit-api/include/camkit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef JOB
#define JOB job
#endif

static const CamkitPropDecl PROPS[] = {
    {"name", "The column that it sets.", "", CAMKIT_PROP_TEXT, .default_value = {CAMKIT_VALUE_TEXT, .text = "vignette"}},
    CAMKIT_FLOAT_PROP("value", 0.6, 0, 0, "", "It is set to this over `divisor`."),
    CAMKIT_FLOAT_PROP("divisor", 1, 0, 0, "", "The way to a value that no prop can hold."),
    CAMKIT_FLOAT_PROP("extras", 0, 0, 0, "", "How many more columns it sets."),
};

typedef struct {
    char name[100];
    double value;
    int extras;
} Mark;

static CamkitFailure mark(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (size_t job = 0; job < count; job++) {
        const Mark *mark = (const Mark *)(uintptr_t)jobs[job].instance;
        camkit_set_column(scene, JOB, mark->name, mark->value);
        for (int extra = 0; extra < mark->extras; extra++) {
            char name[20];
            snprintf(name, sizeof name, "extra %d", extra);
            camkit_set_column(scene, JOB, name, 1);
        }
        camkit_look_at(&jobs[job], (CamkitVec3){0, 0, 0}, (CamkitVec3){0, 0, -1});
    }
    return NULL;
}

static CamkitFailure double_it(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    if (scene->host->extension(scene->host->context, "columns/2")) return "the host offers what it cannot know";
    for (size_t job = 0; job < count; job++) {
        camkit_set_column(scene, job, "vignette", camkit_value(scene, &jobs[job], "gain", 2) * camkit_column(scene, job, "vignette", -1));
        jobs[job].result = CAMKIT_RESULT_POSE;
    }
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    Mark *mark = (Mark *)(uintptr_t)instance;
    if (props->count == 0) return NULL;
    snprintf(mark->name, sizeof mark->name, "%s", props->items[0].text);
    mark->value = props->items[1].number / props->items[2].number;
    mark->extras = (int)props->items[3].number;
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    *instance = (uintptr_t)calloc(1, sizeof(Mark));
    return set_props(context, *instance, props);
}

static CamkitFailure destroy(void *context, uint64_t instance) {
    free((Mark *)(uintptr_t)instance);
    return NULL;
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *len) {
    *len = 0;
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) { return NULL; }

#define TYPE(name, props, prop_count, update) \
    {name, "Sets a column", props, prop_count, 0, 1, {60, 0.1, 2000, 0, 0}, NULL, create, set_props, destroy, save, restore, update}

static const CamkitTypeDecl CAMERAS[] = {TYPE("mark", PROPS, 4, mark)};
static const CamkitTypeDecl STAGES[] = {TYPE("mark", PROPS, 4, mark), TYPE("double", NULL, 0, double_it)};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS), stages = CAMKIT_TYPE_TABLE(STAGES);
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : strcmp(name, CAMKIT_STAGES) == 0 ? &stages : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    CAMKIT_ABI_MAJOR, sizeof(CamkitEntry), NULL, "marker", "1", "CC0-1.0", "Sets columns", NULL, NULL, extension,
};
