"""The player's script, a game, and a game that was played, as a page takes them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine import Agent, Game, Transcript
from engine.hosting import export, export_agent, search_module, seed_of_game
from evolve.chance import digest
from ludemes import Unsupported
from ludemes.catalogue import Ludeme, to_line
from ludemes.commentary import commented, mentions
from ludemes.rules import GameRules
from ludogen.pages import asset, bundle, packed, to_json
from ludogen.player.strengths import STRENGTHS, USUAL, Opponent

_TELLING = ("position", "deeds", "words", "story")
_DRAWING = ("shapes", "sites", "dragging", "motion", "board")
_PARTS = (
    *_TELLING,
    *_DRAWING,
    "machine",
    "picker",
    "table",
    "record",
    "session",
    "play",
    "replay",
    "puzzle",
    "mount",
)


def script(payloads: Iterable[Mapping[str, Any]]) -> str:
    """Defines `Ludogen`. It holds what these games share, such as the modules of their searches."""
    names = sorted({name for each in payloads for name in each["searches"]})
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
    asked, endings, remarks = commented(game, rules)
    with asked:
        module, memory_layout, page_parts = export(asked)
    levels, requests, searches = dict[str, list[dict[str, int]]](), bytearray(), dict[str, int]()
    for name, agent in (opponent.levels() | dict(others or {})).items():
        levels[name] = []
        for search, request, at in (export_agent(asked, each) for each in _drafts(agent)):
            number = searches.setdefault(search, len(searches))
            levels[name].append({"search": number, "start": len(requests), "size": len(request), "at": at})
            # They differ in a few words, so all but the first are compressed to next to nothing.
            requests += request
    about = {
        "machine": memory_layout,
        "pictureParts": page_parts,
        "endings": [{"cause": mentions(each.cause), "countsScores": each.counts_scores} for each in endings],
        "remarks": [{"kind": each.kind, "words": each.words} for each in remarks],
        "ai": {"name": opponent.name, "strengths": list(STRENGTHS), "levels": levels, "usual": USUAL},
    }
    bulk = {"about": packed(to_json(about)), "module": packed(module), "requests": packed(bytes(requests))}
    return {"name": game.name, "id": digest(to_line(rules)), "searches": list(searches), **bulk}


def _drafts(agent: Agent) -> list[Agent]:
    """A search cannot be asked for its best move so far. Shorter ones come first, to have an answer in hand."""
    budgets = [agent.budget // divisor for divisor in (100, 10)]
    return [*(agent.with_budget(budget) for budget in budgets if budget), agent]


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
