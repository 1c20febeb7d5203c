"""The rules as a whole: what players may do, and in which phase."""

from __future__ import annotations

from typing import Annotated

from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, Offers, Sort, ludeme
from ludemes.library.kinds import Condition, Moves, PhaseName, Rule
from ludemes.library.roles import Player, Role
from ludemes.library.rules.end import End
from ludemes.library.rules.meta import Meta
from ludemes.library.rules.start import Start


@ludeme("play")
class Play(Rule):
    """The moves that the mover chooses from."""

    moves: Moves


@ludeme("nextPhase")
class NextPhase(Rule):
    """After a move, takes everyone, or one player, on to the named phase or the following one."""

    who: Fixed[Role | Player | None] = None
    condition: Kept[Condition | None] = None
    phase: Fixed[PhaseName | None] = None

    weight = 0


@ludeme("phase")
class Phase(Rule):
    """A part of the game with its own moves, and perhaps its own ways to end."""

    name: Annotated[Fixed[str], Offers(Sort.PHASE_NAME)]
    owner: Fixed[Role | None] = None
    play: Play
    end: Annotated[End | None, Interest(presence=0.1)] = None
    next_phases: Annotated[NextPhase | tuple[NextPhase, ...] | None, Interest(0.5, presence=0)] = None

    weight = 0


class RuleSet(Rule):
    """All the rules of a game."""

    meta: Meta | None
    start: Start | None
    end: End | None

    def all_phases(self) -> tuple[Phase, ...]:
        raise NotImplementedError

    def always(self) -> Play | None:
        """Moves that are open in every phase, besides its own."""
        return None


@ludeme("rules")
class PlainRules(RuleSet):
    """Rules with one way to play throughout."""

    meta: Annotated[Meta | None, Interest(0.3)] = None
    start: Annotated[Start | None, Interest(0.5)] = None
    play: Play
    end: End

    def all_phases(self) -> tuple[Phase, ...]:
        return (Phase(name="", play=self.play),)


@ludeme("rules")
class PhasedRules(RuleSet):
    """Rules in phases. Each player starts in the first phase that is theirs or shared."""

    meta: Annotated[Meta | None, Interest(0.3)] = None
    start: Annotated[Start | None, Interest(0.5)] = None
    play: Kept[Play | None] = None
    phases: Named[tuple[Phase, ...]]
    end: Kept[End | None] = None

    def all_phases(self) -> tuple[Phase, ...]:
        if not self.phases:
            raise self.error("the list of phases is empty", "give at least one (phase ...)")
        return self.phases

    def always(self) -> Play | None:
        return self.play
