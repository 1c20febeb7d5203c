"""Pieces in a row."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated

from engine import ir
from engine.board import Direction, SiteKind
from engine.machine import SiteView, owner_of
from engine.machine.sites.general import Test
from engine.wasm import TRUE, Label, Value, Variable
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Typical, Usual, Wants, ludeme
from ludemes.catalogue.tags import Topic, WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import inflected, plural
from ludemes.library.arguments import as_tuple, emit_all, holds, is_one_of, site_or_last_to
from ludemes.library.base import Condition, Kind, Number, PieceNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.roles import Role, player_number


@ludeme("is Line", WinTag.LINE, Topic.ADJACENCY)
class IsLine(Condition):
    """The last piece placed or moved stands in a line of `length` or more of its kind.

    With a role, any of that player's pieces count; with `what` or `whats`, those pieces. With `exact`, a longer
    line does not count. With `contiguous:False`, the pieces need only be on one straight line.

    Among stacks a piece at any level counts, or with `top` only the top one. With `byLevel` the line is one in
    space: level, sloping or straight down.
    """

    kind: Kind = None
    length: Annotated[Number, Typical(3, 5)]
    direction: Direction | None = None
    through: Named[Fixed[Site | None]] = None
    through_any: Named[Fixed[Region | None]] = None
    who: Fixed[Role | None] = None
    what: Named[Fixed[PieceNumber | None]] = None
    whats: Named[Fixed[tuple[PieceNumber, ...] | None]] = None
    exact: Named[Annotated[Condition | None, Interest(0.5)]] = None
    contiguous: Named[Annotated[Condition | None, Interest(0.1), Usual("False")]] = None
    if_: Named[Fixed[Condition | None]] = None
    by_level: Named[Annotated[Condition | None, Interest(0.3), Usual("True"), Wants(Feature.STACKS)]] = None
    top: Named[Annotated[Condition | None, Interest(0.3), Usual("True"), Wants(Feature.STACKS)]] = None

    exclusive = (("through", "through_any"), ("who", "what", "whats"))
    binds = {"if_": ("to",)}
    weight = 3
    idioms = ("(is Line 3)", "(is Line 4)", "(is Line 5)")

    def emit(self, code: Code) -> Value:
        view, found = code.on(self.kind), code.flag(0)
        with code.block() as done:
            if code.setup.stacks:
                self._look_through_stack(code, view, found, done)
            elif self.through_any is None:
                self._look_through(code, view, site_or_last_to(code, self.through), found, done)
            else:
                with self.through_any.sites(code).each() as pivot:
                    what = code.let(view.what(pivot))
                    with code.when(self._is_wanted(code, what)(what) if self._pieces else TRUE):
                        self._look_through(code, view, pivot, found, done)
        return code.let(found)

    @property
    def _pieces(self) -> tuple[Number, ...]:
        return as_tuple(self.what) + as_tuple(self.whats)

    @property
    def _names_pieces(self) -> bool:
        return any(given is not None for given in (self.who, self.what, self.whats))

    def _is_wanted(self, code: Code, pivot_what: Value) -> Test:
        if self.who is not None:
            player = code.let(player_number(code, self.who))
            return lambda what: (what != 0) & (owner_of(code, what) == player)
        wanted = emit_all(code, *self._pieces) or [pivot_what]
        return lambda what: is_one_of(code, what, wanted)

    def _counts(self, code: Code, has_piece: Test, site: Value) -> Value:
        with code.bind(to=site):
            return code.all_of([partial(has_piece, site), partial(holds, code, self.if_)])

    def _look_through(self, code: Code, view: SiteView, pivot: Value, found: Variable, done: Label) -> None:
        """As in Ludii, a pivot that is off the board or fails `if` ends the whole search."""
        done.go_unless(view.on_board(pivot))
        if view.kind is SiteKind.Edge:
            is_late = pivot >= len(view.board.view(SiteKind.Vertex))
            code.quirk_if(is_late, "Ludii finds no line through an edge whose number no vertex has")
            done.go_if(is_late)
        pivot = view.narrow(pivot)
        with code.bind(to=pivot):
            done.go_unless(holds(code, self.if_))
            length, exact = code.let(self.length.emit(code)), code.let(holds(code, self.exact, default=False))
        contiguous = code.let(holds(code, self.contiguous))
        what = code.let(view.what(pivot))
        is_wanted = self._is_wanted(code, what)
        direction = self.direction or Direction.Adjacent

        counts = None
        if self.if_ is not None:
            counts = partial(self._counts, code, lambda site: is_wanted(code.let(view.what(site))))
        line = view, pivot, direction, length, exact, is_wanted
        with code.when(is_wanted(what) if self._names_pieces else TRUE):
            found.set(
                ir.InLine(*line, contiguous, counts, self.who is not None, len(self._pieces) <= 1)(code)
            )
            done.go_if(found)

    def _look_through_stack(self, code: Code, view: SiteView, found: Variable, done: Label) -> None:
        if self.through_any is not None or self.contiguous is not None:
            unused = "`throughAny` or `contiguous`"
            self.warn(code, f"in a game with stacks, (is Line ...) makes no use of {unused}")
        pivot = site_or_last_to(code, self.through)
        length, exact = code.let(self.length.emit(code)), code.let(holds(code, self.exact, default=False))
        expect_board_site(self, view, pivot)
        found.set((pivot >= 0) & (length == 1))
        done.go_if(found | ~view.on_board(pivot))
        pivot, direction = view.narrow(pivot), self.direction or Direction.Adjacent
        is_wanted = self._is_wanted(code, code.let(view.what(pivot)))
        line = view, pivot, direction, length, exact, is_wanted
        if self.by_level is not None:
            with code.when(self.by_level.emit(code)):
                found.set(ir.InSpace(*line, like_the_top=not self._names_pieces)(code))
                done.go()
        has_wanted = partial(_has_wanted, view, is_wanted, code.let(holds(code, self.top, default=False)))
        done.go_unless(has_wanted(pivot))
        found.set(ir.InLine(*line, TRUE, partial(self._counts, code, has_wanted))(code))

    def in_english(self, say: Narrator) -> str:
        length = say.term(self.length)
        exact = say.flagged(self.exact, "exactly")
        pieces = plural(say.owned(inflected("piece"), self.who))
        if not self._names_pieces:
            owners = [piece.owner for piece in say.facts.setup.pieces[1:]]
            pieces = f"pieces of its {'colour' if len(set(owners)) == len(owners) else 'kind and colour'}"
        elif self.who is None:
            pieces = f"pieces, each {say.piece(self._pieces)}"
        line, amount = say.line(self.direction), f"{exact} {length}" if exact else f"{length} or more"
        if line.endswith(" line"):
            line = f"{line[3:]} of {amount} {pieces}"
        else:
            line = f"a line of {amount} {pieces}, running {say.ways(self.direction)}"
        say.define("line", "a straight row of pieces, with no gap unless the rule allows gaps")
        subject = say.subject(self.through)
        if self.through_any is not None:
            subject = re.sub(
                f"^any ({say.noun} that holds an? )?", say.yes("some ", "no "), say.any(self.through_any)
            )
            subject = re.sub("^some of", "one of", re.sub("^no of", "none of", subject))
        verb = "is not" if say.denying and not subject.startswith(("no ", "none ")) else "is"
        extras = (
            "[{contiguous!}, gaps allowed][, counting only a $site "
            "{if_:that}][{top?}, counting only the top of each stack]"
            "[{by_level?}, level, sloping or upright through the stacks]"
        )
        return f"{subject} {verb} in {line}{say.afresh().fill(self, extras)}"


def _has_wanted(view: SiteView, is_wanted: Test, top_only: Value, site: Value) -> Value:
    """Whether the top piece of a stack counts, or else a piece at any level."""
    code, found = view.code, view.code.flag(0)
    with code.when(top_only):
        found.set(is_wanted(code.let(view.what(site))))
    with code.otherwise(), code.range(view.height(site)) as level:
        found.set(found | is_wanted(code.let(view.what(site, level))))
    return code.let(found)
