import * as wasm from "../module/celplay.js";
import type { Machine, Selector } from "./control.js";
import { CelplayError } from "./error.js";
import { lazily } from "./events.js";
import type { Version } from "./import.js";
import { live } from "./module.js";
import { index, number } from "./numbers.js";
import { playJson } from "./options.js";
import { reloads, Sprite, takeReload } from "./sprite.js";
import type { AnimationEvent, Box, HitBox, Mount, Names, Place, PlayOptions, Point, Quad } from "./types.js";

/** How an animator plays a clip this once. */
export interface ClipOptions<N extends Names = Names> extends PlayOptions<N> {
  /** Takes the clip from this one of its sprites. Otherwise the name is sought in each in turn. */
  on?: Sprite;
}

const copyOf = ({ x, y }: Point): Point => ({ x: number(x, "x"), y: number(y, "y") });

/**
 * One character's playback: a clip, a queue, a fade and perhaps a state machine. Times are in seconds.
 *
 * Picture, boxes and points are relative to the origin, unless a query is given a place to put that.
 */
export class Animator<N extends Names = Names> {
  #handle: wasm.Animator | undefined;
  readonly #sprites: [Sprite, ...Sprite[]];
  /** The version of each sprite that the module's animator has. */
  readonly #versions: Version[];
  #reloadsSeen = reloads.count;
  #origin: Readonly<Point> | undefined;
  #anchor: Readonly<Point> = { x: 0, y: 0 };
  /** @internal Called after anything that may change how it looks. */
  onChange: (() => void) | undefined;
  /** @internal Called just before it is freed. */
  onFree: (() => void) | undefined;

  /** It plays nothing yet, and shows the first frame of the first clip. */
  constructor(sprite: Sprite<N>) {
    if (!(sprite instanceof Sprite)) throw new TypeError("an animator needs a sprite, from `await load(…)`");
    this.#sprites = [sprite];
    this.#versions = [sprite.version];
    this.#handle = new wasm.Animator(sprite.version.handle);
  }

  // Choosing clips

  /** Plays a clip and empties the queue. If that clip is playing, nothing changes; if it has finished, it starts again. */
  play(clip: N["clip"], options?: ClipOptions<N>): this {
    return this.#start("play", clip, options);
  }

  /** Like `play`, but a finished clip stays finished, so a game can call it on every update. */
  set(clip: N["clip"], options?: ClipOptions<N>): this {
    return this.#start("set", clip, options);
  }

  /** Like `play`, but it always starts again. */
  restart(clip: N["clip"], options?: ClipOptions<N>): this {
    return this.#start("restart", clip, options);
  }

  /** Plays a clip after those before it, with the time that they leave over. An endless one gives way after its cycle. */
  queue(clip: N["clip"], options?: ClipOptions<N>): this {
    return this.#start("queue", clip, options);
  }

  clearQueue(): void {
    this.handle.clear_queue();
  }

  /** Interrupts the clip and empties the queue. The frame stays on show. */
  stop(): void {
    this.handle.stop();
    this.onChange?.();
  }

  /** Lets the clip finish at the end of this cycle. */
  stopAfterCycle(): void {
    this.handle.stop_after_cycle();
  }

  /** Shows the clip that a selector picks for this number or vector. Call it on every update. */
  select(selector: Selector, x: number, y = 0): void {
    this.handle.select(selector.handle, number(x, "x"), number(y, "y"));
    this.onChange?.();
  }

  /** Makes the clips of another sprite playable. It returns itself, typed with the names of both. */
  addSprite<M extends Names>(sprite: Sprite<M>): Animator<N | M> {
    this.handle.add_sprite(sprite.version.handle);
    this.#sprites.push(sprite);
    this.#versions.push(sprite.version);
    return this;
  }

  /** Makes a marker fire, for this animator only, whenever `clip` enters this step of its cycle. */
  addMarker(clip: N["clip"], step: number, text: string): void {
    this.handle.add_marker(String(clip), index(step, "step"), String(text));
  }

  // Time

  /** Moves on, and gives what happened. No event is lost in a long advance, and those cost only as they are iterated. */
  advance(seconds: number): readonly AnimationEvent<N>[] {
    const hasEvents = this.handle.advance(number(seconds, "the time"));
    this.onChange?.();
    return hasEvents ? this.events() : [];
  }

  /** The events of the last advance, again. */
  events(): readonly AnimationEvent<N>[] {
    const events: AnimationEvent<N>[] = [];
    const rest = this.handle.events(events);
    return rest ? lazily(events, rest) : events;
  }

  /** The clip on show. */
  get clip(): N["clip"] {
    return this.handle.clip();
  }

  /** The clips that wait their turn. */
  get queued(): N["clip"][] {
    return this.handle.queued();
  }

