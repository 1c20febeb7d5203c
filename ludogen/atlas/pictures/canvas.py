"""What the pictures share: colours, keys, and the frame round a picture that is saved alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from engine.drawing import svg
from evolve.atlas.collection import Entry
from ludemes.errors import abridged

INK, MUTED, LINE, CARD, ACCENT, WARM = "#26211a", "#6b6253", "#ddd5c4", "#fffdf8", "#0b6a8f", "#b4480b"
FONT = 12
_OTHER = "#8c8474"
_COLOURS = (
    ACCENT, "#d9730d", "#3b8a2e", "#7444a0", "#c2274b", "#b39b00", "#17a8b5", "#7a4a21",
    "#e06fb4", "#24338f", "#8fb339", "#26211a", "#8d9bf0", "#e89a7c",
)  # fmt: skip


class Key(NamedTuple):
    words: str
    colour: str
    form: str = "dot"
    """Or "line", "dashes" or "cross"."""


class Picture(NamedTuple):
    title: str
    body: str
    width: float
    height: float
    keys: tuple[Key, ...]
    scale: float = 1
    """How much larger than usual its keys must be, to be read when all of it is in view."""


class Palette:
    """A colour for each of the largest groups, and grey for the rest."""

    def __init__(self, games: Sequence[Entry]) -> None:
        sizes = Counter(game.group for game in games)
        named = [group for group, _ in sizes.most_common() if group or len(sizes) == 1]
        self._colours = dict(zip(named, _COLOURS, strict=False))
        keys = [Key(group, colour) for group, colour in self._colours.items() if group]
        self.keys = (*keys, Key("other", _OTHER)) if len(self._colours) < len(sizes) else tuple(keys)

    def __call__(self, game: Entry) -> str:
        return self._colours.get(game.group, _OTHER)


def short(name: str) -> str:
    return abridged(name, 34)


def width_of(text: str) -> float:
    """On the generous side, as the reader's font is not known."""
    return FONT * sum(
        1 if east_asian_width(each) in "WF" else 0.75 if each.isupper() else 0.58 for each in text
    )


def game_mark(number: int, game: Entry, spot: svg.Spot, *parts: str) -> str:
    """The page finds a game's marks by its number."""
    title = svg.element("title", svg.words(game.name))
    return svg.group([title, *parts], class_="game", data_game=str(number), data_at=svg.pair(spot))


def swatch(key: Key) -> str:
    """Centred on the origin."""
    if key.form == "dot":
        return svg.circle((0, 0), 4.5, fill=key.colour)
    path, dashes = "M-3-3l6 6m0-6l-6 6" if key.form == "cross" else "M-9 0h18", key.form == "dashes"
    return svg.element(
        "path", d=path, stroke=key.colour, stroke_width=1.5, stroke_dasharray="3 3" if dashes else "none"
    )


def inline(picture: Picture) -> str:
    return _root(picture, picture.height, svg.group([picture.body], class_="drawing"))


def standalone(picture: Picture) -> str:
    """With its keys above it."""
    keys, x, y = [], 0.0, 20.0
    for key in picture.keys:
        words = short(key.words)
        if x and x + width_of(words) + 40 > picture.width / picture.scale:
            x, y = 0, y + 20
        parts = [swatch(key), svg.text(words, (13, 0), FONT, fill=MUTED)]
        keys.append(svg.group(parts, transform=f"translate({svg.pair((x + 24, y))})"))
        x += width_of(words) + 40
    top = (y + 10) * picture.scale if keys else 0
    return (
        _root(
            picture,
            top + picture.height,
            svg.element("rect", width="100%", height="100%", fill=CARD),
            svg.group(keys, transform=f"scale({picture.scale:.2f})"),
            svg.group([picture.body], transform=f"translate(0 {svg.number(top)})"),
        )
        + "\n"
    )


def _root(picture: Picture, height: float, *parts: str) -> str:
    return svg.element(
        "svg",
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {svg.pair((picture.width, height))}",
        width=picture.width,
        height=height,
        role="img",
        aria_label=picture.title,
        font_family="system-ui, sans-serif",
        fill=INK,
    )
