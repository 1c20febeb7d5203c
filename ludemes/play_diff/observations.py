"""What players can see of a position, in terms that two games share."""

from __future__ import annotations

from collections.abc import Hashable
from copy import copy
from functools import cached_property
from typing import NamedTuple

from engine import Piece, State
from engine.inspection import setup_of
from ludemes.play_diff.difference import Luck
from ludemes.play_diff.notation import Notation

_MOST_NAMED = 8


class Token(NamedTuple):
    """A piece. Kinds are numbered as they first appear, so their names do not matter."""

    site: str
    level: int
    owner: int
    kind: int
    number: int
    state: int


class View(NamedTuple):
    """The fields are the aspects in which games can differ, causes before effects."""

    pieces: frozenset[Token]
    scores: tuple[int, ...]
    result: tuple[bool, tuple[float, ...]]
    mover: int | None


class ObservedState:
    """A state of one game, with how it was reached."""

    def __init__(
        self, state: State, notation: Notation, kinds: tuple[str, ...] = (), choices: tuple[int, ...] = ()
    ) -> None:
        self.state, self.notation, self.choices = state, notation, choices
        pieces = state.pieces()
        placed = list(zip(notation.sites(state, pieces), pieces, strict=True))
        if not {piece.name for piece in pieces}.issubset(kinds):
            placed.sort(key=lambda pair: (pair[0], pair[1].level))
            kinds = tuple(dict.fromkeys([*kinds, *(piece.name for _, piece in placed)]))
        owners = {each.name: each.owner for each in setup_of(state).pieces}
        self.kinds = kinds
        self._pieces = {
            Token(site, each.level, owners[each.name], kinds.index(each.name), each.count, each.state): each
            for site, each in placed
        }
        over = state.over
        self.view = View(
            frozenset(self._pieces), state.scores, (over, state.ranks), None if over else state.mover
        )

    @cached_property
    def moves(self) -> list[str]:
        return self.notation.moves(self.state)

    def given(self, luck: Luck) -> ObservedState:
        lucky = copy(self)
        lucky.state = luck.given_to(self.state)
        vars(lucky).pop("moves", None)
        return lucky

    def play(self, choice: int) -> ObservedState:
        after = self.state.play(self.state.moves()[choice])
        return ObservedState(after, self.notation, self.kinds, (*self.choices, choice))

    def facts(self) -> set[Hashable]:
        """Small truths, each likely enough to recur when chance is drawn again."""
        pieces = self.view.pieces
        tallies = [
            (owner, sum(each.number for each in pieces if each.owner == owner))
            for owner in {each.owner for each in pieces}
        ]
        anonymous = (each._replace(kind=0) for each in pieces)
        return {*anonymous, *tallies, *zip(View._fields[1:], self.view[1:], strict=True)}

    def describe(self, aspect: str, other: ObservedState) -> str:
        """What is so here, and not in the other."""
        state = self.state
        if aspect == "pieces":
            sites = sorted({each.site for each in self.view.pieces ^ other.view.pieces})
            return listed([f"{site} {self._contents(site)}" for site in sites])
        if aspect == "scores":
            return f"the scores are {', '.join(map(str, state.scores))}"
        if aspect == "mover":
            return f"player {state.mover} is to move"
        return _result(state)

    def _contents(self, site: str) -> str:
        held = [_piece(piece) for token, piece in sorted(self._pieces.items()) if token.site == site]
        return f"has {' under '.join(held)}" if held else "is empty"


def _piece(piece: Piece) -> str:
    name = piece.name or "counter"
    return f"{piece.count} x " * (piece.count > 1) + name + f" in state {piece.state}" * bool(piece.state)


def _result(state: State) -> str:
    ranks = state.ranks
    by_rank = f"ranks {', '.join(f'{rank:g}' for rank in ranks)}"
    if not state.over:
        return f"play goes on, with {by_rank}" if any(ranks) else "play goes on"
    if sorted(ranks) in ([1], [1, 2]):
        return f"player {ranks.index(1) + 1} wins by {state.ending}"
    return f"{'a draw' if ranks == (1.5, 1.5) else f'it ends with {by_rank}'} by {state.ending}"


def listed(items: list[str]) -> str:
    more = len(items) - _MOST_NAMED
    return ", ".join(items[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