  /** Whether a clip has started, and has neither finished nor been stopped. A paused clip counts. */
  get playing(): boolean {
    return this.handle.is_playing();
  }

  /** Whether the last clip, with none queued behind it, has ended. */
  get finished(): boolean {
    return this.handle.is_finished();
  }

  /** The step on show, counted from 0. Setting it, `time` or `progress` seeks, which fires no events. */
  get step(): number {
    return this.handle.step();
  }

  set step(step: number) {
    this.handle.seek_step(number(step, "the step"));
    this.onChange?.();
  }

  /** The time into the clip's run, or into an endless clip's cycle. */
  get time(): number {
    return this.handle.time();
  }

  set time(seconds: number) {
    this.handle.seek_time(number(seconds, "the time"));
    this.onChange?.();
  }

  /** That time as a share, from 0 to 1. */
  get progress(): number {
    return this.handle.progress();
  }

  set progress(share: number) {
    this.handle.seek_share(number(share, "the progress"));
    this.onChange?.();
  }

  /** Seeks some steps forwards or back. */
  stepBy(steps: number): void {
    this.handle.step_by(number(steps, "the steps"));
    this.onChange?.();
  }

  /** The time until the run or the cycle ends. */
  get timeLeft(): number {
    return this.handle.time_left();
  }

  /** A pause lasts through changes of clip. */
  get paused(): boolean {
    return this.handle.is_paused();
  }

  set paused(paused: boolean) {
    this.handle.set_paused(Boolean(paused));
  }

  /** Multiplies the speed of every play. It may be negative. */
  get speed(): number {
    return this.handle.speed();
  }

  set speed(speed: number) {
    this.handle.set_speed(number(speed, "the speed"));
    // Turning round can take a finished clip back to its last step.
    this.onChange?.();
  }

  // Game feel

  /** Ends the `hold` of the clip that is playing: the tag finishes its pass, and the clip goes on. */
  release(): void {
    this.handle.release();
  }

  get holding(): boolean {
    return this.handle.is_holding();
  }

  /** Hit-stop: the next so much time is spent standing still. The longer of two freezes holds. */
  freeze(seconds: number): void {
    this.handle.freeze(number(seconds, "the time"));
  }

  get freezeLeft(): number {
    return this.handle.freeze_left();
  }

  /** Whether an inner tag of this name is on show. */
  inTag(tag: N["tag"]): boolean {
    return this.handle.in_tag(String(tag));
  }

  /** With the option `origin`, how far that point moved in the last advance, mirrored with the sprite. */
  motion(): Point {
    const found: Point[] = [];
    this.handle.motion(found);
    return found[0] as Point;
  }

  // The state machine

  /** Puts it under a machine's control, in the default state. */
  setMachine(machine: Machine): void {
    this.handle.set_machine(machine.handle);
    this.onChange?.();
  }

  /** The machine's present state. */
  get state(): string | undefined {
    return this.handle.state();
  }

  get timeInState(): number {
    return this.handle.time_in_state();
  }

  setBool(parameter: string, value: boolean): void {
    this.handle.set_bool(String(parameter), Boolean(value));
  }

  setNumber(parameter: string, value: number): void {
    this.handle.set_number(String(parameter), number(value, "the value"));
  }

  /** Sets a trigger, until a transition uses it or its buffer runs out. */
  trigger(parameter: string): void {
    this.handle.trigger(String(parameter));
  }

  resetTrigger(parameter: string): void {
    this.handle.reset_trigger(String(parameter));
  }

  /** Enters a state at once, whatever the transitions say. */
  forceState(state: string): void {
    this.handle.force_state(String(state));
    this.onChange?.();
  }

  // What it shows

  /** The sprite on show. */
  get sprite(): Sprite<N> {
    return this.#sprites[this.handle.sprite()] as Sprite<N>;
  }

  /** The index of the frame on show. */
  get frame(): number {
    return this.handle.frame();
  }

  /** False once a clip has finished by hiding. It then has no quads, boxes or points. */
  get visible(): boolean {
    return this.handle.is_visible();
  }

  /** Whether picture, boxes and points are mirrored left to right, about the origin. */
  get flipX(): boolean {
    return this.handle.flip_x();
  }

  set flipX(flip: boolean) {
    this.handle.set_flip_x(Boolean(flip));
    this.onChange?.();
  }

  get flipY(): boolean {
    return this.handle.flip_y();
  }

  set flipY(flip: boolean) {
    this.handle.set_flip_y(Boolean(flip));
    this.onChange?.();
  }

  /** A point of the canvas to take as the origin, whatever the artist's pivot. */
  get origin(): Readonly<Point> | undefined {
    return this.#origin;
  }

