"""Sites and moves by name, as people type them: "C3", "A2-A4", "edge12", "hand1-D4" or "pass"."""

from __future__ import annotations

import difflib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Protocol, Self

from engine.errors import IllegalMove, InvalidType
from engine.machine import Field, Setup
from engine.pieces import Piece, Piles
from engine.runner import Runner


class _Move(Protocol):
    @property
    def source(self) -> int | None: ...
    @property
    def target(self) -> int | None: ...
    @property
    def is_pass(self) -> bool: ...
    @property
    def is_swap(self) -> bool: ...


class _State(Protocol):
    """A `State`, which lies above this module because it offers the notation."""

    _runner: Runner

    def moves(self) -> Sequence[_Move]: ...
    def play(self, move: Any) -> Self: ...
    def pieces(self) -> Sequence[Piece]: ...
    def _read(self, part: Field) -> Sequence[int]: ...


def slot_names(setup: Setup) -> dict[int, str]:
    """Where labels do not tell sites apart, their numbers do."""
    names: dict[int, str] = {}
    for kind, slots in setup.slots.items():
        view = setup.board.view(kind)
        labels = [view.label(site) for site in range(len(view))]
        if len({label for label in labels if label.isalnum()}) < len(labels):
            labels = list(map(str, range(len(view))))
        prefix = "" if kind is setup.board.kind else kind.lower()
        names |= {slot: prefix + label for slot, label in zip(slots, labels, strict=True)}
    dice = [die.site for die in setup.dice]
    held = [site for site in setup.hand_sites if site not in dice]
    for word, sites in (("hand", held), ("die", dice)):
        names |= {site: f"{word}{number}" for number, site in enumerate(sites, 1)}
    return names


def piles_of(state: _State) -> Piles:
    return Piles(state._runner.program.setup, state._runner.appearance(), state.pieces())


def slots_of(state: _State, move: _Move) -> list[int]:
    """Its one or two ends. A move does not give the kind of its sites, so where there are several, its effect tells."""
    setup, ends, changed = state._runner.program.setup, [], set[int]()
    if setup.other_kinds:
        before, after = piles_of(state), piles_of(state.play(move))
        changed = {slot for slot in before.keys() | after.keys() if before.get(slot) != after.get(slot)}
    for site in (site for site in (move.source, move.target) if site is not None):
        slots = [site] * (site < len(setup.board) or site in setup.hand_sites)
        slots += [setup.slots[kind][site] for kind in setup.other_kinds if site < len(setup.slots[kind])]
        ends += sorted(slots, key=lambda slot: slot not in changed)[:1]
    return list(dict.fromkeys(ends))


def move_name(state: _State, move: _Move) -> str:
    """Its sites, which other moves may share."""
    if move.is_pass or move.is_swap:
        return "pass" if move.is_pass else "swap"
    derived = state._runner.derived
    if slot_names not in derived:
        derived[slot_names] = slot_names(state._runner.program.setup)
    words = [derived[slot_names][slot] for slot in slots_of(state, move)]
    words = words or [name.replace(" ", "-") for name in _unseen_deeds(state, state.play(move))]
    return "-".join(dict.fromkeys(words)) or "go"


def notations(state: _State) -> list[str]:
    """One for each legal move. Two are the same only if a move is listed twice."""
    namesakes: defaultdict[str, list[_Move]] = defaultdict(list)
    for move in dict.fromkeys(state.moves()):
        namesakes[move_name(state, move)].append(move)
    found = {
        move: name + suffix
        for name, moves in namesakes.items()
        for move, suffix in zip(moves, _suffixes(state, moves), strict=True)
    }
    return [found[move] for move in state.moves()]


def place_of(notation: str, legal: Sequence[str]) -> int:
    if not isinstance(notation, str):
        raise InvalidType(f'expected the name of a move, such as "C3", not {notation!r}')
    typed, folded = notation.strip().casefold(), [name.casefold() for name in legal]
    if typed in folded:
        return legal.index(notation) if notation in legal else folded.index(typed)
    near = [name for name in legal if name.casefold().startswith((f"{typed}=", f"{typed}/", f"{typed}-"))]
    near = near or difflib.get_close_matches(notation.upper(), legal, cutoff=0)
    hint = f"try {', '.join(near[:8])}" if legal else "the game is over"
    raise IllegalMove(f'"{notation}" is not a legal move here: {hint}')


def _suffixes(state: _State, moves: Sequence[_Move]) -> list[str]:
    if len(moves) == 1:
        return [""]
    left = []
    for move in moves:
        piles = piles_of(state.play(move))
        left += [piles.type_of(piles[slot][-1]) for slot in slots_of(state, move)[-1:] if slot in piles]
    for words in ([piece.kind for piece in left], [piece.name for piece in left]):
        if len(set(words) - {""}) == len(moves):
            return [f"={word}" for word in words]
    return [f"/{number}" for number in range(1, len(moves) + 1)]


def _unseen_deeds(before: _State, after: _State) -> list[str]:
    """Words for what a move did that shows on no site."""
    found = []
    for name in before._runner.appearance().move_names:
        old, new = (state._read(name.field)[name.index] for state in (before, after))
        if new > old if name.value is None else new == name.value:
            found.append(name.words)
    return found
