// Makes seeded random calls, good and bad, on several threads that share sprites. No call may panic, every failure
// must leave a message, and a restored snapshot must answer as its animator does.
// Its arguments are the number of seeds, and of calls for each.
#include "check.h"
#include <pthread.h>

enum { HANDLES = 3, THREADS = 2, ROOM = 1 << 16 };

typedef struct {
    uint64_t seed;
    long calls;
    CelplayAnimator *animators[HANDLES];
    CelplayCrowd *crowd;
    char snapshot[ROOM];
} Run;

static CelplaySprite *sprites[4];
static CelplayMachine *machines[3];
static CelplaySelector *selector;

static const char *const names[] = {"idle",    "run",    "attack", "jump",  "lunge", "slash", "smash", "hurt",
                                    "charged", "cancel", "blade",  "hand",  "aim",   "cape",  "speed", "strike",
                                    "move",    "idle",   "run",    "\xff?", "",      NULL};
static const double numbers[] = {0, 0, 1.0 / 60, 1.0 / 60, 0.05, 0.1, 0.35, 1, 2, 7, -1, 1e-9, 1e300, NAN, INFINITY};

static uint32_t below(Run *run, size_t limit) {
    run->seed = run->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((run->seed >> 33) % limit);
}

#define ANY(array) ((array)[below(run, COUNT(array))])

static CelplayPlay any_play(Run *run) {
    CelplayPlay play = {0};
    CelplayClip clip;
    if (celplay_clip_at(ANY(sprites), below(run, 9), &clip)) play.clip = clip.id;
    if (!below(run, 4)) play.hold = ANY(names);
    if (!below(run, 4)) play.fade = ANY(numbers);
    if (!below(run, 8)) play.fit = ANY(numbers);
    if (!below(run, 4)) play.start = below(run, 5);
    if (!below(run, 4)) play.speed = (float)ANY(numbers);
    if (!below(run, 4)) play.repeat = (int32_t)below(run, 6) - 2;
    if (!below(run, 4)) play.direction = below(run, 6);
    if (!below(run, 4)) play.ending = below(run, 4);
    play.start_at = ANY(numbers);
    play.reversed = !below(run, 8);
    return play;
}

static bool restores_whole(Run *run, CelplayAnimator *animator) {
    int32_t size = celplay_snapshot(animator, run->snapshot, ROOM);
    if (size < 0) return false;
    CelplayAnimator *copy = celplay_animator_clone(animator);
    // Time moves on in the copy, to be taken back.
    celplay_advance(copy, 0.2);
    if (below(run, 4)) {
        CHECK(celplay_restore(copy, run->snapshot, (size_t)size));
        CHECK(celplay_frame(copy) == celplay_frame(animator) && celplay_time(copy) == celplay_time(animator));
        CHECK(celplay_hit_window(copy, NULL, NULL, 0) == celplay_hit_window(animator, NULL, NULL, 0));
        CHECK(celplay_advance(copy, 0.3) == celplay_advance(animator, 0.3));
        CHECK(celplay_clip_id(copy) == celplay_clip_id(animator) && celplay_time(copy) == celplay_time(animator));
    } else {
        uint32_t place = below(run, (size_t)size);
        run->snapshot[place] = (char)('0' + below(run, 12));
        celplay_restore(copy, run->snapshot, (size_t)size);
        celplay_advance(copy, 0.2);
    }
    celplay_animator_free(copy);
    return true;
}

static bool reads_events(CelplayAnimator *animator, uint32_t most) {
    for (CelplayEvent event; most > 0 && celplay_next_event(animator, &event); most--) {
        CHECK(event.kind <= CELPLAY_STATE_EXITED && strlen(event.name) == event.name_len);
    }
    return true;
}

