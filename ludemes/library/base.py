"""The kinds of ludeme that can fill a slot, and what each kind must be able to compile."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar, TypeAlias

from engine import ir
from engine.board import SiteKind
from engine.machine import MoveDraft, Sink, Sites, Trait, record
from engine.machine.play.moves import StoredMoves, for_each_twin
from engine.machine.play.simultaneous import write_late_consequence
from engine.wasm import Row, Value, as_value
from ludemes.catalogue import children
from ludemes.catalogue.declaration import Fixed, Ludeme, Named, Sort, ludeme
from ludemes.catalogue.signatures import field_names, signature
from ludemes.catalogue.trees import size, walk
from ludemes.english.narrator import Narrator, Worded
from ludemes.errors import LudemeError, Unsupported
from ludemes.library.code import Code, effects_of


class Rule(Worded):
    """Any part of a description that takes part in compiling it."""

    uses: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a clause such as `(to ...)`, the arguments that Ludii reads here. Any other draws a warning."""
    only_looks: ClassVar[bool] = False
    """It only asks what one site holds, so the kind of site that it names needs no room in the state."""

    def traits(self) -> Trait:
        """How this ludeme, by being anywhere in a game, changes the way that all of it works."""
        return Trait.NONE

    def prepare(self, code: Code) -> None:
        """Runs before any code is written. An override asks for fields that change how other rules compile."""
        for name, used in self.uses.items():
            self.warn_unused_in(code, getattr(self, name), used)

    def validate(self) -> None:
        """Raises if the arguments, though each is of the right type, cannot go together."""

    def declared_effects(self) -> ir.Effects:
        """Those of all its parts."""
        parts = list(walk(self))
        reads = ir.Effects.REGISTERS if any(part.needs() for part in parts) else ir.Effects.NONE
        return effects_of(parts) | reads

    def extent(self) -> int:
        return size(self)

    def error(self, message: str, remedy: str | None = None) -> LudemeError:
        return LudemeError(message, self.place, remedy)

    def unsupported(self, what: str) -> Unsupported:
        return Unsupported(f"{what} in ({self.form} ...) is not implemented", self.place)

    def warn(self, code: Code, message: str) -> None:
        code.warn(f"line {self.place.line}: {message}" if self.place else message)

    def warn_unused_in(self, code: Code, clause: Ludeme | None, used: Collection[str]) -> None:
        """Warns of the clause's other arguments. It lets pass the kind of site that this works on anyway."""
        if clause is None:
            return
        holder = self if hasattr(self, "kind") else getattr(self, "from_", None)
        own_kind = getattr(holder, "kind", None) or code.setup.board.kind
        for name in field_names(type(clause)):
            if name not in used and getattr(clause, name) not in (None, own_kind):
                argument = f"the `{name.rstrip('_')}` in its ({clause.form} ...)"
                self.warn(code, f"({self.form} ...) makes no use of {argument}")

    def warn_unused(self, code: Code, *names: str, when: str) -> None:
        """Warns of those of its own arguments that are given, where the others leave them unread."""
        for complaint in unread_arguments(self, names, when):
            self.warn(code, complaint)


def unread_arguments(node: Ludeme, names: Collection[str], when: str) -> list[str]:
    """A complaint for each of these fields that is given."""
    return [
        f"{when}, ({node.form} ...) makes no use of its `{slot.label or slot.name}`"
        for slot in signature(type(node)).slots
        if slot.name in names and getattr(node, slot.name) is not None
    ]


class IgnoresKind(Rule):
    """Takes a kind of site, which makes no difference to what it gives."""

    kind: SiteKind | None

    def prepare(self, code: Code) -> None:
        """Lets pass a kind that is the board's, that is the hands', or that its own arguments name."""
        super().prepare(code)
        inside = (value for part in walk(self) if part is not self for value in vars(part).values())
        usual = (None, code.setup.board.kind, *[SiteKind.Cell] * len(code.setup.hands))
        if self.kind not in usual and not any(value is self.kind for value in inside):
            self.warn(code, f"({self.form} ...) makes no use of its kind of site, {self.kind}")


class Item(Rule):
    """A piece of equipment."""


class Expression(Rule):
    """A subclass writes either `lower`, in terms that passes understand, or else `emit`, which they leave alone."""

    def lower(self, code: Code) -> ir.Expr:
        return ir.Primitive(f"({self.form})", partial(self.emit, code))

    def emit(self, code: Code) -> Value:
        return self.lowered(code)(code)

    def lowered(self, code: Code) -> ir.Expr:
        return code.lowered(self, self.lower)


class Condition(Expression):
    """True or false."""

    def assumed(self, say: Narrator, holds: bool = True) -> Narrator:
        """How to word what applies only when it holds, or only when it does not."""
        return say


class Number(Expression):
    """An integer: an amount, a site, a player or a piece."""

    sort: ClassVar[Sort | None] = Sort.AMOUNT
    """None where it depends on the slot, as for literals and `if`."""

    words_any_sort: ClassVar[bool] = False
    """Its English heeds `say.wanted`, so it needs no "the cell whose number is"."""

    def amount_clause(self, say: Narrator, amount: str) -> str | None:
        """A clause that says it is this amount, such as "at least 3", where there is a better one than "it is"."""
        return None

    def thing_counted(self, say: Narrator) -> str | None:
        """One of what it counts, such as "enemy piece in row 5", to follow "for each"."""
        return None

    def equality_clause(self, say: Narrator, other: Ludeme | str) -> str | None:
        """Likewise, a clause that says it is, or with `say.denying` is not, this number or player."""
        return None


