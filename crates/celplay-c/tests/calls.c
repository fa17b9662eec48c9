// What the scenarios do not reach: loading, reading a sprite, crowds, files, and bad input.
// Its one argument is a folder to make and write in.
#include "check.h"
#include <time.h>

static const char *scratch;

static void a_page_holds_the_pixels_that_quads_point_at(void) {
    CelplaySprite *knight = load(KNIGHT, NULL);
    CelplayPage page;
    CelplayQuad quad;
    CHECK(celplay_page_count(knight) == 1 && celplay_page(knight, 0, &page));
    CHECK(celplay_frame_quads(knight, 0, NULL, &quad, 1) == 1 && quad.alpha == 1);
    // The middle of his chest, at 26, 32 on the canvas, is 12 above the origin.
    size_t x = (size_t)(quad.source.x - quad.target.x), y = (size_t)(quad.source.y - quad.target.y - 12);
    CHECK(x < page.width && y < page.height && page.pixels[(y * page.width + x) * 4 + 3] == 255);
    REFUSED(!celplay_page(knight, 1, &page), ARGUMENT, "there is no page 1");
    celplay_sprite_free(knight);
}

static void clips_and_frames_read_as_the_artist_made_them(void) {
    CelplaySprite *knight = load(KNIGHT, NULL);
    CelplayClip clip;
    CelplayFrame frame;
    uint32_t frames[8];
    const char *markers[2];
    CHECK(celplay_clip_count(knight) == 7 && celplay_frame_count(knight) == 24);
    CHECK(celplay_clip_at(knight, 0, &clip) && same(clip.name, "idle") && clip.repeat == CELPLAY_ENDLESS);
    CHECK(celplay_clip_named(knight, "jump", &clip) && clip.steps == 5 && clip.seconds == 0.5 && clip.repeat == 2);
    CHECK(clip.direction == CELPLAY_DIRECTION_PING_PONG);
    CHECK(celplay_clip_frames(knight, clip.id, frames, 8) == 4 && frames[2] == 17 && frames[3] == 16);
    CHECK(celplay_frame_at(knight, 12, &frame) && frame.seconds == 0.04 && frame.width == 64 && frame.height == 48);
    CHECK(frame.has_origin && frame.origin.x == 26 && frame.origin.y == 44);
    CHECK(celplay_frame_markers(knight, 12, markers, 2) == 1 && same(markers[0], "hit"));
    CHECK(strstr(celplay_describe(knight), "\"name\":\"vanish\""));
    REFUSED(!celplay_clip_named(knight, "atack", &clip), UNKNOWN_NAME, "did you mean \"attack\"");
    REFUSED(celplay_frame_boxes(knight, 24, NULL, NULL, 0) == -1, ARGUMENT, "there are 24");
    celplay_sprite_free(knight);
}

static void options_warnings_maps_and_palettes_come_through(void) {
    CelplaySprite *knight = load(KNIGHT, "{\"skip_tags\": [\"idle\", \"nap\"]}");
    const char *warning;
    CHECK(celplay_clip_count(knight) == 6 && celplay_warnings(knight, &warning, 1) == 1 && strstr(warning, "nap"));
    CHECK(celplay_warning(knight, "unused-pattern") == warning && !celplay_warning(knight, "no-image"));
    REFUSED(!celplay_load(KNIGHT, "{\"pivto\": \"feet\"}"), INVALID, "pivto");
    REFUSED(!celplay_load(KNIGHT, "{\"limits\": {\"frames\": 3}}"), LIMIT, "frames");

    CelplaySprite *blue = load(DUELIST, NULL), *red = load(DUELIST, "{\"palette\": \"assets/duel/red.gpl\"}");
    CelplaySprite *normals = celplay_map(blue, "normal");
    CelplayPage plain, other;
    CHECK(celplay_page(blue, 0, &plain));
    for (int i = 0; i < 2; i++) {
        CHECK(celplay_page(i ? red : normals, 0, &other) && other.width == plain.width && other.height == plain.height);
        CHECK(memcmp(plain.pixels, other.pixels, (size_t)plain.width * plain.height * 4) != 0);
    }
    uint8_t colors[1024];
    int32_t size = celplay_palette(blue, colors, sizeof colors);
    CHECK(size > 4 && size % 4 == 0 && colors[size - 1] > 0);
    REFUSED(!celplay_map(blue, "glow"), UNKNOWN_NAME, "\"normal\"");
    CelplaySprite *all[] = {knight, blue, red, normals};
    for (size_t i = 0; i < COUNT(all); i++) celplay_sprite_free(all[i]);
}

