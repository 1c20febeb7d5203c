"""Positions that come round again, and sites that a turn has been to."""

from __future__ import annotations

from enum import auto
from functools import partial

from engine.machine import CodeGen, Field, FieldShape, MoveDraft, Sink, StoredMove, action, legal
from engine.machine.history import position_hash, repetition, visited_sites
from engine.machine.play.turn import execute
from engine.wasm import I32, Long, Value
from ludemes.catalogue.declaration import Feature, Fixed, Symbol, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import sentences
from ludemes.library.arguments import site_or_last_to
from ludemes.library.base import Condition, Effect, Moves, Rule, Site, Then
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_at_least
from ludemes.library.rules.meta import Ban

_STORED = Field("stored position", lambda _: FieldShape(I32, [0, 0]))


class Sameness(Symbol):
    Positional = auto()
    PositionalInTurn = auto()
    Situational = auto()
    SituationalInTurn = auto()


@shared_fields
class AboutRepeats(Rule):
    """A position is the pieces, teams, seats and unnamed variable. A situation adds whose turn it is, and scores."""

    sameness: Fixed[Sameness | None] = None

    weight = 0

    @property
    def situational(self) -> bool:
        return self.sameness in (Sameness.Situational, Sameness.SituationalInTurn)

    @property
    def in_turn(self) -> bool:
        return self.sameness in (Sameness.PositionalInTurn, Sameness.SituationalInTurn)

    @property
    def log(self) -> repetition.Repeats:
        return repetition.repeats(self.situational, self.in_turn)

    def prepare(self, code: Code) -> None:
        self.log.bring_in(code)
        if self.situational:
            code.need(position_hash.PASSES)
            legal.stalemate_test(code, code.rules)

    def earlier(self) -> str:
        same = ", with the same player to move and the same scores" * self.situational
        return f"one from earlier in this {'turn' if self.in_turn else 'game'}{same}"


@ludeme("no Repeat")
class NoRepeat(AboutRepeats, Ban):
    """No move but a pass may bring back a position, or a situation, of this game or of this turn."""

    wants = (Feature.MOVEMENT,)

    def allows(self, code: Code, move: StoredMove) -> Value:
        def is_new() -> Value:
            with code.trial():
                execute(code, move)
                return code.let(~self.log.has_present(code))

        return code.any_of([lambda: move.is_pass, is_new])

    def in_english(self, say: Narrator) -> str:
        return f"no move but a pass may make the position the same as {self.earlier()}"


@ludeme("is Repeat")
class IsRepeat(AboutRepeats, Condition):
    """The position, or the situation, has come up before in this game or in this turn."""

    def emit(self, code: Code) -> Value:
        return self.log.has_present(code)

    def in_english(self, say: Narrator) -> str:
        return f"the position {say.yes('is', 'is not')} the same as {self.earlier()}"


@ludeme("is Cycle")
class IsCycle(Condition):
    """Before this move, the same run of positions came three times: four of them, or the players squared."""

    weight = 0
    english = "the same run of positions <has/has not> just come three times over"

    def prepare(self, code: Code) -> None:
        repetition.watch_for_cycles(code)

    def emit(self, code: Code) -> Value:
        return repetition.is_cycle(code)


@action
def _store_position(code: CodeGen) -> None:
    code.store_wide(code[_STORED].offset, 0, position_hash.hash_position(code))


@ludeme("remember State")
class RememberState(Effect):
    """Stores the position, for `avoidStoredState`."""

    then: Then | None = None

    weight = 0
    english = "make a note of the position"

    def offer(self, code: Code, sink: Sink) -> None:
        code.need(_STORED)
        sink(MoveDraft(partial(_store_position, code)))


@ludeme("avoidStoredState")
class AvoidStoredState(Effect):
    """The moves that do not bring back the stored position."""

    moves: Moves
    then: Fixed[Then | None] = None

    drops_then = True
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        stored = code.let_wide(Long.load(code[_STORED].offset))
        with self.moves.listed(code) as moves, moves.each() as move:
            with code.trial():
                execute(code, move)
                repeated = code.let(position_hash.hash_position(code).equals(stored))
            with code.when(~repeated):
                sink(move.draft)

    def in_english(self, say: Narrator) -> str:
        return sentences(say(self.moves), "the move may not bring back the position that was noted")


@ludeme("is Visited")
class IsVisited(Condition):
    """An earlier move of this turn started or ended on the site, which by default is where the last one ended."""

    site: Site | None = None

    weight = 0
    english = "{site:site} <has/has not> been the start or end of an earlier move of this turn"

    def prepare(self, code: Code) -> None:
        code.need(visited_sites.VISITED)

    def emit(self, code: Code) -> Value:
        if self.site is None:
            self.warn(code, "Ludii cannot load (is Visited) with no site: write (is Visited (last To))")
        site = site_or_last_to(code, self.site)
        expect_at_least(self, code.on(), site, 0)
        return visited_sites.is_visited(code, site)
