"""The rules as a whole: what players may do, and in which phase."""

from __future__ import annotations

from typing import Annotated

from ludemes.catalogue.declaration import Fixed, Interest, Kept, Named, Offers, Sort, ludeme
from ludemes.catalogue.tags import ConceptTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, leading, sentences, under
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Moves, PhaseName, Rule
from ludemes.library.code import Code
from ludemes.library.moves.dice import Roll
from ludemes.library.moves.do import Do
from ludemes.library.moves.sequences import AllCombinations, Append
from ludemes.library.moves.sow import Sow
from ludemes.library.roles import Player, Role
from ludemes.library.rules.end import End
from ludemes.library.rules.meta import Meta
from ludemes.library.rules.start import Start


@ludeme("play")
class Play(Rule):
    """The moves that the mover chooses from."""

    moves: Moves

    def prepare(self, code: Code) -> None:
        _check_ends(code, self.moves, None)

    def in_english(self, say: Narrator) -> str:
        return leading("on your turn", say(self.moves))


def _check_ends(code: Code, choice: Moves, fused_by: Moves | None) -> None:
    """Looks for a sowing or a roll that is offered as a whole move, to which Ludii gives no proper ends."""
    if isinstance(choice, Sow | Roll):
        if fused_by is not None:
            raise fused_by.unsupported(f"a choice that is made from ({choice.form} ...)")
        choice.warn(code, f"({choice.form} ...) is offered as a move, after which (last To) is site 0")
        return
    for part in [choice.next] if isinstance(choice, Do) and choice.next else choice.parts():
        _check_ends(code, part, choice if isinstance(choice, Append | AllCombinations) else fused_by)


@ludeme("nextPhase", ConceptTag.Phase)
class NextPhase(Rule):
    """After a move, takes everyone, or one player, on to the named phase or the following one."""

    who: Fixed[Player | Role | None] = None
    condition: Kept[Condition | None] = None
    phase: Fixed[PhaseName | None] = None

    weight = 0

    def in_english(self, say: Narrator) -> str:
        who = "everyone goes" if self.who is None else say.does(self.who, "goes")
        phase = "the next phase" if self.phase is None else f"phase {say.quoted(self.phase)}"
        if self.condition is None:
            return f"after one move, {who} on to {phase}"
        return under(f"after a move, if {say.at_end()(self.condition)}", f"{who} on to {phase}")


@ludeme("phase")
class Phase(Rule):
    """A part of the game with its own moves, and perhaps its own ways to end."""

    name: Annotated[Fixed[str], Offers(Sort.PHASE_NAME)]
    owner: Fixed[Role | None] = None
    play: Play
    end: Annotated[End | None, Interest(presence=0.1)] = None
    next_phases: Annotated[NextPhase | tuple[NextPhase, ...] | None, Interest(0.5, presence=0)] = None

    weight = 0

    def in_english(self, say: Narrator) -> str:
        owner = "" if self.owner in (None, Role.Shared) else f" (for {say.player(self.owner)})"
        parts = (self.play, self.end, *as_tuple(self.next_phases))
        return bullets(f"phase {say.quoted(self.name)}{owner}", (say(part) for part in parts if part))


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

    def turns(self, say: Narrator) -> list[str]:
        """The English of what players may do."""
        raise NotImplementedError

    def in_english(self, say: Narrator) -> str:
        before = [say(part) for part in (self.meta, self.start) if part]
        return sentences(*before, *self.turns(say), say(self.end) if self.end else "")


@ludeme("rules")
class PlainRules(RuleSet):
    """Rules with one way to play throughout."""

    meta: Annotated[Meta | None, Interest(0.3)] = None
    start: Annotated[Start | None, Interest(0.5)] = None
    play: Play
    end: End

    def all_phases(self) -> tuple[Phase, ...]:
        return (Phase(name="", play=self.play),)

    def turns(self, say: Narrator) -> list[str]:
        return [say(self.play)]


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

    def turns(self, say: Narrator) -> list[str]:
        opening = "play goes in phases, and each player starts in the first"
        if any(phase.owner for phase in self.phases):
            opening += " that is not for another"
        always = [under("in any phase you may instead", say(self.play.moves))] if self.play else []
        return [opening, *map(say, self.phases), *always]
