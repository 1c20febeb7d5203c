"""The clauses that moves are put together from. Each move uses only some of their arguments."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Annotated, ClassVar

from engine import ir
from engine.machine import Sites, SiteView, Trait, one_site
from engine.machine.play.moves import inline
from engine.machine.play.simultaneous import chosen_by
from engine.wasm import Row, Value, as_value
from ludemes.catalogue.declaration import Fixed, Idioms, Interest, Kept, Named, Typical, Usual, ludeme
from ludemes.catalogue.trees import children, with_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, branches, counted, is_flat, plural, sentences, singular, under
from ludemes.library.arguments import as_tuple, at_each_site, holds, lowered_if
from ludemes.library.arrays.constructors import Rotations
from ludemes.library.base import (
    Condition,
    Effect,
    Kind,
    Moves,
    Number,
    PieceName,
    PieceNumber,
    Region,
    Rule,
    Site,
)
from ludemes.library.code import Code
from ludemes.library.numbers.last_move import LastTo
from ludemes.library.numbers.pieces import PieceId
from ludemes.library.numbers.registers import FromSite, ToSite
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.ranges import Range
from ludemes.library.roles import Role, player_number

_LEVEL_AND_TURN = "[, at level {level}][, turned to any of {rotations}]"
_CAPTURE = "capture any piece that is there"
_FRIEND, _ENEMY = "(is Friend (who at:(to)))", "(is Enemy (who at:(to)))"


@ludeme("apply")
class Apply(Rule):
    """What else the move does, worked out on the position before it."""

    if_: Named[Fixed[Condition | None]] = None
    effect: Kept[Effect | None] = None

    idioms: ClassVar[Idioms] = ("(apply (remove (to)))",)

    def validate(self) -> None:
        if self.if_ is None and self.effect is None:
            raise self.error("(apply) is empty", "give it an effect, an `if:` or both")

    def write(self, code: Code) -> None:
        """The effect, if the condition holds."""
        with code.when(holds(code, self.if_)):
            self.write_effect(code)

    def lower(self, code: Code) -> ir.Moves:
        return (
            ir.Concat()
            if self.effect is None
            else ir.when(lowered_if(code, self.if_), self.effect.lowered(code))
        )

    def write_effect(self, code: Code) -> None:
        if self.effect is not None:
            self.effect.generate(code, inline)

    def in_english(self, say: Narrator) -> str:
        effect = say.effect(self.effect)
        return effect if self.if_ is None else branches(say(self.if_), effect)


@ludeme("apply")
class ApplyEffect(Apply, Effect):
    """An effect, if the condition holds."""

    idioms = ()
    weight = 0


@ludeme("from")
class From(Rule):
    """Where a move may start."""

    kind: Kind = None
    where: Kept[Site | Region | None] = None
    level: Named[Fixed[Number | None]] = None
    if_: Named[Annotated[Condition | None, Interest(0.3)]] = None

    binds = {"if_": ("from",)}
    weight = 0

    def at_each_site(self, code: Code, name: str, body: ir.Moves) -> ir.Moves:
        return at_each_site(code, self.where or FromSite(), name, body)

    def lowered_site(self, code: Code) -> ir.Expr:
        if isinstance(self.where, Region):
            raise self.error("this move starts from one site, not a region", "wrap it in (forEach Site ...)")
        return (self.where or FromSite()).lowered(code)

    def site(self, code: Code) -> Value:
        return code.let(self.lowered_site(code)(code))

    def in_english(self, say: Narrator) -> str:
        return f"from {self.origins(say)}"

    def origins(self, say: Narrator) -> str:
        """The English of where a move may start: "any empty cell", or one site."""
        say = say.on(self.kind)
        level = say.fill(self, "[ (at level {level})]")
        if isinstance(self.where, Region):
            return say.among(self.where, self.if_, "from") + level
        site = say.site(self.where or FromSite())
        return site + level + ("" if self.if_ is None else f" (only if {say.naming(from_=site)(self.if_)})")

    def subject(self, say: Narrator) -> str:
        """The English of its one site, or of the piece there, for moves that use nothing else in it."""
        say = say.on(self.kind)
        return (
            say.any(self.where) if isinstance(self.where, Region) else say.subject(self.where or FromSite())
        )


@ludeme("to")
class To(Rule):
    """Where a move may end, and what it does there."""

    kind: Kind = None
    where: Annotated[
        Site | Region | None,
        Interest(presence=0),
        Usual(
            "(difference (sites Empty) (sites Around (last To)))",
            "(difference (sites Empty) (sites Around (sites Occupied by:Mover)))",
            "(difference (sites Empty) (sites Centre))",
            "(sites Empty)",
        ),
    ] = None
    level: Named[Fixed[Number | None]] = None
    rotations: Fixed[Rotations | None] = None
    if_: Named[Annotated[Condition | None, Interest(0.6, presence=0)]] = None
    apply: Annotated[Apply | None, Interest(0.3, presence=0)] = None

    binds = {"if_": ("to",), "apply": ("to",)}
    idioms = (
        "(to if:(is Empty (to)))",
        "(to if:(is Enemy (who at:(to))) (apply (remove (to))))",
        "(to if:(not (is Friend (who at:(to)))) (apply (remove (to))))",
    )

    def traits(self) -> Trait:
        return Trait.NONE if self.level is None else Trait.INSERTS

    @property
    def apply_if(self) -> Condition | None:
        return None if self.apply is None else self.apply.if_

    def sites(self, code: Code) -> Sites:
        if isinstance(self.where, Region):
            return self.where.sites(code)
        return one_site(code, (self.where or ToSite()).emit(code))

    def at_each_site(self, code: Code, name: str, body: ir.Moves) -> ir.Moves:
        """For moves that end on the site."""
        if not isinstance(self.where, Region):
            return ir.AtSite(body, (self.where or ToSite()).lowered(code), (name,))
        vacant = _vacancies(self.where)
        return ir.ForTargets(
            body, (name,), self.where.lowered(code), vacant.lowered(code) if vacant else None
        )

    def write(self, code: Code) -> None:
        if self.apply is not None:
            self.apply.write(code)

    def in_english(self, say: Narrator) -> str:
        return sentences(
            f"to {self.targets(say) if self.where else an(self.landing(say))}", self.effects(say)
        )

    def targets(self, say: Narrator) -> str:
        """The English of where a move may end: "any empty cell", or one site."""
        say = say.on(self.kind)
        if isinstance(self.where, Region):
            return say.among(self.where, self.if_, "to") + say.fill(self, _LEVEL_AND_TURN)
        return say.site(self.where or ToSite()) + self.proviso(say)

    def proviso(self, say: Narrator) -> str:
        """What follows the English of its one site."""
        say = say.on(self.kind)
        test = "" if self.if_ is None else f", provided that {say.naming(to='the destination')(self.if_)}"
        return say.fill(self, _LEVEL_AND_TURN) + test

    def landing(self, say: Narrator, noun: str = "") -> str:
        """A description of the sites that meet its condition, for moves that find their own sites."""
        say = say.on(self.kind)
        return say.such(noun or say.head, self.if_, "to", called="the destination")

    def arriving(self, say: Narrator, move: str, with_condition: bool = True) -> str:
        """A move whose English ends with where it lands, and what else it does there."""
        effects = self.effects(say, with_condition)
        if effects != _CAPTURE or not is_flat(move):
            return sentences(move, effects)
        return f"{move}, capturing {'that piece' if move.endswith(' that holds an enemy piece') else 'any piece there'}"

    def clears(self, say: Narrator) -> bool:
        """Whether the English of its effect says what becomes of any piece that is landed on."""
        if self.apply is None or (self.apply.if_ is not None and not say.reads(self.if_, f"(not {_FRIEND})")):
            return False
        effect = self.apply.effect
        removes = effect is not None and effect.form == "remove" and self.apply.if_ is None
        return self._sends_away(say) or (removes and say.reads(getattr(effect, "where", None), "(to)"))

    def _sends_away(self, say: Narrator) -> bool:
        if self.apply is None or (self.apply.if_ is not None and not say.reads(self.apply.if_, _ENEMY)):
            return False
        return say.reads(self.apply.effect, "(fromTo (from (to)) (to (handSite Next)))")

    def effects(self, say: Narrator, with_condition: bool = True) -> str:
        """The English of what else the move does where it ends."""
        if self.apply is None or (self.apply.effect is None and not with_condition) or say.probing:
            return ""
        effect, then = self.apply.effect, getattr(self.apply.effect, "then", None)
        removes = effect is not None and effect.form == "remove" and not (with_condition and self.apply.if_)
        if effect and removes and say.reads(with_fields(effect, then=None), "(remove (to))"):
            say.removing_rule()
            return under(f"{_CAPTURE}, and if you do", say(then)) if then else _CAPTURE
        if self._sends_away(say):
            whose = "any piece" if self.apply.if_ is None or not with_condition else "any enemy piece"
            return f"send {whose} that it lands on to {say.whose(Role.Next)} hand"
        inner = say.naming(to="the destination")
        return under(
            "just before the piece lands",
            inner(self.apply) if with_condition and self.apply.if_ else inner.effect(effect),
        )


@ludeme("between")
class Between(Rule):
    """The sites that a move passes over, and what it does to them."""

    before: Named[Fixed[Number | None]] = None
    range: Range | None = None
    after: Named[Annotated[Number | None, Interest(0.1), Typical(1, 2)]] = None
    if_: Named[Annotated[Condition | None, Interest(0.4, presence=0)]] = None
    trail: Named[Fixed[PieceNumber | None]] = None
    apply: Annotated[Apply | None, Interest(0.3, presence=0)] = None

    binds = {"if_": ("between",), "apply": ("between",)}
    idioms = ("(between (max 2))", "(between (exact 2))")

    def bounds(self, code: Code, least: int, most: int) -> tuple[Value, Value]:
        return (as_value(least), as_value(most)) if self.range is None else self.range.bounds(code)

    def lowered_bounds(self, code: Code, least: int, most: int) -> ir.Bounds:
        return ir.Primitive(
            "range", partial(self.bounds, code, least, most), ir.Effects.NONE, source=self.range
        )

    def write(self, code: Code, site: Value) -> None:
        if self.apply is not None:
            with code.bind(between=site):
                self.apply.write(code)

    def write_along(self, code: Code, passed: Row) -> None:
        """For each site, the last first."""
        if self.apply is not None:
            with passed.each_backwards() as site:
                self.write(code, site)

    def in_english(self, say: Narrator) -> str:
        amount = "" if self.range is None else say(self.range)
        sites = say.such(say.head, self.if_, "between")
        effect = "" if self.apply is None else say(self.apply)
        over = f"over {counted(amount, sites) if amount else plural(sites)}"
        over += say.fill(self, "[, up to {before:steps} before it][, up to {after:steps} after it]")
        return sentences(over + say.fill(self, "[, leaving {trail} on each]"), effect)

    def row(self, say: Narrator, noun: str, default: str) -> str:
        """The English of a run of pieces whose length is in its range."""
        amount = default if self.range is None else say(self.range)
        if amount in ("exactly 1", "at most 1"):
            return f"a single {singular(noun)}"
        return f"an unbroken row of {counted(amount, noun)}"


@ludeme("piece")
class PieceChoice(Rule):
    """The piece that a move puts down, or a choice of them."""

    pieces: Annotated[
        PieceName | PieceNumber | tuple[PieceName, ...] | tuple[PieceNumber, ...], Interest(0.3)
    ]
    state: Named[Fixed[Number | None]] = None

    idioms = ("(piece (next))",)

    def lowered(self, code: Code) -> list[ir.Expr]:
        given: tuple[str | Number, ...] = as_tuple(self.pieces)
        named = (PieceId(name=each, place=self.place) if isinstance(each, str) else each for each in given)
        return [piece.lowered(code) for piece in named]

    def lowered_one(self, code: Code) -> ir.Expr:
        if isinstance(self.pieces, tuple):
            raise self.error("this move takes one piece, not a list")
        return self.lowered(code)[0]

    def number(self, code: Code) -> Value:
        return code.let(self.lowered_one(code)(code))

    def in_english(self, say: Narrator) -> str:
        return say.piece(self.pieces) + say.fill(self, "[ in state {state}]")


def made_by(code: Code, moves: ir.Moves, mover: Role | None) -> ir.Moves:
    """Says whose choice a move is, where players move at once."""
    if mover is None:
        return moves
    return ir.Amend("chosen by", lambda sink: chosen_by(code, sink, player_number(code, mover)), moves)


def _vacancies(where: object) -> Region | None:
    """A plain `(sites Empty)` that holds the whole of a region, as it does for most drops from a hand."""
    if not isinstance(where, Region):
        return None
    parts = children(where)
    if where.form in ("difference", "intersection") and parts:
        return _vacancies(parts[0])
    return where if where.form == "sites Empty" and not parts else None


def checked_piece(code: Code, number: Value) -> Value:
    return code.checked(number, len(code.setup.pieces), "a rule puts down a piece that does not exist")


class FromOneSite(Moves):
    """Works from one site of the board: that of its `(from ...)`, or else where the last move ended."""

    from_: From | None

    uses: ClassVar[Mapping[str, tuple[str, ...]]] = {"from_": ("kind", "where")}
    default_start: ClassVar[From] = From(where=LastTo())

    @property
    def start(self) -> From:
        return self.from_ or self.default_start

    def view(self, code: Code) -> SiteView:
        return code.on(self.start.kind)

    def origin(self, code: Code) -> tuple[SiteView, Value]:
        view, origin = self.view(code), self.start.site(code)
        self.check_origin(view, origin)
        return view, origin

    def check_origin(self, view: SiteView, origin: Value) -> None:
        """Notes a quirk if Ludii would fail on this number, which is not yet known to be on the board."""
        expect_board_site(self, view, origin)


class FromCurrentSite(FromOneSite):
    """Works from `(from)`, unless its `(from ...)` says otherwise."""

    default_start = From()

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.from_ is None or self.from_.where is None else ()