  set origin(point: Readonly<Point> | undefined) {
    this.#origin = point ? Object.freeze(copyOf(point)) : undefined;
    this.handle.set_origin(this.#origin?.x, this.#origin?.y);
    this.onChange?.();
  }

  /** The share of the canvas that is the origin of a frame without a pivot. At first it is the top left corner. */
  get anchor(): Readonly<Point> {
    return Object.freeze(this.#anchor);
  }

  set anchor(share: Readonly<Point>) {
    this.#anchor = copyOf(share);
    this.handle.set_anchor(share.x, share.y);
    this.onChange?.();
  }

  /** Shows or hides a layer that the option `parts` kept apart. */
  showPart(part: N["part"], visible = true): void {
    this.handle.show_part(String(part), Boolean(visible));
    this.onChange?.();
  }

  /** All that there is to draw, bottom first, with any clip that is fading out. */
  quads(at?: Place): Quad[] {
    const quads: Quad[] = [];
    this.#placed(at).quads(quads, this.#versions);
    return quads;
  }

  /** Every box of the frame on show. */
  boxes(at?: Place): Box<N>[] {
    const boxes: Box<N>[] = [];
    this.#placed(at).boxes(boxes);
    return boxes;
  }

  /** The first box of this name, or without one the primary box, if the frame on show has it. */
  hitbox(name?: N["box"], at?: Place): Box<N> | undefined {
    const boxes: Box<N>[] = [];
    this.#placed(at).boxes(boxes, String(name ?? this.handle.primary_box_name()));
    return boxes[0];
  }

  /** The boxes of every step that showed during the last advance, so that a short blow survives a hitch. */
  hitBoxes(at?: Place): HitBox<N>[] {
    const boxes: HitBox<N>[] = [];
    this.#placed(at).hit_boxes(boxes);
    return boxes;
  }

  /** The painted point of this name, or else the pivot of the slice of this name. */
  point(name: N["point"] | N["box"], at?: Place): Point | undefined {
    const found: Point[] = [];
    this.#placed(at).point(found, String(name));
    return found[0];
  }

  /** Where to put a sprite that `point` carries, and that a second point may aim. */
  mount(point: N["point"] | N["box"], aim?: N["point"] | N["box"], at?: Place): Mount | undefined {
    const found: Mount[] = [];
    this.#placed(at).mount(found, String(point), aim?.toString());
    return found[0];
  }

  // Saving and freeing

  /** Its whole state, for saves and rollback. It binds by name, so it survives added and reordered tags. */
  snapshot(): Uint8Array {
    return this.handle.snapshot();
  }

  /** Takes on a snapshot. Give it its sprites and machine first. After an error nothing is changed. */
  restore(snapshot: Uint8Array): void {
    if (!(snapshot instanceof Uint8Array)) throw new TypeError("a snapshot is the Uint8Array that `snapshot` gave");
    this.handle.restore(snapshot);
    this.onChange?.();
  }

  /** Gives up its memory, which the garbage collector would do later. A display object goes with its animator. */
  free(): void {
    const { onFree } = this;
    this.onFree = undefined;
    onFree?.();
    this.#handle?.free();
    this.#handle = this.onChange = undefined;
  }

  /** @internal The module's animator, with any reload taken. */
  get handle(): wasm.Animator {
    const handle = live(this.#handle, "animator");
    if (this.#reloadsSeen !== reloads.count) this.#takeReloads(handle);
    return handle;
  }

  /** @internal Has a stage report events of this kind, if it is one. */
  listen(kind: string): void {
    this.#handle?.listen(kind);
  }

  /** @internal */
  has(sprite: Sprite): boolean {
    return this.#sprites.includes(sprite);
  }

  /** @internal */
  get versions(): Version[] {
    void this.handle;
    return this.#versions;
  }

  #takeReloads(handle: wasm.Animator): void {
    this.#reloadsSeen = reloads.count;
    this.#sprites.forEach((sprite, place) => {
      const version = sprite.versionAfter(this.#versions[place]);
      if (!version) return;
      this.#versions[place] = version;
      takeReload(() => handle.reload(place, version.handle));
    });
  }

  #start(how: "play" | "set" | "restart" | "queue", clip: string, options: ClipOptions | undefined): this {
    const sprite = options?.on && this.#sprites.indexOf(options.on);
    if (sprite === -1)
      throw new CelplayError("invalid", "the animator lacks that sprite\nhelp: call `addSprite` first");
    this.handle[how](String(clip), playJson(options && ({ ...options, on: undefined } as PlayOptions)), sprite);
    this.onChange?.();
    return this;
  }

  #placed(at: Place | undefined): wasm.Animator {
    const handle = this.handle;
    handle.place(at?.x ?? 0, at?.y ?? 0, at?.scaleX ?? 1, at?.scaleY ?? 1);
    return handle;
  }
}