static void user_data_is_reached_by_id(void) {
    CelplaySprite *knight = load(KNIGHT, NULL), *duelist = load(DUELIST, NULL);
    CelplayClip loop, attack, smash;
    uint32_t color;
    CelplaySprite *old = load("tests/conformance/legacy/legacy.aseprite", NULL);
    CHECK(celplay_clip_named(old, "Loop", &loop) && celplay_data_color(old, loop.user_data, &color) && color == 0xff);
    celplay_sprite_free(old);
    CHECK(celplay_clip_named(knight, "attack", &attack));
    CHECK(same(celplay_data_text(knight, attack.user_data, NULL), "melee"));
    CHECK(celplay_data_number(knight, attack.user_data, "damage", 0) == 12);
    CHECK(!celplay_data_text(knight, celplay_sprite_data(knight), NULL) && !celplay_data_color(knight, 0, &color));
    CHECK(same(celplay_data_text(knight, celplay_cel_data(knight, "body", 12), NULL), "hit"));
    REFUSED(celplay_layer_data(knight, "swrod") == 0, UNKNOWN_NAME, "weapon/sword");
    REFUSED(!celplay_data_json(duelist, attack.user_data), INVALID, "not of this sprite");

    CelplayAnimator *hero = celplay_animator_new(duelist);
    CelplayHitbox boxes[64];
    CHECK(celplay_clip_named(duelist, "smash", &smash) && celplay_play(hero, "smash", NULL));
    celplay_advance(hero, smash.seconds);
    int32_t blade = celplay_hit_window(hero, NULL, boxes, COUNT(boxes)) - 1;
    while (blade >= 0 && !same(boxes[blade].name, "blade")) blade--;
    CHECK(blade >= 0 && boxes[blade].swing == 1);
    CHECK(celplay_data_number(duelist, boxes[blade].user_data, "damage", 0) > 0);
    CHECK(celplay_data_number(duelist, boxes[blade].user_data, "poison", -3) == -3);
    CHECK(!celplay_data_text(duelist, boxes[blade].user_data, "damage"));
    CHECK(strstr(celplay_data_json(duelist, boxes[blade].user_data), "\"properties\":{\"damage\":"));
    celplay_animator_free(hero);
    celplay_sprite_free(duelist);
    celplay_sprite_free(knight);
}

static void an_export_from_memory_asks_for_its_image(void) {
    size_t size = 0, image_size = 0;
    char *json = read_file("assets/knight.json", &size);
    CelplayPage page;
    CelplaySprite *bare = celplay_load_memory(json, size, NULL);
    CHECK(celplay_clip_count(bare) == 7);
    REFUSED(!celplay_page(bare, 0, &page), IO, "image is missing");

    CelplayImport *import = celplay_import_new("assets/knight.json", json, size, NULL);
    for (const char *file; (file = celplay_import_wanted(import));) {
        char *image = read_file(file, &image_size);
        CHECK(celplay_import_supply(import, image, image_size));
        free(image);
    }
    CelplaySprite *whole = celplay_import_finish(import);
    CHECK(celplay_page(whole, 0, &page) && page.width > 64);
    REFUSED(!celplay_import_finish(import), ARGUMENT, "has ended");
    celplay_import_free(import);

    import = celplay_import_new("knight.json", json, size, "{\"image\": \"own.png\"}");
    CHECK(same(celplay_import_wanted(import), "own.png"));
    REFUSED(!celplay_import_supply(import, NULL, 0), IO, "own.png");
    REFUSED(!celplay_import_wanted(import) && !celplay_import_finish(import), IO, "own.png");
    celplay_import_free(import);
    celplay_sprite_free(whole);
    celplay_sprite_free(bare);
    free(json);
}

