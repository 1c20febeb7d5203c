"""What a worker does: from a game's text and a seed to one record."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

import ludemes
from engine import PlayError, Results
from evolve.config.schema import Judging
from evolve.fitness.playtest import Playtest
from evolve.fitness.verdict import Reason, Rejection, Verdict
from evolve.novelty.fingerprint import fingerprint
from evolve.novelty.outline import outline
from evolve.novelty.pruning import prune
from evolve.search.candidates import Evaluation, canonical, rules_of
from ludemes.catalogue import bind, size, to_syntax
from ludemes.library.game import GameRules
from ludemes.syntax.nodes import Node


@dataclass(frozen=True)
class Job:
    """All that an evaluation depends on. It needs no file."""

    text: str
    seed: int
    judging: Judging
    bred: bool = True
    """False for a seed, which is measured as it is."""
    familiar: frozenset[str] = frozenset()
    """The parents' fingerprints. No agent's time is spent on a game that has one of them."""


def evaluate(job: Job) -> Evaluation:
    """Takes a game through its life cycle. Whatever is wrong with the game becomes the verdict."""
    try:
        return _evaluate(job, rules_of(job.text))
    except ludemes.LudemeError as error:
        return Evaluation(Verdict.unusable(error))


def crashed(detail: str) -> Evaluation:
    return Evaluation(Verdict(Reason.CRASHED, detail))


def _evaluate(job: Job, rules: GameRules) -> Evaluation:
    with ludemes.load(rules) as game:
        if job.bred and game.warnings:
            return Evaluation(Verdict(Reason.MALFORMED, game.warnings[0]))
        playtest, play = Playtest(game, size(rules), job.seed, job.judging), None

        def require_new_play() -> None:
            nonlocal play
            play = fingerprint(game)
            if play in job.familiar:
                raise Rejection(Reason.SAME_PLAY, "as a parent")

        verdict = playtest.verdict(playtest.random_play, require_new_play, playtest.agent_play)
        if job.bred and game.quirks:
            return Evaluation(Verdict(Reason.MALFORMED, game.quirks[0]))
        # A seed is pruned too, for its outline: its offspring will lose the same idle rules.
        worth_pruning = verdict.viable if job.bred else verdict.fitness > 0
        lean = _pruned(rules, playtest) if worth_pruning else rules
        if lean == rules or not job.bred:
            return Evaluation(verdict, outline(to_syntax(lean)), play)
        playtest.evidence.size = size(lean)
        return Evaluation(playtest.verdict(), outline(to_syntax(lean)), play, canonical(lean))


def _pruned(rules: GameRules, playtest: Playtest) -> GameRules:
    original = playtest.playouts(playtest.game)

    def plays_the_same(simpler: Node) -> bool:
        try:
            with ludemes.load(bind(simpler, GameRules)) as game:
                return not game.warnings and _same(original, playtest.playouts(game))
        except (ludemes.LudemeError, PlayError):
            return False

    return bind(prune(to_syntax(rules), plays_the_same), GameRules)


def _same(one: Results, other: Results) -> bool:
    return np.array_equal(one.plies, other.plies) and np.array_equal(one.ranks, other.ranks)
