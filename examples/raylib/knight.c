// The knight in raylib: a state machine, boxes, a hit window, hit-stop, and reload on save.
// Run it in the folder that holds assets/. With a file name as its argument, it strikes, saves a picture and ends.
#include "celplay.h"
#include <math.h>
#include <raylib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 800, HEIGHT = 450, GROUND = 340, SCALE = 5, RUN_SPEED = 260, MOST = 64 };

typedef struct {
    CelplaySprite *sprite;
    Texture2D *pages;
} Art;

typedef struct {
    CelplayAnimator *animator;
    CelplayPlace place;
} Knight;

typedef struct {
    CelplayWatcher *watcher;
    Art art;
    Knight hero, dummy;
    bool shows_boxes;
    uint32_t last_swing;
    int hits, footsteps;
} Game;

static void need(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", celplay_error());
    exit(1);
}

static Art make_art(CelplaySprite *sprite) {
    need(sprite);
    int32_t count = celplay_page_count(sprite);
    Art art = {sprite, MemAlloc((unsigned)count * sizeof(Texture2D))};
    for (int32_t i = 0; i < count; i++) {
        CelplayPage page;
        need(celplay_page(sprite, (uint32_t)i, &page));
        Image image = {(void *)page.pixels, (int)page.width, (int)page.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
        art.pages[i] = LoadTextureFromImage(image);
    }
    return art;
}

static void free_art(Art art) {
    for (int32_t i = 0; i < celplay_page_count(art.sprite); i++) UnloadTexture(art.pages[i]);
    MemFree(art.pages);
    celplay_sprite_free(art.sprite);
}

static Knight make_knight(const Art *art, const CelplayMachine *machine, float x, bool faces_left) {
    Knight knight = {celplay_animator_new(art->sprite), {x, GROUND, SCALE, SCALE}};
    need(celplay_set_machine(knight.animator, machine) && celplay_set_flip(knight.animator, faces_left, false));
    return knight;
}

static void reload_if_saved(Game *game) {
    for (CelplayReload reload; celplay_next_reload(game->watcher, &reload);) {
        if (!reload.sprite) {
            TraceLog(LOG_WARNING, "%s", reload.error);
            continue;
        }
        free_art(game->art);
        game->art = make_art(reload.sprite);
        bool is_whole = celplay_reload(game->hero.animator, 0, reload.sprite);
        is_whole &= celplay_reload(game->dummy.animator, 0, reload.sprite);
        TraceLog(LOG_WARNING, "Reloaded %s. %s", reload.path, is_whole ? "" : celplay_error());
    }
}

static void steer(Knight *hero, float seconds) {
    float way = (float)(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT));
    celplay_set_number(hero->animator, "speed", fabsf(way));
    if (IsKeyPressed(KEY_X)) celplay_trigger(hero->animator, "attack");
    if (IsKeyPressed(KEY_SPACE)) celplay_trigger(hero->animator, "jump");
    if (way != 0 && strcmp(celplay_state(hero->animator), "attack") != 0) {
        celplay_set_flip(hero->animator, way < 0, false);
        hero->place.x = fminf(fmaxf(hero->place.x + way * RUN_SPEED * seconds, 0), WIDTH);
    }
}

static Rectangle rectangle(CelplayRect rect) { return (Rectangle){rect.x, rect.y, rect.w, rect.h}; }

// The hit window has every box that showed during the advance, and each swing strikes once.
static void strike(Game *game) {
    CelplayRect body;
    CelplayHitbox boxes[MOST];
    if (!celplay_hitbox(game->dummy.animator, &game->dummy.place, "hitbox", &body)) return;
    int32_t count = celplay_hit_window(game->hero.animator, &game->hero.place, boxes, MOST);
    for (int32_t i = 0; i < count; i++) {
        bool is_new_blade = strcmp(boxes[i].name, "blade") == 0 && boxes[i].swing != game->last_swing;
        if (is_new_blade && CheckCollisionRecs(rectangle(boxes[i].rect), rectangle(body))) {
            game->last_swing = boxes[i].swing;
            game->hits++;
            celplay_trigger(game->dummy.animator, "hurt");
            celplay_freeze(game->hero.animator, 0.08);
        }
    }
}

