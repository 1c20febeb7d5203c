"""`ludogen match`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from engine import Agent, Game
    from engine.head_to_head import HeadToHead


_SEARCHES = ("uct", "uct-plain", "alphabeta", "alphabeta-untuned", "patterns")
_AGENTS = ", ".join(["random", *(f"{name}:N" for name in _SEARCHES)])


@click.command(cls=flags.Command)
@flags.game
@click.argument("first", metavar="A", help=f"One of {_AGENTS}.")
@click.argument("second", metavar="B", help="Likewise. N is the iterations or nodes a move.")
@click.option("--games", default=100, metavar="N", help="An even number.")
@flags.seed
@flags.reader
def match(file: str, first: str, second: str, games: int, seed: int, reader: flags.GameReader) -> None:
    """Play two agents against each other, with seats alternated."""
    from engine.head_to_head import head_to_head, runner_for_two

    searches = [_read_agent(first), _read_agent(second)]
    if games < 2 or games % 2:
        raise click.UsageError(
            f"--games must be even and at least 2, so that seats alternate: {games} is not"
        )
    with reader.load(file) as (_, game):
        runner_for_two(game, "ludogen match")
        say(f"{game.name}: {first} against {second}, {games:,} games")
        one, other = _agents(searches, game, seed)
        print(_describe((first, second), head_to_head(game, one, other, games, seed)))


def _read_agent(text: str) -> tuple[str, int]:
    """Its kind and its budget."""
    from engine.agents import MAX_ITERATIONS
    from ludemes.errors import did_you_mean

    kind, _, budget = text.partition(":")
    if text == "random":
        return kind, 0
    if kind not in _SEARCHES:
        guess = did_you_mean(kind, ["random", *_SEARCHES])
        raise click.UsageError(f"{text!r} is not an agent: use {_AGENTS}" + f"\n{guess}" * bool(guess))
    if not re.fullmatch("[0-9]{1,9}", budget) or not 1 <= int(budget) <= MAX_ITERATIONS:
        raise click.UsageError(f"{text!r} needs a budget from 1 to {MAX_ITERATIONS}, as in {kind}:400")
    return kind, int(budget)


def _agents(searches: Sequence[tuple[str, int]], game: Game, seed: int) -> Iterator[Agent]:
    """What agents learn about the game is learnt once, and only if it is wanted."""
    import engine

    advisors = patterns = None
    for kind, budget in searches:
        if kind == "alphabeta":
            if advisors is None:
                advisors = engine.tune_advisors(game, seed)
                weights = (f"{name} {weight:g}" for name, weight in asdict(advisors).items() if weight)
                say(f"Tuned advisors: {', '.join(weights)}")
            yield engine.AlphaBeta(budget, advisors)
        elif kind == "patterns":
            if patterns is None:
                patterns = engine.learn_patterns(game, seed)
                say(f"Learnt {len(patterns):,} patterns")
            yield engine.PatternUct(budget, patterns)
        elif kind == "alphabeta-untuned":
            yield engine.AlphaBeta(budget)
        else:
            yield engine.RandomAgent() if kind == "random" else engine.Uct(budget, solver=kind == "uct")


def _describe(names: Sequence[str], result: HeadToHead) -> str:
    rows = [["", "wins", "draws", "losses", "win rate (95%)", "score (95%)", "fuel a move"]]
    for agent, name in enumerate(names):
        outcomes = (result.outcomes * (-1) ** agent).tolist()
        rows.append([name, *_tally(outcomes), f"{result.fuel[agent]:,.0f}"])
        rows.append(["  first seat", *_tally(outcomes[agent::2]), ""])
        rows.append(["  second seat", *_tally(outcomes[1 - agent :: 2]), ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "",
        *("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows),
    ]
    if result.unfinished:
        lines.append(f"{result.unfinished:,} games reached the move limit, and count as draws.")
    if result.distinct < 0.9 * len(result.outcomes):
        lines.append(f"Only {result.distinct:,} of the games differ.")
    return "\n".join(line.rstrip() for line in lines)


def _tally(outcomes: list[int]) -> list[str]:
    from evolve import Estimate

    wins, draws, losses = map(outcomes.count, (1, 0, -1))
    shares = (Estimate.share(count, len(outcomes)) for count in (wins, wins + draws / 2))
    rates = [f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})" for share in shares if share]
    return [str(wins), str(draws), str(losses), *rates]
