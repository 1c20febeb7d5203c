"""Choosing, for a brief that names no seed games, the shipped ones that suit it best."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import ludemes
from evolve.brief import in_text
from evolve.brief.equipment import fitted
from evolve.brief.in_play import BriefStages
from evolve.config import Config
from evolve.judge import screening
from evolve.judge.playtest import Playtest, Standard
from evolve.judge.verdict import Rejection
from evolve.shipped import seed_files
from ludemes.analysis import mechanisms
from ludemes.catalogue import bind, size
from ludemes.rules import GameRules
from ludemes.variation import game_parts

MOST_SEEDS = 12
"""Each takes some seconds to judge."""
FEWEST_SEEDS = 8
"""Games that suit less well make the number up to this, since they can still lend rules."""
_FEWEST_MOTHERS, _RANDOM_GAMES = 3, 40
_MOST_TRIED = 3 * MOST_SEEDS


@dataclass(frozen=True)
class _Option:
    file: Path
    rules: GameRules
    is_altered: bool
    """Whether it had to be fitted, which may have spoilt it."""
    misfit: tuple[int, bool, int]
    """Mechanisms that it lacks or should lack, whether it can only be a father, and how far off it is in all."""

    @property
    def can_be_mother(self) -> bool:
        return not self.misfit[1]

    @property
    def words(self) -> list[tuple[int, str]]:
        return [(at, word) for at, words in enumerate(mechanisms(self.rules)) for word in words.split(" + ")]


def shipped_seeds(config: Config) -> list[str]:
    """Those that meet the brief once fitted, and that random play finds sound and cheap. They are varied too."""
    options = [option for file in seed_files() if (option := _option(file, config))]
    options.sort(key=lambda option: (option.misfit, option.is_altered, size(option.rules)))
    suited = [option for option in options if not any(option.misfit)][:_MOST_TRIED]
    reasons = {option: _flaw(option, config) for option in suited}
    sound = [option for option in suited if not reasons[option]]
    chosen = _varied([], [option for option in sound if not option.is_altered], MOST_SEEDS)
    chosen = _varied(chosen, sound, MOST_SEEDS)
    # A game that is only slow has sound rules to lend.
    options.sort(key=lambda option: reasons.get(option) is not Rejection.TOO_SLOW)
    chosen += [option for option in options if option not in chosen][: max(FEWEST_SEEDS - len(chosen), 0)]
    if not any(option.can_be_mother for option in chosen):
        chosen += [option for option in options if option.can_be_mother][:_FEWEST_MOTHERS]
    return sorted(str(option.file) for option in chosen)


def _option(file: Path, config: Config) -> _Option | None:
    original = bind(ludemes.read(file).game, GameRules)
    rules = fitted(config.brief, original)
    if game_parts.player_count(rules) != 2 or game_parts.beyond_ludii(rules):
        return None
    # A game of the wrong kind needs no closer look, and writing its rules out would take most of the time.
    unlike, constraints = len(list(in_text.of_mechanisms(config.brief, rules))), config.constraints
    breaches = 0 if unlike else constraints.breaches(rules)
    return _Option(file, rules, rules != original, (unlike, not constraints.can_be_mother(rules), breaches))


def _flaw(option: _Option, config: Config) -> Rejection | None:
    """What random play finds wrong with it."""
    rules = option.rules
    budget = config.playtest.model_copy(update={"random_games": _RANDOM_GAMES})
    with ludemes.load(rules) as game:
        test = Playtest(game, size(rules), 0, Standard(budget, config.metrics(), measures_rejected=False))
        in_play = BriefStages(config.brief, rules).random_play
        verdict = test.verdict(screening.random_play, in_play, screening.require_affordable)
        if game.warnings or game.quirks:
            return Rejection.MALFORMED
    # A playtest forgives this of unequal sides, but here it shows that fitting has spoilt the game.
    is_one_sided = option.is_altered and not {1, -1} <= {each.outcome for each in test.evidence.random_play}
    return verdict.reason or (Rejection.UNBALANCED if is_one_sided else None)


def _varied(chosen: list[_Option], options: list[_Option], most: int) -> list[_Option]:
    """Each that is added has the mechanisms that are rarest among those already chosen. The first wins a tie."""
    left = [option for option in options if option not in chosen]
    if not left or len(chosen) >= most:
        return chosen
    taken = Counter(word for option in chosen for word in option.words)
    best = min(left, key=lambda option: fmean(taken[word] for word in option.words))
    return _varied([*chosen, best], left, most)
