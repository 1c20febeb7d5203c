"""`ludogen solve`."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from engine import State

Finding = tuple[dict[str, object], list[str]]
"""The same thing for JSON and in words."""
Show = Callable[[str], None]

_OPENINGS = {1: "Winning", 0: "Drawing", -1: "Losing", None: "Unproved"}


@click.command(cls=flags.Command)
@flags.game
@click.option("--fuel", type=float, metavar="N", help="Give up after this many instructions, such as 1e10.")
@click.option(
    "--openings", is_flag=True, help="Also give the value of each first move, with as much fuel again."
)
@click.option("--positions", is_flag=True, help="Instead of solving, count the positions that can arise.")
@click.option(
    "--perft", type=click.IntRange(min=0), metavar="N", help="Instead of solving, count the lines of N moves."
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
@flags.reader
def solve(
    file: str,
    fuel: float | None,
    openings: bool,
    positions: bool,
    perft: int | None,
    as_json: bool,
    reader: flags.GameReader,
) -> None:
    """Find who wins a game with perfect play, and how."""
    from ludogen.terminal.activity import activity

    counting = positions or perft is not None
    if fuel is not None and not 0 <= fuel < math.inf:
        raise click.UsageError(f"--fuel must be a number from 0 up, such as 1e10, not {fuel}")
    if counting and (openings or fuel is not None):
        raise click.UsageError(
            "--fuel and --openings are for solving, so they cannot go with --perft or --positions"
        )
    budget = None if fuel is None else int(fuel)
    with reader.load(file) as (_, game):
        with activity(game.name, hidden=as_json) as show:
            start = game.start()
            findings = (
                list(_counts(start, positions, perft, show)) if counting else [_value(start, budget, show)]
            )
            findings += [_openings(start, budget, show)] if openings else []
        record: dict[str, object] = {"file": file, "name": game.name, "value": None}
        for fields, _words in findings:
            record |= fields
        if as_json:
            print(json.dumps(record, indent=2))
        else:
            say(f"{game.name}: " + "\n".join(line for _, words in findings for line in words))


def _value(start: State, fuel: int | None, show: Show) -> Finding:
    import engine
    from engine.text.labels import Labels

    solution = engine.solve(start, fuel, lambda used: show(f"solving, {used:.1e} fuel used"), line=True)
    line, state = [], start
    for move in solution.line:
        line.append(Labels(state).name(move))
        state = state.play(move)
    within = (
        f", within {solution.plies:,} {'ply' if solution.plies == 1 else 'plies'}" if solution.plies else ""
    )
    verdicts = {1: f"the first player wins{within}.", 0: "a draw.", -1: f"the second player wins{within}."}
    if len(start.ranks) == 1:
        verdicts = {1: f"it can be won{within}.", -1: "it cannot be won."}
    if solution.value is None:
        words = [f"nothing is proved, after {solution.fuel:,} fuel."]
    else:
        words = [
            verdicts[solution.value],
            *([f"A best move: {line[0]}", f"A line: {' '.join(line)}"] if line else []),
        ]
    fields = {
        "value": solution.value,
        "move": line[0] if line else None,
        "plies": solution.plies,
        "line": line,
    }
    return {**fields, "fuel": solution.fuel}, words


def _openings(start: State, fuel: int | None, show: Show) -> Finding:
    import engine
    from engine.text.labels import Labels

    values = engine.solve_moves(start, fuel, lambda used: show(f"solving the openings, {used:.1e} fuel used"))
    valued = list(zip(map(Labels(start).name, start.moves()), values, strict=True))
    words = [
        f"{word} openings: {' '.join(name for name, value in valued if value == kind)}"
        for kind, word in _OPENINGS.items()
        if kind in values
    ]
    return {"openings": [{"move": name, "value": value} for name, value in valued]}, words


def _counts(start: State, positions: bool, depth: int | None, show: Show) -> Iterator[Finding]:
    import engine

    if positions:
        count = engine.count_positions(start, lambda so_far: show(f"{so_far:,} positions"))
        yield {"positions": count}, [f"{count:,} positions"]
    if depth is not None:
        count = engine.perft(start, depth, lambda so_far: show(f"{so_far:,} lines"))
        yield {"perft": count}, [f"perft {depth} is {count:,}"]
