"""A game, and a game that was played, as the page takes them."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from typing import Any

from engine import Game, Transcript
from engine.drawing.page_parts import stencil
from engine.hosting import manual, program_of
from engine.match import Match
from ludemes import Unsupported
from ludemes.rules import GameRules
from ludogen.player.english import ending_in_words
from ludogen.player.strengths import HORIZON, USUAL, iterations_for

_WORD = 1 << 64


def payload(game: Game, rules: GameRules) -> dict[str, str]:
    """All that the page needs to play a game, which must have been loaded from these rules."""
    refuse_match(game)
    program = program_of(game)
    about = {
        "machine": manual(program),
        "stencil": stencil(program.setup, program.look()),
        "endings": [ending_in_words(rules, ending) for ending in game.endings],
        "ai": {"iterations": iterations_for(game), "usual": USUAL, "horizon": HORIZON},
    }
    text = json.dumps(about, separators=(",", ":"))
    return {"name": game.name, "about": _packed(text.encode()), "module": _packed(program.binary)}


def refuse_match(game: Game) -> None:
    if isinstance(game, Match):
        raise Unsupported(
            f"{game.name} is a match of several games, and the page plays only one",
            remedy="play it with --terminal, or play one of its subgames",
        )


def recording(transcript: Transcript, seed: int, number: int = 0) -> dict[str, Any]:
    """Game `number` of `game.match(..., seed=seed, record=True)`, for the `replay` option.

    Its own seed is for `Game.start`, and its choices are places in `State.moves()`.
    """
    start = _scrambled(_scrambled(seed % _WORD) + number + 1)
    return {"seed": str(start), "choices": transcript.choices.tolist()}


def _scrambled(number: int) -> int:
    """As `engine.machine.random.scramble`, by which a series seeds each of its games."""
    number %= _WORD
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        number = (number ^ number >> shift) * multiplier % _WORD
    return number


def _packed(data: bytes) -> str:
    return b64encode(zlib.compress(data, 9)).decode()
