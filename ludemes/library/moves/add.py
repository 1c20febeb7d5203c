"""Putting pieces down: add and claim."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

from engine import ir
from engine.machine import OFF, Landing, MoveDraft, Sink, Trait, record
from engine.machine.pieces.actions import add_piece
from engine.machine.play.last_move import both_levels, kind_flags
from engine.machine.state.fields import PIECE_STATE
from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import Feature, Fixed, Idioms, Interest, Named, Offers, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import sentences
from ludemes.library.arguments import holds, lowered_if, lowered_or, number_or
from ludemes.library.base import Moves, NonDecision, Number, Region, Then
from ludemes.library.clauses import PieceChoice, To, checked_piece
from ludemes.library.code import Code
from ludemes.library.literals import Integer
from ludemes.library.moves.large_pieces import by_size, large_adds
from ludemes.library.numbers.pieces import attribute_given
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.landing import landing_of, landing_to_check
from ludemes.library.quirks.stray_sites import expect_site

_COUNT = "count to add"


@ludeme("move Add", PlayTag.PLACE, ConceptTag.AddDecision)
class MoveAdd(Moves):
    """Puts a piece on a site. With no piece named, it is the one whose number is the mover's.

    `stack`, or a level to put it in at, makes every site of the game hold a stack.
    """

    piece: Annotated[PieceChoice | None, Interest(0.1)] = None
    to: To
    count: Named[Fixed[Number | None]] = None
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    then: Annotated[Then | None, Interest(2)] = None

    uses = {"to": ("kind", "where", "level", "if_", "apply")}
    lists_twins = True
    least_site: ClassVar[int | None] = 0
    """Ludii fails on any number below it."""

    offers = (Feature.PIECES,)
    weight = 2
    idioms: ClassVar[Idioms] = (
        "(move Add (to (sites Empty)))",
        "(move Add (to (sites Empty) if:(<= (count Pieces Mover in:(sites Around (to))) 1)))",
    )

    def traits(self) -> Trait:
        twins = Trait.TWINS if self.to.apply is not None and isinstance(self.to.where, Region) else Trait.NONE
        if self.stack or self.to.level is not None:
            return twins | Trait.STACKS
        return twins if self.count in (None, Integer(value=1)) else twins | Trait.COUNTS

    def lower(self, code: Code) -> ir.Moves:
        pieces = {f"piece {at} to add": piece for at, piece in enumerate(self._pieces(code), 1)}
        choices = tuple(self._putting(code, name) for name in pieces)
        values = {_COUNT: lowered_or(code, self.count, 1), **pieces}
        if isinstance(self.to.where, Region):
            return ir.Let(choices[0] if len(choices) == 1 else ir.Concat(choices), values)
        # On a single site, Ludii offers only the first piece that fits.
        site = (self.to.where or ToSite()).lowered(code)
        return ir.Let(choices[0] if len(choices) == 1 else ir.First(choices), {**values, "to": site})

    def followed(self, code: Code, moves: ir.Moves) -> ir.Moves:
        small = super().followed(code, moves)
        if not code.setup.has_large_pieces:
            return small
        note = partial(
            code.quirk_if, as_value(self.then is not None), "adding a large piece never runs its (then ...)"
        )
        state = self.piece.state if self.piece else None
        pose = ir.Primitive("pose", partial(attribute_given, code, PIECE_STATE, state), source=state)
        sites = ir.Primitive("sites", partial(self.to.sites, code), source=self.to)
        return ir.Concat(
            (small, *(large_adds(code, piece, sites, pose, note) for piece in self._pieces(code)))
        )

    def _pieces(self, code: Code) -> list[ir.Expr]:
        return [ir.formula("mover", lambda: code.mover)] if self.piece is None else self.piece.lowered(code)

    def _putting(self, code: Code, piece: str) -> ir.Moves:
        what, is_region = partial(code.register, piece), isinstance(self.to.where, Region)
        most = 2 if is_region and self.to.apply is not None else 1
        put = ir.Generate("add", lambda sink: self._put(code, what(), sink), most)
        moves = ir.when(lowered_if(code, self.to.if_), put)
        if is_region:
            moves = self.to.at_each_site(code, "to", moves)
        is_something = ir.Primitive("is something", lambda: (what() != OFF) & (code.register(_COUNT) > 0))
        return by_size(code, what, ir.When(moves, is_something), ir.Concat())

    def _put(self, code: Code, what: Value, sink: Sink) -> None:
        site, count, apply, view = (
            code.register("to"),
            code.register(_COUNT),
            self.to.apply,
            code.on(self.to.kind),
        )

        def actions() -> None:
            with code.bind(from_=site):
                self.to.write(code)
            state = attribute_given(code, PIECE_STATE, self.piece.state if self.piece else None)
            piece, landing = checked_piece(code, what), self._landing_to_check(code)
            add_piece(code, view.slot(site), piece, count, state, OFF, OFF, level, landing=landing)

        expect_site(self, view, site, self.least_site)
        level = number_or(code, self.to.level, OFF)
        reached = view.count(site) if self.to.level is None else level
        # Over a region, Ludii lists the move a second time when its effect fires.
        twice = code.let(holds(code, apply.if_) if apply and isinstance(self.to.where, Region) else 0)
        flags, levels = kind_flags(view, view) | twice * record.TWIN, both_levels(code, reached, reached)
        with code.range(1 + twice):
            sink(MoveDraft(actions, site, site, flags, levels=levels))

    @property
    def _landing(self) -> Landing:
        is_vacated = self.to.where is not None and self.to.where.form == "last From"
        return Landing.EMPTY if is_vacated else landing_of(self.to)

    def _landing_to_check(self, code: Code) -> Landing | None:
        """Only a choice among empty sites is sure to put down what it says."""
        is_plain = landing_of(self.to) is Landing.EMPTY and self.to.level is None
        return landing_to_check(code, self, self._landing) if is_plain else self._landing

    def in_english(self, say: Narrator) -> str:
        piece = say.default_piece() if self.piece is None else say(self.piece)
        count = "" if self.count is None else say.number(self.count)
        copies = f" ({count} of them)" if count.isdigit() else ""
        targets = self.to.targets(say)
        if self._landing is Landing.ANY:
            say.placing_rule()
        onto = "in" if targets.endswith("hand") else "on"
        amount = f"put there as many of them as {count}" if count and not copies else ""
        if say.facts.setup.has_large_pieces:
            say.define("placing a large piece", f"every {say.noun} that it covers must be empty")
        return sentences(f"place {piece}{copies} {onto} {targets}", amount, self.to.effects(say))


@ludeme("add")
class Add(MoveAdd, NonDecision):
    """Puts a piece on a site, or on every site of a region."""

    idioms = (
        ('(add (piece "Dot0") (to (last From)))', Feature.MOVEMENT),
        ("(add (piece (mover)) (to (last From)))", Feature.MOVEMENT),
    )


class _AddForClaim(MoveAdd):
    least_site = None


class Claiming(Moves):
    piece: PieceChoice | None
    to: To
    then: Then | None

    uses = {"to": ("kind", "where", "if_")}
    weight = 0
    unspoken = ("count", "stack")

    def lower(self, code: Code) -> ir.Moves:
        to = replace(self.to, level=None, apply=None)
        return _AddForClaim(piece=self.piece, to=to, place=self.place).lower(code)

    def followed(self, code: Code, moves: ir.Moves) -> ir.Moves:
        then = self.then
        if then is None or isinstance(self.to.where, Region):
            return super().followed(code, moves)

        def write(draft: MoveDraft) -> None:
            """On a single site, Ludii works the consequence out before the move, and drops those that it has."""
            with code.bind(from_=draft.source, to=draft.target):
                then.effect.generate(code, lambda effect: effect.actions())

        return ir.amend("then, at once", lambda draft: draft.extended_by(partial(write, draft)), moves)

    def in_english(self, say: Narrator) -> str:
        piece = say.default_piece() if self.piece is None else say(self.piece)
        return f"claim {self.to.targets(say)} with {piece}"


@ludeme("move Claim", PlayTag.PLACE)
class MoveClaim(Claiming):
    """Claims a site by putting a piece on it: by default the one whose number is the mover's."""

    piece: PieceChoice | None = None
    to: To
    count: Named[Fixed[Number | None]] = None
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    then: Then | None = None

    def lower(self, code: Code) -> ir.Moves:
        if self.count is not None or self.stack is not None:
            self.warn(code, "(move Claim ...) makes no use of `count:` or `stack:`")
        return super().lower(code)


@ludeme("claim")
class Claim(NonDecision, Claiming):
    """Claims a site, or every site of a region, by putting a piece on it."""

    piece: PieceChoice | None = None
    to: To
    then: Then | None = None
