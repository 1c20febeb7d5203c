"""The script and style that all games share, and safe ways to put them and data in a page."""

from __future__ import annotations

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files

from engine.agents import advice

_DRAWING = ("dom", "position", "words", "shapes", "sites", "board")
_PARTS = (*_DRAWING, "machine", "picker", "table", "play", "replay", "mount")


def asset(name: str) -> str:
    return (files("evolve.play") / "assets" / name).read_text(encoding="utf-8")


@cache
def script() -> str:
    """Defines `Ludogen`."""
    constants = {"WORKER": asset("worker.js"), "AGENT": b64encode(advice.binary()).decode()}
    lines = [f"const {name} = {_json(value)};" for name, value in constants.items()]
    lines += [asset(f"{part}.js") for part in _PARTS]
    return '(() => {\n"use strict";\n' + "\n".join(lines) + "})();\n"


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
