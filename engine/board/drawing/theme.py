"""The colours of a picture: those that the game asks for, and ours for the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Style(Enum):
    PLAIN = auto()
    """Cells are shaded by phase, and other sites lie on lines."""
    FLAT = auto()
    """One shade for all cells."""
    CHEQUERED = auto()
    WOOD = auto()
    """Lines on a slab, as in Go."""
    PAPER = auto()
    """Dots and faint lines."""
    PITS = auto()
    POINTS = auto()
    """Two rows of long triangles, as in backgammon."""
    COLUMNS = auto()
    """One row of stacks, seen from the side."""


DARK, LIGHT, PAPER = "#1d1d1d", "#ffffff", "#fffdf8"
INK = "#5b4a32"
SHADES = ("#e3c592", "#f7e8c8", "#eed7ab", "#d8b67e", "#fbf2de")
"""By phase."""
_SHADES_BY_STYLE = {
    Style.FLAT: (SHADES[1],),
    Style.CHEQUERED: ("#c9a06a", "#f7e8c8", "#e3c592", "#b58a55", "#fbf2de"),
    Style.WOOD: ("#e6c383",),
    Style.PAPER: (PAPER,),
    Style.PITS: ("#d9b479",),
}
_PLAYERS = (LIGHT, "#2b2b2b", "#c8401e", "#0072b2", "#007a59", "#f0e442", "#e5a3c8", "#56b4e9")
_UNOWNED = "#b5b5b5"
_LEAST_CONTRAST = 0.15


@dataclass(frozen=True)
class Theme:
    """A style, and the colours that a game asks for, written "#rrggbb"."""

    style: Style = Style.PLAIN
    owners: Mapping[int, str] = field(default_factory=dict)
    """By owner, from Neutral to Shared."""
    phases: Mapping[int, str] = field(default_factory=dict)
    lines: str | None = None

    def shade(self, phase: int) -> str:
        """A style of one shade takes the game's first, unless the game colours this phase too."""
        shades = _SHADES_BY_STYLE.get(self.style, SHADES)
        if phase in self.phases:
            return self.phases[phase]
        if 0 in self.phases and self.style is not Style.CHEQUERED:
            return self.phases[0]
        return shades[phase % len(shades)]

    def ink(self) -> str:
        """Lines are the only picture of some boards, so they never take the colour of the ground."""
        ground = brightness(self.shade(0))
        if self.lines and abs(brightness(self.lines) - ground) > _LEAST_CONTRAST:
            return self.lines
        return INK if ground > 0.45 else SHADES[1]

    def fill_of(self, owner: int, players: int) -> str:
        if owner in self.owners:
            return self.owners[owner]
        if not 1 <= owner <= players:
            return _UNOWNED
        asked = [brightness(colour) for player, colour in self.owners.items() if 1 <= player <= players]
        if players == 2 and asked:
            return _PLAYERS[asked[0] > 0.5]
        return _PLAYERS[(owner - 1) % len(_PLAYERS)]


def lettering_on(fill: str) -> str:
    return DARK if brightness(fill) > 0.5 else LIGHT


def brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
