"""Reading and comparing the runs that these tests make."""

import shlex
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

from evolve.config.settings import assignments
from evolve.output.store import Store
from ludogen.cli import main
from tests.judging import BRIEF, LENIENT

FIXTURE = Path(__file__).parent.with_name("format-1")
EVOLVE = ["evolve", "run.toml", "--out", "my run"]
OUT = Path("my run")
FILES = {
    ".report.lock",
    ".run.lock",
    "config.toml",
    "games",
    "report.html",
    "results.csv",
    "run.db",
    "seed-games",
}


def brief_beyond(config):
    """The stored runs never change, so their configs lack the brief settings of later judges."""
    given = dict(assignments(tomllib.loads(config.read_text(encoding="utf-8"))))
    return {key: value for key, value in (BRIEF | LENIENT).items() if key not in given}


def results(folder):
    return {file.name: file.read_bytes() for file in [folder / "results.csv", *folder.glob("games/*")]}


def stored(folder):
    with Store.open(folder / "run.db") as store:
        return list(store.candidates())


def meta(folder):
    with Store.open(folder / "run.db") as store:
        return store.meta()


def change(statement):
    with closing(sqlite3.connect(OUT / "run.db")) as connection:
        connection.executescript(statement)


def assert_resumes_to(whole, command=(*EVOLVE, "--resume")):
    assert main(command) == 0
    assert results(OUT) == results(whole)
    assert stored(OUT) == stored(whole)
    assert {file.name for file in OUT.iterdir()} == FILES


def printed_command(text):
    program, *words = shlex.split(text.splitlines()[-1].rpartition("run: ")[2])
    assert program == "ludogen"
    return words


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
