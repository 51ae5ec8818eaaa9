/* A game in its own space: Y right, Z up and X forward, in centimetres. */

#include "check.h"

static CamkitHost open_in_unreal(const char *config) {
    CamkitHost host = open_text(config);
    OK(camkit_host_set_space_preset(host, "unreal"));
    return host;
}

/* Row `row` of a matrix times a point. */
static double times(const double matrix[16], int row, const double point[3]) {
    return matrix[row] * point[0] + matrix[4 + row] * point[1] + matrix[8 + row] * point[2] + matrix[12 + row];
}

static void a_space_is_given_by_its_axes_before_the_first_step(void) {
    CamkitHost host = open_text(FOLLOWING);
    CamkitHostSpace space = {sizeof space, CAMKIT_HOST_AXIS_MINUS_Z, CAMKIT_HOST_AXIS_MINUS_X, CAMKIT_HOST_AXIS_PLUS_Z, 2};
    FAILS(camkit_host_set_space(host, &space), CAMKIT_HOST_REFUSED, "three different axes");
    FAILS(camkit_host_set_space(host, WITH(Space, .units_per_metre = 1)), CAMKIT_HOST_BAD_ARGUMENT, "`right` is 0");
    FAILS(camkit_host_set_space_preset(host, "unrael"), CAMKIT_HOST_REFUSED, "`unreal`");
    space.forward = CAMKIT_HOST_AXIS_MINUS_Y;
    OK(camkit_host_set_space(host, &space));
    OK(camkit_host_set_props(host, "ch0/eye", WITH(Prop, .kind = CAMKIT_HOST_PROP_NUMBERS, .name = "offset",
                                                   .numbers = (double[]){1, 2, 3}, .count = 3), 1));
    CHECK(at(view_after(host, 1).position, -4, 6, -2));
    FAILS(camkit_host_set_space_preset(host, "unity"), CAMKIT_HOST_REFUSED, "before the first step");
    OK(camkit_host_close(host));
}

static void a_view_has_its_subject_heading_cut_and_matrices(void) {
    CamkitHost host = open_in_unreal(FOLLOWING "lens = { fov = 90, near = 1, far = 3 }");
    OK(camkit_host_set_target(host, "hero", WITH(Transform, .position = {10, 20, 30})));
    CamkitHostView view = view_after(host, 1);
    CHECK(view.cut && view.has_subject && at(view.subject, 10, 20, 30) && at(view.position, -490, 20, 30));
    CHECK(near(view.heading, 0) && near(fabs(view.rotation[3]), 1) && near(view.near_plane, 100));
    CHECK(!view_after(host, 1).cut);

    const double ahead_right_and_up[3] = {-290, 23, 37};
    double eye[3];
    for (int row = 0; row < 3; row++) eye[row] = times(view.view_matrix, row, ahead_right_and_up);
    CHECK(at(eye, 3, 7, -200));

    /* Halfway between the planes is three quarters of the way in depth, or with no far plane a half. */
    const double depths[] = {
        [CAMKIT_HOST_DEPTH_MINUS_ONE_TO_ONE] = 0.5,    [CAMKIT_HOST_DEPTH_MINUS_ONE_TO_ONE_INFINITE] = 0,
        [CAMKIT_HOST_DEPTH_ZERO_TO_ONE] = 0.75,        [CAMKIT_HOST_DEPTH_ZERO_TO_ONE_INFINITE] = 0.5,
        [CAMKIT_HOST_DEPTH_ONE_TO_ZERO] = 0.25,        [CAMKIT_HOST_DEPTH_ONE_TO_ZERO_INFINITE] = 0.5,
    };
    double matrix[16];
    for (int depth = 0; depth < 6; depth++) {
        OK(camkit_host_get_projection(host, 0, depth, matrix));
        CHECK(near(times(matrix, 2, eye) / times(matrix, 3, eye), depths[depth]));
    }
    CHECK(near(matrix[14], 100));
    FAILS(camkit_host_get_projection(host, 0, 6, matrix), CAMKIT_HOST_BAD_ARGUMENT, "`depth` is 6");
    FAILS(camkit_host_get_projection(host, 0, 0, NULL), CAMKIT_HOST_BAD_ARGUMENT, "`matrix` is null");

    OK(camkit_host_pick_camera(host, 0, "follow", WITH(Prop, .kind = CAMKIT_HOST_PROP_NUMBERS, .name = "offset",
                                                       .numbers = (double[]){-5, 0, 0}, .count = 3), 1));
    view = view_after(host, 1);
    CHECK(view.cut && near(view.heading, 90));
    OK(camkit_host_close(host));
}

static void targets_and_tracks_are_read_as_they_would_be_given(void) {
    CamkitHost host = open_in_unreal(FOLLOWING "[world.tracks.lane]\npoints = [[0, 0, 0], [0, 0, -100]]\nwidth = 8");
    OK(camkit_host_rebase_origin(host, 1000, 0, 0));
    step(host, 1);
    OK(camkit_host_set_target(host, "hero", WITH(Transform, .position = {500, 20, 30}, .rotation = {0.1, 0.5, 0.5, 0.7}, .track = "lane")));
    step(host, 2);
    CamkitHostTarget hero = {.size = sizeof hero};
    OK(camkit_host_get_target(host, "hero", &hero));
    CHECK(at(hero.position, 500, 20, 30) && at(hero.velocity, 750, 10, 15));
    CHECK(at(hero.rotation, 0.1, 0.5, 0.5) && near(hero.rotation[3], 0.7));
    CHECK(near(hero.along, 1500) && near(hero.across, 20) && near(hero.above, 30));

    CamkitHostTrack lane = {.size = sizeof lane};
    OK(camkit_host_get_track(host, "lane", &lane));
    CHECK(near(lane.length, 10000) && at(lane.edges, -1000, -400, 0) && at(lane.edges + 3, -1000, 400, 0));
    OK(camkit_host_close(host));
}

static bool wall_behind(void *casts, const CamkitHostCast *cast, CamkitHostHit *hit) {
    ++*(int *)casts;
    CHECK(cast->channel == 0 && same(cast->camera, "ch0/eye") && same(cast->target, "hero") && fabs(cast->radius - 50) < 2);
    CHECK(cast->layer_count == 2 && same(cast->layers[0], "stone") && same(cast->layers[1], "wood"));
    hit->distance = cast->from[0] + 300 - cast->radius;
    hit->normal[0] = 1;
    hit->has_id = 1;
    hit->id = 987654321987;
    return cast->from[0] - cast->to[0] > hit->distance;
}

static void a_cast_says_whom_it_is_for_and_its_hit_has_an_id(void) {
    CamkitHost host = open_in_unreal(FOLLOWING "stages = [{ type = 'collide', props = { radius = 0.5, layers = ['stone', 'wood'] } }]");
    int casts = 0;
    OK(camkit_host_record(host, "casts.jsonl"));
    OK(camkit_host_step_with(host, 1, wall_behind, &casts, NULL));
    CHECK(casts > 0 && fabs(view_of(host, 0).position[0] + 250) < 5);
    OK(camkit_host_close(host));

    char recording[4096] = "";
    FILE *file = fopen("casts.jsonl", "r");
    CHECK(file && fread(recording, 1, sizeof recording - 1, file) && !fclose(file) && strstr(recording, "987654321987"));
}

int main(void) {
    a_space_is_given_by_its_axes_before_the_first_step();
    a_view_has_its_subject_heading_cut_and_matrices();
    targets_and_tracks_are_read_as_they_would_be_given();
    a_cast_says_whom_it_is_for_and_its_hit_has_an_id();
    puts(camkit_host_version());
}
