"""Choosing sites, and leaving what happens to the consequences."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.board import SiteKind
from engine.machine import OFF, Candidates, MoveDraft, OneSite, Sink, Sites, SiteView
from engine.machine.play.last_move import both_levels, kind_flags, touch
from engine.wasm import I32, Row, Value, as_value
from ludemes.catalogue.declaration import Fixed, Interest, Kept, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds, involves_chance, number_or
from ludemes.library.base import Moves, NonDecision, Number, Region, Then
from ludemes.library.clauses import From, To, made_by
from ludemes.library.code import Code
from ludemes.library.optimiser.move_pairs import number_pairs
from ludemes.library.roles import Role

_FEW_SITES, _SHORT_CODE = 16, 200


@ludeme("move Select")
class MoveSelect(Moves):
    """Chooses a site, or a pair of them, and changes nothing: `then` finds them as the last move's ends."""

    from_: From
    to: Kept[To | None] = None
    mover: Fixed[Role | None] = None
    then: Annotated[Then | None, Interest(2, presence=0)] = None

    binds = {"from_": ("to",), "to": ("from",)}
    uses = {"to": ("kind", "where", "level", "if_")}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with self.from_.sites(code).each() as origin:
            self._try(code, origin, sink)

    def propose(self, code: Code) -> Candidates | None:
        if self.to is not None:
            offer, exists = partial(self._try_pair, code), partial(_can_select, code.on(self.from_.kind))
            return number_pairs(code, self.from_, self.to, offer, exists, names=("from", "to"))
        if not isinstance(self.from_.where, Region):
            return None
        sites = self._prefiltered(code, self.from_.sites(code).listed())
        return Candidates(sites.length, lambda index, sink: self._try(code, code.let(sites[index]), sink))

    def _prefiltered(self, code: Code, sites: Row) -> Row:
        """Among a few sites, a simple condition costs less to test on all, with no branch, than to miss on."""
        condition = self.from_.if_
        if condition is None or sites.length.high > _FEW_SITES or involves_chance(condition):
            return sites
        view = code.on(self.from_.kind)
        with code.aside() as sifting:
            kept = code.scratch(I32, _FEW_SITES, (sites.items.low, sites.items.high))
            count = code.variable(0, 0, sites.length.high)
            with sites.each() as site, code.when(_can_select(view, site)), code.bind(from_=site, to=site):
                kept[count] = site
                count.add(condition.emit(code))
        if len(sifting) > _SHORT_CODE:
            return sites
        code.emit(bytes(sifting))
        return Row(kept, code.let(count))

    def _try_pair(self, code: Code, origin: Value, target: Value, sink: Sink) -> None:
        self._try(code, origin, sink, OneSite(code, target))

    def _try(self, code: Code, origin: Value, sink: Sink, targets: Sites | None = None) -> None:
        source, to, sink = code.on(self.from_.kind), self.to, made_by(code, sink, self.mover)
        with code.when(_can_select(source, origin)), code.block() as skip:
            from_level = _level(code, source, origin, self.from_.level)
            with code.bind(from_=origin, to=origin):
                skip.go_unless(holds(code, self.from_.if_))
                if to is None:
                    sink(_draft(source, source, (origin, origin), (from_level, from_level)))
                    return
                target = code.on(to.kind)
                with (targets or to.sites(code)).each() as site, code.when(_can_select(target, site)):
                    to_level = _level(code, target, site, to.level)
                    with code.bind(to=site), code.when(holds(code, to.if_)):
                        sink(_draft(source, target, (origin, site), (from_level, to_level)))

    def in_english(self, say: Narrator) -> str:
        start = self.from_
        chosen = start.origins(say.naming(to=f"that {say.noun}"))
        if isinstance(start.where, Region):
            chosen = say.on(start.kind).among(start.where, start.if_, "from", "to")
            chosen += say.fill(start, "[ (at level {level})]")
        if self.to is not None:
            first = f"the first {say.noun}"
            chosen += f", and then {self.to.targets(say.naming(from_=first))}"
            say.define(
                "choosing two", f"{first} counts as the one moved from, and the second as the one played"
            )
        return f"choose {chosen}{say.fill(self, '[, as a move of {mover:whose}]')}"


@ludeme("select")
class Select(MoveSelect, NonDecision):
    """Chooses sites as part of another rule, for instance to see whether there are any."""


def _can_select(view: SiteView, site: Value) -> Value:
    return view.exists(site) if view.kind is SiteKind.Cell else view.on_board(site)


def _level(code: Code, view: SiteView, site: Value, level: Number | None) -> Value:
    return number_or(code, level, view.count(site) - 1) if code.setup.stacks else as_value(OFF)


def _draft(
    source: SiteView, target: SiteView, sites: tuple[Value, Value], levels: tuple[Value, Value]
) -> MoveDraft:
    actions = partial(touch, source.code, source.slot(sites[0]), target.slot(sites[1]), *levels)
    return MoveDraft(actions, *sites, kind_flags(source, target), levels=both_levels(source.code, *levels))
