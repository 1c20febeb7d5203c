"""SVG markup. All text and every attribute is escaped here."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

Spot: TypeAlias = tuple[float, float]
"""A place in a picture, with y growing downward."""
Frame: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def element(tag: str, /, *children: str, **attributes: str | float) -> str:
    """Children are markup. In an attribute's name, an underscore stands for a hyphen."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{words(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def group(children: Iterable[str], /, **attributes: str | float) -> str:
    content = "".join(children)
    return element("g", content, **attributes) if content else ""


def text(content: str, spot: Spot, size: float, /, **attributes: str | float) -> str:
    """Centred on a spot. The baseline is set by hand, as renderers disagree about `dominant-baseline`."""
    return element("text", words(content), x=spot[0], y=spot[1] + 0.35 * size, font_size=size, **attributes)


def circle(spot: Spot, radius: float, /, **attributes: str | float) -> str:
    return element("circle", cx=spot[0], cy=spot[1], r=radius, **attributes)


def words(content: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", content))


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def pair(spot: Spot) -> str:
    return f"{number(spot[0])} {number(spot[1])}"


def through(spots: Iterable[Spot]) -> str:
    """The path of straight lines through some spots."""
    return "M" + " ".join(map(pair, spots))


def around(spots: Iterable[Spot]) -> str:
    """The same path, closed."""
    return through(spots) + "z"


def path(course: str, /, **attributes: str | float) -> str:
    return element("path", d=course, **attributes)
