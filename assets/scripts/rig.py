"""The scenarios' test sprite: plain rectangles, with every sort of box, point, part and inner tag."""

from pathlib import Path

from aseprite import Cel, Frame, Layer, Rect, Slice, Sprite, Tag, filled, rgba

INK = rgba("d04648")
LAYERS = [
    Layer("cape", visible=False),
    Layer("body"),
    Layer("armour", is_group=True),
    Layer("helmet", depth=1),
    Layer("plume", visible=False, depth=1),
    Layer("box:hurt", visible=False, text="soft"),
    Layer("boxes:blade", visible=False, text="blunt"),
    Layer("point:root"),
    Layer("point:hand"),
    Layer("point:hand"),
    Layer("point:aim"),
]
SLICES = [
    Slice("hitbox", (4, 6, 8, 14), pivot=(3, 14)),
    Slice("pad", (1, 20, 5, 2), text="left"),
    Slice("pad", (9, 20, 6, 3)),
]


def frame(ms: int, root: tuple[int, int] | None, *blades: Rect, edge: str = "", marker: str = "") -> Frame:
    """Which of the points it has, and where, varies with its duration. Without a root it stands at the left."""
    (x, y), turn = root or (6, 20), ms // 10
    shapes: dict[str, list[Rect]] = {
        "cape": [(x - 5, y - 11, 3, 8)],
        "body": [(x - 3, y - 12, 6 + turn % 3, 12)],
        "helmet": [(x - 2, y - 16, 5, 4)],
        "plume": [(x - 4, y - 18, 4, 2)],
        "box:hurt": [(x - 3, y - 15, 7, 15 - turn % 2)],
        "boxes:blade": list(blades),
        "point:root": [(x - 1, y - 1, 2, 2)] if root else [],
        "point:hand": [(x + 2, y - 9 + turn % 4, 1, 1)] if turn % 4 else [],
        "point:hand#2": [(x - 4, y - 6, 2, 1)] if turn % 3 else [],
        "point:aim": [(x - 3 + turn % 11, y - 14 + turn % 7, 1, 1)] if turn % 5 else [],
    }
    texts = {"body": marker, "boxes:blade": edge}
    return Frame(ms, {name: Cel(filled(INK, *rects), texts.get(name, "")) for name, rects in shapes.items()})


def add_attacks(sprite: Sprite, pace: int) -> None:
    slash = [
        frame(90 * pace, (6, 20)),
        frame(40, (9, 20), (14, 4, 6, 5), edge="sharp", marker="hit"),
        frame(30, (14, 19), (22, 3, 4, 3), (19, 10, 8, 4), (30, 10, 2, 2)),
        frame(70 * pace, (16, 20)),
        frame(110, (17, 20)),
        frame(60, (17, 20)),
    ]
    sprite.add_clip(Tag("slash", 0, 5, repeat=1), slash, Tag("cancel", 3, 4))
    flurry = [
        frame(80, (6, 20)),
        frame(20, (8, 20), (12, 8, 9, 3), edge="jab"),
        frame(50 * pace, (11, 20)),
        frame(70, (12, 20), (16, 6, 7, 7), marker="hit"),
        frame(130, None),
        frame(100, (15, 20)),
    ]
    sprite.add_clip(Tag("flurry", 0, 5, repeat=1), flurry, Tag("jabs", 1, 2, repeat=3), Tag("cancel", 4, 4))


def rig(is_edited: bool) -> Sprite:
    """The edited one has its clips in another order and at another pace, and has lost `sway`."""
    sprite = Sprite((40, 24), [INK], LAYERS, SLICES[: 2 if is_edited else 3])
    if is_edited:
        add_attacks(sprite, pace=2)
    idle = [frame(120, (6, 20)), frame(80, (6, 20), marker="breath"), frame(210, (6, 20))]
    sprite.add_clip(Tag("idle", 0, 1 if is_edited else 2), idle)
    walk = [frame(70, (6, 20), marker="step"), frame(60, (8, 19)), frame(90, (13, 20)), frame(110, (16, 21))]
    sprite.add_clip(Tag("walk", 0, 3), walk[::-1] if is_edited else walk)
    if not is_edited:
        add_attacks(sprite, pace=1)
        sway = [frame(ms, (x, 20), (x + 4, 8, 3, 3)) for ms, x in [(50, 7), (130, 10), (70, 15)]]
        sprite.add_clip(Tag("sway", 0, 2, direction="pingpong"), sway)
    retreat = [frame(60, (8, 20)), frame(140, (12, 20)), frame(30, (19, 20))]
    sprite.add_clip(Tag("retreat", 0, 2, repeat=2, direction="reverse"), retreat)
    bow = [
        frame(100, (8, 20)),
        frame(60, (7, 20), marker="creak"),
        frame(90, (6, 20)),
        frame(40, (12, 20), (18, 9, 12, 2), edge="arrow"),
        frame(130, (13, 20)),
    ]
    sprite.add_clip(Tag("bow", 0, 4, repeat=1), bow, Tag("drawn", 1, 2))
    return sprite


def draw(folder: Path) -> None:
    rig(is_edited=False).save(folder / "rig.aseprite")
    rig(is_edited=True).save(folder / "rig-edited.aseprite")
