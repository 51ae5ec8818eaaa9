/* A kit that uses all of the 1.1 ABI, and logs what it sees. kit.rs is its twin. */

#include <camkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define XYZ(v) (v).x, (v).y, (v).z
#define SAY(what, name, ...) say(scene, what, name, (double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__})))

typedef struct {
    /* Every number in its props, in order. Text counts as its bytes. */
    double props[64];
    size_t prop_count;
    /* Its state. */
    double seconds;
} Instance;

typedef CamkitFailure Run(Instance *, const CamkitRawScene *, CamkitJob *);

static void say(const CamkitRawScene *scene, const char *what, const void *name, const double *numbers, size_t count) {
    char line[2048];
    int length = sprintf(line, "seen %s%s", what, (const char *)name);
    for (size_t index = 0; index < count; index++) length += sprintf(line + length, " %.17g", numbers[index]);
    scene->host->log(scene->host->context, line);
}

static void say_scene(const Instance *self, const CamkitRawScene *scene, const CamkitJob *job) {
    say(scene, "props", "", self->props, self->prop_count);
    SAY("step", "", scene->time, scene->dt, job->channel, job->flags, job->aspect);
    SAY("counts", "", scene->member_count, scene->track_count, scene->tug_count, scene->tag_count, scene->impulse_count);

    const CamkitTarget *target = camkit_target(scene, job->target), *group = camkit_target(scene, self->props[0]);
    const CamkitTrackPosition on = target->track;
    SAY("target", "", XYZ(target->position), XYZ(target->rotation), target->rotation.w, XYZ(target->velocity));
    SAY("on_track", "", on.track == self->props[1], on.lap, on.along, on.across, on.above);
    SAY("group", "", XYZ(group->position), group->radius, group->members.count);
    const CamkitMember *member = &scene->members[group->members.first + 1];
    SAY("member", "", XYZ(scene->targets[member->target].position), member->weight, member->radius);

    const CamkitTrackSpan *track = &scene->tracks[(size_t)self->props[1]];
    const CamkitTrackSample *end = &scene->samples[track->samples.first + track->samples.count - 1];
    SAY("track", "", track->closed, end->along, XYZ(end->position), XYZ(end->forward), XYZ(end->right), end->width);

    if (job->channel < scene->input_count) {
        const CamkitInput *in = &scene->inputs[job->channel];
        SAY("input", "", in->movement.x, in->movement.y, in->look.x, in->look.y, in->look_rate.x, in->look_rate.y, in->zoom);
        for (size_t bit = 0; bit < scene->button_count; bit++) SAY("button:", scene->buttons[bit].name, in->buttons >> bit & 1);
    }
    if (job->channel < scene->state_count) SAY("state:", scene->states[job->channel].name, 1);
    for (const CamkitTug *tug = scene->tugs; tug < scene->tugs + scene->tug_count; tug++) {
        SAY("tug:", scene->tags[tug->tags.first].name, XYZ(tug->position), tug->inner_radius, tug->radius, tug->strength,
            tug->target == job->target);
    }
    for (const CamkitImpulse *blow = scene->impulses; blow < scene->impulses + scene->impulse_count; blow++) {
        SAY("impulse:", blow->tag.name, blow->time, XYZ(blow->position), XYZ(blow->push), blow->channel, blow->flags);
    }

    const CamkitHostTable *host = scene->host;
    const double from[3] = {50, 10, 0}, down[3] = {50, -10, 0}, up[3] = {50, 20, 0};
    CamkitHit hit = {0};
    const uint32_t above = host->cast(host->context, &from, &up, 0.5, &hit);
    const uint32_t below = host->cast(host->context, &from, &down, 0.5, &hit);
    SAY("cast", "", above, below, hit.distance, hit.normal[0], hit.normal[1], hit.normal[2]);
    SAY("extension", "", host->extension(host->context, "unheard-of/1") != NULL);
}

