"""The quick rows of the table that `benchmarks/known_values.py` goes through."""

import runpy
from pathlib import Path

import pytest

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/known_values.py"))
LONG = ("connect-four-5x5", "connect-four-6x", "domineering-6x6", "nogo-4x4", "chess.lud perft 5")
ANSWERS = {(row["file"], row["question"]): row["answer"] for row in BENCHMARK["rows"](BENCHMARK["TABLE"])}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "question"), [asked for asked in ANSWERS if not any(part in " ".join(asked) for part in LONG)]
)
def test_a_known_answer(file, question):
    assert BENCHMARK["answer"](BENCHMARK["TABLE"], file, question) == ANSWERS[file, question]
