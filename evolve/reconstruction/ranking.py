"""From the trials of a search to completions in order, and to the odds of each hole's alternatives."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deap import tools

from evolve.genome import Scores
from evolve.history import CheckedClaim, HistoricalScore
from evolve.output.folder import GAMES
from evolve.output.formats import ludii_safe
from evolve.reconstruction.fillings import Filling
from evolve.reconstruction.results import Alternative, Completion, Hole, Playability
from evolve.reconstruction.search import Trial
from evolve.reconstruction.space import FillingSpace
from evolve.similarity.play import first_alike
from ludemes.completion import Gap
from ludemes.errors import abridged

LISTED = 20
"""The rest are listed only if they are on the Pareto front."""
_PEAK = 4
"""Scores differ little beside the odds that they stand for, so those go by this power of them."""
_LEAST_ODDS = 1e-30


@dataclass
class Scored:
    trial: Trial
    playability: Playability
    history: HistoricalScore

    @property
    def score(self) -> float:
        return self.history.value * self.playability.score

    @property
    def odds(self) -> float:
        """Evidence is in the score as a share of what is claimed, and here by how surely it is claimed."""
        donors = 1 if self.history.donors is None else self.history.donors
        return max(self.history.likelihood * (donors * self.playability.score) ** _PEAK, _LEAST_ODDS)


@dataclass(eq=False)
class Behaviour:
    """Completions that play alike, the best first. They count once, and each has the donors of all."""

    members: list[Scored]
    joint: Scored

    @cached_property
    def fitness(self) -> Scores:
        """The two scores as they are reported, for DEAP to sort by."""
        return Scores((round(self.joint.history.value, 4), self.joint.playability.score))


def behaviours(space: FillingSpace, trials: Sequence[Trial]) -> list[Behaviour]:
    """The best first."""
    scored = [
        Scored(trial, trial.outcome.playability, space.historical(trial.rules, trial.fillings))
        for trial in trials
        if trial.outcome.playability
    ]
    groups: list[list[Scored]] = []
    known = bytearray()
    for each in sorted(scored, key=lambda each: -each.score):
        if (at := first_alike(each.trial.outcome.behaviour, known)) is not None:
            groups[at].append(each)
        else:
            groups.append([each])
            known += bytes.fromhex(each.trial.outcome.behaviour)
    found = [Behaviour(members, _joint(space, members)) for members in groups]
    return sorted(found, key=lambda each: -each.joint.score)


def _joint(space: FillingSpace, members: list[Scored]) -> Scored:
    best = members[0]
    by_hole = zip(*(each.trial.fillings for each in members), strict=True)
    pooled = [own and own.pooled(filter(None, others)) for own, *others in by_hole]
    return replace(best, history=space.historical(best.trial.rules, pooled))


def rank(space: FillingSpace, found: Sequence[Behaviour], name: str) -> tuple[list[Hole], list[Completion]]:
    alternatives = [_alternatives(at, found) for at in range(len(space.gaps))]
    holes = [
        Hole(gap.written, _where(gap), gap.line, tuple(each.values()))
        for gap, each in zip(space.gaps, alternatives, strict=True)
    ]
    front = tools.sortNondominated(found, len(found), first_front_only=True)[0] if found else []
    completions: list[Completion] = []
    for at, behaviour in enumerate(found):
        # A point that ties with a listed one adds nothing to the front.
        if at < LISTED or (
            behaviour in front and behaviour.fitness not in (each.fitness for each in found[:at])
        ):
            best, number = behaviour.joint, len(completions) + 1
            taken = zip(best.trial.fillings, alternatives, strict=True)
            title = f"{ludii_safe(name)} {number}".strip()
            completion = Completion(
                rank=number,
                name=title,
                file=f"{GAMES}/{number:02}-{_slug(name)}.lud",
                rules=replace(best.trial.rules, name=title),
                fillings=tuple(None if own is None else options[own.text] for own, options in taken),
                historical=behaviour.fitness.values[0],
                playability=best.playability,
                score=round(best.score, 4),
                pareto=behaviour in front,
                alike=len(behaviour.members) - 1,
            )
            completions.append(completion)
    return holes, completions


def _alternatives(at: int, found: Sequence[Behaviour]) -> dict[str, Alternative]:
    """A behaviour's odds are divided among its members, so that writing a rule in many ways gains it nothing."""
    odds: defaultdict[str, float] = defaultdict(float)
    uses: defaultdict[str, list[Filling]] = defaultdict(list)
    findings: dict[str, tuple[CheckedClaim, ...]] = {}
    for behaviour in found:
        total = sum(each.odds for each in behaviour.members)
        for each in behaviour.members:
            if (filling := each.trial.fillings[at]) is not None:
                odds[filling.text] += behaviour.joint.odds * each.odds / total
                uses[filling.text].append(filling)
                findings.setdefault(filling.text, each.history.holes[at])
    return {
        text: Alternative(
            text,
            tuple(lender.donor for lender in uses[text][0].pooled(uses[text]).lenders),
            odds[text] / sum(odds.values()),
            findings[text],
            all(each.refigured for each in uses[text]),
        )
        for text in sorted(odds, key=lambda text: -odds[text])
    }


def _where(gap: Gap) -> str:
    return f"{gap.lead}{abridged(gap.written, 40)}{')' * bool(gap.lead)}"


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:60] or "game"
