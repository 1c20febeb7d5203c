"""Counting pieces and sites."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Annotated

from engine import ir
from engine.board import SiteKind
from engine.machine import FixedSites, Sites, Trait, owner_of
from engine.machine.core.site_view import each_stacked_piece
from engine.machine.sites.bitboards import Among, pieces_among
from engine.machine.state.fields import COUNT, WHAT, WHO
from engine.wasm import TRUE, Value
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, ludeme
from ludemes.catalogue.tags import Tag, Topic, WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, either, is_description, plural, singular, there_are
from ludemes.library.arguments import holds, site_or_last_to, total_over
from ludemes.library.base import Condition, IgnoresKind, Kind, Number, PieceKind, PlayerNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.containers import container_number, container_sites
from ludemes.library.roles import Role, includes, lowered_player, owned_by


@ludeme("count Pieces", WinTag.CAPTURE, Topic.PIECE_COUNT)
class CountPieces(Number):
    """How many pieces there are, hands included: of this owner, with this in their name, in the region.

    Naming a kind of site leaves out the hands.
    """

    kind: Kind = None
    who: Kept[Role | None] = None
    of: Named[Fixed[PlayerNumber | None]] = None
    name: Fixed[PieceKind | None] = None
    in_: Named[Annotated[Region | None, Interest(0.3)]] = None
    if_: Named[Fixed[Condition | None]] = None

    exclusive = (("who", "of"),)
    binds = {"if_": ("site", "level")}
    idioms = ("(count Pieces Mover)", "(count Pieces Next)")

    def refined(self, tag: Tag) -> Tag | None:
        return WinTag.OCCUPATION if tag is WinTag.CAPTURE and self.in_ else tag

    def emit(self, code: Code) -> Value:
        return self.tally(code, exact=True)

    def tally(self, code: Code, exact: bool) -> Value:
        """Unless `exact`, all that matters is whether the answer is 0."""
        setup, view, total = code.setup, code.on(self.kind), code.variable(0, low=0)
        who, player = self.who or Role.All, None if self.of is None else code.let(self.of.emit(code))
        sites: Sites = FixedSites(code, [*range(view.size), *(() if self.kind else setup.hand_sites)])
        if self.in_ is not None:
            sites = self.in_.sites(code).within(sites)
        named = [number > 0 and (self.name or "") in piece.name for number, piece in enumerate(setup.pieces)]
        if not any(named):
            self.warn(code, f'no piece has "{self.name}" in its name')

        def owned(owner: Value) -> Value:
            return includes(code, who, owner) if player is None else owner == player

        def wanted(what: Value, owner: Value) -> Value:
            listed = owned(owner_of(code, what)) if code.symbols.lays_out_unowned else TRUE
            return code.table(named)[what] & owned(owner) & listed

        def counted(what: Value, owner: Value) -> Value:
            return code.all_of([partial(wanted, what, owner), lambda: holds(code, self.if_)])

        if not setup.stacks:
            owners_test = owned_by(code, WHO, who) if player is None else Among(WHO, (player,))
            fields = [pieces_among(named), owners_test]
            if code.symbols.lays_out_unowned and owners_test is not None:
                fields.append(replace(owners_test, field=WHAT, of_owner=True))
            sites = sites.holding(
                view, lambda site: wanted(view.what(site), code.let(view.who(site))), *fields
            )
            if self.if_ is None and Trait.COUNTS not in setup.traits:
                is_narrowed = any(part is not None for part in (self.kind, self.of, self.name, self.in_))
                if is_narrowed or who not in (Role.Mover, Role.Next, Role.P1, Role.P2):
                    return sites.count()
                return ir.PieceCount(lowered_player(code, who), sites)(code)
        else:
            sites = sites.holding(view, lambda site: view.count(site) != 0, ~Among(COUNT, (0,)))
        with code.block() as settled, sites.each() as site, code.bind(site=site):
            if not setup.stacks:
                total.add(holds(code, self.if_) * view.count(site))
            else:
                pieces, owners = code.variable(0, low=0), code.variable(0)
                with each_stacked_piece(view, site) as (level, what), code.bind(level=level):
                    owner = code.let(owner_of(code, what))
                    owners.set(owned(owner) << owner | owners)
                    pieces.add(counted(what, owner))
                if exact:
                    recounted = (owners.bit_count() > 1) & (pieces > 0)
                    code.quirk_if(recounted, "(count Pieces ...) counts a stack once for each owner in it")
                total.add(pieces * owners.bit_count())
            settled.go_if((total != 0) & (not exact))
        return code.let(total)

    def in_english(self, say: Narrator) -> str:
        return f"the number of {plural(say.owned(say.pieces_called(self.name), self.of or self.who))}{self._where(say)}"

    def thing_counted(self, say: Narrator) -> str:
        return singular(say.owned(say.pieces_called(self.name), self.of or self.who)) + self._where(say)

    def amount_clause(self, say: Narrator, amount: str) -> str:
        who, pieces = self.of or self.who, say.pieces_called(self.name)
        if who in (None, Role.All, Role.Each, Role.Neutral, Role.Shared) or say.player(who).startswith("an"):
            return there_are(amount, say.owned(pieces, who)) + (self._where(say) or " on the board")
        where = self._where(say)
        if amount == "no":
            where = where.replace("and in hand together", "or in hand")
        return f"{say.has(who)} {counted(amount, pieces)}{where}"

    def _where(self, say: Narrator) -> str:
        where = ""
        if say.reads(self.in_, "(sites Board)"):
            where = " on the board"
        elif self.in_ is not None:
            where = f" on {say(self.in_)}" if is_description(say.region(self.in_)) else f" in {say(self.in_)}"
        elif any(not hand.name.startswith("Dice") for hand in say.facts.setup.hands):
            where = " on the board" if self.kind else " on the board and in hand together"
        return where + say.fill(self, "[, counting only those on a $site {if_:that}]")


@ludeme("count Sites")
class CountSites(IgnoresKind, Number):
    """How many sites a region has, or the container with this number or name.

    With none of them, 1 if the last move ended on a site.

    The kind of site makes no difference.
    """

    kind: Kind = None
    in_: Named[Kept[Region | None]] = None
    at: Named[Fixed[Number | None]] = None
    name: Fixed[str | None] = None

    exclusive = (("in_", "at", "name"),)
    weight = 0.3
    idioms = ("(count Sites in:(sites Empty))", "(count Sites in:(sites Occupied by:Mover))")

    def emit(self, code: Code) -> Value:
        if self.in_ is not None:
            return self.in_.sites(code).count()
        container = self.at or self.name
        if container is None:
            return site_or_last_to(code, None) >= 0
        return container_sites(code.on(), container_number(code, container, self)).count()

    def in_english(self, say: Narrator) -> str:
        if self.in_ is not None:
            return f"the number of {plural(say.description(self.in_))}"
        container = self.at or self.name
        if container is None:
            return either("the last move ended on the board", "1", "0")
        return f"the number of places in {say.container(container)}"

    def amount_clause(self, say: Narrator, amount: str) -> str | None:
        return None if self.in_ is None else there_are(amount, say.description(self.in_))


@ludeme("count")
class CountOn(Number):
    """How many pieces are on a site, or in a region. With neither, where the last move ended.

    Hands are cells, so on a board of other sites `(count Cell ...)` is needed to see them.
    """

    kind: Kind = None
    in_: Named[Region | None] = None
    at: Named[Site | None] = None
    name: Fixed[str | None] = None

    exclusive = (("in_", "at", "name"),)
    weight = 0
    unspoken = ("name",)
    only_looks = True

    def traits(self) -> Trait:
        return Trait.COUNTS

    def emit(self, code: Code) -> Value:
        view = code.on(self.kind)
        if self.name is not None:
            self.warn(code, f'(count ...) makes no use of the name "{self.name}"')

        def count(site: Value) -> Value:
            return view.count(site) * (True if view.kind is SiteKind.Cell else view.on_board(site))

        if self.in_ is None:
            return count(site_or_last_to(code, self.at))
        return total_over(code, self.in_, count)

    def in_english(self, say: Narrator) -> str:
        return f"the number of {plural(say.token)} in {say.all(self.in_ or self.at)}"

    def amount_clause(self, say: Narrator, amount: str) -> str:
        if self.in_ is not None:
            return f"{there_are(amount, say.token)} in {say(self.in_)}"
        return f"{say.site(self.at)} holds {counted(amount, say.token)}"
