"""Reading the games that a run starts from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

import ludemes
from engine import Game, PlayError
from evolve.brief import Brief, demand_in, equipment
from evolve.brief.equipment import fitted
from evolve.candidates import Candidate
from evolve.config.schema import Config
from evolve.errors import RunError, naming
from evolve.genome import canonical, rules_of
from evolve.output.folder import SEEDS
from evolve.saving import write_whole
from evolve.variation import Variation, breed
from evolve.variation.constraints import Constraints, count, is_written_out
from ludemes.catalogue import bind, to_text
from ludemes.rules import GameRules
from ludemes.syntax import parse
from ludemes.variation import game_parts

_TRIAL_MATINGS = 24
_TRIAL_GAMES = 10
_TRIAL_FUEL = 1_000_000_000
_HINTS = {
    "board": 'A board for sowing is written like "2x6 pits". ',
    "dice": "A brief that lists pieces owns no dice unless it says so, as in dice = 2. ",
}
_REMEDY = "Loosen the brief, or name a game that is nearer to it in seed_games."


@dataclass(frozen=True)
class Seed:
    name: str
    text: str
    warning: str | None = None
    """Why few of its offspring may be kept."""


def single_game(tree: ludemes.Tree, purpose: str) -> GameRules:
    if tree.game.head == "match":
        raise ludemes.LudemeError(
            f"a match cannot be {purpose}: only a single game can",
            tree.game.place,
            "use its subgames instead",
        )
    return bind(tree.game, GameRules)


def read_seeds(config: Config, texts: Mapping[str, str] | None = None) -> list[Seed]:
    """Every seed game, fitted to the brief, or one error that lists all those that cannot be used.

    `texts` holds those that have no file, by their entries in `seed_games`.
    """
    seeds, problems, constraints = [], [], config.constraints
    for file in config.seed_games:
        try:
            tree = (
                parse(texts[file], file)
                if texts and file in texts
                else ludemes.read(file, defines=config.defines)
            )
            rules = fitted(config.brief, single_game(tree, "a seed"))
            with ludemes.load(rules) as game:
                if game.players != 2:
                    problems.append(f"{file}: playtests need 2 players, and this game has {game.players}.")
                warning = _warning(file, game)
            if (extras := game_parts.beyond_ludii(rules)) and not config.variation.beyond_ludii:
                problems.append(
                    f"{file}: Ludii lacks ({extras[0]} ...). To breed from it, set variation.beyond_ludii = true."
                )
            seeds.append(Seed(rules.name, canonical(constraints.tidy(rules)), warning))
        except ludemes.LudemeError as error:
            problems.append(naming(file, error))
    if problems:
        remedy = "Correct what is named above, or take those games out of seed_games."
        raise RunError("\n".join([*dict.fromkeys(problems), remedy]))
    games = [rules_of(seed.text) for seed in seeds]
    _check_equipment(config.brief, seeds)
    _check_constraints(constraints, games)
    if config.brief.is_given:
        constraints = constraints.with_seeds(seed.text for seed in seeds)
        _check_within_reach(replace(config.variation_settings, constraints=constraints), games)
    return seeds


def copy_seeds(
    folder: Path, config: Config, seeds: Sequence[Seed], measured: Sequence[Candidate]
) -> list[str]:
    """Writes the seeds into a run's folder, with no define left to look up, and gives their paths from there."""
    (folder / SEEDS).mkdir(exist_ok=True)
    copies: dict[str, str] = {}
    for number, (seed, source) in enumerate(zip(seeds, config.seed_games, strict=True)):
        # This kind of path splits at either slash. The marks of a pattern would be read as one.
        stem = re.sub(r"[^\w .-]", "_", PureWindowsPath(source).stem)
        while stem.casefold() in copies:
            stem += f"-{number + 1}"
        copies[stem.casefold()] = name = f"{SEEDS}/{stem}.lud"
        is_measured, copy = number < len(measured), folder / name
        if not copy.exists() or not (is_measured or copy.resolve() == Path(source)):
            rules = rules_of(measured[number].text if is_measured else seed.text)
            write_whole(copy, to_text(replace(rules, name=seed.name)) + "\n")
    return list(copies.values())


def _check_equipment(brief: Brief, seeds: Sequence[Seed]) -> None:
    misses = [list(equipment.misses(brief, rules_of(seed.text))) for seed in seeds]
    if all(misses):
        nearest = min(misses, key=len)
        raise RunError(
            "No seed game can be fitted to the board, pieces and dice of the brief. "
            f"The nearest is {seeds[misses.index(nearest)].name}, which misses {nearest[0]}. "
            f"{_HINTS.get(nearest[0].key, '')}{_REMEDY}"
        )


def _check_within_reach(settings: Variation, games: list[GameRules]) -> None:
    """Unless a seed meets the brief as it is, breeding must show that it can mend one."""
    constraints = settings.constraints
    mothers = sorted(filter(constraints.can_be_mother, games), key=constraints.breaches)
    if not constraints.misses(mothers[0]):
        return
    missed = Counter[str]()
    for number in range(_TRIAL_MATINGS):
        child = breed(mothers[number % len(mothers)], games[~number % len(games)], number, settings)
        if child.individual:
            return
        missed[demand_in(child.refusal or "") or "[variation]"] += 1
    raise RunError(
        f"No seed game meets the brief, and neither did any of {_TRIAL_MATINGS} trial offspring. "
        f"Most missed this: {missed.most_common(1)[0][0]}. {_REMEDY}"
    )


def _check_constraints(constraints: Constraints, games: list[GameRules]) -> None:
    """Refuses an entry that would do nothing, or that would leave no offspring."""
    for key, entries in (("frozen", constraints.frozen), ("required", constraints.required)):
        for entry in filter(is_written_out, entries):
            if not any(count(entry, game) for game in games):
                raise RunError(f"variation.{key} has {entry}, and no seed game does. Copy it from a seed.")
    if not any(map(constraints.can_be_mother, games)):
        raise RunError(
            "No seed game can have offspring: variation.frozen holds a ludeme of variation.forbidden. "
            "Take an entry out of one of those lists."
        )


def _warning(file: str, game: Game) -> str | None:
    """Offspring inherit a seed's oddities, and are dropped for them."""
    # Quirks show only in play. A game that cannot be played gets its verdict with the other seeds.
    with suppress(PlayError):
        game.playouts(_TRIAL_GAMES, fuel=_TRIAL_FUEL)
    oddities = [f"{file}: warning: {oddity}" for oddity in (*game.warnings, *game.quirks)]
    remedy = (
        f"{file}: every offspring that inherits this is dropped. Reword the rule to let its family breed."
    )
    return "\n".join([*oddities, remedy]) if oddities else None
