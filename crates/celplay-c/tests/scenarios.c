// Replays the scenarios named as arguments. tests/scenarios/README.md says what each call and answer means.
#include "check.h"
#include <cjson/cJSON.h>

enum { MOST = 8192 };

typedef struct {
    const cJSON *header;
    CelplaySprite *sprite;
    CelplayAnimator *animator;
    CelplayPlace place;
    cJSON *events, *expected;
    char snapshot[1 << 16];
    int32_t snapshot_size;
} Replay;

static cJSON *field(const cJSON *object, const char *key) { return cJSON_GetObjectItemCaseSensitive(object, key); }
static double number(const cJSON *list, int index) { return cJSON_GetNumberValue(cJSON_GetArrayItem(list, index)); }
static const char *text(const cJSON *list, int index) { return cJSON_GetStringValue(cJSON_GetArrayItem(list, index)); }
static bool flag(const cJSON *list, int index) { return cJSON_IsTrue(cJSON_GetArrayItem(list, index)); }

static void load_sprite(Replay *replay, const char *path) {
    char *options = cJSON_PrintUnformatted(field(replay->header, "options"));
    celplay_sprite_free(replay->sprite);
    replay->sprite = load(path, options);
    free(options);
}

static CelplayPlay play_options(const cJSON *options) {
    CelplayPlay play = {0};
    const cJSON *option;
    cJSON_ArrayForEach(option, options) {
        if (same(option->string, "speed")) {
            play.speed = (float)option->valuedouble;
            play.still = play.speed == 0;
        } else if (same(option->string, "repeat")) {
            play.repeat = option->valueint ? option->valueint : CELPLAY_ENDLESS;
        } else if (same(option->string, "start_step")) {
            play.start = CELPLAY_START_STEP;
            play.start_at = option->valuedouble;
        } else if (same(option->string, "ending")) {
            if (same(option->valuestring, "hide")) play.ending = CELPLAY_ENDING_HIDE;
            if (same(option->valuestring, "hold_first")) play.ending = CELPLAY_ENDING_HOLD_FIRST;
        } else {
            CHECK(same(option->string, "hold"));
            play.hold = option->valuestring;
        }
    }
    return play;
}

static bool read_events(Replay *replay) {
    static const char *const formats[] = {
        [CELPLAY_STARTED] = "started %s",
        [CELPLAY_MARKER] = "marker %s",
        [CELPLAY_FRAME] = "frame %s%u",
        [CELPLAY_TAG_ENTERED] = "tag %s entered",
        [CELPLAY_TAG_LEFT] = "tag %s left",
        [CELPLAY_LOOPED] = "looped %s",
        [CELPLAY_FINISHED] = "finished %s",
        [CELPLAY_INTERRUPTED] = "interrupted %s",
        [CELPLAY_STATE_ENTERED] = "state %s entered",
        [CELPLAY_STATE_EXITED] = "state %s left",
    };
    cJSON_Delete(replay->events);
    replay->events = cJSON_CreateArray();
    CelplayEvent event;
    while (celplay_next_event(replay->animator, &event)) {
        char line[256];
        CHECK(event.name_len == strlen(event.name));
        snprintf(line, sizeof line, formats[event.kind], event.name, event.frame);
        cJSON_AddItemToArray(replay->events, cJSON_CreateString(line));
    }
    return replay->events->child != NULL;
}

static bool set_machine(Replay *replay, const char *path) {
    CelplayMachine *machine = celplay_machine_load(path, &replay->sprite, 1);
    bool is_set = machine && celplay_set_machine(replay->animator, machine);
    celplay_machine_free(machine);
    return is_set;
}

