"""How every page is put together: as one file, which fetches nothing and runs only its own scripts.

An asset is named by its package, so "report/gallery.js" is ludogen/report/assets/gallery.js. Those of this package are
what the pages share. Scripts give users' words to the DOM as text, and never as markup.
"""

from __future__ import annotations

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from string import Template

from engine import PlayError
from ludemes import LudemeError

FOR_GAMES = ("player/player.css", "pages/games.js", "pages/plots.js", "pages/source.js", "pages/changes.js")
"""The assets of a report that lists games and plays them."""
_COMMON = ("pages/page.css", "pages/dom.js", "pages/elements.js")


def assemble(
    title: str, assets: Sequence[str], data: Mapping[str, object], markup: str = "", library: str = ""
) -> str:
    """A whole page.

    Args:
        title: Plain text.
        assets: Its HTML, CSS and JavaScript, each kind in order. The common style and helpers come before them.
        data: Any JSON, which the scripts get by `readData(name)`.
        markup: More of its body.
        library: A script that runs first, such as the player's.
    """

    def texts(suffix: str) -> list[str]:
        return [asset(name) for name in (*_COMMON, *assets) if name.endswith(suffix)]

    scripts = list(filter(None, [library, bundle(texts(".js"))]))
    blocks = [
        f'<script type="application/json" id="{escape(name)}">{to_json(data[name])}</script>' for name in data
    ]
    hashes = [b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts]
    return Template(asset("pages/frame.html")).substitute(
        hashes=" ".join(f"'sha256-{each}'" for each in hashes),
        title=escape(title),
        style="".join(texts(".css")),
        body="\n".join([*texts(".html"), markup, *blocks]),
        scripts="".join(f"<script>{script}</script>" for script in scripts),
    )


def asset(name: str) -> str:
    package, file = name.split("/")
    return (files("ludogen") / package / "assets" / file).read_text(encoding="utf-8")


def bundle(parts: Sequence[str]) -> str:
    """One script, whose parts see each other's names and keep them from the page."""
    return '(() => {\n"use strict";\n' + "\n".join(parts) + "})();\n"


def to_json(value: object) -> str:
    """With no "<", nothing in it can end the element or open a comment."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def packed(data: str | bytes) -> str:
    """Compressed, for a script's `unpack`."""
    return b64encode(zlib.compress(data.encode() if isinstance(data, str) else data, 9)).decode()


@contextmanager
def optional_part(name: str, faults: dict[str, str]) -> Iterator[None]:
    """A part of a game's page that cannot be made is left out, and `faults` says why."""
    try:
        yield
    except LudemeError as error:
        faults[name] = error.message
    except PlayError as error:
        faults[name] = str(error)