/* Backs away along Z at 1 m/s, and looks at where it began. */
static CamkitFailure witness(Instance *self, const CamkitRawScene *scene, CamkitJob *job) {
    if (job->channel < scene->state_count && !strcmp((const char *)scene->states[job->channel].name, "fail")) return "it was told to";
    if (job->flags & CAMKIT_JOB_WARP) SAY("warp", "", scene->dt, job->turn);
    if (scene->dt > 0) say_scene(self, scene, job);
    self->seconds += scene->dt;
    camkit_look_at(job, (CamkitVec3){1, 2, 10 + self->seconds}, (CamkitVec3){1, 2, 3});
    job->pose.pivot = (CamkitVec3){4, 5, 6};
    job->pose.clearance = 0.25;
    job->pose.heading = 90;
    job->pose.lens.fov /= 2;
    job->pose.flags |= CAMKIT_POSE_HAS_PIVOT | CAMKIT_POSE_HAS_CLEARANCE | CAMKIT_POSE_HAS_HEADING | CAMKIT_POSE_HAS_LENS;
    return NULL;
}

static CamkitFailure lift(Instance *self, const CamkitRawScene *scene, CamkitJob *job) {
    const CamkitPose *pose = &job->pose;
    const CamkitLens lens = pose->lens;
    SAY("pose", "", XYZ(pose->position), XYZ(pose->rotation), pose->rotation.w, XYZ(pose->subject), XYZ(pose->pivot),
        pose->clearance, pose->heading, lens.fov, lens.near, lens.far, lens.ortho_half_height, lens.roll, pose->flags, job->flags);
    job->pose.position.y += 1;
    job->result = CAMKIT_RESULT_POSE;
    return NULL;
}

static CamkitFailure twice(Instance *self, const CamkitRawScene *scene, CamkitJob *job) {
    job->pose.position.y *= 2;
    job->result = CAMKIT_RESULT_POSE;
    return NULL;
}

/* A stage that uses each of the host's extensions. It keeps the eye within a box of 4 m about where it is. */
static CamkitFailure extended(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    for (size_t index = 0; index < count; index++) {
        CamkitJob *job = &jobs[index];
        const double glow = camkit_column(scene, index, "glow", 0), heat = camkit_value(scene, job, "heat", 0);
        camkit_set_column(scene, index, "sum", glow + heat);

        const CamkitVec3 from = {50, 10, 0}, to = {50, -10, 0};
        CamkitRawContact met = {.id = 9, .has_id = 9, .carrier = 9};
        camkit_set_layers(scene, index, (const char *[]){"solid"}, 1);
        const int has_met = camkit_cast(scene, index, from, to, 0.5, &met);
        camkit_draw_line(scene, index, from, to, 0x102030);
        SAY("extended", "", met.hit.normal[0], met.hit.normal[1], met.hit.normal[2], met.hit.distance, has_met, met.has_id,
            met.carrier == job->target, glow != 0, heat != 0, camkit_is_drawing(scene));

        camkit_set_bounds(scene, index, &(CamkitBounds){job->pose.position, {4, 4, 4}, CAMKIT_BOUNDS_BOX});
        job->result = CAMKIT_RESULT_POSE;
    }
    return NULL;
}

/* Moves along X at 2 m/s. */
static CamkitFailure glide(Instance *self, const CamkitRawScene *scene, CamkitJob *job) {
    const CamkitTarget *target = camkit_target(scene, job->target);
    job->pose.position = target->position;
    job->pose.position.x += 2 * scene->dt;
    job->pose.rotation = target->rotation;
    job->result = CAMKIT_RESULT_POSE;
    return NULL;
}

/* Moves along its track at 5 m/s. */
static CamkitFailure roll(Instance *self, const CamkitRawScene *scene, CamkitJob *job) {
    job->track = camkit_target(scene, job->target)->track;
    job->track.along += 5 * scene->dt;
    job->result = CAMKIT_RESULT_TRACK;
    return NULL;
}

