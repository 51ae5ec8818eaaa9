/* What the C tests share. */

#include <camkit_host.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "%s:%d: %s: not so: %s\nThe last error: %s\n", __FILE__, __LINE__, __func__, \
                            #condition, camkit_host_last_error()), \
                    exit(EXIT_FAILURE)))
#define OK(call) CHECK((call) == CAMKIT_HOST_OK)
#define FAILS(call, status, cause) CHECK((call) == (status) && strstr(camkit_host_last_error(), (cause)))

/* A pointer to a struct with its size and these fields. */
#define WITH(Struct, ...) (&(CamkitHost##Struct){.size = sizeof(CamkitHost##Struct), __VA_ARGS__})

/* A camera that stays 5 m behind the hero. The text ends in its table, so more keys can follow. */
#define FOLLOWING \
    "manager = { primary_rig = 'main', target = 'hero' }\n" \
    "world.targets.hero.position = [0, 0, 0]\n" \
    "[rigs.main.cameras.eye]\n" \
    "type = 'follow'\n" \
    "props = { offset = [0, 0, 5], half_life = 0 }\n"

static inline bool same(const char *text, const char *expected) {
    return !strcmp(text, expected);
}

static inline bool near(double found, double expected) {
    return fabs(found - expected) < 1e-6;
}

static inline bool at(const double point[3], double x, double y, double z) {
    return near(point[0], x) && near(point[1], y) && near(point[2], z);
}

static inline CamkitHost open_text(const char *config) {
    CamkitHost host;
    OK(camkit_host_open_text(config, NULL, &host));
    return host;
}

static inline CamkitHostFrame step(CamkitHost host, double dt) {
    CamkitHostFrame frame = {.size = sizeof frame};
    OK(camkit_host_step(host, dt, &frame));
    return frame;
}

static inline CamkitHostView view_of(CamkitHost host, uint32_t index) {
    CamkitHostView view = {.size = sizeof view};
    OK(camkit_host_get_view(host, index, &view));
    return view;
}

/* Steps, and returns the first view. */
static inline CamkitHostView view_after(CamkitHost host, double dt) {
    step(host, dt);
    return view_of(host, 0);
}
