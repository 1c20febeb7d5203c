"""Agents as the command names them, such as `uct:400`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.terminal.activity import activity
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from engine import Agent, Game
    from engine.agents import Chooser

_SEARCHES = ("auto", "mcts", "uct", "uct-plain", "alphabeta", "alphabeta-untuned", "patterns")
NAMES = ", ".join(["random", *(f"{name}:N" for name in _SEARCHES), "FILE.py:NAME"])


def is_own(text: str) -> bool:
    """Whether it names a user's agent, as in mine.py:Greedy or mine.agents:greedy."""
    place, _, name = text.rpartition(":")
    return bool(place) and name.isidentifier() and place.lower() not in (*_SEARCHES, "random")


def own_agent(text: str) -> Chooser:
    from engine.python_series import require_agent
    from evolve.errors import cause_of
    from evolve.plug_ins.loading import module_of

    module, name = module_of(text, Path.cwd(), "the agent"), text.rpartition(":")[2]
    if not hasattr(module, name):
        agents = [each for each, value in vars(module).items() if hasattr(value, "choose")]
        raise click.UsageError(f"{text!r} names nothing there. Its agents are: {', '.join(agents) or 'none'}")
    found = getattr(module, name)
    try:
        agent: Chooser = found() if isinstance(found, type) else found
    except Exception as error:
        raise click.UsageError(f"{text!r} cannot be made with no arguments: {cause_of(error)}") from error
    require_agent(agent)
    return agent


def read_agent(text: str, others: Sequence[str] = ()) -> tuple[str, int]:
    """Its kind and its budget. A complaint also offers the `others` that the command knows."""
    from engine.agents import MAX_ITERATIONS
    from ludemes.errors import did_you_mean

    kind, _, budget = text.partition(":")
    if text == "random" or is_own(text):
        return text, 0
    if kind not in _SEARCHES:
        guess, names = did_you_mean(kind, [*others, "random", *_SEARCHES]), ", ".join([*others, NAMES])
        raise click.UsageError(f"{text!r} is not an agent: use {names}" + f"\n{guess}" * bool(guess))
    if not re.fullmatch("[0-9]{1,9}", budget) or not 1 <= int(budget) <= MAX_ITERATIONS:
        raise click.UsageError(f"{text!r} needs a budget from 1 to {MAX_ITERATIONS}, as in {kind}:400")
    return kind, int(budget)


def make_agents(wanted: Sequence[tuple[str, int]], game: Game, seed: int) -> Iterator[Chooser]:
    """What a kind learns about the game is learnt once, and only if it is wanted."""
    makers = {}
    for kind, budget in wanted:
        if kind not in makers:
            most = max(size for other, size in wanted if other == kind)
            makers[kind] = _maker(kind, game, seed, most)
        yield makers[kind](budget)


def _maker(kind: str, game: Game, seed: int, most: int) -> Callable[[int], Chooser]:
    import engine
    from ludogen.player.strengths import playout_fuel

    if is_own(kind):
        return lambda _: own_agent(kind)
    if kind == "auto":
        with activity("Choosing a player"):
            cost = playout_fuel(game)
            player = engine.choose_player(game, most * cost, seed=seed)
        say(f"The contest chose {player.name}")
        return lambda playouts: player.at(playouts * cost)
    if kind == "alphabeta":
        with activity("Tuning advisors"):
            advisors = engine.tune_advisors(game, seed)
        say(f"Tuned advisors: {advisors}")
        return engine.AlphaBeta(1, advisors).with_budget
    if kind == "patterns":
        with activity("Learning patterns"):
            patterns = engine.learn_patterns(game, seed)
        say(f"Learnt {len(patterns):,} patterns")
        return engine.PatternUct(1, patterns).with_budget
    untaught: dict[str, Callable[[int], Agent]] = {
        "random": lambda _: engine.RandomAgent(),
        "mcts": engine.Mcts,
        "uct": engine.Uct,
        "uct-plain": engine.Uct(1, solver=False).with_budget,
        "alphabeta-untuned": engine.AlphaBeta,
    }
    return untaught[kind]
