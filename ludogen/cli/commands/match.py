"""`ludogen match`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.agents import NAMES, make_agents, read_agent
from ludogen.terminal.activity import activity
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from engine.head_to_head import HeadToHead


@click.command(cls=flags.Command)
@flags.game
@click.argument("first", metavar="A", help=f"One of {NAMES}.")
@click.argument(
    "second",
    metavar="B",
    help="Likewise. N is the iterations or nodes a move, and for auto the fuel of N random games.",
)
@click.option("--games", default=100, metavar="N", help="An even number.")
@click.option("--max-plies", type=int, metavar="N", help="Cut each game short after N plies, as a draw.")
@flags.seed
@flags.reader
def match(
    file: str, first: str, second: str, games: int, max_plies: int | None, seed: int, reader: flags.GameReader
) -> None:
    """Play two agents against each other, with seats alternated."""
    from engine.head_to_head import head_to_head, runner_for_two

    searches = [read_agent(first), read_agent(second)]
    if games < 2 or games % 2:
        raise click.UsageError(
            f"--games must be even and at least 2, so that seats alternate: {games} is not"
        )
    if max_plies is not None and max_plies < 1:
        raise click.UsageError(f"--max-plies must be at least 1, and {max_plies} is not")
    with reader.load(file) as (_, game):
        runner_for_two(game, "ludogen match")
        say(f"{game.name}: {first} against {second}, {games:,} games")
        one, other = make_agents(searches, game, seed)
        with activity("Playing") as show:
            tally = partial(_show_tally, show, first, games)
            tally(Counter())
            result = head_to_head(game, one, other, games, seed, max_plies, progress=tally)
        print(_describe((first, second), result))


def _show_tally(show: Callable[[str], None], name: str, games: int, outcomes: Counter[int]) -> None:
    won, drawn, lost = (outcomes[outcome] for outcome in (1, 0, -1))
    show(
        f"{outcomes.total():,} of {games:,} games; {name} has won {won:,}, drawn {drawn:,} and lost {lost:,}"
    )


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
    for count, limit in (
        (result.capped, "--max-plies"),
        (result.unfinished - result.capped, "the move limit"),
    ):
        if count:
            games = "1 game was" if count == 1 else f"{count:,} games were"
            lines.append(f"{games} cut short by {limit}, and scored as drawn.")
    if result.distinct < 0.9 * len(result.outcomes):
        lines.append(f"Only {result.distinct:,} of the games differ.")
    return "\n".join(line.rstrip() for line in lines)


def _tally(outcomes: list[int]) -> list[str]:
    from evolve import Estimate

    wins, draws, losses = map(outcomes.count, (1, 0, -1))
    shares = (Estimate.share(count, len(outcomes)) for count in (wins, wins + draws / 2))
    rates = [f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})" for share in shares if share]
    return [str(wins), str(draws), str(losses), *rates]
