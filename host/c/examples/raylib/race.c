/* A split-screen sled race, drawn by raylib. camkit moves the sleds and the cameras, and lays out the screen.
 *
 *     race race.toml KIT_FOLDER                plays: Red has W, A, S and D, and Blue has the arrows
 *     race race.toml KIT_FOLDER picture.png    rides for three seconds, and saves the screen
 */

#include <camkit_host.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 540, PLAYER_COUNT = 2, PICTURE_STEPS = 180 };

static const struct {
    const char *target;
    Color colour;
    int left, right, push, brake;
} PLAYERS[PLAYER_COUNT] = {
    {"red", {230, 40, 40, 255}, KEY_A, KEY_D, KEY_W, KEY_S},
    {"blue", {30, 80, 230, 255}, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN},
};
static const Color SKY = {150, 200, 240, 255}, SNOW[2] = {{250, 250, 250, 255}, {225, 232, 240, 255}};

static void check(CamkitHostStatus status) {
    if (status != CAMKIT_HOST_OK) {
        fprintf(stderr, "error: %s\n", camkit_host_last_error());
        exit(EXIT_FAILURE);
    }
}

static Vector3 vector(const double xyz[3]) {
    return (Vector3){(float)xyz[0], (float)xyz[1], (float)xyz[2]};
}

/* Hands camkit the keys, lets time pass, and acts on what happened. */
static CamkitHostFrame step(CamkitHost host, double dt, CamkitHostTrack *hill) {
    for (uint32_t channel = 0; channel < PLAYER_COUNT; channel++) {
        CamkitHostInput input = {.size = sizeof input};
        input.movement[0] = IsKeyDown(PLAYERS[channel].right) - IsKeyDown(PLAYERS[channel].left);
        input.movement[1] = IsKeyDown(PLAYERS[channel].push) - IsKeyDown(PLAYERS[channel].brake);
        check(camkit_host_set_input(host, channel, &input));
    }
    CamkitHostFrame frame = {.size = sizeof frame};
    check(camkit_host_step(host, dt, &frame));

    for (uint32_t index = 0; index < frame.event_count; index++) {
        CamkitHostEvent event = {.size = sizeof event};
        check(camkit_host_get_event(host, index, &event));
        if (*event.message) {
            fprintf(stderr, "%s\n", event.message);
        } else if (!strcmp(event.name, "trigger_entered")) {
            printf("%s reaches %s after %.2f s\n", event.target, event.trigger, frame.time);
        } else if (!strcmp(event.name, "config_reloaded")) {
            check(camkit_host_get_track(host, "hill", hill));
        }
    }
    return frame;
}

static void draw_hill(const CamkitHostTrack *hill) {
    for (uint32_t slice = 0; slice + 1 < hill->slice_count; slice++) {
        const double *edges = hill->edges + 6 * slice;
        Vector3 left = vector(edges), right = vector(edges + 3);
        Vector3 next_left = vector(edges + 6), next_right = vector(edges + 9);
        DrawTriangle3D(left, right, next_right, SNOW[slice / 2 % 2]);
        DrawTriangle3D(left, next_right, next_left, SNOW[slice / 2 % 2]);
        if (slice % 5 == 0) {
            DrawCylinder(left, 0, 0.6f, 2.5f, 6, DARKGREEN);
            DrawCylinder(right, 0, 0.6f, 2.5f, 6, DARKGREEN);
        }
    }
}

static void draw_sled(CamkitHost host, const char *name, Color colour) {
    CamkitHostTarget sled = {.size = sizeof sled};
    check(camkit_host_get_target(host, name, &sled));
    Quaternion rotation = {(float)sled.rotation[0], (float)sled.rotation[1], (float)sled.rotation[2],
                           (float)sled.rotation[3]};
    Vector3 at = vector(sled.position);
    rlPushMatrix();
    rlMultMatrixf(MatrixToFloat(MatrixMultiply(QuaternionToMatrix(rotation), MatrixTranslate(at.x, at.y, at.z))));
    DrawCube((Vector3){0, -0.35f, 0}, 0.9f, 0.2f, 1.8f, BROWN);
    DrawCube((Vector3){0, 0.05f, 0}, 0.6f, 0.6f, 0.6f, colour);
    DrawSphereEx((Vector3){0, 0.55f, 0}, 0.22f, 6, 8, BEIGE);
    rlPopMatrix();
}

