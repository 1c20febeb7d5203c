"""Going through the pieces on the board."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from engine.ir.moves import Moves
from engine.ir.node import Compiler, Expr, Node, Region
from engine.machine import Sink, Sites, Trait, owner_of
from engine.machine.core import stacks
from engine.machine.core.site_view import count_in
from engine.machine.pieces import owned_list
from engine.machine.pieces.piece_order import each_arrival
from engine.machine.sites.general import Test
from engine.machine.state.fields import COUNT, WHAT
from engine.wasm import Value, as_value, choose


class Order(Enum):
    BY_SITE = auto()
    ARRIVAL = auto()
    """By piece number, and then as Ludii's list has them."""
    BACKWARDS = auto()


class Placed(NamedTuple):
    what: Value
    slot: Value
    level: Value


class ForPieces(Moves):
    """The moves of each piece, with the registers "from" and "level" set."""

    rules: tuple[Moves | None, ...]
    """By piece number."""
    slots: Region
    on_board: bool
    """Whether the slots are just the board's."""
    owner: Expr | None
    """None for anyone."""
    of_mover: bool
    """Whether the owner is plainly the mover. Another player's pieces move as though that player were."""
    only_top: Expr
    order: Order
    guard: Callable[[], AbstractContextManager[None]]
    """Refuses rules that call for themselves."""

    def write(self, code: Compiler, sink: Sink, /) -> None:
        player = self.player(code)
        with self.each(code, player) as piece, self.acting(code, player):
            self.by_rule(code, piece, lambda rule: rule(code, sink))

    def player(self, code: Compiler) -> Value:
        return code.let(code.setup.shared if self.owner is None else self.owner(code))

    @contextmanager
    def each(self, code: Compiler, player: Value) -> Iterator[Placed]:
        def owned(what: Value) -> Value:
            return what != 0 if self.owner is None else owner_of(code, what) == player

        walk = _by_site if self.order is Order.BY_SITE else self._by_arrival
        only_top, slots = code.let(self.only_top(code)), self.slots(code)
        with code.when(~code.over), walk(slots, owned, only_top) as piece:
            yield piece

    @contextmanager
    def acting(self, code: Compiler, player: Value) -> Iterator[None]:
        if self.of_mover or player.constant in (0, code.setup.shared):
            yield
            return
        other = code.let((player - 1).indexes(code.setup.players) & (player != code.mover))
        changes = (player, code.mover), (code.mover, code.next), (code.mover, code.prev)
        with code.pretending(*(choose(other, new, old) for new, old in changes)):
            yield

    def by_rule(self, code: Compiler, piece: Placed, emit: Callable[[Moves], None]) -> None:
        """Writes each distinct rule once, and picks the piece's."""
        rules = {rule: at for at, rule in enumerate(filter(None, dict.fromkeys(self.rules)))}
        what, slot, level = piece
        plain = slot.high < code.setup.hand_sites.stop
        site = slot if plain else code.table(site for _, site in code.setup.sites)[slot]
        choice = code.table(len(rules) if rule is None else rules[rule] for rule in self.rules)[what]
        with self.guard(), code.bind(from_=site, level=level):
            code.switch(choice, {at: partial(emit, rule) for rule, at in rules.items()})

    @contextmanager
    def _by_arrival(self, slots: Sites, owned: Test, only_top: Value) -> Iterator[Placed]:
        code = slots.code
        with code.range(len(code.setup.pieces), 1) as what, code.when(owned(what)):
            with each_arrival(code, what, self.order is Order.BACKWARDS) as (slot, level):
                buried = only_top & (count_in(code, slot) != level + 1)
                with code.when(slots.contains(slot) & ~buried):
                    if code.setup.traits & (Trait.STACKS | Trait.REPEATS):
                        gone = owned_list.is_stale(code, what, slot, level)
                        code.quirk_if(gone, "(forEach Piece ...) finds a piece that has left its place")
                    yield Placed(what, slot, level)


@contextmanager
def _by_site(slots: Sites, owned: Test, only_top: Value) -> Iterator[Placed]:
    """A stack's pieces come from the bottom up."""
    code = slots.code
    with slots.each() as slot:
        if not code.setup.stacks:
            what = code.let(code[WHAT][slot])
            with code.when(owned(what)):
                yield Placed(what, slot, as_value(0))
            return
        height = code.let(code[COUNT][slot])
        if only_top.constant:
            what = code.let(code[WHAT][slot])
            with code.when(owned(what) & (height != 0)):
                yield Placed(what, slot, code.let(height - 1).assume(0, height.high))
            return
        with code.when(height), code.range(height, (height - 1) * only_top) as level:
            what = code.let(code[stacks.POOLED[WHAT]][stacks.node_at(code, slot, level)])
            with code.when(owned(what)):
                yield Placed(what, slot, level)


class OccupiedSites(Node[[], AbstractContextManager[Value]]):
    """Those of the board, in any order."""

    @contextmanager
    def write(self, code: Compiler, /) -> Iterator[Value]:
        with code.range(len(code.setup.board)) as site, code.when(count_in(code, site)):
            yield site


class PieceCount(Expr):
    """How many sites there are in a set that is all those of one owner, where a site holds one piece at most."""

    owner: Expr
    sites: Sites

    def write(self, code: Compiler, /) -> Value:
        return self.sites.count()