/* Elects the highest eye, but for that of the camera in its prop. */
static CamkitFailure highest(Instance *self, const CamkitRawScene *scene, CamkitJob *job) {
    const CamkitCandidate *candidates = scene->candidates + job->candidates.first;
    double height = -INFINITY;
    for (uint32_t index = 0; index < job->candidates.count; index++) {
        if (candidates[index].name != self->props[0] && candidates[index].pose.position.y > height) {
            height = candidates[index].pose.position.y;
            job->winner = index;
        }
    }
    const CamkitCandidate *winner = &candidates[job->winner];
    SAY("ballot", "", job->candidates.count, job->incumbent, winner->score, winner->target == job->target, winner->aspect, winner->flags);
    return NULL;
}

static void flatten(Instance *self, const CamkitRawValue *value) {
    switch (value->tag) {
    case CAMKIT_VALUE_NONE: self->props[self->prop_count++] = -1; break;
    case CAMKIT_VALUE_BOOL:
    case CAMKIT_VALUE_INT:
    case CAMKIT_VALUE_INDEX: self->props[self->prop_count++] = value->integer; break;
    case CAMKIT_VALUE_FLOAT: self->props[self->prop_count++] = value->number; break;
    case CAMKIT_VALUE_TEXT:
        for (const char *letter = value->text; *letter; letter++) self->props[self->prop_count++] = *letter;
        break;
    case CAMKIT_VALUE_VECTOR:
        for (int axis = 0; axis < 3; axis++) self->props[self->prop_count++] = value->vector[axis];
        break;
    case CAMKIT_VALUE_LIST:
        for (size_t index = 0; index < value->count; index++) flatten(self, &value->items[index]);
    }
}

static CamkitFailure set_props(void *context, uint64_t instance, const CamkitRawValue *props) {
    Instance *self = (Instance *)(uintptr_t)instance;
    self->prop_count = 0;
    flatten(self, props);
    return NULL;
}

static CamkitFailure create(void *context, const CamkitRawValue *props, uint64_t *instance) {
    *instance = (uintptr_t)calloc(1, sizeof(Instance));
    return set_props(context, *instance, props);
}

static CamkitFailure destroy(void *context, uint64_t instance) {
    free((Instance *)(uintptr_t)instance);
    return NULL;
}

static CamkitFailure save(void *context, uint64_t instance, const uint8_t **bytes, size_t *len) {
    *bytes = (const uint8_t *)&((Instance *)(uintptr_t)instance)->seconds;
    *len = sizeof(double);
    return NULL;
}

static CamkitFailure restore(void *context, uint64_t instance, const uint8_t *bytes, size_t len) {
    if (len != sizeof(double)) return "the state has another size";
    memcpy(&((Instance *)(uintptr_t)instance)->seconds, bytes, len);
    return NULL;
}

static CamkitFailure update(void *context, const CamkitRawScene *scene, CamkitJob *jobs, size_t count) {
    CamkitFailure failure = NULL;
    for (CamkitJob *job = jobs; job < jobs + count && !failure; job++) {
        failure = ((Run *)context)((Instance *)(uintptr_t)job->instance, scene, job);
    }
    return failure;
}

