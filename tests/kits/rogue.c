/* A camera that stands at (1, 2, 3), and misbehaves as its prop says once a second has been played. It is for the sandbox. */
#include "camkit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NONE, LOOP, TRAP, RECURSE, BIG_FRAMES, HOARD, WILD, EXIT, CASTS, LOGS, COLUMNS, BIG_STATE };
static const CamkitPropDecl MISDEEDS[] = {
    {"none"}, {"loop"}, {"trap"}, {"recurse"}, {"big_frames"}, {"hoard"}, {"wild"}, {"exit"}, {"casts"}, {"logs"}, {"columns"}, {"big_state"},
};
static const CamkitPropDecl PROPS[] = {{
    .name = "misdeed", .help = "What it does wrong.", .kind = CAMKIT_PROP_CHOICE, .default_value = {CAMKIT_VALUE_INDEX},
    .items = MISDEEDS, .item_count = sizeof MISDEEDS / sizeof *MISDEEDS,
}};

static int64_t misdeed;
static char text[1 << 20];
static void *volatile kept;
static void (*volatile again)(void);

static void recurse(void) { again(), again(); }

static void recurse_with_big_frames(void) {
    char frame[1 << 16];
    kept = memset(frame, 1, sizeof frame);
    again();
}

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    const CamkitVec3 eye = {1, 2, 3}, origin = {0, 0, 0};
    CamkitRawContact met;
    switch (scene->time > 1 ? misdeed : NONE) {
    case LOOP: for (;;) kept = NULL;
    case TRAP: __builtin_trap();
    case RECURSE: (again = recurse)(); break;
    case BIG_FRAMES: (again = recurse_with_big_frames)(); break;
    case HOARD: for (int block = 0; block < 4096; block++) kept = malloc(1 << 20); break;
    case WILD: *(volatile int *)0xfffffff0 = 1; break;
    case EXIT: printf("%f\n", scene->time), exit(0);
    case CASTS: for (;;) camkit_cast(scene, 0, eye, origin, 0, &met);
    case LOGS:
        memset(text, 'x', 2000);
        for (int line = 0; line < 1500; line++) scene->host->log(scene->host->context, line ? "chatter" : text);
        break;
    case COLUMNS: for (;;) camkit_set_column(scene, 0, "glow", 1);
    }
    for (size_t job = 0; job < count; job++) camkit_look_at(&jobs[job], eye, origin);
    return NULL;
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    misdeed = props->items[0].integer;
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) { return set_props(context, 0, props); }

static CamkitFailure destroy(void *context, uint64_t instance) { return NULL; }

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *len) {
    *bytes = (const uint8_t *)text;
    *len = misdeed == BIG_STATE ? sizeof text : 0;
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) { return NULL; }

static const CamkitTypeDecl CAMERAS[] = {{
    "rogue", "Misbehaves", PROPS, 1, 0, 1, CAMKIT_LENS(60, 0.1, 2000), NULL, create, set_props, destroy, save, restore, update,
}};

static const void *extension(void *context, const char *name) {
    static const CamkitTypeTable cameras = CAMKIT_TYPE_TABLE(CAMERAS);
    return strcmp(name, CAMKIT_CAMERAS) == 0 ? &cameras : NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    CAMKIT_ABI_MAJOR, sizeof(CamkitEntry), NULL, "rogue", "1", "CC0-1.0", "Misbehaves", NULL, NULL, extension,
};
