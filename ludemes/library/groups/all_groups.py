"""All the groups on the board: `(count Groups)`, `(sizes Group)`, `(forEach Group)` and `(all Groups)`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from engine import ir
from engine.machine import FixedSites, Sink, Sites, SiteView
from engine.machine.geometry.groups import StoredSites, each_group
from engine.machine.pieces.piece_order import each_owned_site
from engine.machine.sites.bitboards import Among
from engine.machine.state.fields import WHAT, WHO
from engine.wasm import I32, TRUE, Row, Value
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, Typical, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.catalogue.trees import free_registers
from ludemes.english.narrator import Narrator
from ludemes.english.prose import inflected, plural, there_are
from ludemes.library.arguments import lowered_or, number_or
from ludemes.library.base import (
    Condition,
    Effect,
    Kind,
    Moves,
    Number,
    Numbers,
    PlayerNumber,
    Region,
    Rule,
    Then,
)
from ludemes.library.code import Code
from ludemes.library.conditions.sites import IsOccupied
from ludemes.library.groups.one_group import GroupDirection, linkage, neighbours_by
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.piece_order import order_shows
from ludemes.library.roles import Role, player_number

LeastSize = Named[Annotated[Annotated[Number, Typical(2, 4)] | None, Interest(0.3)]]
_OCCUPIED = ~Among(WHAT, (0,))
_MEMBER = "member of a group"


@contextmanager
def _in_arrival_order(view: SiteView, owned: Callable[[Value], Value]) -> Iterator[Value]:
    """The sites from which Ludii looks for groups."""
    with each_owned_site(view.code, owned) as site, view.code.when(view.on_board(site)):
        yield view.narrow(site)


@ludeme("count Groups", WinTag.GROUP)
class CountGroups(Number):
    """How many groups of at least `min` sites there are, of any pieces or of the sites that pass `if`."""

    kind: Kind = None
    direction: GroupDirection = None
    if_: Named[Annotated[Condition | None, Interest(0.2, presence=0)]] = None
    min: LeastSize = None

    binds = {"if_": ("to",)}
    idioms = ("(count Groups if:(= (who at:(to)) (mover)))", "(count Groups if:(= (who at:(to)) (next)))")

    def lower(self, code: Code) -> ir.Expr:
        belongs = (self.if_ or IsOccupied(kind=self.kind, site=ToSite())).lowered(code)
        sizes = ir.GroupSizes(linkage(code, code.on(self.kind), self.direction), "to", belongs, belongs)
        return ir.GroupCount(sizes, lowered_or(code, self.min, 0))

    def in_english(self, say: Narrator) -> str:
        return f"the number of {plural(self._groups(say))}"

    def amount_clause(self, say: Narrator, amount: str) -> str:
        return there_are(amount, self._groups(say))

    def _groups(self, say: Narrator) -> str:
        members = "pieces of any colour" if self.if_ is None else plural(say.occupant(self.if_, "to"))
        least = "" if self.min is None else f"{say.number(self.min)} or more "
        return f"{inflected('group')} of {least}{members}{say.linked(self.direction)}"


@ludeme("sizes Group", WinTag.GROUP)
class SizesGroup(Numbers):
    """The size of each group of a player's pieces, or of anyone's, that has at least `min` sites.

    As in Ludii, with `if` only a `Shared` piece starts a group.
    """

    kind: Kind = None
    direction: GroupDirection = None
    who: Kept[Role | None] = None
    of: Named[Fixed[PlayerNumber | None]] = None
    if_: Named[Fixed[Condition | None]] = None
    min: LeastSize = None

    exclusive = (("who", "of", "if_"),)
    binds = {"if_": ("from", "to")}
    weight = 1
    idioms = ("(sizes Group Mover)",)

    def values(self, code: Code) -> Row:
        view, least = code.on(self.kind), number_or(code, self.min, 0)
        anyone = self.if_ is None and self.of is None and self.who in (None, Role.All, Role.Shared)
        owner = code.let(player_number(code, self.of or self.who or Role.All))
        member = ir.Register(_MEMBER)
        owners = Among(WHO, tuple(range(1, code.setup.shared)) if anyone else (owner,))

        def owned(holder: Value) -> Value:
            return (holder - 1).indexes(code.setup.players) if anyone else holder == owner

        def can_start(site: Value) -> Value:
            return owned(view.who(site)) & (view.what(site) != 0)

        def belongs(site: Value) -> Value:
            return view.what(site) != 0 if anyone else view.who(site) == owner

        starts: ir.Expr = ir.Holds(view, member, can_start, lambda: [owners, _OCCUPIED])
        joins: ir.Expr = ir.Holds(view, member, belongs, lambda: [_OCCUPIED if anyone else owners])
        if self.if_ is not None:
            starts, joins = self._tested(code, self.if_, starts)
        firsts = partial(_in_arrival_order, view, owned) if order_shows(code, self) else None
        sizes, total = code.scratch(I32, view.size + 1, (0, view.size)), code.variable(0, 0, view.size)
        with ir.GroupSizes(linkage(code, view, self.direction), _MEMBER, starts, joins, firsts)(code) as size:
            sizes[total] = size
            total.add(size >= least)
        return Row(sizes, code.let(total))

    def _tested(self, code: Code, test: Condition, owned: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
        """Ludii tests a first site with `(to)` still at the last site that it looked at."""
        self.warn(code, "with `if:`, (sizes Group ...) finds only groups that have a Shared piece")
        tested = code.variable(code.register("to"))

        def passes() -> Value:
            with code.bind(from_=code.register(ir.FIRST_OF_GROUP), to=tested):
                return test.emit(code)

        def joins() -> Value:
            tested.set(code.register(_MEMBER))
            return passes()

        return ir.All((owned, ir.Primitive("starts", passes))), ir.Primitive("joins", joins)

    def in_english(self, say: Narrator) -> str:
        members = plural(say.owned(inflected("piece"), self.of or self.who))
        if self.if_ is not None:
            members = f"{plural(say.occupant(self.if_, 'to'))}, with a shared piece among them"
        least = "" if self.min is None else f"{say.number(self.min)} or more "
        return f"the sizes of the groups of {least}{members}{say.linked(self.direction)}"


@contextmanager
def _each_as_region(
    code: Code, loop: ForEachGroup | AllGroups, test: Condition | None, body: Rule
) -> Iterator[None]:
    """Sets `(sites)` to each group of the mover's, or each that passes the test and has a piece in it.

    As in Ludii, `(from)` is the site that the search began at, and `(to)` the last that it tested.
    """
    view, tested, heading = code.on(loop.kind), code.variable(), loop.direction
    for name in sorted(free_registers(body) & {"from", "to"}):
        loop.warn(code, f"({name}) in ({loop.form} ...) is only where Ludii's search for the group left it")
    firsts = None
    if order_shows(code, loop):
        firsts = _in_arrival_order(view, lambda owner: owner == code.mover if test is None else TRUE)

    def joins(first: Value, site: Value) -> Value:
        tested.set(site)
        with code.bind(from_=first, to=site):
            return view.who(site) == code.mover if test is None else test.emit(code)

    def starts(site: Value) -> Value:
        return code.all_of([lambda: TRUE if firsts else view.what(site) != 0, lambda: joins(site, site)])

    with each_group(view, starts, neighbours_by(code, view, heading), joins, firsts) as (first, group):
        with code.bind(region=StoredSites.of(code, group.sites).address, from_=first, to=tested):
            yield


@ludeme("forEach Group")
class ForEachGroup(Effect):
    """The moves, with `(sites)` as each group of the mover's pieces, or of the sites that pass `if`."""

    kind: Kind = None
    direction: GroupDirection = None
    if_: Named[Fixed[Condition | None]] = None
    moves: Moves
    then: Fixed[Then | None] = None

    binds = {"if_": ("from", "to"), "moves": ("region",)}
    weight = 0.2
    idioms = ("(forEach Group (if (>= (count Sites in:(sites)) 5) (remove (sites))))",)

    def offer(self, code: Code, sink: Sink) -> None:
        with _each_as_region(code, self, self.if_, self.moves):
            self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        members = "your pieces" if self.if_ is None else plural(say.occupant(self.if_, "to"))
        return say.looping(f"group of {members}{say.linked(self.direction)}", say(self.moves))