#define ITEMS(array) .items = (array), .item_count = COUNT(array)
static const CamkitPropDecl SIDES[] = {{.name = "left"}, {.name = "right"}};
static const CamkitPropDecl FLOAT[] = {{.kind = CAMKIT_PROP_FLOAT}};
static const CamkitPropDecl FIELDS[] = {
    {.name = "count", .kind = CAMKIT_PROP_INT, .default_value = {CAMKIT_VALUE_INT, .integer = -7}},
    {.name = "side", .kind = CAMKIT_PROP_CHOICE, ITEMS(SIDES)},
};
static const CamkitPropDecl RECORD[] = {{.kind = CAMKIT_PROP_RECORD, ITEMS(FIELDS)}};
static const CamkitPropDecl WITNESS[] = {
    {.name = "group", .kind = CAMKIT_PROP_TARGET},
    {.name = "track", .kind = CAMKIT_PROP_TRACK},
    CAMKIT_FLOAT_PROP("reach", 1.5, 1, 9, "m", "How far."),
    {.name = "on", .kind = CAMKIT_PROP_BOOL, .default_value = {CAMKIT_VALUE_BOOL, .integer = 1}},
    {.name = "word", .kind = CAMKIT_PROP_TEXT, .default_value = {CAMKIT_VALUE_TEXT, .text = "AB"}},
    {.name = "offset", .kind = CAMKIT_PROP_VECTOR, .default_value = {CAMKIT_VALUE_VECTOR, .vector = {3, 4, 5}}},
    {.name = "maybe", .kind = CAMKIT_PROP_OPTIONAL, ITEMS(FLOAT)},
    {.name = "rows", .kind = CAMKIT_PROP_LIST, ITEMS(RECORD)},
};
static const CamkitPropDecl HIGHEST[] = {{.name = "barred", .kind = CAMKIT_PROP_CAMERA}};

#define UPKEEP \
    .description = "A frozen type", .state_version = 1, .lens = CAMKIT_LENS(80, 0.5, 500), \
    .create = create, .set_props = set_props, .destroy = destroy, .save = save, .restore = restore
#define TYPE(run, ...) {.name = #run, UPKEEP, .context = (void *)run, .update = update, __VA_ARGS__}
static const CamkitTypeDecl CAMERAS[] = {
    TYPE(witness, .flags = CAMKIT_TYPE_AIMS_AT_TARGET, .props = WITNESS, .prop_count = COUNT(WITNESS)),
};
static const CamkitTypeDecl STAGES[] = {
    TYPE(lift, .flags = CAMKIT_TYPE_REPOSITIONS),
    TYPE(twice, .flags = CAMKIT_TYPE_ADDS_NOISE),
    {.name = "extended", UPKEEP, .update = extended, .flags = CAMKIT_TYPE_REPOSITIONS | CAMKIT_TYPE_CASTS_BY_JOB},
};
static const CamkitTypeDecl MOVERS[] = {TYPE(glide, .flags = 0), TYPE(roll, .flags = 0)};
static const CamkitTypeDecl ARBITERS[] = {
    TYPE(highest, .flags = CAMKIT_TYPE_EVERY_STEP | CAMKIT_TYPE_NEEDS_POSES, .props = HIGHEST, .prop_count = 1),
};

static CamkitFailure open_kit(void **context) {
    const CamkitTypeTable tables[] = {
        CAMKIT_TYPE_TABLE(CAMERAS), CAMKIT_TYPE_TABLE(STAGES), CAMKIT_TYPE_TABLE(MOVERS), CAMKIT_TYPE_TABLE(ARBITERS),
    };
    *context = memcpy(malloc(sizeof tables), tables, sizeof tables);
    return NULL;
}

static const void *extension(void *context, const char *name) {
    const char *names[] = {CAMKIT_CAMERAS, CAMKIT_STAGES, CAMKIT_MOVERS, CAMKIT_ARBITERS};
    for (size_t index = 0; index < COUNT(names); index++) {
        if (!strcmp(name, names[index])) return (const CamkitTypeTable *)context + index;
    }
    return NULL;
}

CAMKIT_EXPORT const CamkitEntry camkit_kit = {
    .abi_major = CAMKIT_ABI_MAJOR,
    .size = sizeof(CamkitEntry),
    .name = "frozen",
    .version = "1.2.3",
    .license = "MIT OR Apache-2.0",
    .description = "In C",
    .open = open_kit,
    .close = free,
    .extension = extension,
};
