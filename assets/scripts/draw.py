"""Draws the sprites that are made by script. Run `python3 assets/scripts/draw.py`."""

from pathlib import Path

import duel
import rig

ROOT = Path(__file__).resolve().parents[2]

if __name__ == "__main__":
    duel.draw(ROOT / "assets/duel")
    rig.draw(ROOT / "tests/scenarios/art")
