"""Draws the duel's knight in one pose, with the boxes and points that go with it."""

import math
from dataclasses import dataclass
from functools import cached_property

from aseprite import Cel, Frame, Layer, Pixels, filled
from colors import CLOTH, GLINT, LEATHER, OUTLINE, SHADOW, STEEL, TRIM
from shapes import Painting, Shape, ball, chain, crescent, joint, limb, oval, toward

CANVAS = (144, 72)
HOME = complex(46, 66)
BLADE = 20

LAYERS = [
    *(Layer(name) for name in ["shadow", "cape", "body", "trail", "sword", "arm"]),
    Layer("map:normal", visible=False),
    Layer("box:hurt", visible=False, text="body"),
    Layer("boxes:blade", visible=False),
    *(Layer(f"point:{name}", visible=False) for name in ["root", "hand", "aim"]),
]


@dataclass(frozen=True)
class Pose:
    """Points are complex numbers, with y down. Angles are degrees, clockwise from the right."""

    ms: int
    travel: int = 0
    """How far the root has moved across the canvas."""
    hip: complex = -12j
    feet: tuple[complex, complex] = (5, -6)
    """The far one and the near one. These and the hip are from the root."""
    lean: float = 4
    reach: complex = 7 + 7j
    """From the shoulder to the sword hand."""
    sword: float = -50
    wind: float = 0.1
    """How far the cape and plume stream out, from 0 to 1."""
    ripple: float = 0
    sweep: float = 0
    """How far the blade has just turned, which its trail shows. A blow without one is a thrust."""
    blow: tuple[str, int] | None = None
    """The blade's text and damage."""
    shockwave: int = 0
    marker: str = ""
    can_be_hurt: bool = True


