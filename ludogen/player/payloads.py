"""The player's script, a game, and a game that was played, as a page takes them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine import Agent, Game, Transcript
from engine.hosting import export, export_agent, search_module, seed_of_game
from ludemes import Unsupported
from ludemes.catalogue import Ludeme
from ludemes.rules import GameRules
from ludogen.pages import asset, bundle, packed, to_json
from ludogen.player.english import ending_in_words
from ludogen.player.strengths import USUAL, Opponent

_DRAWING = ("position", "words", "shapes", "sites", "board")
_PARTS = (*_DRAWING, "machine", "picker", "table", "play", "replay", "mount")


def script(payloads: Iterable[Mapping[str, Any]]) -> str:
    """Defines `Ludogen`. It holds what these games share, such as the modules of their searches."""
    names = sorted({agent["search"] for each in payloads for agent in each["agents"]})
    searches = {name: packed(search_module(name)) for name in names}
    constants = {"WORKER": asset("player/worker.js"), "SEARCHES": searches}
    lines = [f"const {name} = {to_json(value)};" for name, value in constants.items()]
    return bundle([*lines, asset("pages/dom.js"), *(asset(f"player/{part}.js") for part in _PARTS)])


def payload(
    game: Game, rules: GameRules, opponent: Opponent, others: Mapping[str, Agent] | None = None
) -> dict[str, Any]:
    """All that the page needs to play a game, which must have been loaded from these rules.

    Its menus offer the opponent's levels, and any `others` by their names.
    """
    module, memory_layout, page_parts = export(game)
    kinds, levels = dict[Agent, int](), {}
    for name, agent in (opponent.levels() | dict(others or {})).items():
        # Agents that differ only in their budgets share their tables.
        kind = kinds.setdefault(agent.with_budget(1) if agent.budget else agent, len(kinds))
        levels[name] = {"agent": kind, "budget": agent.budget}
    about = {
        "machine": memory_layout,
        "pictureParts": page_parts,
        "endings": [ending_in_words(rules, ending) for ending in game.endings],
        "ai": {"name": opponent.name, "levels": levels, "usual": USUAL},
    }
    agents = [
        {"search": search, "request": packed(request), "places": places}
        for search, request, places in (export_agent(game, agent) for agent in kinds)
    ]
    return {"name": game.name, "about": packed(to_json(about)), "module": packed(module), "agents": agents}


def single_rules(game: Game, rules: Ludeme) -> GameRules:
    """Refuses a match."""
    if not isinstance(rules, GameRules):
        raise Unsupported(
            f"{game.name} is a match of several games, and the page plays only one",
            remedy="play it with --terminal, or play one of its subgames",
        )
    return rules


def recording(transcript: Transcript, seed: int, number: int = 0) -> dict[str, Any]:
    """Game `number` of `game.match(..., seed=seed, record=True)`, for the `replay` option.

    Its own seed is for `Game.start`, and its choices are places in `State.moves()`.
    """
    return replay(seed_of_game(seed, number), transcript.choices.tolist())


def replay(start: int, choices: Sequence[int]) -> dict[str, Any]:
    """The same, for any game. The seed is text, since JavaScript's numbers would round it."""
    return {"seed": str(start), "choices": list(choices)}
