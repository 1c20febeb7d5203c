"""The script and style that all games share, and safe ways to put them and data in a page."""

from __future__ import annotations

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from string import Template

from engine.hosting import search_module

_DRAWING = ("dom", "position", "words", "shapes", "sites", "board")
_PARTS = (*_DRAWING, "machine", "picker", "table", "play", "replay", "mount")


def asset(name: str, package: str = "ludogen.player") -> str:
    return (files(package) / "assets" / name).read_text(encoding="utf-8")


def document(title: str, css: str, body: str, scripts: Sequence[str]) -> str:
    """A whole page, in which only these scripts run. The title is text, and the body markup."""
    return Template(asset("frame.html")).substitute(
        policy=policy(scripts),
        title=escape(title),
        style=css,
        body=body,
        scripts="".join(f"<script>{each}</script>" for each in scripts),
    )


def bundle(parts: Iterable[str]) -> str:
    """One script, whose parts see each other's names and keep them from the page."""
    return '(() => {\n"use strict";\n' + "\n".join(parts) + "})();\n"


@cache
def script() -> str:
    """Defines `Ludogen`."""
    constants = {"WORKER": asset("worker.js"), "AGENT": b64encode(search_module()).decode()}
    lines = [f"const {name} = {_json(value)};" for name, value in constants.items()]
    lines += [asset(f"{part}.js") for part in _PARTS]
    return bundle(lines)


def style() -> str:
    return asset("player.css")


def data_block(name: str, value: object) -> str:
    """An element that `Ludogen.data(name)` reads."""
    return f'<script type="application/json" id="{escape(name)}">{_json(value)}</script>'


def policy(scripts: Iterable[str]) -> str:
    """A Content-Security-Policy under which only these inline scripts run, and nothing is fetched."""
    hashes = (f"'sha256-{b64encode(hashlib.sha256(s.encode()).digest()).decode()}'" for s in scripts)
    return (
        f"default-src 'none'; script-src {' '.join(hashes)} 'wasm-unsafe-eval'; worker-src blob:; "
        "style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"
    )


def _json(value: object) -> str:
    """With no "<", nothing in it can end the element or open a comment."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
