import type { Animator } from "../animator.js";
import type { Box, HitBox, Mount, Names, Point, Rect } from "../types.js";

/** An affine transform, as both engines spell it. */
interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

const turn = ({ a, b, c, d }: Matrix, x: number, y: number): Point => ({ x: a * x + c * y, y: b * x + d * y });

function movePoint<P extends Point>(matrix: Matrix, point: P): P {
  const { x, y } = turn(matrix, point.x, point.y);
  return Object.assign(point, { x: x + matrix.tx, y: y + matrix.ty });
}

function moveRect<R extends Rect>(matrix: Matrix, rect: R): R {
  const across = turn(matrix, rect.w, 0);
  const down = turn(matrix, 0, rect.h);
  movePoint(matrix, rect);
  rect.x += Math.min(across.x, 0) + Math.min(down.x, 0);
  rect.y += Math.min(across.y, 0) + Math.min(down.y, 0);
  rect.w = Math.abs(across.x) + Math.abs(down.x);
  rect.h = Math.abs(across.y) + Math.abs(down.y);
  return rect;
}

/**
 * An animator's boxes and points, through the engine's own transform of its display object, as that is now.
 * A box that is turned gives its upright bounds.
 */
export class Space<N extends Names = Names> {
  readonly #animator: Animator<N>;
  readonly #matrix: () => Matrix;

  /** @internal */
  constructor(animator: Animator<N>, matrix: () => Matrix) {
    this.#animator = animator;
    this.#matrix = matrix;
  }

  /** Every box of the frame on show. */
  boxes(): Box<N>[] {
    const matrix = this.#matrix();
    return this.#animator.boxes().map((box) => moveRect(matrix, box));
  }

  /** The first box of this name, or without one the primary box, if the frame on show has it. */
  hitbox(name?: N["box"]): Box<N> | undefined {
    const box = this.#animator.hitbox(name);
    return box && moveRect(this.#matrix(), box);
  }

  /** The boxes of every step that showed during the last update. */
  hitBoxes(): HitBox<N>[] {
    const matrix = this.#matrix();
    return this.#animator.hitBoxes().map((box) => moveRect(matrix, box));
  }

  /** The painted point of this name, or else the pivot of the slice of this name. */
  point(name: N["point"] | N["box"]): Point | undefined {
    const point = this.#animator.point(name);
    return point && movePoint(this.#matrix(), point);
  }

  /** Where to put a sprite that `point` carries, and that a second point may aim. */
  mount(point: N["point"] | N["box"], aim?: N["point"] | N["box"]): Mount | undefined {
    const mount = this.#animator.mount(point, aim);
    if (!mount) return undefined;
    const matrix = this.#matrix();
    const isMirror = matrix.a * matrix.d < matrix.b * matrix.c;
    const sign = isMirror ? -1 : 1;
    const way = turn(matrix, sign * Math.cos(mount.angle), sign * Math.sin(mount.angle));
    return movePoint(matrix, { ...mount, angle: Math.atan2(way.y, way.x), flipX: mount.flipX !== isMirror });
  }

  /** With the option `origin`, how far that point moved in the last update. */
  motion(): Point {
    const { x, y } = this.#animator.motion();
    return turn(this.#matrix(), x, y);
  }
}