class Figure:
    def __init__(self, pose: Pose) -> None:
        self.pose, self.painting = pose, Painting(OUTLINE)
        self.root = HOME + pose.travel
        self.hip, self.up, self.ahead = self.root + pose.hip, toward(pose.lean - 90), toward(pose.lean)
        self.neck = snapped(self.hip + self.up * 11)
        self.head = snapped(self.neck + self.up * 5 + self.ahead)
        self.shoulder = snapped(self.neck - self.up * 2 - self.ahead * 2)
        self.hand = snapped(self.shoulder + pose.reach) + 0.5 + 0.5j
        self.tip = self.hand + toward(pose.sword) * (BLADE + 3)

    def frame(self) -> Frame:
        pose = self.pose
        self.painting.shade("shadow", dict.fromkeys(oval(self.root, 12, 2.2), -1j), [SHADOW])
        self.cape()
        self.shield()
        self.leg(pose.feet[0], -1.5, is_far=True)
        self.leg(pose.feet[1], 1.5, is_far=False)
        self.torso()
        self.helmet()
        for shape in self.trails:
            self.painting.shade("trail", shape, GLINT)
        self.sword_arm()
        cels = {name: Cel(pixels) for name, pixels in self.painting.layers.items()}
        cels["body"].text = pose.marker
        return Frame(pose.ms, cels | self.boxes() | self.points() | {"map:normal": Cel(self.painting.normals)})

    def streamer(self, start: complex, step: float, angles: list[float]) -> list[complex]:
        """Cloth or feathers: a step at each of these angles, rippling, and kept above the ground."""
        points = [start]
        for index, angle in enumerate(angles):
            flutter = math.sin(math.tau * self.pose.ripple - index * 1.3) * 5 * index
            point = points[-1] + toward(angle + flutter) * step
            points.append(complex(point.real, min(point.imag, HOME.imag - 3)))
        return points

    def cape(self) -> None:
        hang = 108 + 62 * self.pose.wind
        spine = self.streamer(self.neck - self.ahead * 3 - self.up, 4.2, [hang + 12, hang, hang, hang + 6])
        self.painting.solid("cape", chain(spine, [2.2, 3, 3.6, 3.6, 2.6]), [CLOTH[0], CLOTH[0], CLOTH[1]])

    def shield(self) -> None:
        centre = snapped(self.hip + self.up * 6 + self.ahead * 6)
        self.painting.solid("body", oval(centre, 4.2, 6.4), TRIM)
        self.painting.shade("body", oval(centre, 3, 5.2), CLOTH)

    def leg(self, foot: complex, back: float, is_far: bool) -> None:
        hip, ankle = self.hip - self.ahead * back, self.root + foot - 3j
        knee, ramp = joint(hip, ankle, 5.4, -1), STEEL[:2] if is_far else STEEL[:3]
        shin = chain([hip, knee, ankle], [2.4, 2, 1.7])
        self.painting.solid("body", shin | limb(ankle + 1.4j, ankle + 2.6 + 1.8j, 1.7, 1.2), ramp)
        self.painting.shade("body", ball(knee + 0.6, 1.5), ramp[1:])

    def torso(self) -> None:
        chest, waist = self.hip + self.up * 7, self.hip + self.up * 2
        body = chain([chest, waist, self.hip], [4.8, 3.7, 4.2])
        body = {place: slope for place, slope in body.items() if place not in ball(self.hip - self.up * 12, 9.6)}
        self.painting.solid("body", body, CLOTH)
        belt = limb(waist - self.ahead * 5, waist + self.ahead * 5, 1)
        self.painting.shade("body", within(body, belt), LEATHER)
        self.painting.shade("body", ball(waist + self.ahead * 2, 1.2), TRIM[1:])

    def helmet(self) -> None:
        tilt = self.pose.lean if abs(self.pose.lean) > 25 else 0
        ahead, up, lift = toward(tilt), toward(tilt - 90), 35 * self.pose.wind
        plume = self.streamer(self.head + up * 6, 3.2, [tilt + 235, tilt + 185, 140 + lift, 125 + lift])
        self.painting.solid("body", chain(plume, [1.2, 2.2, 2.4, 1.8, 0.7]), CLOTH)
        helmet = limb(self.head + up * 0.8, self.head - up * 0.8, 5.3)
        self.painting.solid("body", helmet, STEEL)
        for start, end, radius, ramp in [
            (self.head + up * 1.5 - ahead * 6, self.head + up * 1.5 + ahead * 6, 0.6, TRIM),
            (self.head - up * 0.5 + ahead * 0.5, self.head - up * 0.5 + ahead * 6, 0.6, [OUTLINE]),
            (self.head - up * 0.5 + ahead * 3.5, self.head - up * 3.5 + ahead * 3.5, 0.6, [OUTLINE]),
        ]:
            self.painting.shade("body", within(helmet, limb(start, end, radius)), ramp)

    def sword_arm(self) -> None:
        along, solid = toward(self.pose.sword), self.painting.solid
        guard = self.hand + along * 3
        solid("sword", chain([guard, self.tip - along * 4, self.tip], [1.45, 1.35, 0.5]), STEEL[1:] + STEEL[3:])
        solid("sword", limb(guard - along * 3j, guard + along * 3j, 0.9) | ball(self.hand - along * 3, 1.2), TRIM)
        elbow = joint(self.shoulder, self.hand, 5.5, 1)
        solid("arm", chain([self.shoulder, elbow, self.hand], [1.8, 1.6, 1.6]) | ball(self.hand, 2), STEEL[:3])
        solid("arm", ball(self.shoulder, 2.9), STEEL)

    @cached_property
    def trails(self) -> list[Shape]:
        pose, trails = self.pose, []
        if pose.sweep:
            centre = self.hand - toward(pose.sword) * 8
            radius, thickness = BLADE + 12, 13 if pose.blow else 4
            arc = crescent(centre, radius, pose.sword - pose.sweep, pose.sword, thickness)
            trails.append({(x, y): slope for (x, y), slope in arc.items() if y < HOME.imag})
        elif pose.blow:
            point = self.tip + 5
            trails.append(limb(point - 20, point, 4.5, 0.5))
            trails += [limb(self.hip - 12 - y * 1j, self.hip - 28 - y * 1.1j + y % 5, 0.9, 0.4) for y in (-6, 2, 19)]
        if pose.shockwave:
            foot = self.root + 36 + pose.shockwave * 4 - 2j
            spikes = [
                limb(foot + x, foot + x * 1.5 + 3 - height * 1j, 2, 0.4) for x, height in [(0, 8), (4, 15), (8, 6)]
            ]
            trails.append(spikes[0] | spikes[2] | spikes[1])
        return trails

    def boxes(self) -> dict[str, Cel]:
        cels = {}
        if self.pose.can_be_hurt:
            feet = self.root + (self.pose.feet[0] + self.pose.feet[1]) / 2 - 1j
            cels["box:hurt"] = Cel(bounds(ball(self.head, 5) | ball(self.hip, 5) | ball(feet, 1)))
        if self.pose.blow:
            reach = limb(self.hand, self.tip, 2) | self.trails[0]
            patches = bounds({(x, y): slope for (x, y), slope in reach.items() if x > self.hip.real + 4})
            if self.pose.shockwave:
                patches |= bounds(self.trails[-1])
            text, damage = self.pose.blow
            cels["boxes:blade"] = Cel(patches, text, {"damage": damage})
        return cels

    def points(self) -> dict[str, Cel]:
        """The root is two pixels square, so that its centre is whole."""
        spots = {"root": (self.root - 1 - 1j, 2), "hand": (self.hand, 1), "aim": (self.tip, 1)}
        return {
            f"point:{name}": Cel(filled(GLINT[0], (int(at.real), int(at.imag), side, side)))
            for name, (at, side) in spots.items()
        }


def snapped(point: complex) -> complex:
    """On the pixel grid, so that a shape keeps its look as it moves."""
    return complex(round(point.real), round(point.imag))


def within(shape: Shape, stencil: Shape) -> Shape:
    return {place: slope for place, slope in shape.items() if place in stencil}


def bounds(shape: Shape) -> Pixels:
    xs, ys = zip(*shape, strict=True)
    return filled(TRIM[0], (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))
