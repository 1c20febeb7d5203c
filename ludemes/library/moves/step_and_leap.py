"""Moving to a neighbour, or to the end of a walk."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Annotated

from engine import ir
from engine.board import Board, Compass, Relation, Turn
from engine.machine import OFF, SiteView
from engine.machine.geometry.direction_tables import StepTable
from engine.wasm import Value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Offers, Wants, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an
from ludemes.library.arguments import holds, lowered_or
from ludemes.library.base import Condition, NonDecision, Region, Then
from ludemes.library.clauses import From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading, lowered_ways
from ludemes.library.literals import Truth
from ludemes.library.moves.piece_move import PieceMove, ShortMove
from ludemes.library.quirks.stray_sites import expect_at_least, expect_site

Walks = tuple[tuple[Turn, ...], ...]


@ludeme("move Step", PlayTag.STEP, ConceptTag.StepDecision, Topic.ADJACENCY)
class MoveStep(ShortMove):
    """Moves a piece, or with `stack` its whole stack, to a neighbouring site."""

    from_: Fixed[From | None] = None
    direction: Heading | None = None
    to: To
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    then: Then | None = None

    uses = {**PieceMove.uses, "from_": ("kind", "where", "level", "if_")}
    weight = 2
    idioms = (
        "(move Step (to if:(is Empty (to))))",
        "(move Step (to if:(is Enemy (who at:(to))) (apply (remove (to)))))",
    )

    def check_origin(self, view: SiteView, origin: Value) -> None:
        expect_at_least(self, view, origin)

    def lower(self, code: Code) -> ir.Moves:
        if not self._from_region:
            return super().lower(code)
        self.warn(code, "a step from a region gives no move: wrap it in (forEach Site ...)")
        return ir.Concat()

    def lower_paths(self, code: Code) -> ir.Moves:
        view, test = self.view(code), lowered_or(code, self.to.if_, True)
        return ir.Steps(view, test, partial(self.arrival, code), lowered_ways(code, self.direction, view))

    @property
    def _from_region(self) -> bool:
        return isinstance(self.start.where, Region)

    def level(self, code: Code, origin: Value) -> Value:
        given = super().level(code, origin)
        if self.whole_stack or not code.setup.stacks:
            return given
        return code.let(choose(given == OFF, self.view(code).count(origin) - 1, given))

    def in_english(self, say: Narrator) -> str:
        if self._from_region:
            return "do nothing (a step cannot start from a region)"
        say, piece = self.moving_piece(say)
        adjacent = say.is_adjacent(self.direction)
        landing = an(self.to.landing(say, f"adjacent {say.head}" if adjacent else ""))
        way = "" if adjacent else f" one step {say.ways(self.direction)}"
        landing = landing.replace("an empty adjacent", "an adjacent empty")
        return self.to.arriving(say, f"move {piece}{way} to {landing}")


@ludeme("step", Topic.ADJACENCY)
class Step(MoveStep, NonDecision):
    """Moves a piece to a neighbouring site, as part of another rule."""

    weight = 0


@ludeme("move Leap", PlayTag.LEAP, ConceptTag.LeapDecision)
class MoveLeap(ShortMove):
    """Moves a piece to the end of a walk, over anything. The walks start in every orthogonal direction."""

    from_: Fixed[From | None] = None
    walks: Fixed[Walks]
    forward: Named[Annotated[Condition | None, Interest(0.5), Wants(Feature.FACING)]] = None
    rotations: Named[Fixed[Condition | None]] = None
    to: To
    then: Then | None = None

    weight = 0.5
    idioms = ("(move Leap {{F F L F} {F F R F}} (to if:(is Empty (to))))",)

    def check_origin(self, view: SiteView, origin: Value) -> None:
        expect_site(self, view, origin)

    def lower_paths(self, code: Code) -> ir.Moves:
        if self.to.if_ is None:
            raise self.to.error("a leap's (to ...) needs an `if:`", "for instance if:(is Empty (to))")
        view, test = self.view(code), self.to.if_.lowered(code)
        return ir.Leaps(
            view, test, partial(self.arrival, code), partial(self._landings, code, view), self._are_alike
        )

    def _are_alike(self, face_alike: bool) -> bool:
        given = (self.forward, self.rotations)
        fixed = all(condition is None or isinstance(condition, Truth) for condition in given)
        return fixed and (face_alike or self.forward is None)

    def _landings(self, code: Code, view: SiteView, piece: Value) -> StepTable:
        forward = code.let(holds(code, self.forward, default=False))
        turning = code.let(holds(code, self.rotations))
        facings = [piece.facing if forward.high else None for piece in code.setup.pieces]
        distinct = tuple(dict.fromkeys(facings))
        turnings = range(turning.low, turning.high + 1)

        def landings() -> Iterator[list[int]]:
            for turns, facing, site in product(turnings, distinct, range(view.size)):
                ends = walk_ends(view.board, site, self.walks, bool(turns))
                yield [end for end in ends if facing is None or _is_forward(view.board, site, end, facing)]

        facing = code.table(map(distinct.index, facings))[piece] * forward
        key = "leaps", self.walks, distinct, turnings
        return StepTable(view, key, landings, (turning - turning.low) * len(distinct) + facing)

    def in_english(self, say: Narrator) -> str:
        say, piece = self.moving_piece(say)
        limits = say.fill(self, "[{forward?}, forward only][{rotations!}, setting out north only]")
        landing = an(self.to.landing(say))
        leap = f"leap {piece} by {say.walks(self.walks)}{limits}, over any pieces, to {landing}"
        return self.to.arriving(say, leap)


@ludeme("leap")
class Leap(MoveLeap, NonDecision):
    """Moves a piece to the end of a walk, as part of another rule."""

    weight = 0


def walk_ends(board: Board, site: int, walks: Walks, every_heading: bool) -> list[int]:
    headings = board.supported(Relation.Orthogonal)[: None if every_heading else 1]
    ends = {board.walk(site, walk, heading) for heading in headings for walk in walks}
    return sorted(end for end in ends if end is not None)


def _is_forward(board: Board, origin: int, target: int, facing: Compass) -> bool:
    """The row and the column must each change as the compass point says: `NE` needs both to rise."""
    north, east = board.row(target) - board.row(origin), board.column(target) - board.column(origin)
    gains = {"N": north, "S": -north, "E": east, "W": -east}
    return len(facing.name) <= 2 and all(gains.get(letter, 0) > 0 for letter in facing.name)