static bool make_call(Replay *replay, const cJSON *call) {
    CelplayAnimator *animator = replay->animator;
    const char *verb = text(call, 0), *name = text(call, 1);
    CelplayPlay play = play_options(cJSON_GetArrayItem(call, 2));
    if (same(verb, "play")) return celplay_play(animator, name, &play);
    if (same(verb, "set")) return celplay_set(animator, name, &play);
    if (same(verb, "restart")) return celplay_restart(animator, name, &play);
    if (same(verb, "queue")) return celplay_queue(animator, name, &play);
    if (same(verb, "seek_time")) return celplay_seek_time(animator, number(call, 1));
    if (same(verb, "seek_step")) return celplay_seek_step(animator, (uint64_t)number(call, 1));
    if (same(verb, "freeze")) return celplay_freeze(animator, number(call, 1));
    if (same(verb, "stop")) return celplay_stop(animator);
    if (same(verb, "release")) return celplay_release(animator);
    if (same(verb, "pause")) return celplay_set_paused(animator, flag(call, 1));
    if (same(verb, "speed")) return celplay_set_speed(animator, (float)number(call, 1));
    if (same(verb, "flip")) return celplay_set_flip(animator, flag(call, 1), flag(call, 2));
    if (same(verb, "show_part")) return celplay_show_part(animator, name, flag(call, 2));
    if (same(verb, "machine")) return set_machine(replay, name);
    if (same(verb, "set_bool")) return celplay_set_bool(animator, name, flag(call, 2));
    if (same(verb, "set_number")) return celplay_set_number(animator, name, (float)number(call, 2));
    if (same(verb, "trigger")) return celplay_trigger(animator, name);
    if (same(verb, "advance")) {
        bool has_events = celplay_advance(animator, number(call, 1));
        return read_events(replay) == has_events;
    }
    if (same(verb, "snapshot")) {
        replay->snapshot_size = celplay_snapshot(animator, replay->snapshot, sizeof replay->snapshot);
        return replay->snapshot_size > 0;
    }
    if (same(verb, "place")) {
        replay->place = (CelplayPlace){(float)number(call, 1), (float)number(call, 2), (float)number(call, 3),
                                       (float)number(call, 4)};
        return true;
    }
    if (same(verb, "reload")) {
        load_sprite(replay, name);
        CHECK(celplay_reload(animator, 0, replay->sprite) || celplay_error_kind() == CELPLAY_ERROR_UNKNOWN_NAME);
    } else {
        CHECK(same(verb, "restore") && celplay_restore(animator, replay->snapshot, (size_t)replay->snapshot_size));
    }
    read_events(replay);
    return true;
}

// Adds a row to a list: the name if there is one, and then the numbers.
static cJSON *add_row(cJSON *list, const char *name, const float *numbers, int count) {
    cJSON *row = cJSON_CreateFloatArray(numbers, count);
    if (name) cJSON_InsertItemInArray(row, 0, cJSON_CreateString(name));
    cJSON_AddItemToArray(list, row);
    return row;
}

static cJSON *add_rect(cJSON *list, const char *name, CelplayRect rect) {
    return add_row(list, name, (float[]){rect.x, rect.y, rect.w, rect.h}, 4);
}

static void list_boxes(const Replay *replay, bool of_window, cJSON *list) {
    static CelplayHitbox boxes[MOST];
    int32_t count = (of_window ? celplay_hit_window : celplay_boxes)(replay->animator, &replay->place, boxes, MOST);
    CHECK(count >= 0);
    for (int32_t i = 0; i < count; i++) {
        const char *data = celplay_data_text(replay->sprite, boxes[i].user_data, NULL);
        cJSON *row = add_rect(list, boxes[i].name, boxes[i].rect);
        cJSON_AddItemToArray(row, cJSON_CreateString(data ? data : ""));
        if (of_window) cJSON_AddItemToArray(row, cJSON_CreateNumber(boxes[i].swing));
    }
}

static void list_quads(const Replay *replay, cJSON *list) {
    CelplayQuad quads[64];
    int32_t count = celplay_quads(replay->animator, &replay->place, quads, COUNT(quads));
    CHECK(count >= 0);
    for (int32_t i = 0; i < count; i++) {
        cJSON *row = add_rect(list, NULL, quads[i].target);
        cJSON_AddItemToArray(row, cJSON_CreateBool(quads[i].flip_x));
        cJSON_AddItemToArray(row, cJSON_CreateBool(quads[i].flip_y));
    }
}

// Those of the scenario's points, tags or mounts that are present.
static void list_present(const Replay *replay, const char *key, cJSON *list) {
    const cJSON *wanted;
    cJSON_ArrayForEach(wanted, field(replay->header, key)) {
        const char *name = wanted->valuestring;
        CelplayVec2 at;
        CelplayMount mount;
        if (same(key, "tags")) {
            if (celplay_in_tag(replay->animator, name)) cJSON_AddItemToArray(list, cJSON_CreateString(name));
        } else if (same(key, "points")) {
            if (celplay_point(replay->animator, &replay->place, name, &at))
                add_row(list, name, (float[]){at.x, at.y}, 2);
        } else if (celplay_mount(replay->animator, &replay->place, text(wanted, 0), text(wanted, 1), &mount)) {
            cJSON *row = add_row(list, text(wanted, 0), (float[]){mount.position.x, mount.position.y, mount.angle}, 3);
            cJSON_AddItemToArray(row, cJSON_CreateBool(mount.flip_x));
        }
    }
}

