"""The file of starred and rated games that a run's report exports, as the config of a new run."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

import ludemes
from evolve.config.files import to_toml, validated, with_passed, with_paths_found
from evolve.config.schema import Config
from evolve.config.settings import Settings, apply
from evolve.config.toml_text import MAX_CHARACTERS
from evolve.errors import RunError, naming
from evolve.genome import canonical
from evolve.variation.toolbox import BUILT_IN
from ludemes.catalogue import bind
from ludemes.rules import GameRules
from ludemes.syntax import parse, read_plain_text

MOST_GAMES = 2000
_UNSAFE = re.compile(r"[^\w-]+")
_GOOD, _STAR = 4, 5
"""The rating that stands for a star where nothing is starred, and that a star alone stands for."""
_NOT_CARRIED = {"seed_games", "defines", "known_games", "workers", "scheduler", "seed", "plug_ins"}
"""They name one machine's files and cores. JavaScript would round a large seed."""


class _Game(BaseModel):
    name: str
    lud: str
    starred: bool = False
    rating: Annotated[int, Field(ge=1, le=5)] | None = None
    note: str = ""


class _File(BaseModel):
    format: Literal["ludogen favourites 1"]
    settings: dict[str, Any] = {}
    games: Annotated[list[_Game], Field(max_length=MOST_GAMES)]


def is_favourites(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def carried_settings(config: Config) -> dict[str, Any]:
    """What a run hands on to one that breeds from its favourites. Keys that name plug-ins stay behind with them."""
    carried = config.model_dump(exclude=_NOT_CARRIED, exclude_none=True)
    carried["variation"]["weights"] = dict(config.variation.settings.weights)
    if config.plug_ins:
        carried["variation"]["weights"].pop(BUILT_IN, None)
    try:
        config.search.require_known_names(())
    except ValueError:
        carried["search"] = config.search.model_dump(include={"lookahead", "shortlist"})
    return carried


def load_favourites(
    path: Path, settings: Settings, passed: Sequence[str] = ()
) -> tuple[Config, dict[str, str]]:
    """The config, and the text of each of its seed games by the name that it has in `seed_games`."""
    try:
        given = _File.model_validate_json(read_plain_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise RunError(
            f"{path} is not a file of favourites: {where}{': ' * bool(where)}{fault['msg']}. "
            "Export one from a run's report, or give a TOML config."
        ) from None
    if "plug_ins" in given.settings:
        raise RunError(
            f"{path} names plug_ins, and a file of favourites may not run code. Give them with --set."
        )
    chosen = [game for game in given.games if game.starred] or [
        game for game in given.games if (game.rating or 0) >= _GOOD
    ]
    if not chosen:
        raise RunError(
            f"{path} has no game that is starred, or rated {_GOOD} or more. Star one in the report, and export again."
        )
    earlier = validated(given.settings | {"seed_games": [path.name]}, Config, str(path)).taste
    taste = {each.rules: each.model_dump() for each in earlier}
    for game in (game for game in given.games if game.starred or game.rating):
        text = _canonical(game, path)
        taste[text] = {"name": game.name, "rating": game.rating or _STAR, "rules": text}
    texts = {f"{at}-{_UNSAFE.sub('-', game.name)[:60]}.lud": game.lud for at, game in enumerate(chosen, 1)}
    data = apply(settings, given.settings | {"seed_games": list(texts), "taste": list(taste.values())})
    config = validated(
        with_passed(data, passed), Config, f"{path}{' with the command line' if settings else ''}"
    )
    if len(to_toml(config)) > MAX_CHARACTERS:
        raise RunError(
            f"{path} rates more games than a config of {MAX_CHARACTERS:,} characters holds. Take some out."
        )
    # Seed games from the command line join the favourites.
    others = [file for file in config.seed_games if file not in texts]
    config = with_paths_found(config.model_copy(update={"seed_games": others}), path, settings)
    return config.model_copy(update={"seed_games": [*texts, *config.seed_games]}), texts


def _canonical(game: _Game, path: Path) -> str:
    try:
        return canonical(bind(parse(game.lud, game.name).game, GameRules))
    except ludemes.LudemeError as error:
        raise RunError(f"{path}: {naming(game.name, error)}") from None
