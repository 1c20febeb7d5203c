"""What the moves that take a piece across the board have in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from engine.machine import OFF, Candidates, DirectionTable, Landing, MoveDraft, Sink, SiteView, Trait
from engine.machine.geometry.facings import Orientation
from engine.machine.geometry.parallel_moves import OpenPaths, ParallelMoves
from engine.machine.pieces.actions import move_piece, move_stack
from engine.machine.play.last_move import both_levels, kind_flags, note_passed
from engine.machine.play.legal import pass_move
from engine.machine.sites.bitboards import whole_board
from engine.wasm import Bits, Emit, Row, Value, as_value, choose, maximum
from ludemes.catalogue.declaration import Feature
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds, number_or
from ludemes.library.base import Effect, Moves, Region
from ludemes.library.clauses import FromCurrentSite, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from, has_same_directions
from ludemes.library.numbers.registers import FromSite
from ludemes.library.optimiser.condition_masks import ConditionMask, MaskCache, can_mask
from ludemes.library.optimiser.landing import landing_to_check, needs_vacancy
from ludemes.library.regions.of_moves import LastBetween, SitesPassed


class PieceMove(FromCurrentSite):
    """A move of the piece on one site."""

    binds = {"to": ("from",)}
    uses = {"from_": ("kind", "where", "if_"), "to": ("if_", "apply")}
    offers = (Feature.MOVEMENT,)

    def offer_from(self, code: Code, origin: Value, sink: Sink) -> None:
        raise NotImplementedError

    def propose_from(self, code: Code, origin: Value) -> Candidates | None:
        return None

    def probe_from(self, code: Code, origin: Value, sink: Sink) -> None:
        """Only where sets of sites can be masked, and any move will do."""
        parallel = self._lone_parallel_moves(code, origin)
        if parallel is None:
            self.offer_from(code, origin, sink)
            return
        paths, exact = self.open_paths(MaskCache(code), parallel, _only(code, origin))
        probe_paths(code, paths, exact, lambda at, sink: self.try_path(code, paths[at], sink), sink)

    def parallel_moves(self, code: Code, origin: Value, piece: Value | None) -> ParallelMoves | None:
        """For a move that has them, it also has `path_masks` and `try_path`. `piece` stands in for the origin's."""
        return None

    def path_masks(self, masks: MaskCache) -> list[ConditionMask]:
        """For each site of a path."""
        raise NotImplementedError

    def try_path(self, code: Code, sites: Sequence[Value], sink: Sink) -> None:
        raise NotImplementedError

    def has_same_directions(self, code: Code, face_alike: bool) -> bool:
        """Whether all of some pieces have the same parallel moves."""
        return has_same_directions(code, getattr(self, "direction", None), face_alike)

    def open_paths(
        self, masks: MaskCache, moves: ParallelMoves, origins: ConditionMask
    ) -> tuple[OpenPaths, bool]:
        """The paths from these origins that the conditions leave open, and whether each is sure to be a move."""
        along = self.path_masks(masks)
        exact = all(mask.exact for mask in (origins, *along))
        return moves.open(origins.maybe, [mask.maybe for mask in along]), exact

    def offer_path(self, code: Code, sites: Sequence[Value], sink: Sink) -> None:
        with _leaving(code, sites[0]), code.when(holds(code, self.start.if_)):
            self.try_path(code, sites, sink)

    def _lone_parallel_moves(self, code: Code, origin: Value) -> ParallelMoves | None:
        """They pay for a move from one site, but not for each of many in a loop."""
        lone = code.registers["outer_from"].constant == OFF
        if not lone or not can_mask(code) or not self.has_same_directions(code, face_alike=True):
            return None
        return self.parallel_moves(code, origin, None)

    def offer(self, code: Code, sink: Sink) -> None:
        self._from_origin(code, self.offer_from, sink)

    def probe(self, code: Code, sink: Sink) -> None:
        if can_mask(code) and code.any_move_will_do:
            self._from_origin(code, self.probe_from, sink)
        else:
            super().probe(code, sink)

    def _from_origin(self, code: Code, go: Callable[[Code, Value, Sink], None], sink: Sink) -> None:
        view, origin = self.origin(code)
        with code.when(view.on_board(origin)), _leaving(code, view.narrow(origin)):
            with code.when(holds(code, self.start.if_)):
                go(code, view.narrow(origin), sink)

    def propose(self, code: Code) -> Candidates | None:
        view, given = self.origin(code)
        on_board = code.let(view.on_board(given))
        origin = code.let(view.narrow(given * on_board))
        with _leaving(code, origin):
            parallel = self._lone_parallel_moves(code, origin)
            if parallel is None:
                found = self.propose_from(code, origin)
            else:
                paths, _ = self.open_paths(MaskCache(code), parallel, _only(code, origin))
                found = Candidates(paths.count, lambda at, sink: self.try_path(code, paths[at], sink))
        if found is None:
            return None

        def offer(index: Value, sink: Sink) -> None:
            with _leaving(code, origin), code.when(holds(code, self.start.if_)):
                found.offer(index, sink)

        return Candidates(found.count * on_board, offer)

    def draft(
        self, code: Code, ends: tuple[Value, Value], before: Emit, passed: Row | None = None
    ) -> MoveDraft:
        """The piece moves, after some other actions."""
        view = self.view(code)
        slots, level = [view.slot(site) for site in ends], self.level(code, ends[0])

        def actions() -> None:
            before()
            if passed is not None:
                write_passage(code, self, passed)
            if self.whole_stack:
                move_stack(code, *slots)
            else:
                move_piece(code, *slots, level, landing=landing_to_check(code, self, self.landing))

        return MoveDraft(actions, *ends, kind_flags(view, view), levels=both_levels(code, level))

    @property
    def landing(self) -> Landing:
        return Landing.ANY

    @property
    def whole_stack(self) -> bool:
        return bool(getattr(self, "stack", None))

    def traits(self) -> Trait:
        return Trait.STACKS if self.whole_stack else Trait.NONE

    def level(self, code: Code, origin: Value) -> Value:
        """The level that the piece leaves. With `OFF` it is the top, and in a stack it loses its attributes."""
        is_read = "level" in self.uses["from_"] and code.setup.stacks and not self.whole_stack
        return number_or(code, self.start.level, OFF) if is_read else as_value(OFF)

    def moving_piece(self, say: Narrator) -> tuple[Narrator, str]:
        """How to word the rest of the move, and the English of the piece that makes it."""
        start, say = self.start, say.on(self.start.kind)
        to = getattr(self, "to", None)
        if to is None or not to.clears(say):
            say.landing_rule(self.landing)
        where = FromSite() if start.where is None or isinstance(start.where, Region) else start.where
        site, piece = say.site(where), say.piece_on(where)
        inner = say.naming(from_=site)
        piece = f"the whole stack on {site}" if self.whole_stack else "it" if piece == "the piece" else piece
        piece += say.fill(start, "[ (at level {level})]")
        return inner, piece if start.if_ is None else f"{piece} (only if {inner(start.if_)})"


