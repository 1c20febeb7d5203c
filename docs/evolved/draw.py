"""Draws the start of each game in this folder: python docs/evolved/draw.py"""

from pathlib import Path

import ludemes


def pictures():
    """The text of each picture, by its path."""
    drawn = {}
    for source in sorted(Path(__file__).parent.glob("*.lud")):
        with ludemes.load(source) as game:
            drawn[source.with_suffix(".svg")] = game.start().to_svg(labels=True) + "\n"
    return drawn


if __name__ == "__main__":
    for path, text in pictures().items():
        path.write_text(text, encoding="utf-8")
