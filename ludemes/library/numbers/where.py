"""Finding a piece."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from engine.machine import OFF, FixedSites, SiteView
from engine.machine.pieces.piece_order import each_arrival
from engine.machine.sites.bitboards import Among
from engine.machine.state.fields import WHAT
from engine.wasm import TRUE, Int, Value
from ludemes.catalogue import Ludeme
from ludemes.catalogue.declaration import Fixed, Named, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import holds, number_or
from ludemes.library.base import Condition, Kind, Number, PieceKind, PieceNumber, PlayerNumber, Site
from ludemes.library.code import Code
from ludemes.library.numbers.pieces import owned_piece
from ludemes.library.numbers.stacks import StackMeasure
from ludemes.library.roles import Role, player_number


@ludeme("where")
class WherePiece(Number):
    """The first site of the board that holds the piece with this number, or -1."""

    piece: PieceNumber
    kind: Kind = None

    sort = Sort.SITE
    weight = 0
    english = "the first $site that holds {piece}"

    def emit(self, code: Code) -> Value:
        view, what = code.on(self.kind), code.let(self.piece.emit(code))
        found = code.variable(OFF, OFF, view.size - 1)
        with code.when(what > 0), code.block() as done, _each_site_holding(view, what) as site:
            found.set(site)
            done.go()
        return code.let(found)


@ludeme("where")
class WhereOwned(Number):
    """A site of the board that holds a player's first piece with this in its name, or -1.

    Among several, it is usually the one that has stood longest.
    """

    name: PieceKind
    who: PlayerNumber | Role
    state: Named[Fixed[Number | None]] = None
    kind: Kind = None

    sort = Sort.SITE
    weight = 0

    def emit(self, code: Code) -> Value:
        what = code.let(owned_piece(code, self, self.name, player_number(code, self.who)))
        view, state = code.on(self.kind), number_or(code, self.state, OFF)
        found, first = code.variable(OFF, OFF, view.size - 1), code.setup.slots[view.kind].start
        with code.when(what > 0), code.block() as done, each_arrival(code, what) as (slot, _):
            site = code.let(slot - first)
            with code.when(view.on_board(site)), _each_level(view, site) as level:
                with code.when(_matches(view, site, level, what, state)):
                    found.set(site)
                    done.go()
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        say.define(
            "one piece of a kind",
            "where a rule speaks of one and there are several, it means the one that has stood longest where it is",
        )
        return say.fill(self, "the $site of {who:whose} {name:first_kind}[ in state {state}]")

    def equality_clause(self, say: Narrator, other: Ludeme | str) -> str | None:
        return f"{say.afresh().subject(self)} {say.yes('is', 'is not')} on {say.afresh().site(other)}"


class LevelSearch(StackMeasure):
    """Looks for a piece in one stack."""

    kind: Kind
    at: Number
    from_top: Condition | None

    def search(self, code: Code, what: Value, state: Int) -> Value:
        view, site = code.on(self.kind), code.let(self.at.emit(code))
        what, downwards = code.let(what), code.let(holds(code, self.from_top))
        found = code.variable(OFF, low=OFF)
        with code.when(view.on_board(site)), code.block() as done, code.range(view.count(site)) as level:
            with code.when(_matches(view, site, level, what, state)):
                found.set(level)
                done.go_unless(downwards)
        return code.let(found)


@ludeme("where Level")
class WhereLevel(LevelSearch):
    """The highest level of a stack on the board that holds this piece, or the lowest, or -1."""

    piece: PieceNumber
    kind: Kind = None
    at: Named[Site]
    from_top: Named[Fixed[Condition | None]] = None

    english = "the highest level[{from_top!}, or rather the lowest,] on {at} that holds {piece}"

    def emit(self, code: Code) -> Value:
        return self.search(code, self.piece.emit(code), OFF)


@ludeme("where Level")
class WhereLevelOwned(LevelSearch):
    """The highest level, or the lowest, that holds a player's first piece with this in its name, or -1."""

    name: PieceKind
    who: PlayerNumber | Role
    state: Named[Fixed[Number | None]] = None
    kind: Kind = None
    at: Named[Site]
    from_top: Named[Fixed[Condition | None]] = None

    english = (
        "the highest level[{from_top!}, or rather the lowest,] on {at} that holds {who:whose} {name}[ in "
        "state {state}]"
    )

    def emit(self, code: Code) -> Value:
        state = number_or(code, self.state, OFF)
        return self.search(code, owned_piece(code, self, self.name, player_number(code, self.who)), state)


def _each_level(view: SiteView, site: Value) -> AbstractContextManager[Value]:
    return view.code.range(view.count(site) if view.code.setup.stacks else 1)


def _matches(view: SiteView, site: Value, level: Int, what: Value, state: Int) -> Value:
    code = view.code
    state = code.let(state)
    in_state = TRUE if state.constant == OFF else (state == OFF) | (view.state(site, level) == state)
    return (view.what(site, level) == what) & in_state


@contextmanager
def _each_site_holding(view: SiteView, what: Value) -> Iterator[Value]:
    code = view.code
    if code.setup.stacks:
        with code.range(view.size) as site, _each_level(view, site) as level:
            with code.when(view.what(site, level) == what):
                yield site
    else:
        board = FixedSites(code, range(view.size))
        with board.holding(view, lambda site: view.what(site) == what, Among(WHAT, (what,))).each() as site:
            yield site