@ludeme("all Groups", WinTag.GROUP)
class AllGroups(Condition):
    """`if` holds with `(sites)` as each group of the mover's pieces, or of the sites that pass `of`."""

    kind: Kind = None
    direction: GroupDirection = None
    of: Named[Fixed[Condition | None]] = None
    if_: Named[Condition]

    binds = {"of": ("from", "to"), "if_": ("region",)}
    weight = 0.2
    idioms = ("(all Groups if:(< (count Sites in:(sites)) 4))",)

    def emit(self, code: Code) -> Value:
        all_pass = code.flag(1)
        with code.block() as done, _each_as_region(code, self, self.of, self.if_):
            all_pass.set(self.if_.emit(code))
            done.go_unless(all_pass)
        return code.let(all_pass)

    def in_english(self, say: Narrator) -> str:
        members = "your pieces" if self.of is None else plural(say.occupant(self.of, "to"))
        groups = f"{say.yes('every', 'some')} group of {members}{say.linked(self.direction)}"
        return f"for {groups}, {say.clause(self.if_, not say.denying)}"


@ludeme("sites")
class CurrentRegion(Region):
    """The group or region that an enclosing rule has reached."""

    reads = ("region",)
    english = "that group"

    def sites(self, code: Code) -> Sites:
        if "region" not in code.registers:
            self.warn(code, "(sites) is used where nothing sets it: here it is empty, and Ludii fails")
            return FixedSites(code, ())
        return StoredSites(code, code.register("region"))
