"""A page for one game, with its rules beside the board."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from string import Template

import ludemes
from engine import Game
from ludemes.rules import GameRules
from ludogen.pages import assemble, asset
from ludogen.player.english import rules_html
from ludogen.player.payloads import payload, replay, script

_ASSETS = ("player/player.css", "player/page.css", "player/page.js")


def page(
    game: Game,
    rules: GameRules,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    choices: Sequence[int] | None = None,
) -> str:
    """With `choices`, it steps through that game."""
    options: dict[str, object] = {"players": players, "seed": None if seed is None else str(seed)}
    if choices is not None:
        options["replay"] = replay(seed or 0, choices)
    body = Template(asset("player/body.html"))
    markup = body.substitute(name=escape(game.name), rules=rules_html(ludemes.explain(rules)))
    playable = payload(game, rules)
    return assemble(game.name, _ASSETS, {"game": playable, "options": options}, markup, script([playable]))
