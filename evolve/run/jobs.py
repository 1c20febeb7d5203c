"""What a worker does: from a game's text and a seed to one record."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

import ludemes
from engine import Game, PlayError, Results
from evolve.chance import derive_seed
from evolve.config.schema import Judging
from evolve.fitness.metric import Metric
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
    metrics: tuple[Metric, ...] = ()
    """The user's own."""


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
        playtest, play = Playtest(game, size(rules), job.seed, job.judging, job.metrics), None

        def require_new_play() -> None:
            nonlocal play
            play = fingerprint(game)
            if play in job.familiar:
                raise Rejection(Reason.SAME_PLAY, "as a parent")

        stages = [playtest.random_play, require_new_play]
        if job.bred:
            stages += [playtest.require_affordable, playtest.agent_play]
        else:
            stages += [playtest.agent_play, playtest.final_play]
        verdict = playtest.verdict(*stages)
        if job.bred and game.quirks:
            return Evaluation(Verdict(Reason.MALFORMED, game.quirks[0]))
        # A seed is pruned too, for its outline: its offspring will lose the same idle rules.
        worth_pruning = verdict.viable if job.bred else verdict.fitness > 0
        lean = _pruned(rules, game, job) if worth_pruning else rules
    if not job.bred or not verdict.viable:
        return Evaluation(verdict, outline(to_syntax(lean)), play)
    final = _measure_finalist(job, lean)
    final = replace(final, fuel=verdict.fuel + final.fuel)
    return Evaluation(final, outline(to_syntax(lean)), play, None if lean == rules else canonical(lean))


def _measure_finalist(job: Job, rules: GameRules) -> Verdict:
    """The game as it will be written, in games that had no part in choosing it."""
    with ludemes.load(rules) as game:
        playtest = Playtest(game, size(rules), derive_seed(job.seed, "final"), job.judging, job.metrics)
        verdict = playtest.verdict(playtest.random_play, playtest.final_play, playtest.require_margin)
        return Verdict(Reason.MALFORMED, game.quirks[0]) if game.quirks else verdict


def _pruned(rules: GameRules, game: Game, job: Job) -> GameRules:
    budget = job.judging.playtest

    def playouts(played: Game) -> Results:
        games = 2 * budget.random_games
        return played.playouts(games, job.seed, budget.max_plies, games * budget.max_fuel)

    original = playouts(game)

    def plays_the_same(simpler: Node) -> bool:
        try:
            with ludemes.load(bind(simpler, GameRules)) as game:
                return not game.warnings and _same(original, playouts(game))
        except (ludemes.LudemeError, PlayError):
            return False

    return bind(prune(to_syntax(rules), plays_the_same), GameRules)


def _same(one: Results, other: Results) -> bool:
    return np.array_equal(one.plies, other.plies) and np.array_equal(one.ranks, other.ranks)