static void a_damaged_or_missing_file_is_refused(void) {
    size_t size = 0;
    char *bytes = read_file(KNIGHT, &size);
    for (size_t cut = 0; cut < size; cut += size / 40) {
        celplay_clear_error();
        CHECK(!celplay_load_memory(bytes, cut, NULL) && celplay_error_kind() == CELPLAY_ERROR_INVALID);
    }
    REFUSED(!celplay_load("no/such.aseprite", NULL), IO, "no/such.aseprite");
    REFUSED(!celplay_load("caf\xe9.aseprite", NULL), ARGUMENT, "not UTF-8");
    REFUSED(!celplay_load_memory(NULL, 9, NULL), ARGUMENT, "NULL");
    REFUSED(!celplay_load_memory(bytes, (size_t)-1, NULL), ARGUMENT, "size");
    free(bytes);
}

static void boxes_and_quads_share_one_transform(void) {
    CelplayAnimator *hero = animate(KNIGHT, NULL), *foe = animate(KNIGHT, NULL);
    CelplayRect rect;
    CelplayPlace near = {30, 0, 1, 1}, far = {60, 0, 1, 1};
    CHECK(!celplay_hitbox(hero, NULL, "blade", &rect));
    CHECK(celplay_hitbox(hero, NULL, NULL, &rect) && is_rect(rect, -5, -24, 11, 24));
    CHECK(celplay_play(hero, "attack", NULL) && celplay_seek_step(hero, 2) && celplay_frame(hero) == 12);
    CHECK(celplay_hits(hero, NULL, "blade", foe, &near, "hitbox") &&
          !celplay_hits(hero, NULL, "blade", foe, &far, "hitbox"));
    CHECK(celplay_set_flip(hero, true, false) && celplay_flip_x(hero) && !celplay_flip_y(hero));
    CHECK(celplay_hitbox(hero, &(CelplayPlace){100, 50, 2, 2}, "blade", &rect) && is_rect(rect, 40, -6, 42, 48));
    CHECK(celplay_set_origin(foe, &(CelplayVec2){1, 2}) && celplay_hitbox(foe, NULL, NULL, &rect));
    CHECK(is_rect(rect, 20, 18, 11, 24));

    CelplayQuad quads[2];
    CHECK(celplay_play(hero, "idle", &(CelplayPlay){.fade = 1}) && celplay_advance(hero, 0.25) &&
          celplay_is_fading(hero));
    CHECK(celplay_quads(hero, NULL, quads, 2) == 2 && quads[0].alpha == 1 && quads[1].alpha == 0.5F && quads[1].flip_x);
    celplay_animator_free(hero);
    celplay_animator_free(foe);
}

static void a_short_array_is_refused_and_not_overrun(void) {
    CelplayAnimator *hero = animate(KNIGHT, NULL);
    CelplayHitbox boxes[2] = {[1] = {.swing = 77}};
    char bytes[8];
    CHECK(celplay_boxes(hero, NULL, NULL, 0) == 2);
    REFUSED(celplay_boxes(hero, NULL, boxes, 1) == -1 && boxes[1].swing == 77, SHORT_BUFFER, "room for 1, and needs 2");
    REFUSED(celplay_boxes(hero, NULL, boxes, 0) == -1, SHORT_BUFFER, "needs 2");
    REFUSED(celplay_boxes(hero, NULL, NULL, 2) == -1, ARGUMENT, "NULL");
    REFUSED(celplay_snapshot(hero, bytes, sizeof bytes) == -1, SHORT_BUFFER, "room for 8");
    REFUSED(!celplay_next_event(hero, NULL), ARGUMENT, "NULL");
    celplay_animator_free(hero);
}

static void an_id_plays_only_on_its_own_sprite(void) {
    CelplaySprite *knight = load(KNIGHT, NULL), *twin = load(KNIGHT, NULL), *duelist = load(DUELIST, NULL);
    CelplayAnimator *hero = celplay_animator_new(knight);
    CelplayClip run, their_run;
    CelplayQuad quad;
    CHECK(celplay_clip_named(knight, "run", &run) && celplay_clip_named(duelist, "run", &their_run));
    CHECK(celplay_play(hero, NULL, &(CelplayPlay){.clip = run.id}) && celplay_clip_id(hero) == run.id);
    REFUSED(!celplay_play(hero, NULL, &(CelplayPlay){.clip = their_run.id}), INVALID, "not of this sprite");
    REFUSED(!celplay_play(hero, NULL, &(CelplayPlay){.clip = run.id + 100}), INVALID, "not of this sprite");
    REFUSED(!celplay_play(hero, NULL, NULL), ARGUMENT, "NULL");
    CHECK(celplay_add_sprite(hero, duelist) == 1 && celplay_play(hero, NULL, &(CelplayPlay){.clip = their_run.id}));
    CHECK(celplay_quads(hero, NULL, &quad, 1) == 1 && quad.sprite == 1);
    CHECK(celplay_reload(hero, 0, twin));
    REFUSED(!celplay_play(hero, NULL, &(CelplayPlay){.clip = run.id}), INVALID, "after each reload");
    REFUSED(!celplay_reload(hero, 2, twin), ARGUMENT, "no sprite 2");
    celplay_sprite_free(knight);
    celplay_sprite_free(twin);
    celplay_sprite_free(duelist);
    celplay_animator_free(hero);
}

