"""A page for one game, with its rules beside the board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from string import Template
from typing import Any

import ludemes
from ludemes.rules import GameRules
from ludogen.pages import assemble, asset
from ludogen.player.english import rules_html
from ludogen.player.payloads import replay, script

_ASSETS = ("player/player.css", "player/page.css", "player/page.js")


def page(
    playable: Mapping[str, Any],
    rules: GameRules,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    choices: Sequence[int] | None = None,
) -> str:
    """Of a `payload`. With `choices`, it steps through that game."""
    options: dict[str, object] = {"players": players, "seed": None if seed is None else str(seed)}
    if choices is not None:
        options["replay"] = replay(seed or 0, choices)
    body = Template(asset("player/body.html"))
    markup = body.substitute(name=escape(playable["name"]), rules=rules_html(ludemes.explain(rules)))
    return assemble(
        playable["name"], _ASSETS, {"game": playable, "options": options}, markup, script([playable])
    )