def report_move(code: Code, sites: Bits, sink: Sink) -> None:
    """Tells a probe for which any move will do that there is one, if there are any of these sites."""
    with code.when(~sites.is_empty()):
        sink(pass_move())


def probe_paths(
    code: Code, paths: OpenPaths, exact: bool, offer: Callable[[Value, Sink], None], sink: Sink
) -> None:
    if exact:
        report_move(code, paths.origins, sink)
        return
    with code.range(paths.count) as index:
        offer(index, sink)


def places_from(code: Code, ray: Row, last: Value | None) -> AbstractContextManager[Value]:
    """All the places of a ray; or just the last, where the way to it is known to be clear."""
    return code.range(ray.length) if last is None else nullcontext(last)


def site_before(code: Code, ray: Row, place: Value | None) -> Value:
    """What `(between)` is on coming to a place, or to the first."""
    outer = code.register("between")
    return outer if place is None else choose(place == 0, outer, ray[maximum(place - 1, 0)])


def write_passage(code: Code, move: Moves, passed: Row) -> None:
    """Notes the sites that a move passes over, if any rule asks."""
    asked_of_last_move = code.symbols.of_type(LastBetween)
    if code.symbols.of_type(SitesPassed) or (asked_of_last_move and not isinstance(move, Effect)):
        with passed.each() as site:
            note_passed(code, site)


def _only(code: Code, site: Value) -> ConditionMask:
    return ConditionMask.of(code, Bits.single(code, site, whole_board(code.on())))


def _leaving(code: Code, origin: Value) -> AbstractContextManager[None]:
    return code.bind(from_=origin, outer_from=code.register("from"))


class ShortMove(PieceMove):
    """A move straight to one of a few sites that depend on the origin."""

    to: To

    @property
    def landing(self) -> Landing:
        return Landing.EMPTY if needs_vacancy(self.to.if_) else Landing.ANY

    def targets(self, code: Code, origin: Value) -> Row:
        raise NotImplementedError

    def offer_from(self, code: Code, origin: Value, sink: Sink) -> None:
        with self.targets(code, origin).each() as target:
            self._try(code, origin, target, sink)

    def propose_from(self, code: Code, origin: Value) -> Candidates | None:
        targets = self.targets(code, origin)
        return Candidates(
            targets.length, lambda at, sink: self._try(code, origin, code.let(targets[at]), sink)
        )

    def path_masks(self, masks: MaskCache) -> list[ConditionMask]:
        return [masks.where(self.to.if_, "to")]

    def try_path(self, code: Code, sites: Sequence[Value], sink: Sink) -> None:
        self._try(code, sites[0], sites[1], sink)

    def _try(self, code: Code, origin: Value, target: Value, sink: Sink) -> None:
        with code.bind(to=target), code.when(holds(code, self.to.if_)):
            sink(self.draft(code, (origin, target), lambda: self.to.write(code)))


def step_directions(
    code: Code, heading: Heading | None, view: SiteView, origin: Value, piece: Value | None = None
) -> DirectionTable:
    """For a step or a hop, whose directions Ludii works out before it sets `(from)`."""
    with code.bind(from_=code.registers.get("outer_from", origin)):
        return directions_from(code, heading, view, origin, Orientation(piece))