static void each_play_option_has_its_effect(void) {
    CelplayAnimator *hero = animate(KNIGHT, NULL);
    const char *queued[1];
    CHECK(celplay_restart(hero, "attack", &(CelplayPlay){.fit = 3}) && celplay_time_left(hero) == 3);
    CHECK(celplay_restart(hero, "attack", &(CelplayPlay){.reversed = true}) && celplay_frame(hero) == 14);
    CHECK(celplay_restart(hero, "run", &(CelplayPlay){.direction = CELPLAY_DIRECTION_REVERSE}) &&
          celplay_frame(hero) == 9);
    CHECK(celplay_restart(hero, "run", &(CelplayPlay){.start = CELPLAY_START_SHARE, .start_at = 0.5, .still = true}));
    celplay_advance(hero, 0.1);
    CHECK(celplay_step(hero) == 3 && celplay_progress(hero) == 0.5);
    CHECK(celplay_play(hero, "idle", &(CelplayPlay){.start = CELPLAY_START_KEEP_PHASE}) && celplay_time(hero) == 0.4);
    CHECK(celplay_queue(hero, "jump", NULL) && celplay_queued(hero, queued, 1) == 1 && same(queued[0], "jump"));
    CHECK(celplay_clear_queue(hero) && celplay_stop_after_cycle(hero) && celplay_advance(hero, 1) &&
          !celplay_is_playing(hero));
    REFUSED(!celplay_restart(hero, "run", &(CelplayPlay){.ending = 9}), INVALID, "`ending` cannot be 9");
    REFUSED(!celplay_restart(hero, "run", &(CelplayPlay){.repeat = 70000}), INVALID, "`repeat`");
    REFUSED(!celplay_restart(hero, "run", &(CelplayPlay){.hold = "drawn"}), UNKNOWN_NAME, "drawn");
    REFUSED(!celplay_restart(hero, "r\xffn", NULL), ARGUMENT, "not UTF-8");
    celplay_animator_free(hero);
}

static void events_cost_only_as_they_are_read_and_outlast_a_play(void) {
    CelplayAnimator *hero = animate(KNIGHT, NULL);
    CelplayEvent event;
    CHECK(celplay_add_marker(hero, "idle", 0, "blink") && celplay_play(hero, "idle", NULL) &&
          celplay_advance(hero, 1e9));
    CHECK(celplay_next_event(hero, &event) && event.kind == CELPLAY_STARTED && celplay_play(hero, "run", NULL));
    CHECK(celplay_next_event(hero, &event) && event.kind == CELPLAY_FRAME && same(event.name, ""));
    CHECK(celplay_next_event(hero, &event) && event.kind == CELPLAY_MARKER && same(event.name, "blink"));
    CHECK(celplay_advance(hero, 0) && celplay_next_event(hero, &event) && event.kind == CELPLAY_INTERRUPTED);
    CHECK(!celplay_advance(hero, NAN) && !celplay_next_event(hero, &event));
    celplay_animator_free(hero);
}

