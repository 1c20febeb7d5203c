import zipfile
from pathlib import Path

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.config import Config
from evolve.errors import RunError
from evolve.judge.verdict import Verdict
from evolve.output.store import Store
from evolve.run.known_games import keep_known_games, known_games, require_known_games
from evolve.run.resuming import _in_known_games
from evolve.workers.local import ThisProcess

WIN = "(if (is Line 4) (result Mover Win))"


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr("evolve.run.known_games.Workers", lambda count: ThisProcess())


@pytest.fixture
def files(placement):
    return {
        "def/rules/FourWins.def": f'(define "FourWins" {WIN})',
        "lud/board/Four.lud": placement('("FourWins")').replace("Test", "Four"),
        "lud/board/Odd.lud": placement("(if (is Odder) (result Mover Win))"),
        "lud/wip/Broken.lud": "(game",
        "lud/wip/Binary.lud": "\0\1\2",
        "img/Four.svg": "<svg/>",
    }


def config(*sources):
    return Config(seed_games=["x"], known_games=list(sources), shipped_games=False)


def read(*sources):
    warnings = []
    with Store.create(Path("run.db")) as store:
        keep_known_games(store, config(*sources), warnings.append)
        return known_games(store), warnings


def as_jar(files):
    with zipfile.ZipFile("Ludii.jar", "w") as jar:
        for name, text in files.items():
            jar.writestr(name, text)
    return "Ludii.jar"


def as_folder(files):
    for name, text in files.items():
        Path("games", name).parent.mkdir(parents=True, exist_ok=True)
        Path("games", name).write_text(text)
    return "games"


@pytest.mark.parametrize("source", [as_jar, as_folder])
def test_a_library_brings_its_defines_and_says_what_it_skips(files, source):
    games, (warning,) = read(source(files))
    assert [(game.name, WIN in game.text, bool(game.text)) for game in games] == [
        ("Four", True, True),
        ("Test", False, False),
    ]
    assert "2 of the 4 files" in warning and "Broken.lud" in warning


def test_a_single_file_is_a_library(placement):
    Path("one.lud").write_text(placement(WIN))
    assert [game.name for game in read("one.lud")[0]] == ["Test"]


def test_namesakes_go_by_their_files(placement):
    folder = as_folder({f"{name}.lud": placement(WIN) for name in ("one", "two")})
    assert [game.name for game in read(folder)[0]] == ["one", "two"]


def test_the_cache_spares_reading_and_a_bad_one_costs_only_time(files, monkeypatch):
    expected = read(jar := as_jar(files))
    with monkeypatch.context() as patch:
        patch.setattr("evolve.novelty.library._read", None)
        assert read(jar) == expected
    (cache,) = Path("cache").iterdir()
    cache.write_bytes(cache.read_bytes()[:100])
    assert read(jar) == expected
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: Path(jar, "no folder"))
    assert read(jar) == expected


def test_a_run_that_has_begun_keeps_its_library(files, placement):
    expected, _ = read(jar := as_jar(files))
    Path(jar).unlink()
    with Store.create(Path("run.db")) as store:
        store.add(Candidate(Proposal(0, placement(WIN), 0), Evaluation(Verdict()), True, "Seed"))
        keep_known_games(store, config(jar), pytest.fail)
        assert known_games(store) == expected


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("nowhere", "does not exist"),
        ("empty", "holds no .lud file"),
        ("notes.txt", "cannot be read as a jar"),
    ],
)
def test_a_source_with_no_games_is_an_error(source, fault):
    Path("empty").mkdir()
    Path("notes.txt").write_text("Hex")
    with pytest.raises(RunError, match=f"known_games: {source} {fault}"):
        require_known_games(config(source).known_games)


def test_another_folder_of_the_same_name_is_another_library_and_a_copy_is_not(tmp_path):
    for folder, name in (("a", "One"), ("b", "Two"), ("copy", "One")):
        (tmp_path / folder / "games").mkdir(parents=True)
        (tmp_path / folder / "games" / f"{name}.lud").touch()
    first, other, copy = (
        Config(seed_games=["x"], known_games=[f"{each}/games"]) for each in ("a", "b", "copy")
    )
    assert [len(list(_in_known_games(first, each))) for each in (other, copy, first)] == [1, 0, 0]
