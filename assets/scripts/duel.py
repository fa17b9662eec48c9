"""The duel's art: the knight's timeline, his rival's palette, and the effects."""

import math
from dataclasses import replace
from pathlib import Path

import colors
from aseprite import Cel, Frame, Layer, Sprite, Tag, filled
from figure import CANVAS, LAYERS, Figure, Pose
from shapes import Shape, chain, limb, toward

GUARD = Pose(160)
STRIDE = Pose(50, hip=2 - 10j, feet=(10, -9), lean=18, wind=0.7)
CROUCH = Pose(70, -4, hip=-2 - 9j, feet=(9, -7), lean=12, reach=-6 + 5j, sword=-4, wind=0.5)
THRUST = Pose(45, hip=2 - 9j, feet=(11 - 1j, -11 - 2j), lean=32, reach=11 + 1j, sword=0, wind=1, blow=("heavy", 30))
LEAP = Pose(70, hip=-22j, feet=(5 - 14j, -5 - 12j), wind=0.8)
SLAM = Pose(50, 20, hip=2 - 8j, feet=(10, -9), lean=34, reach=7 + 7j, sword=14, wind=1, blow=("heavy", 20))
REEL = Pose(70, hip=-2 - 11j, feet=(6 - 3j, -5), lean=-28, reach=9 + 1j, sword=-70, wind=0)


def idle(index: int) -> Pose:
    dip = 1 if index in (2, 3, 4) else 0
    return Pose(130, hip=-12j + dip * 1j, sword=-50 + 3 * dip, ripple=index / 6)


def run(index: int) -> Pose:
    phase = math.tau * index / 8
    far, near = (complex(7 * math.cos(at), min(0, 5 * math.sin(at))) for at in (phase, phase + math.pi))
    hip, marker = 1 - 11j - 1j * (index % 4 > 1), "" if index % 4 else "footstep"
    carried = Pose(60, 4 * index, hip, (far, near), lean=16, reach=5 + 7j + math.cos(phase) * 2, sword=-35)
    return replace(carried, wind=0.85, ripple=index / 4, marker=marker)


SLASH = [
    Pose(60, 0, hip=-1 - 12j, lean=-4, reach=9 - 6j, sword=-100),
    Pose(70, 1, hip=-2 - 11j, feet=(6 - 2j, -7), lean=-12, reach=-3 - 9j, sword=-155),
    replace(STRIDE, travel=6, reach=9 + 4j, sword=18, sweep=125, blow=("light", 8), marker="swing"),
    replace(STRIDE, travel=7, reach=7 + 7j, sword=28, sweep=50, blow=("light", 8), ripple=0.25),
    replace(STRIDE, ms=110, travel=7, reach=6 + 8j, sword=26, wind=0.5, ripple=0.5),
    replace(STRIDE, ms=110, travel=7, hip=1 - 11j, lean=12, reach=7 + 8j, sword=10, wind=0.3, ripple=0.75),
    replace(GUARD, ms=80, travel=7, sword=-30),
]
BACKSLASH = [
    replace(STRIDE, ms=80, hip=-9j, lean=22, reach=-2 + 8j, sword=165, wind=0.3),
    replace(STRIDE, travel=7, lean=8, reach=10 - 3j, sword=-38, sweep=-100, blow=("light", 10), marker="swing"),
    replace(STRIDE, travel=9, hip=1 - 12j, lean=-2, reach=10 - 7j, sword=-72, sweep=-60, blow=("light", 10)),
    Pose(120, 9, feet=(8, -7), lean=-8, reach=10 - 7j, sword=-88, wind=0.5, ripple=0.4),
    Pose(120, 9, feet=(7, -7), lean=-4, reach=10 - 4j, sword=-80, wind=0.3, ripple=0.7),
    replace(GUARD, ms=80, travel=9, reach=8 + 2j, sword=-65),
]
SMASH = [
    Pose(90, 0, hip=-1 - 8j, lean=10, reach=-2 - 8j, sword=-160),
    replace(LEAP, travel=6, lean=-8, reach=-2 - 10j, sword=-165, wind=0),
    replace(LEAP, ms=90, travel=13, hip=-25j, feet=(5 - 18j, -6 - 16j), lean=-14, reach=-5 - 9j, sword=170, wind=0.4),
    replace(SLAM, sweep=135, shockwave=1, marker="slam"),
    replace(SLAM, ms=70, sweep=35, shockwave=3, ripple=0.3),
    replace(SLAM, ms=220, blow=None, wind=0.4, ripple=0.6),
    replace(STRIDE, ms=110, travel=20, hip=1 - 11j, lean=12, reach=7 + 8j, sword=0, wind=0.2),
]
LUNGE = [
    Pose(90, -2, hip=-1 - 11j, reach=1 + 7j, sword=-22),
    *(replace(CROUCH, ripple=index / 3, hip=CROUCH.hip + 1j * (index == 1)) for index in range(3)),
    replace(THRUST, travel=12, marker="swing"),
    replace(THRUST, travel=30, ripple=0.3),
    replace(THRUST, travel=44, ripple=0.6),
    replace(THRUST, ms=90, travel=50, feet=(11, -10), blow=None, wind=0.7),
    replace(STRIDE, ms=150, travel=52, reach=9 + 4j, sword=-8, wind=0.4, ripple=0.4),
    replace(GUARD, ms=90, travel=52, sword=-35),
]
HURT = [
    REEL,
    replace(REEL, ms=80, travel=-4, lean=-34, sword=-85, ripple=0.3),
    replace(REEL, ms=120, travel=-6, feet=(6, -7), lean=-14, reach=8 + 4j, marker="reel"),
    replace(GUARD, ms=130, travel=-7, hip=-10j, lean=10, sword=-35),
]
FALL = [
    replace(pose, can_be_hurt=False)
    for pose in [
        replace(REEL, hip=-2 - 14j, feet=(7 - 7j, 1 - 4j), lean=-40),
        replace(REEL, ms=90, travel=-7, hip=-14j, feet=(10 - 13j, 7 - 8j), lean=-65, reach=5 - 6j, sword=-60),
        replace(
            REEL, travel=-13, hip=4 - 5j, feet=(13 - 5j, 12 - 2j), lean=-88, reach=7 - 2j, sword=-25, marker="thud"
        ),
        replace(REEL, ms=90, travel=-15, hip=4 - 7j, feet=(14 - 4j, 13 - 3j), lean=-82, reach=8, sword=-12),
        replace(REEL, ms=900, travel=-16, hip=4 - 4j, feet=(13, 15), lean=-86, reach=8 + 1j, sword=2),
    ]
]


