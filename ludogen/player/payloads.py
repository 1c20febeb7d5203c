"""A game, and a game that was played, as the page takes them."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from typing import Any

from engine import Game, Transcript
from engine.hosting import export, seed_of_game
from ludemes import Unsupported
from ludemes.catalogue import Ludeme
from ludemes.rules import GameRules
from ludogen.player.english import ending_in_words
from ludogen.player.strengths import HORIZON, USUAL, iterations_for


def payload(game: Game, rules: GameRules) -> dict[str, str]:
    """All that the page needs to play a game, which must have been loaded from these rules."""
    module, memory_layout, page_parts = export(game)
    about = {
        "machine": memory_layout,
        "stencil": page_parts,
        "endings": [ending_in_words(rules, ending) for ending in game.endings],
        "ai": {"iterations": iterations_for(game), "usual": USUAL, "horizon": HORIZON},
    }
    text = json.dumps(about, separators=(",", ":"))
    return {"name": game.name, "about": _packed(text.encode()), "module": _packed(module)}


def single_rules(game: Game, rules: Ludeme) -> GameRules:
    """Refuses a match."""
    if not isinstance(rules, GameRules):
        raise Unsupported(
            f"{game.name} is a match of several games, and the page plays only one",
            remedy="play it with --terminal, or play one of its subgames",
        )
    return rules


def recording(transcript: Transcript, seed: int, number: int = 0) -> dict[str, Any]:
    """Game `number` of `game.match(..., seed=seed, record=True)`, for the `replay` option.

    Its own seed is for `Game.start`, and its choices are places in `State.moves()`.
    """
    return {"seed": str(seed_of_game(seed, number)), "choices": transcript.choices.tolist()}


def _packed(data: bytes) -> str:
    return b64encode(zlib.compress(data, 9)).decode()