static void update(Game *game, float seconds) {
    reload_if_saved(game);
    steer(&game->hero, seconds);
    game->shows_boxes ^= IsKeyPressed(KEY_B);
    celplay_advance(game->hero.animator, seconds);
    for (CelplayEvent event; celplay_next_event(game->hero.animator, &event);) {
        if (event.kind == CELPLAY_MARKER && strcmp(event.name, "footstep") == 0) game->footsteps++;
    }
    strike(game);
    celplay_advance(game->dummy.animator, seconds);
}

static void draw_knight(const Game *game, const Knight *knight) {
    CelplayQuad quads[MOST];
    int32_t count = celplay_quads(knight->animator, &knight->place, quads, MOST);
    for (const CelplayQuad *quad = quads; quad - quads < count; quad++) {
        Rectangle source = rectangle(quad->source);
        if (quad->flip_x) source.width = -source.width;
        if (quad->flip_y) source.height = -source.height;
        Texture2D page = game->art.pages[quad->page];
        DrawTexturePro(page, source, rectangle(quad->target), (Vector2){0, 0}, 0, Fade(WHITE, quad->alpha));
    }

    CelplayHitbox boxes[MOST];
    count = game->shows_boxes ? celplay_boxes(knight->animator, &knight->place, boxes, MOST) : 0;
    for (int32_t i = 0; i < count; i++) {
        DrawRectangleLinesEx(rectangle(boxes[i].rect), 2, (Color[]){RED, SKYBLUE, GREEN}[boxes[i].index % 3]);
    }
}

static void draw(const Game *game) {
    ClearBackground((Color){44, 48, 66, 255});
    DrawRectangle(0, GROUND, WIDTH, HEIGHT - GROUND, (Color){30, 32, 46, 255});
    draw_knight(game, &game->dummy);
    draw_knight(game, &game->hero);
    DrawText("Arrows run, X attacks, space jumps, B shows boxes.", 20, 20, 20, RAYWHITE);
    DrawText("Save assets/knight.aseprite, and it reloads.", 20, 48, 20, GRAY);
    const char *state = celplay_state(game->hero.animator);
    DrawText(TextFormat("state %s, hits %d, footsteps %d", state, game->hits, game->footsteps), 20, 400, 20, RAYWHITE);
}

static bool save_picture_of_a_hit(Game *game, const char *path) {
    celplay_trigger(game->hero.animator, "attack");
    for (int i = 0; i < 60 && game->hits == 0; i++) update(game, 1.0F / 60);
    BeginDrawing();
    draw(game);
    // Ending this mode sends what raylib has batched to the screen.
    EndScissorMode();
    Image picture = LoadImageFromScreen();
    bool is_saved = ExportImage(picture, path);
    UnloadImage(picture);
    return is_saved && game->hits == 1;
}

int main(int argc, char **argv) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, "celplay");
    SetTargetFPS(60);
    Game game = {.watcher = celplay_watcher_new(), .shows_boxes = true};
    need(game.watcher);
    game.art = make_art(celplay_watch(game.watcher, "assets/knight.aseprite", NULL));
    CelplayMachine *machine = celplay_machine_load("assets/knight.machine.toml", &game.art.sprite, 1);
    need(machine);
    game.hero = make_knight(&game.art, machine, 320, false);
    game.dummy = make_knight(&game.art, machine, 470, true);
    celplay_machine_free(machine);

    bool succeeded = argc < 2 || save_picture_of_a_hit(&game, argv[1]);
    while (argc < 2 && !WindowShouldClose()) {
        update(&game, GetFrameTime());
        BeginDrawing();
        draw(&game);
        EndDrawing();
    }

    celplay_animator_free(game.hero.animator);
    celplay_animator_free(game.dummy.animator);
    celplay_watcher_free(game.watcher);
    free_art(game.art);
    CloseWindow();
    return succeeded ? 0 : 1;
}
