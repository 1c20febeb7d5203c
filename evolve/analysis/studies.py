"""Runs every study of some games on workers. Each has its own seed and fuel, so the workers change no result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, TypeVar

from engine import PlayError
from evolve.analysis import summary
from evolve.analysis.course import course
from evolve.analysis.firing import firing
from evolve.analysis.openings import openings
from evolve.analysis.puzzles import puzzles
from evolve.analysis.relatives import relatives
from evolve.analysis.small_boards import small_boards
from evolve.analysis.state_space import state_space
from evolve.analysis.strength import Strength, strength
from evolve.analysis.subject import Findings, NotApplicable, Subject, as_data
from evolve.errors import RunError
from evolve.judge import final
from evolve.judge.verdict import Verdict
from evolve.novelty.known_games import KnownGame
from evolve.workers.pool import Submit, awaited

R = TypeVar("R")

_OF_PLAY = ("openings", "puzzles", "firing", "state_space", "relatives", "course")


class Analysis(NamedTuple):
    findings: Findings
    """A study that has nothing to tell is None, and `unavailable` says why."""
    strength: Strength | None


def analyse(
    subjects: Sequence[Subject], library: Sequence[KnownGame], submit: Submit, announce: Callable[[str], None]
) -> list[Analysis]:
    """`announce` hears of each study as it is waited for."""

    def start(study: Callable[..., R], *given: object) -> Future[R | str]:
        return submit(partial(_attempt, study, *given), lambda what: f"its worker failed: {what}")

    first = [(start(_verdict, each), start(strength, each)) for each in subjects]
    pending = [{"small_boards": start(small_boards, each)} for each in subjects]
    for subject, (_, playing), own in zip(subjects, first, pending, strict=True):
        announce(f"playing {subject.name} at each strength")
        if isinstance(played := awaited(playing), Strength):
            own["openings"] = start(openings, subject, played.player, played.plies)
            own["relatives"] = start(relatives, subject, played.games, library)
            own |= {
                study.__name__: start(study, subject, played.games)
                for study in (puzzles, firing, state_space, course)
            }
    found = []
    for subject, (judging, playing), own in zip(subjects, first, pending, strict=True):
        results: dict[str, Findings | str] = {}
        for name, result in own.items():
            announce(f"studying {subject.name}: {name.replace('_', ' ')}")
            results[name] = awaited(result)
        announce(f"judging {subject.name}")
        found.append(_gathered(subject, awaited(judging), awaited(playing), results))
    return found


def _attempt(study: Callable[..., R], *given: object) -> R | str:
    try:
        return study(*given)
    except (NotApplicable, PlayError) as error:
        return str(error)


def _verdict(subject: Subject) -> Verdict:
    """That of `measure`, with the same seed."""
    return final.measure(subject.rules, subject.seed, subject.judging.standard())


def _gathered(
    subject: Subject, verdict: Verdict | str, playing: Strength | str, results: dict[str, Findings | str]
) -> Analysis:
    if isinstance(verdict, str):
        raise RunError(f"{subject.name} could not be judged: {verdict}")
    played = playing if isinstance(playing, Strength) else None
    own = (
        {"strength": playing.findings}
        if isinstance(playing, Strength)
        else dict.fromkeys(("strength", *_OF_PLAY), playing)
    )
    studies = own | results
    findings = {
        "name": subject.name,
        "viable": verdict.viable,
        "fitness": verdict.fitness,
        "reason": verdict.reason,
        "verdict": summary.in_words(subject.name, verdict),
        "flaws": summary.flaws(verdict, played.games if played else ()),
        "player": verdict.player or None,
        "metrics": {name: as_data(estimate) for name, estimate in verdict.estimates.items()},
        **{name: None if isinstance(each, str) else each for name, each in studies.items()},
        "unavailable": {name: each for name, each in studies.items() if isinstance(each, str)},
    }
    return Analysis(findings, played)