static cJSON *answer(const Replay *replay, const char *key) {
    const CelplayAnimator *animator = replay->animator;
    uint32_t frame = celplay_frame(animator);
    CelplayVec2 motion;
    CHECK(celplay_motion(animator, &motion));
    if (same(key, "clip")) return cJSON_CreateString(celplay_clip_name(animator));
    if (same(key, "finished")) return cJSON_CreateBool(celplay_is_finished(animator));
    if (same(key, "frame")) return cJSON_CreateNumber(frame == CELPLAY_NO_FRAME ? -1.0 : frame);
    if (same(key, "time")) return cJSON_CreateNumber(celplay_time(animator));
    if (same(key, "state")) return cJSON_CreateString(celplay_state(animator));
    if (same(key, "events")) return cJSON_Duplicate(replay->events, true);
    if (same(key, "motion")) return cJSON_CreateFloatArray((float[]){motion.x, motion.y}, 2);
    cJSON *list = cJSON_CreateArray();
    if (same(key, "boxes") || same(key, "window")) {
        list_boxes(replay, same(key, "window"), list);
    } else if (same(key, "quads")) {
        list_quads(replay, list);
    } else {
        CHECK(field(replay->header, key));
        list_present(replay, key, list);
    }
    return list;
}

static bool agree(const cJSON *given, const cJSON *wanted) {
    if (cJSON_IsNumber(given) && cJSON_IsNumber(wanted)) return fabs(given->valuedouble - wanted->valuedouble) <= 0.001;
    if (!cJSON_IsArray(given) || !cJSON_IsArray(wanted)) return cJSON_Compare(given, wanted, true);
    for (given = given->child, wanted = wanted->child; given && wanted; given = given->next, wanted = wanted->next) {
        if (!agree(given, wanted)) return false;
    }
    return !given && !wanted;
}

static bool expect(Replay *replay, const cJSON *changes) {
    const cJSON *wanted;
    cJSON_ArrayForEach(wanted, changes) {
        cJSON_DeleteItemFromObjectCaseSensitive(replay->expected, wanted->string);
        cJSON_AddItemToObject(replay->expected, wanted->string, cJSON_Duplicate(wanted, true));
    }
    cJSON_ArrayForEach(wanted, replay->expected) {
        cJSON *given = answer(replay, wanted->string);
        if (!agree(given, wanted)) {
            fprintf(stderr, "%s is %s,\nand not %s\n", wanted->string, cJSON_PrintUnformatted(given),
                    cJSON_PrintUnformatted(wanted));
            return false;
        }
        cJSON_Delete(given);
    }
    return true;
}

static void replay_file(const char *path) {
    size_t size;
    char *json = read_file(path, &size);
    cJSON *scenario = cJSON_Parse(json);
    CHECK(cJSON_GetArraySize(field(scenario, "calls")) > 0);
    Replay replay = {
        .header = scenario, .place = {0, 0, 1, 1}, .events = cJSON_CreateArray(), .expected = cJSON_CreateObject()};
    load_sprite(&replay, cJSON_GetStringValue(field(scenario, "sprite")));
    replay.animator = celplay_animator_new(replay.sprite);

    int line = 1;
    const cJSON *call;
    cJSON_ArrayForEach(call, field(scenario, "calls")) {
        line++;
        bool is_right = same(text(call, 0), "expect") ? expect(&replay, call->child->next) : make_call(&replay, call);
        if (!is_right) fail(path, line, text(call, 0));
    }
    celplay_animator_free(replay.animator);
    celplay_sprite_free(replay.sprite);
    cJSON_Delete(replay.events);
    cJSON_Delete(replay.expected);
    cJSON_Delete(scenario);
    free(json);
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) replay_file(argv[i]);
    printf("scenarios: %d passed, 0 failed\n", argc - 1);
}