class Numbers(Rule):
    """A list of integers."""

    weight = 0

    def values(self, code: Code) -> Row:
        raise NotImplementedError


class Region(Rule):
    """A set of sites. A subclass writes either `lower` or `sites`."""

    side_effects = ir.Effects.NONE

    def lower(self, code: Code) -> ir.Region:
        return ir.Primitive(f"({self.form})", partial(self.sites, code))

    def sites(self, code: Code) -> Sites:
        return self.lowered(code)(code)

    def lowered(self, code: Code) -> ir.Region:
        return code.lowered(self, self.lower)

    def sites_to_test(self, code: Code) -> Sites:
        """As `(is In ...)` of a single site sees them."""
        return self.sites(code)


class Moves(Rule):
    """Generates moves: choices when it is a play rule, changes when it is an effect.

    A subclass writes either `lower` or `offer`. Its `then` field, if it has one, is attached here.
    """

    drops_then: ClassVar[bool] = False
    """Ludii accepts a `then` here, and never runs it."""

    lists_twins: ClassVar[bool] = False
    """It is the one that lists a move twice, so the move has its own `then` only once."""

    english_then: ClassVar[str] = ""
    """What leads into its consequence, if not "then"."""

    def lower(self, code: Code) -> ir.Moves:
        return ir.Generate(
            f"({self.form})", partial(self.offer, code), is_direct=isinstance(self, NonDecision)
        )

    def offer(self, code: Code, sink: Sink) -> None:
        raise NotImplementedError

    def lowered(self, code: Code) -> ir.Moves:
        return code.lowered(self, lambda code: self.followed(code, self.lower(code)))

    def parts(self) -> list[Moves]:
        """The moves that stand directly inside it."""
        return [part for part in children(self) if isinstance(part, Moves)]

    def generate(self, code: Code, sink: Sink) -> None:
        self.lowered(code)(code, sink)

    def listed(self, code: Code) -> AbstractContextManager[StoredMoves]:
        return self.lowered(code).listed(code)

    def followed(self, code: Code, moves: ir.Moves) -> ir.Moves:
        """Its moves, with its consequence."""
        then: Then | None = getattr(self, "then", None)
        if then is None:
            return moves
        if self.drops_then:
            self.warn(code, f"({self.form} ...) never runs its (then ...)")
            return moves

        def follow(draft: MoveDraft) -> MoveDraft:
            write = partial(then.write, code)
            return draft.followed_by(write if self.lists_twins else for_each_twin(code, draft, write))

        return ir.amend("then", follow, moves)


class Effect(Moves):
    """Moves that may stand in `then` and `apply`: Ludii's non-decisions."""


class NonDecision(Effect):
    """The twin of a `(move ...)`. Offered as a choice, it is played as usual, but shows no sites."""

    def followed(self, code: Code, moves: ir.Moves) -> ir.Moves:
        def undecided(draft: MoveDraft) -> MoveDraft:
            return replace(draft, flags=as_value(draft.flags) | record.UNDECIDED)

        return ir.amend("undecided", undecided, super().followed(code, moves))


@ludeme("then")
class Then(Rule):
    """What happens once the move has been made. All of it is worked out before any of it is done.

    Where players move at once, `applyAfterAllMoves` makes it wait for everyone's move.
    """

    effect: Effect
    apply_after_all_moves: Named[Fixed[bool | None]] = None

    unbinds = ("effect",)

    def write(self, code: Code) -> None:
        def carry_out() -> None:
            ir.Perform(self.effect.lowered(code))(code)

        if self.apply_after_all_moves:
            write_late_consequence(code, self.effect, carry_out)
        else:
            code.steps.write_consequence(self.effect, carry_out)

    def in_english(self, say: Narrator) -> str:
        late = "once everyone has moved, " if self.apply_after_all_moves else ""
        return late + say.after_move().effect(self.effect)


Kind: TypeAlias = Fixed[SiteKind | None]
"""The optional word that says which kind of site a ludeme is about."""
NumbersGiven: TypeAlias = tuple[Number, ...] | Numbers
"""Where Ludii takes a list of integers: in braces, or from a ludeme."""
Site: TypeAlias = Annotated[Number, Sort.SITE]
PlayerNumber: TypeAlias = Annotated[Number, Sort.PLAYER]
PieceNumber: TypeAlias = Annotated[Number, Sort.PIECE]
PieceName: TypeAlias = Annotated[str, Sort.PIECE_NAME]
PieceKind: TypeAlias = Annotated[str, Sort.PIECE_KIND]
RegionName: TypeAlias = Annotated[str, Sort.REGION_NAME]
PhaseName: TypeAlias = Annotated[str, Sort.PHASE_NAME]
Coordinate: TypeAlias = Annotated[str, Sort.COORDINATE]
