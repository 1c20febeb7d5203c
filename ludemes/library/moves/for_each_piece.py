"""The moves of each of a player's pieces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from operator import or_
from typing import Annotated

from engine.board import SiteKind
from engine.machine import Candidates, Sink, Sites, Trait, bitboards, indexed_sites, owner_of
from engine.machine.core import stacks
from engine.machine.core.site_view import count_in
from engine.machine.pieces import owned_list
from engine.machine.pieces.piece_order import each_arrival
from engine.machine.sites import piece_lists
from engine.machine.state.fields import COUNT, WHAT
from engine.wasm import Int, Label, Value, as_value, choose
from ludemes.catalogue import Ludeme, walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, Offers, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import leading, plain, series, under
from ludemes.library.arguments import as_tuple, holds
from ludemes.library.base import Condition, Effect, Kind, Moves, Number, PieceKind, Then
from ludemes.library.code import Code, code_of
from ludemes.library.containers import BOARD, container_number
from ludemes.library.moves.combinators import alternatives
from ludemes.library.moves.slide import MoveSlide
from ludemes.library.optimiser.attack_masks import AttackTable
from ludemes.library.optimiser.bitboard_moves import BitboardMoves, PieceGroup, piece_groups
from ludemes.library.optimiser.condition_masks import MaskCache, can_mask
from ludemes.library.optimiser.piece_order import list_may_go_stale, order_shows
from ludemes.library.roles import Player, Role, player_number

_MOST_CANDIDATES = 512
"""For one piece. Beyond this, too many tries would miss."""
_Piece = tuple[Value, Value, Value]
"""Its number, slot and level."""


@ludeme("forEach Piece")
class ForEachPiece(Effect):
    """The moves of each of the mover's pieces on the board: their own, or those given here.

    Another player's pieces move as though that player were the mover. `container` names a hand to look in
    instead of the board. Every piece of a stack moves, unless `top` holds.
    """

    on: Named[Kind] = None
    kinds: Annotated[PieceKind | tuple[PieceKind, ...] | None, Interest(0.1, presence=0)] = None
    container: Named[Fixed[Number | None]] = None
    container_name: Fixed[str | None] = None
    moves: Kept[Moves | None] = None
    who: Fixed[Player | Role | None] = None
    top: Named[Annotated[Fixed[Condition | None], Offers(Feature.STACKS)]] = None
    then: Annotated[Then | None, Interest(0.7)] = None

    binds = {"moves": ("from", "level")}
    exclusive = (("container", "container_name"),)
    wants = (Feature.PIECE_MOVES, Feature.PIECES)
    idioms = ("(forEach Piece)",)

    def traits(self) -> Trait:
        return Trait.NONE if self.top is None else Trait.STACKS

    def offer(self, code: Code, sink: Sink) -> None:
        self._visit(code, lambda moves: moves.generate(code, sink))

    def probe(self, code: Code, sink: Sink) -> None:
        if not code.optimise or not code.any_move_will_do:
            super().probe(code, sink)
            return
        bitboard_moves = BitboardMoves.of(code, self._groups(code))
        if bitboard_moves is None:
            self._visit(code, lambda moves: moves.probe(code, sink))
            return
        with code.when(~code.over):
            bitboard_moves.probe(sink)

    def _is_plain(self, code: Code) -> bool:
        """Whether these are just the mover's pieces, as the board shows them."""
        on_board = self.container is None and self.container_name is None
        return on_board and self.who in (None, Role.Mover) and not list_may_go_stale(code)

    def _groups(self, code: Code) -> list[PieceGroup]:
        """Empty unless their sites are known as masks."""
        return piece_groups(code, self._rule_of(code)) if can_mask(code) and self._is_plain(code) else []

    def _visit(self, code: Code, emit: Callable[[Moves], None]) -> None:
        """Each piece: in Ludii's order where that could show, or else in the order of the sites."""
        listed = order_shows(code, self)
        if not listed and (own := self._groups(code)):
            sites = reduce(or_, (group.sites(code) for group in own))
            with code.when(~code.over), sites.each() as site:
                self._by_rule(code, code.on().what(site), site, 0, emit)
            return
        everyone = self.who in (Role.All, Role.Each)
        player = code.let(player_number(code, self.who or Role.Mover))
        only_top = code.let(holds(code, self.top, default=False))

        def owned(what: Value) -> Value:
            return what != 0 if everyone else owner_of(code, what) == player

        walk = partial(_in_ludii_order, backwards=self.on is not None) if listed else _by_site
        pieces = walk(self._slots(code), owned, only_top)
        with code.when(~code.over), pieces as (what, slot, level), self._as_mover(code, player):
            plain = slot.high < code.setup.hand_sites.stop
            site = slot if plain else code.let(code.table(site for _, site in code.setup.sites)[slot])
            self._by_rule(code, what, site, level, emit)

    def _slots(self, code: Code) -> Sites:
        """Given no kind, Ludii takes pieces on every kind of site, up to the board's last number."""
        setup = code.setup
        size = code.on(self.on).size
        kinds = setup.slots if self.on is None else [self.on]
        board = [slot for kind in kinds for slot in setup.slots[kind][:size]]
        hands = [hand.sites if self.on in (None, SiteKind.Cell) else () for hand in setup.hands]
        return indexed_sites(code, [board, *hands], self._container(code))

    def _container(self, code: Code) -> Value:
        given = self.container or self.container_name
        return as_value(BOARD) if given is None else container_number(code, given, self)

    def propose(self, code: Code) -> Candidates | None:
        view = code.on(self.on)
        if self.who not in (None, Role.Mover) or view.kind is not code.setup.board.kind:
            return None
        if list_may_go_stale(code):
            return None
        if code.setup.stacks or code.setup.other_kinds or self._container(code).constant != BOARD:
            return None
        bitboard_moves = BitboardMoves.of(code, self._groups(code))
        if bitboard_moves is not None:
            return bitboard_moves.candidates()
        counts: list[int] = []

        def measure(moves: Moves) -> None:
            found = moves.candidates(code)
            counts.append(_MOST_CANDIDATES + 1 if found is None else found.count.high)

        with code.aside():
            anywhere = code.let(code.variable(0, 0, view.size - 1))
            self._by_rule(code, view.what(anywhere), anywhere, 0, measure)
        each = max(counts, default=0)
        if not 0 < each <= _MOST_CANDIDATES:
            return None
        pieces, shared = piece_lists.owned_sites(code, code.mover), self._shared_masks(code)

        def offer(index: Value, sink: Sink) -> None:
            choice = code.let(index % each)

            def try_choice(moves: Moves) -> None:
                outer, code.shared_masks = code.shared_masks, shared
                found = moves.candidates(code)
                code.shared_masks = outer
                assert found is not None
                with code.when(choice < found.count):
                    found.offer(choice, sink)

            site = code.let(pieces[index // each])
            self._by_rule(code, view.what(site), site, 0, try_choice)

        return Candidates(pieces.length * each, offer)

    def _shared_masks(self, code: Code) -> dict[int, MaskCache]:
        rules = dict.fromkeys(self._rule_of(code) if can_mask(code) else ())
        moves = [move for rule in rules if rule is not None for move in alternatives(rule)]
        masks, slides = MaskCache(code), [move for move in moves if isinstance(move, MoveSlide)]
        for slide in slides:
            slide.fill_masks(masks)
        return dict.fromkeys(map(id, slides), masks)

    def reach(self, code: Code, site: Value, found: Label) -> None:
        view = code.on()
        is_flat = self.on is None and not (code.setup.stacks or code.setup.other_kinds)
        if not (is_flat and bitboards.covers(view) and self._is_plain(code)):
            super().reach(code, site, found)
            return

        def look(moves: Moves) -> None:
            moves.generate(code, lambda draft: found.go_if(site == draft.target))

        attacks = AttackTable(code, self._rule_of(code))
        with code.when(~code.over & view.on_board(site)), attacks.each_origin(site) as origin:
            self._by_rule(code, view.what(origin), origin, 0, look)

    def _rule_of(self, code: Code) -> list[Moves | None]:
        """By piece number."""
        kinds = as_tuple(self.kinds)
        rules: list[Moves | None] = [None]
        for piece, own in zip(code.setup.pieces[1:], code.symbols.piece_moves[1:], strict=True):
            rule = (self.moves or own) if not kinds or piece.kind in kinds else None
            rules.append(rule if isinstance(rule, Moves) else None)
        return rules

    def _by_rule(
        self, code: Code, what: Value, site: Value, level: Int, emit: Callable[[Moves], None]
    ) -> None:
        """Writes each distinct rule once, and picks the one for the piece on the site."""
        rule_of = self._rule_of(code)
        rules = [rule for rule in dict.fromkeys(rule_of) if rule is not None]
        if not rules:
            self.warn(code, "(forEach Piece ...) finds no piece that has moves")

        def case(rule: Moves) -> None:
            with code.symbols.expanding(rule, "a piece's moves cannot be defined by its own moves"):
                emit(rule)

        choice = code.table(len(rules) if rule is None else rules.index(rule) for rule in rule_of)[what]
        with code.bind(from_=site, level=level):
            code.switch(choice, {number: partial(case, rule) for number, rule in enumerate(rules)})

    @contextmanager
    def _as_mover(self, code: Code, player: Value) -> Iterator[None]:
        if self.who in (None, Role.Mover) or player.constant in (0, code.setup.shared):
            yield
            return
        other = code.let((player - 1).indexes(code.setup.players) & (player != code.mover))
        changes = (player, code.mover), (code.mover, code.next), (code.mover, code.prev)
        with code.pretending(*(choose(other, new, old) for new, old in changes)):
            yield

    def in_english(self, say: Narrator) -> str:
        kinds = plain(series(as_tuple(self.kinds), "or")) + " pieces" if self.kinds else "pieces"
        owner = "the" if self.who in (Role.All, Role.Each) else say.whose(self.who)
        container = self.container or self.container_name
        where = "" if container is None else f" in {say.container(container)}"
        if container is None and any(not hand.name.startswith("Dice") for hand in say.facts.setup.hands):
            where = " on the board"
        pieces = f"{owner} {kinds}{where}{say.flagged(self.top, ' on top of a stack')}"
        if self.who not in (None, Role.Mover, Role.All, Role.Each, Role.Shared, Role.Neutral):
            pieces += ' (reading "you" as their owner)'
        moves = self.moves or sole_piece_move(code_of(say))
        if moves is None:
            return f"move {'one' if say.choosing else 'each'} of {pieces} (see How the pieces move)"
        body = say.naming(from_=f"the piece's {say.noun}")(moves)
        if say.choosing and (verb := re.match("(move|slide|jump|leap|advance) it ", body)):
            return f"{verb[1]} one of {pieces} {body[verb.end() :]}"
        if say.choosing:
            return leading(f"choose one of {pieces} and", body)
        return under(f"for each of {pieces}", body)


@contextmanager
def _by_site(slots: Sites, owned: Callable[[Value], Value], only_top: Value) -> Iterator[_Piece]:
    """A stack's pieces come from the bottom up."""
    code = slots.code
    with slots.each() as slot:
        if not code.setup.stacks:
            what = code.let(code[WHAT][slot])
            with code.when(owned(what)):
                yield what, slot, as_value(0)
            return
        height = code.let(code[COUNT][slot])
        with code.when(height), code.range(height, (height - 1) * only_top) as level:
            what = code.let(code[stacks.POOLED[WHAT]][stacks.node_at(code, slot, level)])
            with code.when(owned(what)):
                yield what, slot, level


@contextmanager
def _in_ludii_order(
    slots: Sites, owned: Callable[[Value], Value], only_top: Value, backwards: bool
) -> Iterator[_Piece]:
    """By piece number first."""
    code = slots.code
    with code.range(len(code.setup.pieces), 1) as what, code.when(owned(what)):
        with each_arrival(code, what, backwards) as (slot, level):
            buried = only_top & (count_in(code, slot) != level + 1)
            with code.when(slots.contains(slot) & ~buried):
                if code.setup.traits & (Trait.STACKS | Trait.REPEATS):
                    gone = owned_list.is_stale(code, what, slot, level)
                    code.quirk_if(gone, "(forEach Piece ...) finds a piece that has left its place")
                yield what, slot, level


def sole_piece_move(code: Code) -> Ludeme | None:
    """The move of every player's pieces, if they have only one and only one rule calls for it."""
    callers = [node for node in code.symbols.of_type(ForEachPiece) if node.moves is None]
    if len(callers) != 1 or callers[0].who not in (None, Role.Mover):
        return None
    pieces = zip(code.setup.pieces, code.symbols.piece_moves, strict=True)
    found = {moves for piece, moves in pieces if 0 < piece.owner < code.setup.shared or moves is not None}
    move = found.pop() if len(found) == 1 else None
    return None if move is None or callers[0] in walk(move) else move
