"""Pieces in a row."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Annotated

from engine.board import Direction, SiteKind
from engine.machine import SiteSet, SiteView, owner_of
from engine.machine.fast.line_bits import LineBits
from engine.machine.geometry.lines import each_line, halves
from engine.machine.sites.general import Test
from engine.wasm import TRUE, Label, Row, Value, Variable, choose
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Typical, Usual, Wants, ludeme
from ludemes.catalogue.tags import Topic, WinTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import inflected, plural
from ludemes.library.arguments import as_tuple, emit_all, holds, is_one_of, site_or_last_to
from ludemes.library.base import Condition, Kind, Number, PieceNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.optimiser.line_shortcuts import answer_by_level_bits, halves_meet, unrolled_runs
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.roles import Role, player_number

_LONGEST_UNROLLED = 8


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

        def check(total: Value, reached: Value) -> None:
            found.set(choose(exact, total == length, reached))
            done.go_if(found)

        with code.when(is_wanted(what) if self._names_pieces else TRUE):
            plain = self.if_ is None and contiguous.constant == 1
            short, reach = length.constant in range(2, _LONGEST_UNROLLED), length.high - 1 + exact.high
            fast, bits = code.optimise and plain and short, None
            if (
                fast
                and code.trusts_incremental_fields
                and exact.constant is not None
                and len(as_tuple(self.whats)) <= 1
            ):
                bits = LineBits.of(view, direction, length.high, by_owner=self.who is not None)
            if bits is not None:
                found.set(bits.has_run(pivot, what, length.high, bool(exact.constant)))
                done.go_if(found)
            elif fast and self.who is None and not halves_meet(view, direction, reach):
                with unrolled_runs(view, pivot, direction, reach, is_wanted) as total:
                    check(total, total >= length)
            else:
                counts = partial(self._counts, code, lambda site: is_wanted(code.let(view.what(site))))
                with _runs(view, pivot, direction, contiguous, counts) as total:
                    # Ludii stops as a growing count meets the length, which a length of 1 never lets it do.
                    check(total, (total == length) | (total > length) & (length > 1))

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
        stacks = StackLines(view, self._is_wanted(code, code.let(view.what(pivot))))
        if self.by_level is not None:
            with code.when(self.by_level.emit(code)):
                plain = exact.constant == 0 and not self._names_pieces
                if (
                    plain
                    and code.trusts_incremental_fields
                    and length.constant in range(2, _LONGEST_UNROLLED)
                ):
                    answer_by_level_bits(view, pivot, direction, length.high, found, done)
                found.set(stacks.by_level(pivot, direction, length, exact))
                done.go()
        top_only = code.let(holds(code, self.top, default=False))
        counts = partial(self._counts, code, lambda site: stacks.has_wanted(site, top_only))
        done.go_unless(stacks.has_wanted(pivot, top_only))
        with _runs(view, pivot, direction, TRUE, counts) as total:
            found.set(choose(exact, total == length, (total >= length) & (length > 1)))
            done.go_if(found)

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


@contextmanager
def _runs(
    view: SiteView, pivot: Value, direction: Direction, contiguous: Value, counts: Test
) -> Iterator[Value]:
    """Loops over the lines through the pivot, giving how many sites count on each."""
    code, board = view.code, view.board
    lines = view.remember(
        ("lines", direction), lambda: [halves(board, s, direction) for s in range(view.size)]
    )
    all_halves = (half for own in lines for line in own for half in line)
    rays = view.rows(("line halves", direction), lambda: all_halves)
    firsts = view.table(("first line", direction), lambda: accumulate(map(len, lines), initial=0))
    with code.range(firsts[pivot + 1], firsts[pivot]) as line:
        total = code.variable(1, low=1)
        met = SiteSet(code) if board.wrap else None
        with code.range(2) as side, code.block() as broken, rays[line * 2 + side].each() as site:
            counted = code.let(counts(site))
            broken.go_if(contiguous & ~counted)
            if met is not None:
                counted = code.let(counted & ~met.contains(site))
                met.add(site)
            total.add(counted)
        yield code.let(total)


@dataclass(frozen=True, eq=False)
class StackLines:
    """Lines in a game with stacks, where a site has several pieces that may count."""

    view: SiteView
    is_wanted: Test

    def has_wanted(self, site: Value, top_only: Value) -> Value:
        """Whether the top piece counts, or else a piece at any level."""
        code, view = self.view.code, self.view
        found = code.flag(0)
        with code.when(top_only):
            found.set(self.is_wanted(code.let(view.what(site))))
        with code.otherwise(), code.range(view.height(site)) as level:
            found.set(found | self._counts(site, level))
        return code.let(found)

    def by_level(self, pivot: Value, direction: Direction, length: Value, exact: Value) -> Value:
        """Whether the top of the stack ends a line straight down, or is in a level or sloping one."""
        code = self.view.code
        top, found = code.let(self.view.height(pivot) - 1), code.flag(0)
        with code.when(top >= 0):
            found.set((length > 0) & (top + 1 >= length))
            with code.when(found), code.range(top, top + 1 - length) as level:
                found.set(found & self._counts(pivot, level))
            starts = self._counts(pivot, top)

            def is_long_enough(total: Value) -> Value:
                return choose(exact | (length <= 0), total == length, total >= length)

            with each_line(self.view, pivot, direction) as line, code.range(2, -1) as slope:
                ahead = code.let(starts * (1 + self._run(line.ahead, top, slope)))
                found.set(found | line.is_one_sided & is_long_enough(ahead))
                with line.each_behind() as ray:
                    # For an exact line that slopes down, Ludii counts only one side of the pivot.
                    behind = self._run(ray, top, -slope) * ~(exact & (slope < 0))
                    found.set(found | is_long_enough(code.let(ahead + behind)))
        return code.let(found)

    def _run(self, ray: Row, level: Value, slope: Value) -> Value:
        code = self.view.code
        run = code.variable(0, low=0)
        with code.block() as ended, ray.each() as site:
            ended.go_unless(self._counts(site, code.let(level + (run + 1) * slope)))
            run.add()
        return code.let(run)

    def _counts(self, site: Value, level: Value) -> Value:
        code, view = self.view.code, self.view
        is_wanted = self.is_wanted(code.let(view.what(site, level)))
        return code.let(level.indexes(view.height(site)) & is_wanted)
