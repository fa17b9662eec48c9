//! celplay: plays Aseprite files and exports as the artist saw them, with boxes, pivots and events.
//!
//!     CelplaySprite *knight = celplay_load("knight.aseprite", NULL);
//!     CelplayAnimator *hero = celplay_animator_new(knight);
//!     celplay_play(hero, "attack", NULL);
//!
//!     celplay_advance(hero, seconds);
//!     CelplayEvent event;
//!     while (celplay_next_event(hero, &event)) { ... }
//!     CelplayQuad quads[8];
//!     int32_t count = celplay_quads(hero, &(CelplayPlace){x, y, 1, 1}, quads, 8);
//!
//! Errors. A call that fails gives NULL, false, -1 or the value that it names, and celplay_error() says why. NULL in
//! place of a handle is such a failure, but freeing NULL does nothing.
//!
//! Text is UTF-8 and ends with a zero byte, paths on Windows too. Time is in seconds, y points down, and frames, steps
//! and members count from 0.
//!
//! Ownership. A handle that a call returns is yours: free it once, with its own function, and in any order. An animator
//! or a crowd keeps its sprites alive. A const pointer that a call gives is celplay's, and unless the call says
//! otherwise it lasts as long as the sprite that it came from: for an animator or a crowd, until you reload or free
//! that. celplay keeps no pointer of yours, and never calls back. Each pointer of yours must be NULL, or valid for the
//! call, and for the size that you give with it.
//!
//! Arrays. A call that fills your array gives the count, or -1 if the array is too short. Given NULL and a capacity of
//! 0, it gives the count that it needs.
//!
//! Threads. Any number may use a sprite, machine or selector at once. Any other handle may pass from thread to thread,
//! but a call that takes it without const must be its only call at that time. Each thread has its own last error.

// The header has these topics in the order that `xtask` lists them, each under its module's comment.
mod animator;
mod boundary;
mod control;
mod crowd;
mod errors;
mod feel;
mod handles;
mod inspect;
mod load;
mod love;
mod pack;
mod pose;
mod reload;
mod snapshot;
mod transport;
mod user_data;
