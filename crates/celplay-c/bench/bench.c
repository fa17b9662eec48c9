// Takes turns with rust_side.rs, and prints the median time of each. Both must give the same answers.
#define _POSIX_C_SOURCE 199309L // NOLINT: the name is POSIX's.
#include "celplay.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 301, MOST = 100000 };
static const double DT = 1.0 / 60;

void *rust_world(size_t size);
size_t rust_advance(void *world, size_t frames);
size_t rust_crowd(void *world, size_t frames);
size_t rust_crowd_events(void *world, size_t frames);
size_t rust_load(const char *path);

static size_t size;
static CelplayAnimator *animators[MOST];
static CelplayCrowd *crowd;
static CelplayPlace places[MOST];
static CelplayQuad quads[MOST];

static size_t c_advance(void *unused, size_t frames) {
    (void)unused;
    size_t markers = 0;
    while (frames--) {
        for (size_t i = 0; i < size; i++) {
            celplay_advance(animators[i], DT);
            for (CelplayEvent event; celplay_next_event(animators[i], &event);) markers += event.kind == CELPLAY_MARKER;
        }
    }
    return markers;
}

static size_t c_crowd(void *unused, size_t frames) {
    (void)unused;
    int32_t count = 0;
    while (frames--) count = celplay_crowd_update(crowd, DT, places, size, quads, size);
    return (size_t)count;
}

static size_t c_crowd_events(void *unused, size_t frames) {
    (void)unused;
    size_t markers = 0;
    while (frames--) {
        const CelplayEvent *events;
        celplay_crowd_advance(crowd, DT);
        int32_t count = celplay_crowd_events(crowd, &events);
        for (int32_t i = 0; i < count; i++) markers += events[i].kind == CELPLAY_MARKER;
    }
    return markers;
}

static size_t c_loads(void *path, size_t times) {
    CelplayPage page = {0};
    while (times--) {
        CelplaySprite *sprite = celplay_load(path, NULL);
        celplay_page(sprite, 0, &page);
        celplay_sprite_free(sprite);
    }
    return page.width;
}

static size_t rust_loads(void *path, size_t times) {
    size_t width = 0;
    while (times--) width = rust_load(path);
    return width;
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int by_time(const void *a, const void *b) {
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

typedef size_t Work(void *subject, size_t times);

static void race(const char *name, size_t items, Work *in_c, Work *in_rust, void *subject, size_t times) {
    double spent[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        size_t answers[2];
        for (int side = 0; side < 2; side++) {
            double start = nanoseconds();
            answers[side] = (side ? in_rust : in_c)(subject, times);
            spent[side][round] = (nanoseconds() - start) / (double)(items * times);
        }
        if (answers[0] != answers[1]) exit(fprintf(stderr, "%s: C and Rust disagree\n", name));
    }
    for (int side = 0; side < 2; side++) qsort(spent[side], ROUNDS, sizeof(double), by_time);
    double c = spent[0][ROUNDS / 2], rust = spent[1][ROUNDS / 2];
    printf("%-32.32s %7zu %12.2f %12.2f %+12.2f %6.2f\n", name, items, c, rust, c - rust, c / rust);
}

int main(int argc, char **argv) {
    CelplaySprite *knight = celplay_load("assets/knight.aseprite", NULL);
    printf("%-32s %7s %12s %12s %12s %6s\n", "ns for each", "count", "C", "Rust", "difference", "ratio");
    for (size_t step = 0; step < 3; step++) {
        size = (size_t[]){100, 10000, MOST}[step];
        crowd = celplay_crowd_new(knight);
        for (size_t i = 0; i < size; i++) {
            CelplayPlay play = {.start = CELPLAY_START_SHARE, .start_at = (double)(i * 7919 % 1000) / 1000};
            animators[i] = celplay_animator_new(knight);
            places[i] = (CelplayPlace){(float)i, 0, 2, 2};
            celplay_play(animators[i], "run", &play);
            celplay_crowd_add(crowd, "run", &play);
        }
        void *world = rust_world(size);
        race("advance, with events", size, c_advance, rust_advance, world, MOST / size);
        race("crowd, with quads", size, c_crowd, rust_crowd, world, MOST / size);
        race("crowd, with events", size, c_crowd_events, rust_crowd_events, world, MOST / size);
        for (size_t i = 0; i < size; i++) celplay_animator_free(animators[i]);
        celplay_crowd_free(crowd);
    }
    for (int i = 1; i < argc; i++) race(argv[i], 1, c_loads, rust_loads, argv[i], 2);
    celplay_sprite_free(knight);
}
