"""A page for one game, with its rules beside the board."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from string import Template

import ludemes
from engine import Game
from ludemes.rules import GameRules
from ludogen.player import embedding
from ludogen.player.english import rules_html
from ludogen.player.payloads import payload

_OPENING = 'Ludogen.mount(document.getElementById("player"), Ludogen.data("game"), Ludogen.data("options"));'


def page(game: Game, rules: GameRules, players: Sequence[str] | None = None, seed: int | None = None) -> str:
    scripts = [embedding.script(), _OPENING]
    options = {"players": players, "seed": None if seed is None else str(seed)}
    body = Template(embedding.asset("body.html")).substitute(
        name=escape(game.name), rules=rules_html(ludemes.explain(rules))
    )
    body += embedding.data_block("game", payload(game, rules)) + embedding.data_block("options", options)
    return embedding.document(game.name, embedding.asset("page.css") + embedding.style(), body, scripts)
