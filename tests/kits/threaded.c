/* The sound camera of faulty.c, which after a second asks something of the host at a time that -D chooses.
 * ASK is one of the three functions below. It runs on a thread of its own with ON_A_THREAD, and in the next
 * `set_props` with LATE. */

#include "../../kit-api/include/camkit.h"
#include <pthread.h>
#include <stdlib.h>

static const CamkitHostTable *host;

/* Each returns whether the host answered. */

int cast(void) {
    const double from[3] = {0, 0, 0}, to[3] = {0, 9, 0};
    CamkitHit hit;
    return host->cast(host->context, &from, &to, 0, &hit);
}

int speak(void) {
    host->log(host->context, "out of turn");
    return 0;
}

int look_up(void) { return host->extension(host->context, "columns/1") != NULL; }

void *ask_in_vain(void *unused) {
    if (host && ASK()) abort();
    return NULL;
}

static void after_a_second(const CamkitRawScene *scene) {
    host = scene->host;
#if defined(ON_A_THREAD)
    pthread_t thread;
    if (pthread_create(&thread, NULL, ask_in_vain, NULL)) abort();
    pthread_join(thread, NULL);
#elif !defined(LATE)
    ASK();
#endif
}

#define AFTER_A_SECOND after_a_second(scene)
#ifdef LATE
#define ON_SET_PROPS ask_in_vain(NULL)
#endif
#include "faulty.c"
