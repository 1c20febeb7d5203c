"""`ludogen play`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.agents import is_own, make_agents, read_agent
from ludogen.cli.errors import writing
from ludogen.terminal.activity import activity
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from engine import Game, Record
    from engine.agents import Chooser
    from ludogen.player.strengths import Opponent


@click.command(cls=flags.Command)
@flags.game
@flags.out_file
@flags.force
@click.option("--terminal", is_flag=True, help="Play here, by typing coordinates.")
@click.option(
    "--players",
    metavar="A,B",
    help="Who takes each seat: person, random, beginner, casual, strong, expert, or an agent of `match` such as "
    "mcts:400 or, in the terminal, mine.py:Agent. By default, person,casual.",
)
@click.option("--seed", type=int, metavar="N", help="Fixes the dice and the AI. By default, a new one.")
@click.option(
    "--replay",
    metavar="RECORD",
    help="Step through a saved game, such as game.json, or one that `measure` printed, such as 4,0,17, whose "
    "--seed is 0 by default.",
)
@flags.reader
def play(
    file: str,
    out: Path | None,
    force: bool,
    terminal: bool,
    players: str | None,
    seed: int | None,
    replay: str | None,
    reader: flags.GameReader,
) -> None:
    """Play a game in the browser or the terminal."""
    import tempfile

    import ludemes
    from engine.agents import is_compiled
    from evolve.saving import MARKUP_COMMENT, save_output
    from ludemes.rules import bound_parts
    from ludogen.player.payloads import payload, single_rules
    from ludogen.player.strengths import STRENGTHS, opponent_for
    from ludogen.sharing.page import page
    from ludogen.terminal.play import TerminalPlay
    from ludogen.terminal.replay import positions

    if out is not None and terminal:
        raise click.UsageError("--out is not allowed with --terminal")
    if out is not None:
        flags.require_suffix(out, "the page is HTML", ".html", ".htm")
    if replay is not None and players is not None:
        raise click.UsageError("--players is not allowed with --replay")
    record = _record(replay, seed) if replay and replay.lower().endswith(".json") else None
    choices = None if replay is None or record else _choices(replay)
    with reader.load(file) as (tree, game):
        rules, seats = bound_parts(tree, reader.defines)[0], _players(game, players)
        if record:
            seed, choices = record.seed, record.choices(game)
        if not terminal and (own := next(filter(is_own, seats), None)):
            raise click.UsageError(f"a page cannot run {own}, which is Python: add --terminal")
        # A replay is played here first, so that one of another game is refused and not drawn.
        boards = [] if choices is None else list(positions(game, seed or 0, choices))
        if terminal and boards:
            say("\n\n".join(boards))
            return
        if terminal:
            levels = _opponent(game).levels() if STRENGTHS.keys() & seats else {}
            english = str(ludemes.explain(tree, defines=reader.defines))
            TerminalPlay(game, rules, english, seats, {**levels, **_named_agents(game, seats)}, seed).run()
            return
        single = single_rules(game, rules)
        # Nobody plays in a replay, so it needs no contest.
        opponent = opponent_for(game, 0) if boards else _opponent(game)
        named = {name: agent for name, agent in _named_agents(game, seats).items() if is_compiled(agent)}
        text = page(game, payload(game, single, opponent, named), single, seats, seed, choices)
    with writing(out or "a temporary file"):
        saved = out or Path(tempfile.mkdtemp(prefix="ludogen-")) / f"{Path(file).stem}.html"
        save_output(saved, text, MARKUP_COMMENT, force)
    if out is not None:
        print(f"Saved {saved}")
    elif _open_in_browser(saved):
        print(f"Opened {saved}")
    else:
        print(f"No browser opened. The page is {saved}\nOpen it in one, or play here with --terminal.")


def _record(file: str, seed: int | None) -> Record:
    from engine import Record

    if seed is not None:
        raise click.UsageError("--seed is not allowed with a saved game, which has its own")
    try:
        return Record.load(file)
    except OSError as error:
        raise click.FileError(file, error.strerror) from None


def _choices(given: str) -> list[int]:
    try:
        return [int(choice) for choice in given.split(",")]
    except ValueError:
        raise click.UsageError(
            f'--replay has "{given}"\ngive a .json file, or each move\'s place among the legal moves, such as 4,0,17'
        ) from None


def _players(game: Game, given: str | None) -> list[str]:
    from ludogen.player.strengths import PERSON, STRENGTHS, USUAL

    if given is None:
        return [PERSON] + [USUAL] * (game.players - 1)
    names, known = [name.strip() for name in given.split(",")], [PERSON, *STRENGTHS]
    players = [name if is_own(name) else name.lower() for name in names]
    for name in players:
        if name not in known:
            read_agent(name, known)
    if len(players) != game.players:
        example = ",".join(_players(game, None))
        raise click.UsageError(
            f"--players names {len(players)}, and the game is for {game.players}\ntry {example}"
        )
    return players


def _opponent(game: Game) -> Opponent:
    from ludogen.player.strengths import opponent_for

    with activity("Choosing a player"):
        return opponent_for(game)


def _named_agents(game: Game, seats: list[str]) -> dict[str, Chooser]:
    """What they learn is the same for any --seed, as is the choice of the usual AI."""
    from ludogen.player.strengths import PERSON, STRENGTHS

    names = [name for name in dict.fromkeys(seats) if name not in (PERSON, *STRENGTHS)]
    return dict(zip(names, make_agents([read_agent(name) for name in names], game, 0), strict=True))


def _open_in_browser(file: Path) -> bool:
    """Without a display, `webbrowser` would fall back on a text browser, which cannot run the game."""
    import webbrowser

    wanted = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    try:
        return wanted and webbrowser.open(file.as_uri())
    except webbrowser.Error:
        return False
