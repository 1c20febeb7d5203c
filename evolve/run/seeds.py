"""Reading the games that a run starts from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

import ludemes
from engine import Game, PlayError
from evolve.candidates import Candidate
from evolve.config.schema import Config
from evolve.errors import RunError, naming
from evolve.genome import canonical, rules_of
from evolve.output.folder import SEEDS
from evolve.saving import write_whole
from evolve.variation.constraints import Constraints, count, is_written_out
from ludemes.catalogue import bind, to_text
from ludemes.rules import GameRules
from ludemes.variation import game_parts

_TRIAL_GAMES = 10
_TRIAL_FUEL = 1_000_000_000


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


def read_seeds(config: Config) -> list[Seed]:
    """Every seed game, or one error that lists all those that cannot be used."""
    seeds, problems, constraints = [], [], config.variation.constraints
    for file in config.seed_games:
        try:
            rules = single_game(ludemes.read(file, defines=config.defines), "a seed")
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
    _check_constraints(constraints, [rules_of(seed.text) for seed in seeds])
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
