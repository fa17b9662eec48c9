// What the tests share. Each is a program that runs from the repository's root, and stops at its first failure.
#ifndef CHECK_H
#define CHECK_H

#include "celplay.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KNIGHT "assets/knight.aseprite"
#define DUELIST "assets/duel/duelist.aseprite"
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
// The call gave its error value, and left an error of this kind with these words in it.
#define REFUSED(gave_error_value, kind, words)                                                                         \
    CHECK((celplay_clear_error(), gave_error_value) && celplay_error_kind() == CELPLAY_ERROR_##kind &&                 \
          strstr(celplay_error(), words))

__attribute__((noreturn)) static inline void fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\nThe last error was: %s\n", file, line, what, celplay_error());
    exit(1);
}

static inline bool same(const char *text, const char *wanted) { return text && strcmp(text, wanted) == 0; }

static inline bool is_rect(CelplayRect rect, float x, float y, float w, float h) {
    return rect.x == x && rect.y == y && rect.w == w && rect.h == h;
}

// A file's bytes and a zero, for the caller to free, or NULL if there is no such file.
static inline char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    CHECK(fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    char *bytes = calloc(*size + 1, 1);
    CHECK(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, *size, file) == *size && fclose(file) == 0);
    return bytes;
}

static inline CelplaySprite *load(const char *path, const char *options) {
    CelplaySprite *sprite = celplay_load(path, options);
    CHECK(sprite);
    return sprite;
}

// An animator that alone keeps its sprite alive.
static inline CelplayAnimator *animate(const char *path, const char *options) {
    CelplaySprite *sprite = load(path, options);
    CelplayAnimator *animator = celplay_animator_new(sprite);
    celplay_sprite_free(sprite);
    return animator;
}

#endif