static void load_matrix(int mode, const double columns[16]) {
    float cells[16];
    for (int cell = 0; cell < 16; cell++) {
        cells[cell] = (float)columns[cell];
    }
    rlMatrixMode(mode);
    rlLoadIdentity();
    rlMultMatrixf(cells);
}

static void draw_view(CamkitHost host, const CamkitHostView *view, const CamkitHostTrack *hill) {
    Rectangle area = {(float)view->viewport[0] * WIDTH, (float)view->viewport[1] * HEIGHT,
                      (float)view->viewport[2] * WIDTH, (float)view->viewport[3] * HEIGHT};

    /* raylib's own camera fits only the whole screen, so the view's matrices replace it. GL counts from the bottom. */
    BeginMode3D((Camera3D){0});
    rlViewport((int)area.x, HEIGHT - (int)(area.y + area.height), (int)area.width, (int)area.height);
    load_matrix(RL_PROJECTION, view->projection_minus_one_to_one);
    load_matrix(RL_MODELVIEW, view->view_matrix);
    draw_hill(hill);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        draw_sled(host, PLAYERS[player].target, PLAYERS[player].colour);
    }
    EndMode3D();

    rlViewport(0, 0, WIDTH, HEIGHT);
    DrawRectangleLinesEx(area, 2, BLACK);
    DrawText(view->camera, (int)area.x + 12, (int)area.y + 12, 20, BLACK);
}

static void draw(CamkitHost host, CamkitHostFrame frame, const CamkitHostTrack *hill) {
    ClearBackground(SKY);
    for (uint32_t index = 0; index < frame.view_count; index++) {
        CamkitHostView view = {.size = sizeof view};
        check(camkit_host_get_view(host, index, &view));
        if (view.visible) {
            draw_view(host, &view, hill);
        }
    }
}

static bool save_screen(const char *path) {
    rlDrawRenderBatchActive();
    Image image = LoadImageFromScreen();
    /* The software renderer's capture is upside down, with red and blue swapped. */
    if (rlGetVersion() == RL_OPENGL_SOFTWARE) {
        ImageFlipVertical(&image);
        for (Color *pixel = image.data, *end = pixel + image.width * image.height; pixel < end; pixel++) {
            *pixel = (Color){pixel->b, pixel->g, pixel->r, pixel->a};
        }
    }
    bool saved = ExportImage(image, path);
    UnloadImage(image);
    return saved;
}

int main(int argc, char **argv) {
    bool has_window = rlGetVersion() != RL_OPENGL_SOFTWARE;
    if (argc != 4 && !(argc == 3 && has_window)) {
        fprintf(stderr, "usage: %s CONFIG KIT_FOLDER %s\n", argv[0], has_window ? "[PICTURE.png]" : "PICTURE.png");
        return 2;
    }
    const char *kits[] = {argv[2], NULL}, *picture = argv[3];
    CamkitHostOptions options = {.size = sizeof options, .kits = kits};
    CamkitHost host;
    check(camkit_host_open(argv[1], &options, &host));
    check(camkit_host_set_screen(host, WIDTH, HEIGHT));
    CamkitHostTrack hill = {.size = sizeof hill};
    check(camkit_host_get_track(host, "hill", &hill));

    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, "camkit: race");
    bool failed = false;
    if (picture) {
        for (int count = 1; count < PICTURE_STEPS; count++) {
            step(host, 1.0 / 60, &hill);
        }
        BeginDrawing();
        draw(host, step(host, 1.0 / 60, &hill), &hill);
        failed = !save_screen(picture);
    } else {
        SetTargetFPS(60);
        while (!WindowShouldClose()) {
            BeginDrawing();
            draw(host, step(host, GetFrameTime(), &hill), &hill);
            EndDrawing();
        }
    }
    CloseWindow();
    check(camkit_host_close(host));
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
