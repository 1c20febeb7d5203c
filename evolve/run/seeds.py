"""Reading the games that a run starts from."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

import ludemes
from engine import Game, PlayError
from evolve.config.schema import Config
from evolve.errors import RunError, naming
from evolve.search.candidates import canonical
from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.variation import anatomy, tidy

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
    seeds, problems = [], []
    for file in config.seed_games:
        try:
            rules = single_game(ludemes.read(file, defines=config.defines), "a seed")
            with ludemes.load(rules) as game:
                if game.players != 2:
                    problems.append(f"{file}: playtests need 2 players, and this game has {game.players}.")
                warning = _warning(file, game)
            if (extras := anatomy.beyond_ludii(rules)) and not config.variation.beyond_ludii:
                problems.append(
                    f"{file}: Ludii lacks ({extras[0]} ...). To breed from it, set variation.beyond_ludii = true."
                )
            seeds.append(Seed(rules.name, canonical(tidy(rules)), warning))
        except ludemes.LudemeError as error:
            problems.append(naming(file, error))
    if problems:
        remedy = "Correct what is named above, or take those games out of seed_games."
        raise RunError("\n".join([*dict.fromkeys(problems), remedy]))
    return seeds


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