static void machines_and_selectors_pick_clips(void) {
    size_t size = 0;
    char *toml = read_file("assets/knight.machine.toml", &size);
    CelplaySprite *knight = load(KNIGHT, NULL), *duelist = load(DUELIST, NULL);
    CelplayAnimator *hero = celplay_animator_new(knight);
    CelplaySelector *gait =
        celplay_selector_by_number(knight, (CelplayChoice[]){{"idle", 0, 0}, {"run", 2, 0}}, 2, NULL);
    CHECK(celplay_select(hero, gait, 3, 0) && same(celplay_clip_name(hero), "run") && !celplay_state(hero));
    REFUSED(!celplay_selector_facing(knight, "walk", NULL), UNKNOWN_NAME, "walk");
    REFUSED(!celplay_trigger(hero, "attack"), INVALID, "no state machine");

    CelplayMachine *machine = celplay_machine_new(toml, &knight, 1);
    CHECK(celplay_set_machine(hero, machine) && same(celplay_state(hero), "move"));
    CHECK(celplay_set_number_at(hero, celplay_parameter_index(machine, "speed"), 4) &&
          celplay_parameter(hero, "speed") == 4);
    CHECK(celplay_trigger_at(hero, celplay_parameter_index(machine, "jump")) && celplay_advance(hero, 0.25));
    CHECK(celplay_reload_machine(hero, machine) && same(celplay_state(hero), "jump") &&
          celplay_time_in_state(hero) == 0.25);
    CHECK(celplay_force_state(hero, "hurt") && same(celplay_clip_name(hero), "hurt"));
    REFUSED(!celplay_trigger_at(hero, -1), INVALID, "parameter");
    REFUSED(!celplay_machine_new(toml, &duelist, 1), UNKNOWN_NAME, "attack");
    REFUSED(!celplay_machine_new("default = ", &knight, 1), INVALID, "line 1");
    celplay_machine_free(machine);
    celplay_selector_free(gait);
    celplay_animator_free(hero);
    celplay_sprite_free(duelist);
    celplay_sprite_free(knight);
    free(toml);
}

static void a_crowd_shows_what_its_members_would_alone(void) {
    enum { SIZE = 20 };
    CelplaySprite *knight = load(KNIGHT, NULL);
    CelplayCrowd *crowd = celplay_crowd_new(knight);
    CelplayAnimator *alone[SIZE];
    CelplayPlace places[SIZE];
    CelplayQuad quads[SIZE], quad;
    for (int i = 0; i < SIZE; i++) {
        CelplayPlay play = {.start = CELPLAY_START_SHARE, .start_at = (double)i / SIZE, .speed = 1 + (float)i / 8};
        const char *clip = i % 3 ? "run" : "attack";
        alone[i] = celplay_animator_new(knight);
        places[i] = (CelplayPlace){(float)i, 9, i % 2 ? -2 : 2, 3};
        CHECK(celplay_play(alone[i], clip, &play) && celplay_crowd_add(crowd, clip, &play) == i);
    }
    celplay_sprite_free(knight);
    for (int frame = 0; frame < 40; frame++) {
        const CelplayEvent *events;
        CHECK(celplay_crowd_update(crowd, 0.03, places, SIZE, quads, SIZE) == SIZE);
        int32_t left = celplay_crowd_events(crowd, &events);
        for (uint32_t i = 0; i < SIZE; i++) {
            CelplayMember member;
            celplay_advance(alone[i], 0.03);
            for (CelplayEvent event; celplay_next_event(alone[i], &event); events++, left--) {
                CHECK(left > 0 && events->member == i && events->kind == event.kind &&
                      events->name_id == event.name_id);
            }
            CHECK(celplay_quads(alone[i], &places[i], &quad, 1) == 1 && quads[i].member == i &&
                  quads[i].flip_x == i % 2);
            CHECK(is_rect(quads[i].target, quad.target.x, quad.target.y, quad.target.w, quad.target.h));
            CHECK(celplay_crowd_member(crowd, i, &member) && member.frame == celplay_frame(alone[i]));
            CHECK(celplay_crowd_boxes(crowd, i, NULL, NULL, 0) == celplay_boxes(alone[i], NULL, NULL, 0));
        }
        CHECK(left == 0);
    }
    REFUSED(celplay_crowd_quads(crowd, places, SIZE - 1, quads, SIZE) == -1, ARGUMENT, "only 19 places");
    REFUSED(celplay_crowd_quads(crowd, places, SIZE, quads, SIZE - 1) == -1, SHORT_BUFFER, "needs 20");
    CHECK(celplay_crowd_remove(crowd, 0) && celplay_crowd_size(crowd) == SIZE - 1);
    REFUSED(!celplay_crowd_restart(crowd, SIZE - 1, "run", NULL), ARGUMENT, "no member 19");
    REFUSED(!celplay_crowd_remove(crowd, SIZE), ARGUMENT, "no member 20");
    REFUSED(!celplay_crowd_set_speed(crowd, SIZE, 2), ARGUMENT, "no member 20");
    REFUSED(celplay_crowd_boxes(crowd, SIZE, NULL, NULL, 0) == -1, ARGUMENT, "no member 20");
    for (int i = 0; i < SIZE; i++) celplay_animator_free(alone[i]);
    celplay_crowd_free(crowd);
}

