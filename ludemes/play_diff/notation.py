"""Sites and moves by coordinates."""

from __future__ import annotations

from collections import Counter

from engine import Board, Move, Piece, SiteKind, State
from engine.inspection import setup_of


def labels(board: Board) -> list[str]:
    """A name for each site. A label that several share gets the site's number too."""
    plain = [board.label(site) for site in range(len(board))]
    uses = Counter(plain)
    return [label if uses[label] == 1 and label else f"{label}#{site}" for site, label in enumerate(plain)]


class Notation:
    """Names the sites of one game. Given another, it uses that one's names for the sites that correspond."""

    def __init__(self, like: Board | None = None) -> None:
        self._like = like
        self._tables: dict[int, dict[int, str]] = {}

    def moves(self, state: State) -> list[str]:
        """One for each of `state.moves()`: "C3", "A1-B2", "pass"."""
        names = self._names(state)
        # A move does not say which kind of site it means.
        if setup_of(state).other_kinds:
            names = {}
        return [_move(move, names) for move in state.moves()]

    def sites(self, state: State, pieces: tuple[Piece, ...]) -> list[str]:
        names, setup = self._names(state), setup_of(state)
        return [
            names[piece.site]
            if piece.kind == (SiteKind.Cell if piece.site in setup.hand_sites else setup.board.kind)
            else f"{piece.kind} {piece.site}"
            for piece in pieces
        ]

    def _names(self, state: State) -> dict[int, str]:
        setup = setup_of(state)
        if id(setup) not in self._tables:
            own = labels(setup.board)
            if self._like is not None and len(self._like) == len(own) and set(labels(self._like)) != set(own):
                own = labels(self._like)
            names = dict(enumerate(own))
            hands = sorted(setup.hands, key=lambda hand: hand.sites.start)
            for owner in {hand.owner for hand in hands}:
                sites = [site for hand in hands if hand.owner == owner for site in hand.sites]
                name = f"hand{owner}" if 0 < owner < setup.shared else "pool" if owner else "hand0"
                names |= {site: f"{name}.{n + 1}" if n else name for n, site in enumerate(sites)}
            self._tables[id(setup)] = names
        return self._tables[id(setup)]


def _move(move: Move, names: dict[int, str]) -> str:
    if move.is_pass or move.is_swap:
        return "pass" if move.is_pass else "swap"
    if move.source == move.target or move.source is None or move.target is None:
        site = move.target if move.source is None else move.source
        return "(no site)" if site is None else names.get(site) or f"#{site}"
    return f"{names.get(move.source) or f'#{move.source}'}-{names.get(move.target) or f'#{move.target}'}"
