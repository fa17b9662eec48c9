"""Rounded solids as pixels that know which way they face, so that one drawing gives both shading and a normal map."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from aseprite import Color, Pixels

Place = tuple[int, int]
Shape = dict[Place, complex]
"""The slope of each pixel: the x and y of its normal. Points and slopes are complex numbers, with y down."""

LIGHT = complex(0.45, -0.89)


def toward(degrees: float) -> complex:
    """A unit step, clockwise from the right."""
    return cmath.rect(1, math.radians(degrees))


def dot(a: complex, b: complex) -> float:
    return (a * b.conjugate()).real


def around(points: list[complex], margin: float) -> Iterator[tuple[Place, complex]]:
    """Each pixel near these points, with its centre."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    for y in range(math.floor(min(ys) - margin), math.ceil(max(ys) + margin)):
        for x in range(math.floor(min(xs) - margin), math.ceil(max(xs) + margin)):
            yield (x, y), complex(x + 0.5, y + 0.5)


def limb(start: complex, end: complex, radius: float, end_radius: float | None = None) -> Shape:
    """A rod with round ends, which may taper."""
    shape, axis, taper = {}, end - start, (radius if end_radius is None else end_radius) - radius
    for place, centre in around([start, end], radius + max(taper, 0)):
        share = min(max(dot(centre - start, axis) / abs(axis) ** 2, 0), 1) if axis else 0
        slope = (centre - start - axis * share) / (radius + taper * share)
        if abs(slope) <= 1:
            shape[place] = slope
    return shape


def ball(centre: complex, radius: float) -> Shape:
    return limb(centre, centre, radius)


def oval(centre: complex, half_width: float, half_height: float) -> Shape:
    offsets = ((place, at - centre) for place, at in around([centre], max(half_width, half_height)))
    slopes = ((place, complex(by.real / half_width, by.imag / half_height)) for place, by in offsets)
    return {place: slope for place, slope in slopes if abs(slope) <= 1}


def chain(points: list[complex], radii: list[float]) -> Shape:
    """Limbs from each point to the next, as one smooth shape."""
    shape: Shape = {}
    for index in range(len(points) - 1):
        for place, slope in limb(points[index], points[index + 1], radii[index], radii[index + 1]).items():
            shape[place] = min(slope, shape.get(place, slope), key=abs)
    return shape


def crescent(centre: complex, radius: float, start: float, end: float, thickness: float) -> Shape:
    """An arc between two angles that grows from nothing to `thickness`, inwards from `radius`."""
    shape = {}
    for place, at in around([centre], radius):
        turned = math.degrees(cmath.phase((at - centre) / toward((start + end) / 2)))
        share, depth = 0.5 + turned / (end - start), radius - abs(at - centre)
        if 0 < share <= 1 and 0 <= depth < thickness * share:
            shape[place] = LIGHT * (1 - 2 * depth / (thickness * share))
    return shape


def joint(start: complex, end: complex, length: float, side: int) -> complex:
    """The knee or elbow between two bones of `length`."""
    half = (end - start) / 2
    return start + half + side * 1j * half / abs(half) * math.sqrt(max(length**2 - abs(half) ** 2, 0))


@dataclass
class Painting:
    """The layers of one frame, which must be painted bottom first, and their normal map."""

    outline: Color
    layers: dict[str, Pixels] = field(default_factory=dict)
    normals: Pixels = field(default_factory=dict)

    def solid(self, layer: str, shape: Shape, ramp: list[Color]) -> None:
        """Outlines a shape, and shades it."""
        edge = {(x + i, y + j): complex(i, j) * 0.8 for x, y in shape for i, j in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
        self.shade(layer, edge, [self.outline])
        self.shade(layer, shape, ramp)

    def shade(self, layer: str, shape: Shape, ramp: list[Color]) -> None:
        """The ramp goes from dark to light."""
        for place, slope in shape.items():
            brightness = min(max(0.5 + 0.62 * dot(slope, LIGHT), 0), 0.99)
            self.layers.setdefault(layer, {})[place] = ramp[int(brightness * len(ramp))]
            self.normals[place] = normal_color(slope)


def normal_color(slope: complex) -> Color:
    """As OpenGL has it: red is right, green is up, and blue is out of the screen."""
    out = math.sqrt(max(1 - abs(slope) ** 2, 0))
    r, g, b = (round(127.5 + 127.5 * part) for part in (slope.real, -slope.imag, out))
    return r, g, b, 255