static void a_pack_is_written_and_watched_at_a_path_with_spaces_and_accents(void) {
    char path[1024];
    snprintf(path, sizeof path, "%s/my art/h\xc3\xa9ros \xe9\xa8\x8e\xe5\xa3\xab.json", scratch);
    CelplaySprite *sprites[] = {load(KNIGHT, NULL), load(DUELIST, NULL)}, *shared[2];
    CelplayPage first, second;
    CHECK(celplay_atlas(sprites, 2, NULL, shared) && celplay_clip_count(shared[0]) == 7);
    CHECK(celplay_page(shared[0], 0, &first) && celplay_page(shared[1], 0, &second) && first.pixels == second.pixels);
    CHECK(celplay_pack(sprites, 1, NULL, path, false));

    CelplayWatcher *watcher = celplay_watcher_new();
    CelplaySprite *packed = celplay_watch(watcher, path, NULL);
    CelplayAnimator *hero = celplay_animator_new(packed);
    CelplayReload reload;
    CHECK(celplay_play(hero, "run", NULL) && celplay_advance(hero, 0.1) && !celplay_next_reload(watcher, &reload));
    CHECK(celplay_pack(sprites + 1, 1, NULL, path, false));
    // Under load, the watcher may read the pack between the writing of its two files, and report that.
    for (time_t start = time(NULL); !celplay_next_reload(watcher, &reload) || !reload.sprite;) {
        CHECK(time(NULL) - start < 300);
    }
    CHECK(same(reload.path, path) && same(reload.error, "") && celplay_reload(hero, 0, reload.sprite));
    CHECK(celplay_time(hero) == 0.1 && celplay_play(hero, "lunge", NULL) && celplay_unwatch(watcher, path));
    celplay_watcher_free(watcher);
    celplay_animator_free(hero);
    CelplaySprite *all[] = {sprites[0], sprites[1], shared[0], shared[1], packed, reload.sprite};
    for (size_t i = 0; i < COUNT(all); i++) celplay_sprite_free(all[i]);
}

static void a_pack_replaces_a_strangers_file_only_by_force(void) {
    char path[1024];
    snprintf(path, sizeof path, "%s/save.json", scratch);
    FILE *file = fopen(path, "w");
    CHECK(file && fputs("{}", file) >= 0 && fclose(file) == 0);
    CelplaySprite *knight = load(KNIGHT, NULL);
    REFUSED(!celplay_pack(&knight, 1, NULL, path, false), IO, "save.json");
    CHECK(celplay_pack(&knight, 1, NULL, path, true));
    celplay_sprite_free(load(path, NULL));
    celplay_sprite_free(knight);
}

int main(int argc, char **argv) {
    void (*const tests[])(void) = {
        a_page_holds_the_pixels_that_quads_point_at,
        clips_and_frames_read_as_the_artist_made_them,
        options_warnings_maps_and_palettes_come_through,
        user_data_is_reached_by_id,
        an_export_from_memory_asks_for_its_image,
        a_damaged_or_missing_file_is_refused,
        boxes_and_quads_share_one_transform,
        a_short_array_is_refused_and_not_overrun,
        an_id_plays_only_on_its_own_sprite,
        each_play_option_has_its_effect,
        events_cost_only_as_they_are_read_and_outlast_a_play,
        machines_and_selectors_pick_clips,
        a_crowd_shows_what_its_members_would_alone,
        a_pack_is_written_and_watched_at_a_path_with_spaces_and_accents,
        a_pack_replaces_a_strangers_file_only_by_force,
    };
    CHECK(argc == 2 && celplay_abi_version() == CELPLAY_ABI_VERSION && strchr(celplay_version(), '.'));
    scratch = argv[1];
    for (size_t i = 0; i < COUNT(tests); i++) tests[i]();
    printf("calls: %d passed, 0 failed\n", (int)COUNT(tests));
}
