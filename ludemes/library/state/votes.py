"""Proposals, and votes on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, partial

from engine import ir
from engine.appearance import MoveName
from engine.machine import OFF, CodeGen, Event, Field, FieldShape, MoveDraft, action, assign
from engine.machine.play.moves import ChosenMove
from engine.machine.state.layout import single
from engine.wasm import I32, U8, Row, Value
from ludemes.catalogue.declaration import Fixed, Ludeme, ludeme, shared_fields
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Effect, Moves, Rule, Then
from ludemes.library.code import Code


def _undecide(code: CodeGen, _: ChosenMove) -> None:
    code[_DECIDED].set(OFF)


_DECIDED = Field("decided motion", lambda _: FieldShape(I32, [OFF]), {Event.PLY_STARTS: _undecide})
_VOTES_CAST = single("votes cast", element=U8)


@cache
def _per_motion(name: str, motions: int) -> Field:
    return Field(name, lambda _: FieldShape(U8, [0] * motions))


@action
def _vote(code: CodeGen, motion: Value, *, motions: int) -> None:
    votes, proposed = code[_per_motion("votes", motions)], code[_per_motion("proposed", motions)]
    votes[motion] += 1
    code[_VOTES_CAST].set(code[_VOTES_CAST].value + 1)
    with code.when(code[_VOTES_CAST].value == code.setup.players):
        code[_VOTES_CAST].set(0)
        with code.range(motions) as counted:
            with code.when(votes[counted] > code.setup.players // 2):
                code[_DECIDED].set(counted)
            votes[counted] = proposed[counted] = 0


class AboutMotions(Rule):
    """A ludeme that names things that can be proposed and voted for."""

    motions: str | tuple[str, ...]

    weight = 0

    def prepare(self, code: Code) -> None:
        count = len(_agenda(code.symbols.ludemes))
        code.need(_DECIDED, _VOTES_CAST, _per_motion("votes", count), self.proposed(code))

    def numbers(self, code: Code) -> list[int]:
        agenda = _agenda(code.symbols.ludemes)
        if not set(as_tuple(self.motions)) <= set(agenda):  # An analysis may ask in a game that does not.
            raise self.error("no rule of the game names this motion")
        return [agenda.index(motion) for motion in as_tuple(self.motions)]

    def proposed(self, code: Code) -> Field:
        return _per_motion("proposed", len(_agenda(code.symbols.ludemes)))


def _agenda(ludemes: Iterable[Ludeme]) -> list[str]:
    parts = (part for part in ludemes if isinstance(part, AboutMotions))
    return sorted({motion for part in parts for motion in as_tuple(part.motions)})


def move_names(ludemes: Iterable[Ludeme]) -> Iterator[MoveName]:
    """How a player is told of proposals and votes."""
    agenda = _agenda(ludemes)
    for number, motion in enumerate(agenda):
        yield MoveName(f"propose {motion}", _per_motion("proposed", len(agenda)), number)
        yield MoveName(f"vote {motion}", _per_motion("votes", len(agenda)), number)
        yield MoveName(f"vote {motion}", _DECIDED, value=number)


@shared_fields
class MotionChoice(AboutMotions, Moves):
    """A move for each of the motions."""

    motions: Fixed[str | tuple[str, ...]]
    then: Then | None = None

    def write(self, code: Code, motion: Value) -> None:
        raise NotImplementedError

    def lower(self, code: Code) -> ir.Moves:
        numbers = self.numbers(code)
        choice = ir.offer(self.form, lambda: MoveDraft(partial(self.write, code, code.register("motion"))))
        motions = ir.Primitive("motions", lambda: Row(code.table(numbers), len(numbers)))
        return ir.ForNumbers(choice, ("motion",), motions)


@ludeme("move Propose")
class MovePropose(MotionChoice):
    """Chooses a motion to propose. It stands until a vote is complete."""

    english = "propose {motions:quoted}"

    def write(self, code: Code, motion: Value) -> None:
        assign(code, self.proposed(code), 1, motion)


@ludeme("propose")
class Propose(MovePropose, Effect):
    """Proposes these motions, as part of another rule."""


@ludeme("move Vote")
class MoveVote(MotionChoice):
    """Chooses a motion to vote for. Once there are as many votes as players, one with over half is decided."""

    english = "vote for {motions:quoted} (once all have voted, a motion with over half the votes is carried)"

    def write(self, code: Code, motion: Value) -> None:
        _vote(code, motion, motions=len(_agenda(code.symbols.ludemes)))


@ludeme("vote")
class Vote(MoveVote, Effect):
    """Votes for these motions, as part of another rule."""


@ludeme("is Proposed")
class IsProposed(AboutMotions, Condition):
    """The motion has been proposed since the last complete vote."""

    motions: Fixed[str]

    english = "{motions} <has/has not> been proposed since the last vote"

    def emit(self, code: Code) -> Value:
        return code[self.proposed(code)][self.numbers(code)[0]] != 0


@ludeme("is Decided")
class IsDecided(AboutMotions, Condition):
    """The last move completed a vote, which this motion won."""

    motions: Fixed[str]

    english = "a vote <has/has not> just carried {motions}"

    def emit(self, code: Code) -> Value:
        return code[_DECIDED].value == self.numbers(code)[0]
