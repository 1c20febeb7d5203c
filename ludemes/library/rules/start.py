"""The start rules that place no named piece: the list of steps, `forEach`, and `set Score`, `Count` and so on."""

from __future__ import annotations

from typing import Annotated

from engine.machine import OFF, Trait, note_setup
from engine.machine.pieces.actions import set_count
from engine.machine.state.fields import SCORE
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Typical, ludeme, shared_fields
from ludemes.catalogue.tags import ConceptTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, counted
from ludemes.library.arguments import as_tuple, holds, number_or, sites_of, values_of
from ludemes.library.base import Condition, Kind, Number, NumbersGiven, Region, Rule, Site
from ludemes.library.code import Code
from ludemes.library.numbers.board import COST, GIVEN_PHASE, HAS_GIVEN_PHASE
from ludemes.library.quirks.start_sizes import obstacles_to_loading
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.roles import Role, each_named_player, score_index


class StartRule(Rule):
    """One step of setting up."""

    def set_up(self, code: Code) -> None:
        raise NotImplementedError

    def reserve_storage(self, code: Code) -> None:
        """Ludii sizes its storage from the start rules, before there is a position for them to look at."""
        limits = code.limits
        for obstacle in obstacles_to_loading(code, self):
            self.warn(code, f"Ludii cannot load a ({self.form} ...) whose size depends on {obstacle}")
        with code.aside():
            state = number_or(code, getattr(self, "state", None), 0)
            limits.starting_state = max(limits.starting_state, state.high)
            limits.pieces_placed += 0 if code.setup.stacks else self.pieces_expected(code)

    def pieces_expected(self, code: Code) -> int:
        """How many pieces Ludii supposes it to put out, in working out the highest count. Its code is dropped."""
        return 0


@ludeme("start")
class Start(Rule):
    """The steps that set the game up, in order."""

    rules: tuple[StartRule, ...] | StartRule

    def set_up(self, code: Code) -> None:
        for rule in as_tuple(self.rules):
            rule.reserve_storage(code)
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
        with values_of(code, self.players).each() as player, code.when(player.indexes(code.setup.shared + 1)):
            with code.bind(player=player):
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
        with self.region.sites(code).frozen().each() as site, code.bind(site=site):
            with code.when(holds(code, self.if_)):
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
            code[SCORE][score_index(code, player)] = score
            note_setup.now(code, OFF)


@shared_fields
class SiteMarking(StartRule):
    """Gives one site, or each site of a region, a number."""

    amount: Fixed[Number]
    kind: Kind = None
    at: Named[Kept[Site | None]] = None
    to: Named[Kept[Region | None]] = None

    one_of = (("at", "to"),)
    weight = 0

    def set_up(self, code: Code) -> None:
        view = code.on(self.kind)
        with sites_of(code, self.to or self.at).frozen().each() as site:
            code.fail_if(~view.exists(site), f"({self.form} ...) names a site that does not exist")
            if self.form != "set Count":
                expect_board_site(self, view, site)
            self.mark(code, code.let(view.slot(site)), code.let(self.amount.emit(code)))
            note_setup.now(code, site)

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        raise NotImplementedError

    def where(self, say: Narrator) -> str:
        return say.exactly(self.at or self.to)


@ludeme("set Count")
class StartCount(SiteMarking):
    """Puts so many of the last kind of piece, with no owner, on a site or on each site of a region."""

    amount: Annotated[Number, Typical(2, 6)]

    offers = (Feature.PIECES, Feature.COUNTS)

    def traits(self) -> Trait:
        return Trait.COUNTS

    def pieces_expected(self, code: Code) -> int:
        sites = min(sites_of(code, self.to or self.at).count().high, code.setup.nowhere)
        return sites * self.amount.emit(code).high

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        set_count.now(code, slot, len(code.setup.pieces) - 1, amount)

    def in_english(self, say: Narrator) -> str:
        return f"put {counted(say.number(self.amount), say.token)} in {self.where(say)}"


@ludeme("set Cost")
class StartCost(SiteMarking):
    """Gives a site, or each site of a region, a cost for `(cost ...)` to read."""

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        code[COST][slot] = amount

    def in_english(self, say: Narrator) -> str:
        return f"give {self.where(say)} a cost of {say.number(self.amount)}"


@ludeme("set Phase")
class StartPhase(SiteMarking):
    """Gives a site, or each site of a region, a colour for `(phase of:...)` to read in place of its own."""

    def mark(self, code: Code, slot: Value, amount: Value) -> None:
        code[GIVEN_PHASE][slot] = amount
        code[HAS_GIVEN_PHASE][slot] = 1

    def in_english(self, say: Narrator) -> str:
        return f"give {self.where(say)} colour number {say.number(self.amount)}"
