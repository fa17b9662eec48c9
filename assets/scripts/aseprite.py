"""Writes RGBA .aseprite files, by docs/ase-file-specs.md of the aseprite/aseprite repository."""

import struct
import zlib
from dataclasses import dataclass, field
from pathlib import Path

Color = tuple[int, int, int, int]
Rect = tuple[int, int, int, int]
Pixels = dict[tuple[int, int], Color]

DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]


def rgba(digits: str) -> Color:
    """The colour of RRGGBB or RRGGBBAA."""
    r, g, b, a = bytes.fromhex(digits.ljust(8, "f"))
    return r, g, b, a


def filled(color: Color, *rects: Rect) -> Pixels:
    return {(x + i, y + j): color for x, y, w, h in rects for i in range(w) for j in range(h)}


def string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def user_data(text: str = "", numbers: dict[str, int] | None = None) -> bytes:
    """`numbers` become the user's own properties, as 32-bit integers."""
    body = struct.pack("<I", (1 if text else 0) | (4 if numbers else 0)) + (string(text) if text else b"")
    if numbers:
        properties = b"".join(string(name) + struct.pack("<Hi", 6, value) for name, value in numbers.items())
        body += struct.pack("<4I", 16 + len(properties), 1, 0, len(numbers)) + properties
    return chunk(0x2020, body)


@dataclass
class Layer:
    name: str
    visible: bool = True
    is_group: bool = False
    depth: int = 0
    text: str = ""

    def chunks(self) -> list[bytes]:
        editable, opaque = 2, 255
        fields = struct.pack("<3H6xB3x", editable | self.visible, self.is_group, self.depth, opaque)
        return [chunk(0x2004, fields + string(self.name))] + ([user_data(self.text)] if self.text else [])


@dataclass
class Cel:
    pixels: Pixels
    text: str = ""
    numbers: dict[str, int] | None = None

    def chunks(self, layer: int) -> list[bytes]:
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*self.pixels, strict=True))
        image = b"".join(bytes(self.pixels.get((x, y), (0, 0, 0, 0))) for y in rows for x in columns)
        opaque, compressed = 255, 2
        fields = struct.pack("<H2hBH7x2H", layer, columns[0], rows[0], opaque, compressed, len(columns), len(rows))
        data = [user_data(self.text, self.numbers)] if self.text or self.numbers else []
        return [chunk(0x2005, fields + zlib.compress(image, 9)), *data]


@dataclass
class Frame:
    ms: int
    cels: dict[str, Cel]
    """By the layer's name. Of several layers with one name, the second is `name#2`."""


@dataclass
class Tag:
    name: str
    first: int
    last: int
    repeat: int = 0
    direction: str = "forward"

    def entry(self) -> bytes:
        fields = struct.pack("<2HBH10x", self.first, self.last, DIRECTIONS.index(self.direction), self.repeat)
        return fields + string(self.name)


@dataclass
class Slice:
    name: str
    bounds: Rect
    pivot: tuple[int, int] | None = None
    text: str = ""

    def chunks(self) -> list[bytes]:
        key = struct.pack("<I2i2I", 0, *self.bounds) + (struct.pack("<2i", *self.pivot) if self.pivot else b"")
        fields = struct.pack("<2I4x", 1, 2 if self.pivot else 0)
        return [chunk(0x2022, fields + string(self.name) + key), user_data(self.text)]


@dataclass
class Sprite:
    size: tuple[int, int]
    palette: list[Color]
    layers: list[Layer]
    """Bottom first, each group before its children."""
    slices: list[Slice] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)

    def add_clip(self, tag: Tag, frames: list[Frame], *inner: Tag) -> None:
        """Appends frames. The tags count from the first of them."""
        start = len(self.frames)
        self.tags += [Tag(t.name, start + t.first, start + t.last, t.repeat, t.direction) for t in (tag, *inner)]
        self.frames += frames

    def save(self, path: Path) -> None:
        body = b""
        for number, frame in enumerate(self.frames):
            chunks = (self._header_chunks() if number == 0 else []) + self._cel_chunks(frame)
            data = b"".join(chunks)
            body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, len(chunks), frame.ms, len(chunks)) + data
        depth, has_layer_opacity, speed = 32, 1, 100
        fields = (len(self.frames), *self.size, depth, has_layer_opacity, speed, len(self.palette), 1, 1)
        header = struct.pack("<I5HIH12xH2B", len(body) + 128, 0xA5E0, *fields)
        path.write_bytes(header.ljust(128, b"\0") + body)

    def _header_chunks(self) -> list[bytes]:
        entries = b"".join(b"\0\0" + bytes(color) for color in self.palette)
        return [
            chunk(0x2019, struct.pack("<3I8x", len(self.palette), 0, len(self.palette) - 1) + entries),
            chunk(0x2018, struct.pack("<H8x", len(self.tags)) + b"".join(tag.entry() for tag in self.tags)),
            *(each for owner in self.layers + self.slices for each in owner.chunks()),
        ]

    def _cel_chunks(self, frame: Frame) -> list[bytes]:
        names = [layer.name for layer in self.layers]
        keys = [f"{name}#2" if name in names[:index] else name for index, name in enumerate(names)]
        cels = {keys.index(key): cel for key, cel in frame.cels.items() if cel.pixels}
        return [each for layer in sorted(cels) for each in cels[layer].chunks(layer)]