// Whether the call succeeded. One whose false may be a plain answer counts as a success.
static bool any_call(Run *run) {
    CelplayAnimator **slot = &ANY(run->animators), *animator = *slot;
    CelplaySprite *sprite = ANY(sprites);
    CelplayPlay play = any_play(run);
    const char *name = ANY(names), *other = ANY(names);
    double number = ANY(numbers);
    uint32_t index = below(run, 6);
    CelplayPlace place = {1, 2, (float)number, -1}, places[4] = {place, place, place, place};
    union {
        CelplayQuad quads[6];
        CelplayHitbox boxes[6];
        CelplayPoint points[6];
        CelplayMount mount;
        CelplayMember member;
        CelplayRect rect;
        CelplayVec2 motion;
        const CelplayEvent *events;
    } out;
    switch (below(run, 56)) {
    case 0: celplay_animator_free(animator); return (*slot = celplay_animator_new(sprite));
    case 1: return celplay_play(animator, name, &play);
    case 2: return celplay_set(animator, name, NULL);
    case 3: return celplay_restart(animator, NULL, &play);
    case 4: return celplay_queue(animator, name, &play);
    case 5: return celplay_stop(animator);
    case 6: return celplay_stop_after_cycle(animator);
    case 7: return celplay_set_paused(animator, index == 0);
    case 8: return celplay_set_speed(animator, (float)number);
    case 9: return celplay_seek_time(animator, number);
    case 10: return celplay_seek_share(animator, number);
    case 11: return celplay_step_by(animator, index ? (int64_t)index - 3 : INT64_MIN);
    case 12: return celplay_freeze(animator, index ? 0.05 : number);
    case 13: return celplay_release(animator);
    case 14: return celplay_show_part(animator, name, index % 2);
    case 15: return celplay_set_anchor(animator, (float)number, 1);
    case 16: return celplay_add_marker(animator, name, index, other);
    case 17: return celplay_add_sprite(animator, sprite) > 0;
    case 18: return celplay_reload(animator, index % 2, sprite);
    case 19: return celplay_set_machine(animator, ANY(machines));
    case 20: return celplay_reload_machine(animator, ANY(machines));
    case 21: return celplay_trigger(animator, name);
    case 22: return celplay_reset_trigger(animator, name);
    case 23: return celplay_set_number(animator, name, (float)number);
    case 24: return celplay_set_bool_at(animator, (int32_t)index - 1, true);
    case 25: return celplay_force_state(animator, name);
    case 26: return celplay_select(animator, selector, (float)number, 0);
    case 27: return celplay_quads(animator, &place, out.quads, index) >= 0;
    case 28: return celplay_boxes(animator, &place, out.boxes, index) >= 0;
    case 29: return celplay_hit_window(animator, &place, out.boxes, index) >= 0;
    case 30: return celplay_points(animator, &place, out.points, index) >= 0;
    case 31: return celplay_motion(animator, &out.motion);
    case 32: celplay_mount(animator, &place, name, other, &out.mount); return true;
    case 33: celplay_nine_patch(animator, &out.rect); return true;
    case 34: return restores_whole(run, animator);
    case 35: return reads_events(animator, index * index);
    case 36: celplay_crowd_free(run->crowd); return (run->crowd = celplay_crowd_new(sprite));
    case 37: return celplay_crowd_add(run->crowd, "run", NULL) >= 0;
    case 38: return celplay_crowd_add(run->crowd, name, &play) >= 0;
    case 39: return celplay_crowd_remove(run->crowd, index);
    case 40: return celplay_crowd_restart(run->crowd, index, name, &play);
    case 41: return celplay_crowd_set_speed(run->crowd, index, (float)number);
    case 42: return celplay_crowd_seek_time(run->crowd, index, number);
    case 43: return celplay_crowd_reload(run->crowd, sprite);
    case 44: return celplay_crowd_update(run->crowd, number, places, 4, out.quads, index) >= 0;
    case 45: return celplay_crowd_advance(run->crowd, 0.1) && celplay_crowd_events(run->crowd, &out.events) >= 0;
    case 46: return celplay_crowd_member(run->crowd, index, &out.member);
    case 47: return celplay_crowd_points(run->crowd, index, &place, out.points, 6) >= 0;
    default: celplay_advance(animator, number); return true;
    }
}

static void *make_calls(void *argument) {
    Run *run = argument;
    uint64_t seed = run->seed;
    for (long call = 0; call < run->calls; call++) {
        celplay_clear_error();
        bool is_explained = any_call(run) || *celplay_error();
        if (!is_explained || celplay_error_kind() == CELPLAY_ERROR_INTERNAL) fail("seed", (int)seed, "a random call");
    }
    for (int i = 0; i < HANDLES; i++) celplay_animator_free(run->animators[i]);
    celplay_crowd_free(run->crowd);
    return NULL;
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    long seeds = strtol(argv[1], NULL, 10), calls = strtol(argv[2], NULL, 10);
    sprites[0] = load(KNIGHT, "{\"parts\": [\"cape\"]}");
    sprites[1] = load(DUELIST, "{\"origin\": \"root\"}");
    sprites[2] = load("assets/knight.json", "{\"skip_tags\": [\"run\"]}");
    machines[0] = celplay_machine_load("assets/knight.machine.toml", &sprites[0], 1);
    machines[1] = celplay_machine_load("assets/duel/duelist.machine.toml", &sprites[1], 1);
    selector = celplay_selector_by_vector(sprites[0], (CelplayChoice[]){{"idle", 0, 0}, {"run", 1, 0}}, 2, NULL);
    CHECK(machines[0] && machines[1] && selector);

    static Run runs[THREADS];
    pthread_t threads[THREADS];
    for (long seed = 0; seed < seeds; seed += THREADS) {
        for (int i = 0; i < THREADS; i++) {
            runs[i] = (Run){.seed = (uint64_t)(seed + i), .calls = calls};
            CHECK(pthread_create(&threads[i], NULL, make_calls, &runs[i]) == 0);
        }
        for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    }
    for (size_t i = 0; i < COUNT(sprites); i++) celplay_sprite_free(sprites[i]);
    for (size_t i = 0; i < COUNT(machines); i++) celplay_machine_free(machines[i]);
    celplay_selector_free(selector);
    printf("random: %ld passed, 0 failed\n", seeds);
}
