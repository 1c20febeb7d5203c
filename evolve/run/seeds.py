"""Reading the games that a run starts from."""

from __future__ import annotations

from dataclasses import dataclass

import ludemes
from evolve.config.schema import Config
from evolve.errors import RunError, naming
from evolve.search.candidates import canonical
from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.variation import anatomy, tidy


@dataclass(frozen=True)
class Seed:
    name: str
    text: str


def read_seeds(config: Config) -> list[Seed]:
    """Every seed game, or one error that lists all those that cannot be used."""
    seeds, problems = [], []
    for file in config.seed_games:
        try:
            rules = bind(ludemes.read(file, defines=config.defines).game, GameRules)
            with ludemes.load(rules) as game:
                if game.players != 2:
                    problems.append(f"{file}: playtests need 2 players, and this game has {game.players}.")
            if (extras := anatomy.beyond_ludii(rules)) and not config.variation.beyond_ludii:
                problems.append(
                    f"{file}: Ludii lacks ({extras[0]} ...). To breed from it, set variation.beyond_ludii = true."
                )
            seeds.append(Seed(rules.name, canonical(tidy(rules))))
        except ludemes.LudemeError as error:
            problems.append(naming(file, error))
    if problems:
        raise RunError("\n".join([*problems, "Correct these games, or take them out of seed_games."]))
    return seeds
