// Written by `celplay names`. Do not edit it.

export const clips = {
  APPEAR: "appear",
  ATTACK: "attack",
  HURT: "hurt",
  IDLE: "idle",
  JUMP: "jump",
  RUN: "run",
  VANISH: "vanish",
} as const;
export type Clip = (typeof clips)[keyof typeof clips];

export const tags = {
} as const;
export type Tag = (typeof tags)[keyof typeof tags];

export const markers = {
  FOOTSTEP: "footstep",
  HIT: "hit",
} as const;
export type Marker = (typeof markers)[keyof typeof markers];

export const boxes = {
  BLADE: "blade",
  HEAD: "head",
  HITBOX: "hitbox",
} as const;
export type Box = (typeof boxes)[keyof typeof boxes];

export const boxData = {
  SHARP: "sharp",
} as const;
export type BoxData = (typeof boxData)[keyof typeof boxData];

export const boxProperties = {
} as const;
export type BoxProperty = (typeof boxProperties)[keyof typeof boxProperties];

export const points = {
  HITBOX: "hitbox",
} as const;
export type Point = (typeof points)[keyof typeof points];

export const parts = {
} as const;
export type Part = (typeof parts)[keyof typeof parts];

export const maps = {
} as const;
export type MapName = (typeof maps)[keyof typeof maps];

export interface Names {
  clip: Clip;
  tag: Tag;
  marker: Marker;
  box: Box;
  boxData: BoxData;
  boxProperty: BoxProperty;
  point: Point;
  part: Part;
  map: MapName;
}
