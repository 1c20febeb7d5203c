"""What a worker does: from a game's text and a seed to one record."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from ludemes.library.game import GameRules

import ludemes
from engine import Game, PlayError, Results
from evolve.config.schema import Judging
from evolve.fitness.playtest import Playtest
from evolve.fitness.verdict import Reason, Rejection, Verdict
from evolve.novelty.fingerprint import fingerprint
from evolve.novelty.outline import outline
from evolve.novelty.pruning import prune
from evolve.search.candidates import Evaluation, canonical, rules_of
from ludemes.catalogue import bind, size, to_syntax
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
    """Fingerprints and outlines of known games. Agents' time is not spent on these again."""


def evaluate(job: Job) -> Evaluation:
    """Takes a game through its life cycle. Whatever is wrong with the game becomes the verdict."""
    try:
        return _evaluate(job, rules_of(job.text), may_prune=job.bred)
    except ludemes.LudemeError as error:
        return Evaluation(Verdict.unusable(error))


def _evaluate(job: Job, rules: GameRules, may_prune: bool) -> Evaluation:
    with ludemes.load(rules) as game:
        if job.bred and game.warnings:
            return Evaluation(Verdict(Reason.MALFORMED, game.warnings[0]))
        playtest = Playtest(game, size(rules), job.seed, job.judging)
        identity = _Identity(game, outline(to_syntax(rules)), job.familiar)
        verdict = playtest.verdict(playtest.random_play, identity.check)
        if verdict.viable:
            if may_prune and (pruned := _pruned(rules, playtest)) != rules:
                return replace(_evaluate(job, pruned, may_prune=False), pruned=canonical(pruned))
            verdict = playtest.verdict(playtest.agent_play)
        return Evaluation(verdict, identity.outline, identity.fingerprint)


@dataclass
class _Identity:
    game: Game
    outline: str
    familiar: frozenset[str]
    fingerprint: str | None = None

    def check(self) -> None:
        if self.outline in self.familiar:
            raise Rejection(Reason.VARIANT, "")
        self.fingerprint = fingerprint(self.game)
        if self.fingerprint in self.familiar:
            raise Rejection(Reason.SAME_PLAY, "")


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
