"""The duel's palette. Each ramp goes from dark to light."""

from aseprite import Color, rgba


def ramp(digits: str) -> list[Color]:
    return [rgba(each) for each in digits.split()]


OUTLINE, SHADOW = ramp("181425 18142560")
STEEL = ramp("465072 7483a8 aebbd6 edf2fb")
CLOTH = ramp("1f3585 2a62c9 4fa3f7")
TRIM = ramp("b8621b f0a52f ffe27a")
LEATHER = ramp("3e2731 733e39")
GLINT = ramp("3fc4e8 a4f0ff ffffff")
FIRE = ramp("e43b44 f77622 feae34 fff7c2")

BLUE = [OUTLINE, SHADOW, *STEEL, *CLOTH, *TRIM, *LEATHER, *GLINT]
RED = [
    OUTLINE,
    SHADOW,
    *ramp("352f45 574f68 857b94 c2b9cc"),
    *ramp("6e1530 b92738 f2594b"),
    *ramp("8f8171 cdc0a5 fff4d9"),
    *LEATHER,
    *ramp("ff7a45 ffc78a ffffff"),
]


def gimp_palette(name: str, colors: list[Color]) -> str:
    """With Aseprite's own header line for alpha."""
    rows = "".join(" ".join(f"{part:3}" for part in color) + "\tUntitled\n" for color in colors)
    return f"GIMP Palette\nChannels: RGBA\n# {name}\n{rows}"
