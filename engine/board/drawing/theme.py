"""The colours of a picture: those that the game asks for, and ours for the rest."""

from __future__ import annotations

from engine.appearance import Appearance, Style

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


def shade(look: Appearance, phase: int) -> str:
    """A style of one shade takes the game's first, unless the game colours this phase too."""
    shades = _SHADES_BY_STYLE.get(look.style, SHADES)
    if phase in look.phases:
        return look.phases[phase]
    if 0 in look.phases and look.style is not Style.CHEQUERED:
        return look.phases[0]
    return shades[phase % len(shades)]


def ink(look: Appearance) -> str:
    """Lines are the only picture of some boards, so they never take the colour of the ground."""
    ground = brightness(shade(look, 0))
    if look.lines and abs(brightness(look.lines) - ground) > _LEAST_CONTRAST:
        return look.lines
    return INK if ground > 0.45 else SHADES[1]


def fill_of(look: Appearance, owner: int, players: int) -> str:
    if owner in look.owners:
        return look.owners[owner]
    if not 1 <= owner <= players:
        return _UNOWNED
    asked = [brightness(colour) for player, colour in look.owners.items() if 1 <= player <= players]
    if players == 2 and asked:
        return _PLAYERS[asked[0] > 0.5]
    return _PLAYERS[(owner - 1) % len(_PLAYERS)]


def lettering_on(fill: str) -> str:
    return DARK if brightness(fill) > 0.5 else LIGHT


def brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
