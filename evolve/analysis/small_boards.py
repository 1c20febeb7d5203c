"""The result of perfect play, on smaller and smaller boards."""

from __future__ import annotations

import ludemes
from engine import PlayError, solve
from engine.errors import InvalidValue
from evolve.analysis.subject import Findings, NotApplicable, Subject
from ludemes.catalogue import to_line
from ludemes.rules import GameRules
from ludemes.variation import game_parts, smaller_boards, without_swap

_SHARE_FOR_A_BOARD = 1 / 80
_MOST_SITES = 64
"""No larger board is tried, unless it is the game's own."""


def small_boards(subject: Subject) -> Findings:
    """The smallest first, up to the first that is not solved."""
    found, fuel = [], subject.fuel(_SHARE_FOR_A_BOARD)
    for rules in [*reversed(smaller_boards(subject.rules, _MOST_SITES)), subject.rules]:
        try:
            entry = _solved(plain := without_swap(rules), fuel)
            if plain != rules:
                with_swap = entry if entry["value"] is None else _solved(rules, fuel)
                entry = with_swap | {"value_without_swap": entry["value"]}
        except InvalidValue as error:
            raise NotApplicable(str(error)) from None
        except (ludemes.LudemeError, PlayError):
            continue
        if entry["first_moves"] > 1 or rules is subject.rules:
            found.append(entry | {"is_own": rules is subject.rules})
        if entry["value"] is None:
            break
    return {"boards": found}


def _solved(rules: GameRules, fuel: int) -> Findings:
    with ludemes.load(rules) as game:
        solution = solve(game.start(), fuel)
        return {
            "board": to_line(game_parts.board(rules)),
            "sites": len(game.board),
            "first_moves": len(game.start().moves()),
            "value": solution.value,
            "plies": solution.plies,
        }
