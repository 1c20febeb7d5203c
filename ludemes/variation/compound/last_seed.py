"""What follows the last seed of a sowing: a capture, a relay, or another move."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ludemes.catalogue import Feature, Topic, with_fields
from ludemes.library.base import Condition, Effect, Region
from ludemes.library.game import GameRules
from ludemes.library.moves.combinators import IfMoves
from ludemes.library.moves.from_to import FromTo
from ludemes.library.moves.select import MoveSelect
from ludemes.library.moves.sow import Sow
from ludemes.library.numbers.maps import MapEntry
from ludemes.variation import game_parts, tracks
from ludemes.variation.composing import compose
from ludemes.variation.compound.editing import every, has, is_about, replaced, require
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound

_COUNTS = (
    "(= (count at:(to)) 1)",
    "(= (count at:(to)) 2)",
    "(= (count at:(to)) 3)",
    "(= (count at:(to)) 4)",
    "(is Even (count at:(to)))",
    "(> (count at:(to)) 3)",
)
_OWN, _THEIRS = "(is In (to) (sites Mover))", "(is In (to) (sites Next))"
_LAST, _NEXT = "(to)", "(trackSite Move from:(to) steps:1)"
_OPPOSITE = "(ahead (to) (if (is Mover P1) N S))"
_MATCHED = f"(= (count at:(to)) (count at:{_OPPOSITE}))"
_RELAYS = ("(> (count at:(to)) 1)", f"(and (> (count at:(to)) 1) {_OWN})", "(= (count at:(to)) 2)")

Clause = tuple[Condition | None, Effect]
"""A test of the last pit, and what then happens. The first whose test holds is the one that counts."""


@compound("changes what a sowing captures", weight=12)
def change_capture(rules: GameRules, grower: Grower) -> GameRules:
    return with_capture(rules, grower.rng, keep=grower.rng.random() < 0.25)


def with_capture(rules: GameRules, rng: Random, keep: bool = False) -> GameRules:
    """A capture is a test of the last pit, the side that it is on, and the pits that are emptied."""
    sow = _sowing(rules)
    require(has(rules, Feature.PLAYER_REGIONS))
    board, count = game_parts.board(rules), rng.choice(_COUNTS)
    circuits = [set(tracks.sites_of(track, board)) for track in tracks.tracks_of(board)]
    ways: list[tuple[str | None, str, list[str]]] = [
        (_OWN, count, [_OPPOSITE]),
        (_OWN, count, [_LAST, _OPPOSITE]),
        (_OWN, _MATCHED, [_OPPOSITE]),
    ]
    if len(circuits[0] ^ circuits[-1]) <= 2:
        ways += [(_THEIRS, count, [_LAST])] * 2 + [(_THEIRS, count, [_NEXT]), (_OWN, count, [_LAST])]
        ways += [(None, count, [_LAST])] * 2 * (len(circuits[0] ^ circuits[-1]) == 0)
    side, count, pits = rng.choice(ways)
    test = compose(Condition, f"(and {side} {count})" if side else count)
    takings = [_taking(rules, pit) for pit in pits]
    effect = takings[0] if len(takings) == 1 else compose(Effect, "(and #1 #2)", *takings)
    kept = [each for each in _clauses(sow) if keep or not is_about(each[1], Topic.TAKING)]
    # A relay from any pit with seeds would leave a later capture nothing.
    at = next((index for index, (_, old) in enumerate(kept) if has(old, Feature.PENDING)), len(kept))
    changed = _with_clauses(sow, [*kept[:at], (test, effect), *kept[at:]])
    if not kept and pits == [_LAST] and rng.random() < 0.4:
        changed = with_fields(
            changed, **{rng.choice(("backtracking", "forward")): compose(Condition, "True")}
        )
    return replaced(rules, sow, changed)


def _taking(rules: GameRules, pit: str) -> Effect:
    """The seeds go where the game's captures went: to a store, or else out of play."""
    stores = [move.to.where for move in every(rules, FromTo) if isinstance(move.to.where, MapEntry)]
    if stores:
        return compose(Effect, f"(fromTo (from {pit}) (to #1) count:(count at:{pit}))", stores[0])
    removal = f"(remove {pit} count:(count at:{pit}))"
    return compose(
        Effect,
        f"(and (addScore Mover (count at:{pit})) {removal})" if has(rules, Feature.SCORES) else removal,
    )


@compound("changes when a sowing goes on, or earns another move", weight=5)
def change_relay(rules: GameRules, grower: Grower) -> GameRules:
    sow, rng = _sowing(rules), grower.rng
    require(len(choices := every(rules, MoveSelect)) > 0 and has(rules, Feature.PLAYER_REGIONS))
    source = old = choices[0].from_.where
    if source is not None and source.form == "if":
        source = getattr(source, "otherwise", None)
    require(isinstance(source, Region))
    assert source is not None
    clauses = [each for each in _clauses(sow) if is_about(each[1], Topic.TAKING)]
    require(not any(has(effect, Feature.EXTRA_MOVES) for _, effect in clauses))
    way = rng.choice(["relay", "again", "again"] + ["stop"] * has(sow, Feature.EXTRA_MOVES))
    if way == "relay":
        clauses.append(
            (compose(Condition, rng.choice(_RELAYS)), compose(Effect, "(and (set Pending (to)) (moveAgain))"))
        )
        source = compose(Region, "(if (is Pending) (sites Pending) #1)", source)
    elif way == "again":
        test = f"(and {rng.choice((_OWN, _THEIRS))} {rng.choice(_COUNTS[:4])})"
        clauses.append((compose(Condition, test), compose(Effect, "(moveAgain)")))
    changed = replaced(rules, sow, _with_clauses(sow, clauses))
    return (
        changed
        if source is old
        else replaced(changed, choices[0].from_, with_fields(choices[0].from_, where=source))
    )


def _sowing(rules: GameRules) -> Sow:
    require(len(sowings := list(dict.fromkeys(every(rules, Sow)))) == 1)
    return sowings[0]


def _clauses(sow: Sow) -> list[Clause]:
    found: list[Clause] = []
    rest = sow.apply
    while isinstance(rest, IfMoves) and isinstance(rest.moves, Effect) and rest.then is None:
        found.append((rest.condition, rest.moves))
        rest = rest.otherwise if isinstance(rest.otherwise, Effect) else None
    found += [(None, rest)] if rest else []
    if sow.if_ is None:
        return found
    return [
        (compose(Condition, "(and #1 #2)", sow.if_, test) if test else sow.if_, effect)
        for test, effect in found
    ]


def _with_clauses(sow: Sow, clauses: Sequence[Clause]) -> Sow:
    bare = with_fields(sow, if_=None, apply=None, backtracking=None, forward=None)
    if len(clauses) == 1:
        return with_fields(bare, if_=clauses[0][0], apply=clauses[0][1])
    chain: Effect | None = None
    # One with no test is what happens otherwise.
    for test, effect in sorted(clauses, key=lambda clause: clause[0] is None)[::-1]:
        chain = IfMoves(condition=test, moves=effect, otherwise=chain) if test else effect
    return with_fields(bare, apply=chain)
