/* A game that has its own ideas about signals, children and files. It takes a scene's name and a `camkit` binary. */

#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <fenv.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRAILED \
    "manager = { primary_rig = 'main', target = 'hero' }\n" \
    "world.targets.hero = {}\n" \
    "rigs.main.cameras = { trailer = { type = 'trailer', priority = 1 }, spare.type = 'fixed' }\n"
#define ISOLATED "kits = { isolate = true, deadline = 60 }\n" TRAILED

static const char *prober;

static CamkitHost open_with(const char *config, const char *folder) {
    CamkitHost host;
    const char *kits[] = {folder, NULL};
    OK(camkit_host_open_text(config, WITH(Options, .kits = kits, .prober = prober), &host));
    return host;
}

static bool kit_plays(CamkitHost host) {
    return same(view_after(host, 0.1).camera, "ch0/trailer");
}

/* The kit writes down which process it is in. */
static pid_t kits_process(void) {
    int id;
    FILE *file = fopen("id", "r");
    CHECK(file && fscanf(file, "%d", &id) == 1 && id > 1 && id != getpid());
    fclose(file);
    return id;
}

/* All that starts a thread or a process, or waits for one. */
static void use_kits(void) {
    CamkitHost host = open_with(TRAILED, "sound");
    OK(camkit_host_listen(host, "game.sock", NULL));
    CHECK(kit_plays(host));
    OK(camkit_host_close(host));

    const char *result;
    host = open_with(FOLLOWING, "crashing");
    OK(camkit_host_call(host, "reload", NULL, &result));
    CHECK(strstr(result, "crashed"));
    OK(camkit_host_close(host));

    host = open_with(ISOLATED, "sound");
    for (int frame = 0; frame < 200; frame++) CHECK(kit_plays(host));
    /* Once it has ended, the host writes to a socket with nobody behind it. That must raise no SIGPIPE. */
    pid_t process = kits_process();
    CHECK(kill(process, SIGKILL) == 0);
    while (waitid(P_PID, process, &(siginfo_t){0}, WEXITED | WNOWAIT) && errno == EINTR) {}
    CHECK(!kit_plays(host));
    OK(camkit_host_close(host));

    CHECK(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

static void handle(int number, void (*handler)(int), int flags) {
    CHECK(sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL) == 0);
}

static void do_nothing(int number) {
    (void)number;
}

static void reap_all(int number) {
    (void)number;
    int kept = errno;
    while (waitpid(-1, NULL, WNOHANG) > 0) {}
    errno = kept;
}

typedef struct {
    void (*handlers[NSIG])(int);
    bool is_blocked[NSIG];
    mode_t umask;
    int rounding;
} Settings;

static void read_settings(Settings *settings) {
    memset(settings, 0, sizeof *settings);
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        settings->handlers[number] = action.sa_handler;
        settings->is_blocked[number] = sigismember(&blocked, number) == 1;
    }
    umask(settings->umask = umask(0));
    settings->rounding = fegetround();
}

static void settings(void) {
    Settings before, after;
    read_settings(&before);
    use_kits();
    read_settings(&after);
    CHECK(!memcmp(&before, &after, sizeof before));
}

static void children(void) {
    handle(SIGCHLD, SIG_IGN, 0);
    use_kits();
    handle(SIGCHLD, SIG_DFL, SA_NOCLDWAIT);
    use_kits();
    handle(SIGCHLD, reap_all, 0);
    use_kits();
}

static void timer(void) {
    handle(SIGALRM, do_nothing, 0);
    CHECK(setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL) == 0);
    use_kits();
}

static void blocked(void) {
    CamkitHost host = open_with(TRAILED, "sound");
    OK(camkit_host_listen(host, "game.sock", NULL));
    sigset_t term;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_BLOCK, &term, NULL);
    kill(getpid(), SIGTERM);
    OK(camkit_host_close(host));
    CHECK(sigwaitinfo(&term, NULL) == SIGTERM);
}

static void apart(void) {
    int ends[2];
    CHECK(pipe(ends) == 0);
    CamkitHost host = open_with(ISOLATED, "sound");
    CHECK(kit_plays(host));
    close(ends[1]);
    struct pollfd end = {.fd = ends[0]};
    CHECK(poll(&end, 1, 0) == 1 && (end.revents & POLLHUP));
    /* A terminal sends Ctrl-C to the game's whole group. */
    CHECK(getpgid(kits_process()) != getpgrp());
    OK(camkit_host_close(host));
}

int main(int count, char **words) {
    CHECK(count == 3);
    prober = words[2];
    const struct { const char *name; void (*play)(void); } scenes[] = {
        {"settings", settings}, {"children", children}, {"timer", timer}, {"blocked", blocked}, {"apart", apart},
    };
    for (size_t scene = 0; scene < sizeof scenes / sizeof *scenes; scene++) {
        if (same(words[1], scenes[scene].name)) return scenes[scene].play(), EXIT_SUCCESS;
    }
    return EXIT_FAILURE;
}
