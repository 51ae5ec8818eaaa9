/* A game that counts what the calls of a frame allocate, by standing in for glibc's allocator. */

#include "check.h"

void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size), *__libc_realloc(void *old, size_t size);

static _Thread_local int allocations;

void *malloc(size_t size) {
    return allocations++, __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return allocations++, __libc_calloc(count, size);
}

void *realloc(void *old, size_t size) {
    return allocations++, __libc_realloc(old, size);
}

static bool count_cast(void *casts, const CamkitHostCast *cast, CamkitHostHit *hit) {
    *(int *)casts += same(cast->camera, "ch0/eye") && same(cast->layers[1], "wood");
    hit->has_id = hit->normal[2] = 1;
    hit->distance = 2;
    return true;
}

static int allocations_in(CamkitHost host, int first, int last) {
    CamkitHostTargetMove hero = {.size = sizeof hero};
    CamkitHostCameraHandle eye;
    OK(camkit_host_get_target_handle(host, "hero", &hero.target));
    OK(camkit_host_get_camera_handle(host, "ch0/eye", &eye));
    allocations = 0;
    for (int tick = first; tick <= last; tick++) {
        double vignette;
        int casts = 0;
        hero.position[0] = tick;
        OK(camkit_host_set_targets(host, &hero, 1));
        OK(camkit_host_set_number_prop(host, eye, "half_life", 0.01 * tick));
        OK(camkit_host_step_with(host, 1.0 / 60, count_cast, &casts, NULL));
        CHECK(casts > 0 && view_of(host, 0).position[0] > 0);
        OK(camkit_host_get_output(host, 0, "vignette", &vignette, NULL));
    }
    return allocations;
}

int main(void) {
    CamkitHost host = open_text(FOLLOWING "stages = [{ type = 'collide', props.layers = ['stone', 'wood'] }]");
    CHECK(allocations_in(host, 1, 3) > 0);
    CHECK(allocations_in(host, 4, 100) == 0);
    OK(camkit_host_close(host));
    puts(camkit_host_version());
}
