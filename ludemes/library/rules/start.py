"""Setting up the start position: the list of steps, loops over them, and what players start with."""

from __future__ import annotations

from typing import Annotated

from engine.machine import OFF, note_setup
from engine.machine.state.fields import SCORE
from ludemes.catalogue.declaration import Feature, Fixed, Named, Typical, ludeme
from ludemes.catalogue.tags import ConceptTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets
from ludemes.library.base import (
    Condition,
    Number,
    NumbersGiven,
    Region,
    Rule,
    as_tuple,
    holds,
    number_or,
    values_of,
)
from ludemes.library.code import Code
from ludemes.library.quirks.start_sizes import obstacles_to_loading
from ludemes.library.roles import Role, each_named_player, scorer


class StartRule(Rule):
    """One step of setting up."""

    def set_up(self, code: Code) -> None:
        raise NotImplementedError

    def claim_room(self, code: Code) -> None:
        """Ludii sizes its storage from the start rules, before there is a position for them to look at."""
        limits = code.limits
        for obstacle in obstacles_to_loading(code, self):
            self.warn(code, f"Ludii cannot load a ({self.form} ...) whose size depends on {obstacle}")
        with code.aside():
            state = number_or(code, getattr(self, "state", None), 0)
            limits.starting_state = max(limits.starting_state, state.high)
            limits.pieces_placed += 0 if code.setup.stacks else self.pieces_reckoned(code)

    def pieces_reckoned(self, code: Code) -> int:
        """How many pieces Ludii supposes it to put out, in working out the highest count. Its code is dropped."""
        return 0


@ludeme("start")
class Start(Rule):
    """The steps that set the game up, in order."""

    rules: tuple[StartRule, ...] | StartRule

    def set_up(self, code: Code) -> None:
        for rule in as_tuple(self.rules):
            rule.claim_room(code)
            rule.set_up(code)

    def in_english(self, say: Narrator) -> str:
        steps = [say.as_effect()(rule) for rule in as_tuple(self.rules)]
        return steps[0] if len(steps) == 1 else bullets("in order", steps)


@ludeme("forEach Player")
class StartForEachPlayer(StartRule):
    """Takes a step once for each player, who is `(player)` meanwhile."""

    rule: StartRule

    binds = {"rule": ("player",)}
    weight = 0
    english = "for each player, {rule}"

    def set_up(self, code: Code) -> None:
        with code.range(code.setup.shared, 1) as player, code.bind(player=player):
            self.rule.set_up(code)


@ludeme("forEach")
class StartForPlayers(StartRule):
    """Takes a step once for each of these players, who is `(player)` meanwhile."""

    players: Fixed[NumbersGiven]
    rule: StartRule

    binds = {"rule": ("player",)}
    weight = 0
    english = "for each player among {players}, {rule}"

    def set_up(self, code: Code) -> None:
        with (
            values_of(code, self.players).each() as player,
            code.when(player.indexes(code.setup.shared + 1)),
            code.bind(player=player),
        ):
            self.rule.set_up(code)


@ludeme("forEach Site")
class StartForEachSite(StartRule):
    """Takes a step once for each site of a region that meets the condition, which is `(site)` meanwhile."""

    region: Region
    if_: Named[Condition | None] = None
    rule: StartRule

    binds = {"if_": ("site",), "rule": ("site",)}
    weight = 0
    english = "for each $site among {region}[ {if_:that}], {rule}"

    def set_up(self, code: Code) -> None:
        with (
            self.region.sites(code).frozen().each() as site,
            code.bind(site=site),
            code.when(holds(code, self.if_)),
        ):
            self.rule.set_up(code)


@ludeme("forEach Value")
class StartForEachValue(StartRule):
    """Takes a step once for each number from `min` to `max`, which is `(value)` meanwhile."""

    min: Named[Number]
    max: Named[Number]
    rule: StartRule

    binds = {"rule": ("value",)}
    weight = 0
    english = "for each number N from {min} to {max}, {rule}"

    def set_up(self, code: Code) -> None:
        least = code.let(self.min.emit(code))
        with code.range(self.max.emit(code) + 1, least) as value, code.bind(value=value):
            self.rule.set_up(code)


@ludeme("set Score", ConceptTag.Scoring)
class StartScore(StartRule):
    """Gives a player, or each of them, a score to start with."""

    who: Role | None = None
    score: Annotated[Number, Typical(0, 3)]

    wants = (Feature.SCORES,)
    weight = 0
    english = "{who:whose|each player's} score starts at {score}"

    def set_up(self, code: Code) -> None:
        score = code.let(self.score.emit(code))
        with each_named_player(code, Role.All if self.who in (None, Role.Each) else self.who) as player:
            code[SCORE][scorer(code, player)] = score
            note_setup.now(code, OFF)