def duelist() -> Sprite:
    sprite = Sprite(CANVAS, colors.BLUE, LAYERS)
    for name, repeat, poses, inner in [
        ("idle", 0, [idle(index) for index in range(6)], []),
        ("run", 0, [run(index) for index in range(8)], []),
        ("slash", 1, SLASH, [Tag("cancel", 4, 5)]),
        ("backslash", 1, BACKSLASH, [Tag("cancel", 3, 4)]),
        ("smash", 1, SMASH, []),
        ("lunge", 1, LUNGE, [Tag("charged", 1, 3)]),
        ("hurt", 1, HURT, []),
        ("fall", 1, FALL, []),
    ]:
        sprite.add_clip(Tag(name, 0, len(poses) - 1, repeat), [Figure(pose).frame() for pose in poses], *inner)
    return sprite


def effect(ms: int, shapes: list[Shape]) -> Frame:
    """Hottest in the middle of each shape."""
    heat = {place: 1 - abs(slope) for shape in shapes for place, slope in shape.items()}
    pixels = {place: colors.FIRE[min(int(value * 5), 3)] for place, value in heat.items()}
    return Frame(ms, {"fire": Cel(pixels), "point:root": Cel(filled(colors.FIRE[0], (15, 15, 2, 2)))})


def effects() -> Sprite:
    """`flame` lies along a blade whose hand is at the root, and that points to the right."""
    sprite, root = Sprite((48, 32), colors.FIRE, [Layer("fire"), Layer("point:root", visible=False)]), 16 + 16j

    def tongue(index: int, x: int) -> Shape:
        height = 5 + 3 * math.sin(math.tau * index / 4 + x * 1.9)
        return chain([root + x, root + x - 1 - height * 0.5j, root + x - 3 - height * 1j], [2.6, 1.8, 0.4])

    def ray(near: float, far: float, width: float, index: int) -> Shape:
        way = toward(index * 45 + 12) * (0.65 if index % 2 else 1)
        return limb(root + way * near, root + way * far, width, 0.4)

    flames = [[*(tongue(index, x) for x in range(8, 24, 4)), limb(root + 6, root + 24, 2.4, 1.6)] for index in range(4)]
    sprite.add_clip(Tag("flame", 0, 3), [effect(60, shapes) for shapes in flames])
    bursts = [(0, 9, 3.2), (3, 14, 2.2), (9, 15, 1.3), (13, 15, 0.9)]
    sparks = [effect(45, [ray(*burst, index) for index in range(8)]) for burst in bursts]
    sprite.add_clip(Tag("spark", 0, 3, repeat=1), sparks)
    return sprite


def draw(folder: Path) -> None:
    duelist().save(folder / "duelist.aseprite")
    effects().save(folder / "effects.aseprite")
    (folder / "red.gpl").write_text(colors.gimp_palette("The red knight", colors.RED), newline="\n")
