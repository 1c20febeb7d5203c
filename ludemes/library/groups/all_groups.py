"""All the groups on the board: `(count Groups)`, `(sizes Group)`, `(forEach Group)` and `(all Groups)`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated

from engine.board import Direction
from engine.machine import FixedSites, Sink, Sites, SiteView, bitboards
from engine.machine.fast.bit_groups import BitGroups
from engine.machine.geometry.groups import StoredSites, each_group
from engine.machine.pieces.piece_order import each_owned_site
from engine.machine.sites.bitboards import Among, Mask
from engine.machine.state.fields import WHAT, WHO
from engine.wasm import I32, TRUE, Row, Value
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, Typical, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.catalogue.trees import free_registers
from ludemes.english.narrator import Narrator
from ludemes.english.prose import inflected, plural, there_are
from ludemes.library.arguments import number_or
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
from ludemes.library.directions import Heading
from ludemes.library.groups.one_group import GroupDirection, neighbours_by
from ludemes.library.optimiser.condition_masks import mask_of
from ludemes.library.optimiser.piece_order import order_shows
from ludemes.library.roles import Role, player_number

LeastSize = Named[Annotated[Annotated[Number, Typical(2, 4)] | None, Interest(0.3)]]
_OCCUPIED = ~Among(WHAT, (0,))


@contextmanager
def _in_arrival_order(view: SiteView, owned: Callable[[Value], Value]) -> Iterator[Value]:
    """The sites from which Ludii looks for groups."""
    with each_owned_site(view.code, owned) as site, view.code.when(view.on_board(site)):
        yield view.narrow(site)


@contextmanager
def _each_size(
    code: Code,
    view: SiteView,
    heading: Heading | None,
    starts: Callable[[Value], Value],
    joins: Callable[[Value, Value], Value],
    masks: tuple[Mask | None, Mask | None],
    firsts: AbstractContextManager[Value] | None = None,
) -> Iterator[Value]:
    """The masks, if there are any, say the same as `starts` and `joins`."""
    direction, (start_mask, member_mask) = heading or Direction.Adjacent, masks
    groups = BitGroups.of(view, direction) if member_mask and isinstance(direction, Direction) else None
    if groups and start_mask and member_mask:
        members = member_mask(bitboards.whole_board(view)).settled()
        starting = members if start_mask is member_mask else start_mask(members.possible).settled()
        with groups.each_size(members, starting) as size:
            yield size
    else:
        with each_group(view, starts, neighbours_by(code, view, heading), joins, firsts) as (_, group):
            yield group.sites.length


@ludeme("count Groups", WinTag.GROUP)
class CountGroups(Number):
    """How many groups of at least `min` sites there are, of any pieces or of the sites that pass `if`."""

    kind: Kind = None
    direction: GroupDirection = None
    if_: Named[Annotated[Condition | None, Interest(0.2, presence=0)]] = None
    min: LeastSize = None

    binds = {"if_": ("to",)}
    idioms = ("(count Groups if:(= (who at:(to)) (mover)))", "(count Groups if:(= (who at:(to)) (next)))")

    def emit(self, code: Code) -> Value:
        return self.emit_up_to(code, code.on(self.kind).size + 1)

    def emit_up_to(self, code: Code, enough: int) -> Value:
        view, least = code.on(self.kind), number_or(code, self.min, 0)
        total, mask = code.variable(0, 0, view.size), None
        if view.kind is code.setup.board.kind:
            mask = bitboards.passing(view, _OCCUPIED) if self.if_ is None else mask_of(code, self.if_, ["to"])

        def belongs(site: Value) -> Value:
            with code.bind(to=site):
                return view.what(site) != 0 if self.if_ is None else self.if_.emit(code)

        sizes = _each_size(code, view, self.direction, belongs, lambda _, site: belongs(site), (mask, mask))
        with code.block() as done, sizes as size:
            total.add(size >= least)
            if mask is not None:  # Any other test might draw on chance, or fail, at a later site.
                done.go_if(total >= min(enough, view.size + 1))
        return code.let(total)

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
        tested = code.variable(code.register("to"))
        if self.if_ is not None:
            self.warn(code, "with `if:`, (sizes Group ...) finds only groups that have a Shared piece")

        def belongs(first: Value) -> Value:
            if self.if_ is None:
                return view.what(tested) != 0 if anyone else view.who(tested) == owner
            with code.bind(from_=first, to=tested):
                return self.if_.emit(code)

        def owned(holder: Value) -> Value:
            return (holder - 1).indexes(code.setup.players) if anyone else holder == owner

        def starts(site: Value) -> Value:
            # Ludii tests a first site with `(to)` still at the last site that it looked at.
            passes = [] if self.if_ is None else [lambda: belongs(site)]
            return code.all_of([lambda: owned(view.who(site)) & (view.what(site) != 0), *passes])

        def joins(first: Value, site: Value) -> Value:
            tested.set(site)
            return belongs(first)

        sizes, total = code.scratch(I32, view.size + 1, (0, view.size)), code.variable(0, 0, view.size)
        masks: tuple[Mask | None, Mask | None] = None, None
        firsts = None
        if order_shows(code, self):
            firsts = _in_arrival_order(view, owned)
        else:
            owners = Among(WHO, tuple(range(1, code.setup.shared)) if anyone else (owner,))
            members = bitboards.passing(view, _OCCUPIED if anyone else owners)
            masks = bitboards.passing(view, owners, _OCCUPIED), members
        with _each_size(code, view, self.direction, starts, joins, masks, firsts) as size:
            sizes[total] = size
            total.add(size >= least)
        return Row(sizes, code.let(total))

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
