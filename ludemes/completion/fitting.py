"""Putting borrowed parts into a sketch. They are repaired to suit it, and it is never changed to suit them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ludemes.catalogue import Value, bind
from ludemes.catalogue.declaration import Feature, Sort
from ludemes.catalogue.signatures import Shape
from ludemes.completion.fillers import Filler, filled, rewritten
from ludemes.completion.renaming import (
    names_for_borrowed,
    names_for_known_rules,
    regions_written_out,
)
from ludemes.completion.sides import exchanged, is_opposite, sole_owners
from ludemes.library.game import GameRules
from ludemes.syntax.nodes import Call, Text, Word, descendants
from ludemes.variation import Reason, Refused, game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.references import dangling, unread
from ludemes.variation.relocation import relocation
from ludemes.variation.values import ludemes_in, player_number

_ESSENTIAL = (
    Feature.PIECE_MOVES,
    Feature.PLAYER_REGIONS,
    Feature.HANDS,
    Feature.SCORES,
    Feature.DICE,
    Feature.ROLLS,
    Feature.TRACKS,
)
_MISSING = {
    Sort.PIECE_NAME: Reason.MISSING_PIECE,
    Sort.PIECE_KIND: Reason.MISSING_PIECE,
    Sort.REGION_NAME: Reason.MISSING_REGION,
    Sort.PHASE_NAME: Reason.MISSING_PHASE,
    Sort.TRACK_NAME: Reason.MISSING_TRACK,
    Sort.MAP_NAME: Reason.MISSING_MAP,
}


class Loan(NamedTuple):
    """A part of a donor, for an open hole."""

    filler: Filler
    donor: GameRules
    makes_board: bool = False
    """Whether the hole is inside the board, so that the part is not moved on to it."""


def fill(sketch: Call, loans: Mapping[Word, Loan]) -> tuple[GameRules, dict[Word, Filler]]:
    """The whole game, and what stands for each marker in it. Raises `Refused` or `LudemeError`."""
    fillers = _on_their_sides(sketch, loans)
    # The board and the names to suit may themselves be borrowed, so a draft comes first.
    draft = bind(filled(sketch, fillers), GameRules)
    known = {node.text for node in descendants(sketch) if isinstance(node, Text)}
    if rename := names_for_known_rules(draft, known):
        fillers = {marker: rewritten(filler, rename) for marker, filler in fillers.items()}
        draft = bind(filled(sketch, fillers), GameRules)
    fitted = {marker: _fitted(fillers[marker], loan, draft) for marker, loan in loans.items()}
    rules = draft if fitted == fillers else bind(filled(sketch, fitted), GameRules)
    for marker, loan in loans.items():
        _check(fitted[marker], loan.donor, rules)
    return rules, fitted


def _on_their_sides(sketch: Call, loans: Mapping[Word, Loan]) -> dict[Word, Filler]:
    """The known pieces say which side is which. For a donor with no namesake of theirs, the borrowed ones do."""
    fillers, undecided = {marker: loan.filler for marker, loan in loans.items()}, dict(loans)
    for is_known in (True, False):
        owners = sole_owners(sketch if is_known else filled(sketch, fillers))
        for marker, loan in list(undecided.items()):
            if owners and (opposite := is_opposite(owners, loan.donor)) is not None:
                fillers[marker] = exchanged(loan.filler) if opposite else loan.filler
                del undecided[marker]
    return fillers


def _fitted(filler: Filler, loan: Loan, draft: GameRules) -> Filler:
    players = game_parts.player_count(draft)

    def among_players(value: Value, _: Shape) -> Value:
        if (player_number(value) or 0) > players:
            raise Refused(Reason.WRONG_KIND, f"there is no {value}")
        return value

    filler = rewritten(filler, among_players)
    # Lacks are found before any board is built, which is the slow part.
    _require(filler, loan.donor, draft, [each for each in _ESSENTIAL if each is not Feature.PLAYER_REGIONS])
    filler = rewritten(filler, regions_written_out(draft, loan.donor))
    source, target = game_parts.board(loan.donor), game_parts.board(draft)
    if source != target and not loan.makes_board:
        filler = rewritten(filler, relocation(source, target))
    return rewritten(filler, names_for_borrowed(draft, loan.donor))


def _require(filler: Filler, donor: GameRules, rules: GameRules, features: list[Feature]) -> None:
    """What the donor did without, the part can do without here."""
    lacking = set(defs_and_uses(rules).lacks) - set(defs_and_uses(donor).lacks)
    for node in (node for part in filler for node in ludemes_in(part.value)):
        for feature in defs_and_uses(node).wants:
            if feature in lacking and feature in features:
                raise Refused(Reason.MISSING_FEATURE, feature.value)


def _check(filler: Filler, donor: GameRules, rules: GameRules) -> None:
    _require(filler, donor, rules, [Feature.PLAYER_REGIONS])
    missing = set(dangling(rules)) - set(dangling(donor))
    named = [
        each for part in filler for node in ludemes_in(part.value) for each in defs_and_uses(node).references
    ]

    def note(value: Value, shape: Shape) -> Value:
        if type(value) is str and shape.sort:
            named.append((shape.sort, value))
        return value

    rewritten(filler, note)
    for sort, name in named:
        if (sort, name) in missing:
            raise Refused(_MISSING.get(sort, Reason.NEVER_SET), name)
    defined = {
        each for part in filler for node in ludemes_in(part.value) for each in defs_and_uses(node).definitions
    }
    for sort, name in unread(rules):
        if (sort, name) in defined and (sort, name) not in unread(donor):
            raise Refused(Reason.NEVER_READ, name)
