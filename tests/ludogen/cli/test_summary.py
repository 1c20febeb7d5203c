from dataclasses import replace
from pathlib import Path

from evolve.config import Config
from evolve.judge.verdict import Rejection
from ludogen.terminal.progress import Progress, plain_console
from tests.made_up import LINE, game


def test_a_twin_that_was_not_written_counts_as_a_twin(placement, capsys):
    text, figures = placement(LINE), {"metrics": {"drawishness": 0, "duration": 20}}
    progress = Progress(plain_console(), 1, Config(seed_games=["x"]))
    for candidate in (
        replace(game(0, text, mother=None), name="Known"),
        replace(game(1, text, verdict=figures), name="New"),
        game(2, text, reason=Rejection.VARIANT, variant_of="New", novelty=0.0),
        game(3, text, reason=Rejection.VARIANT, variant_of="New", novelty=0.5),
        game(4, text, reason=Rejection.VARIANT, variant_of="Known", novelty=0.0),
    ):
        progress.add(candidate)
    progress.sum_up(Path("out"), "Done")
    printed = capsys.readouterr().out
    assert "New games: 1. Twins folded under them: 2." in printed and "listed in the report: 1." in printed
