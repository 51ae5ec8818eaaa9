/* camkit as a guest in a Windows game. The arguments are a scene, and the camkit program. */

#include "check.h"
#include <fenv.h>
#include <windows.h>

#define TRAILING "manager = { primary_rig = 'r', target = 'p' }\nrigs.r.cameras.c.type = 'trailer'\nworld.targets.p = {}\n"

static CamkitHost play(const char *config, const char *prober) {
    const char *kits[] = {"sound", "crashing", NULL};
    CamkitHost host;
    OK(camkit_host_open_text(config, WITH(Options, .kits = kits, .prober = prober), &host));
    CHECK(same(view_after(host, 1).camera_type, "trailer"));
    return host;
}

static void settings(const char *prober) {
    const UINT errors = GetErrorMode();
    const HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);
    OK(camkit_host_close(play(TRAILING, prober)));
    CHECK(fegetround() == FE_TONEAREST && GetErrorMode() == errors && GetStdHandle(STD_OUTPUT_HANDLE) == out);
    CHECK(!GetModuleHandleA("faulty.dll"));
}

static void apart(const char *prober) {
    /* Like a game with a window, it has no console, and its C runtime lets children inherit its files. */
    FreeConsole();
    FILE *save = fopen("save", "w");
    CamkitHost host = play("kits = { isolate = true, deadline = 60 }\n" TRAILING, prober);
    CHECK(save && !fclose(save) && !remove("save"));

    unsigned long child;
    FILE *id = fopen("id", "r");
    CHECK(id && fscanf(id, "%lu", &child) == 1 && child != GetCurrentProcessId());
    CHECK(AttachConsole(child) && !GetConsoleWindow());
    CHECK(GenerateConsoleCtrlEvent(CTRL_C_EVENT, child) && FreeConsole());
    CHECK(same(view_after(host, 1).camera_type, "trailer"));
    OK(camkit_host_close(host));
}

int main(int count, char **words) {
    CHECK(count == 3);
    (same(words[1], "apart") ? apart : settings)(words[2]);
}
