"""The moves of each of a player's pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from engine.machine import rosters
from engine.machine.moves import Candidates, Sink
from engine.machine.surface import Surface
from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Effect, Kind, Moves, PieceKind, as_tuple
from ludemes.library.moves.clauses import Then
from ludemes.library.roles import Player, Role, player_number

_MOST_CANDIDATES = 512
"""For one piece. Beyond this, too many tries would miss."""


@ludeme("forEach Piece")
class ForEachPiece(Effect):
    """The moves of each of the mover's pieces on the board: their own, or those given here.

    Another player's pieces move as though that player were the mover.
    """

    on: Named[Kind] = None
    kinds: Annotated[PieceKind | tuple[PieceKind, ...] | None, Interest(0.1, presence=0)] = None
    moves: Kept[Moves | None] = None
    who: Fixed[Player | Role | None] = None
    then: Annotated[Then | None, Interest(0.7)] = None

    binds = {"moves": ("from",)}
    pending = ("container", "top")
    wants = (Feature.PIECE_MOVES, Feature.PIECES)
    idioms = ("(forEach Piece)",)

    def offer(self, code: Code, sink: Sink) -> None:
        surface, everyone = code.on(self.on), self.who in (Role.All, Role.Each)
        player = code.let(player_number(code, self.who or Role.Mover))
        with code.when(~code.over), self._as_mover(code, player), code.range(surface.size) as site:
            with code.when(as_value(True) if everyone else surface.who(site) == player):
                self._by_rule(code, surface, site, lambda moves: moves.generate(code, sink))

    def propose(self, code: Code) -> Candidates | None:
        surface = code.on(self.on)
        if self.who not in (None, Role.Mover) or surface.kind is not code.setup.board.kind:
            return None
        counts: list[int] = []

        def measure(moves: Moves) -> None:
            found = moves.candidates(code)
            counts.append(_MOST_CANDIDATES + 1 if found is None else found.count.high)

        with code.aside():
            self._by_rule(code, surface, code.let(code.variable(0, 0, surface.size - 1)), measure)
        each = max(counts, default=0)
        if not 0 < each <= _MOST_CANDIDATES:
            return None
        pieces = rosters.owned_sites(code, code.mover)

        def offer(index: Value, sink: Sink) -> None:
            choice = code.let(index % each)

            def try_choice(moves: Moves) -> None:
                found = moves.candidates(code)
                assert found is not None
                with code.when(choice < found.count):
                    found.offer(choice, sink)

            self._by_rule(code, surface, code.let(pieces[index // each]), try_choice)

        return Candidates(pieces.length * each, offer)

    def _by_rule(self, code: Code, surface: Surface, site: Value, emit: Callable[[Moves], None]) -> None:
        """Writes each distinct rule once, and picks the one for the piece on the site."""
        kinds = as_tuple(self.kinds)
        rule_of = [
            (self.moves or own) if number > 0 and (not kinds or piece.kind in kinds) else None
            for number, (piece, own) in enumerate(zip(code.setup.pieces, code.kit.piece_moves, strict=True))
        ]
        rules = [rule for rule in dict.fromkeys(rule_of) if rule is not None]
        if not rules:
            self.warn(code, "(forEach Piece ...) finds no piece that has moves")

        def case(rule: Moves) -> None:
            with code.kit.expanding(rule, "a piece's moves cannot be defined by its own moves"):
                emit(rule)

        choice = code.table(len(rules) if rule is None else rules.index(rule) for rule in rule_of)[
            surface.what(site)
        ]
        with code.bind(from_=site):
            code.switch(choice, {number: partial(case, rule) for number, rule in enumerate(rules)})

    @contextmanager
    def _as_mover(self, code: Code, player: Value) -> Iterator[None]:
        if self.who in (None, Role.Mover) or player.constant in (0, code.setup.shared):
            yield
            return
        other = code.let((player - 1).indexes(code.setup.players) & (player != code.mover))
        turns = (
            choose(other, new, old)
            for new, old in ((player, code.mover), (code.mover, code.next), (code.mover, code.prev))
        )
        with code.pretending(*turns):
            yield
