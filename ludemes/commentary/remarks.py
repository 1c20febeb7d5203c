"""What the play rule has to say to the mover in one position, and under which conditions."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from ludemes.catalogue import walk
from ludemes.catalogue.trees import free_registers
from ludemes.english.narrator import Narrator
from ludemes.english.prose import OPEN, singular
from ludemes.library.base import Condition, Moves
from ludemes.library.conditions.players import CanMove
from ludemes.library.game import GameRules
from ludemes.library.moves.combinators import Concatenation, FirstPossible, IfMoves
from ludemes.library.moves.do import Do
from ludemes.library.moves.max_moves import MaxFilter
from ludemes.library.moves.turns import MoveAgain
from ludemes.rulebook.layout import in_one_line, passages
from ludemes.rulebook.sections import narrator_after_sheet

_LONGEST_CAUSE, _LONGEST_RULE = 130, 400

Guards = tuple[tuple[Condition, bool], ...]
"""Conditions, each with whether it must hold."""


class RemarkKind(StrEnum):
    RULE = auto()
    """The words are those of the branch of the play rule that is in force."""
    AGAIN = auto()
    """They say why a player has another move."""
    MEND = auto()
    """They say what no legal move may leave as it is, such as check."""
    FIRST = auto()
    """Other moves would be legal, but these come before them."""
    MOST = auto()
    """Only the moves that achieve the most are legal."""


class Remark(NamedTuple):
    kind: RemarkKind
    words: str
    guards: Guards
    phase: int | None = None


def remarks(rules: GameRules) -> list[Remark]:
    """The most pressing first."""
    say, found = narrator_after_sheet(rules), list[Remark]()
    for number, phase in enumerate(() if rules.rules.always() else rules.rules.all_phases()):
        found += (each._replace(phase=number) for each in _on_choice(say, phase.play.moves, ()))
    for node in dict.fromkeys(walk(rules)):
        if isinstance(node, IfMoves) and _moves_again(node.moves) and _can_be_asked(node.condition):
            words = _brief(say.after_move().clause(node.condition))
            found += [Remark(RemarkKind.AGAIN, words, ((node.condition, True),))] * bool(words)
    return sorted(found, key=lambda remark: remark.kind is RemarkKind.RULE)


def _on_choice(say: Narrator, moves: Moves, guards: Guards) -> Iterator[Remark]:
    if isinstance(moves, IfMoves) and _can_be_asked(moves.condition):
        for holds, part in zip((True, False), moves.parts(), strict=False):
            yield from _on_choice(
                moves.condition.assumed(say, holds), part, (*guards, (moves.condition, holds))
            )
    elif isinstance(moves, FirstPossible) and _can_be_asked(moves):
        yield from _on_priority(say, moves.parts(), guards)
    elif isinstance(moves, MaxFilter):
        yield Remark(RemarkKind.MOST, "", guards)
        yield from _on_choice(say, moves.moves, guards)
    else:
        if isinstance(moves, Do) and not moves.next and moves.if_afterwards:
            yield from _on_requirement(say, moves.if_afterwards, guards)
            yield from (
                each for each in _on_choice(say, moves.moves, guards) if each.kind is not RemarkKind.RULE
            )
        # A rule that points to the pieces' own moves says less than the marks on the board.
        if OPEN not in (text := say(moves)) and "(see " not in text and len(singular(text)) <= _LONGEST_RULE:
            yield Remark(RemarkKind.RULE, passages(text)[0].text, guards)


def _on_priority(say: Narrator, parts: list[Moves], guards: Guards) -> Iterator[Remark]:
    for at, part in enumerate(parts):
        chosen = (*guards, (CanMove(moves=part), True))
        for later in parts[at + 1 :]:
            # Moves that only narrow down the later ones are explained by their own requirement.
            if later not in walk(part):
                yield Remark(RemarkKind.FIRST, "", (*chosen, (CanMove(moves=later), True)))
        yield from _on_choice(say, part, chosen)
        guards = (*guards, (CanMove(moves=part), False))


def _on_requirement(say: Narrator, required: Condition, guards: Guards) -> Iterator[Remark]:
    """One whose English changes once the move is made is about that move, and says nothing before it."""
    unmet = say.clause(required, False)
    if _can_be_asked(required) and unmet == say.after_move().clause(required, False) and _brief(unmet):
        yield Remark(RemarkKind.MEND, _brief(unmet), (*guards, (required, False)))


def _moves_again(effect: Moves) -> bool:
    if isinstance(effect, Concatenation):
        return any(map(_moves_again, effect.parts()))
    return isinstance(effect, MoveAgain)


def _can_be_asked(part: Condition | Moves) -> bool:
    return not free_registers(part) and not any(node.by_chance for node in walk(part))


def _brief(clause: str) -> str:
    line = in_one_line(clause)
    return line if len(line) <= _LONGEST_CAUSE else ""
