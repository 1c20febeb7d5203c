"""Every command, given what it cannot use: one message on standard error, and the documented exit code."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ludemes
from ludogen.cli import main

ROOT = Path(__file__).parents[3]
GOOD = str(ROOT / "seeds" / "squava.lud")
CODES = {
    "check FILE": 1,
    "explain FILE": 1,
    "measure FILE": 1,
    "show FILE": 1,
    "analyse FILE": 1,
    "tune FILE": 1,
    "print FILE": 1,
    "play FILE --terminal": 1,
    "board FILE": 1,
    "match FILE random random": 1,
    "distance GOOD FILE": 1,
    "check GOOD --defines FILE": 1,
    "fmt FILE": 2,
    "diff GOOD FILE": 2,
    "contrast GOOD FILE": 2,
    "transfer FILE GOOD end": 2,
    "reconstruct FILE": 2,
    "evolve FILE": 2,
    "measure GOOD --config FILE": 2,
    "report FILE": 2,
    "atlas FILE": 2,
}
BAD = {
    "missing": lambda path: None,
    "folder": Path.mkdir,
    "empty": Path.touch,
    "binary": lambda path: path.write_bytes(bytes(range(256))),
    "unfinished": lambda path: path.write_bytes(b'(game "\x1b[2J'),
    "loop": lambda path: path.symlink_to(path),
    "long" * 100: lambda path: None,
}


@pytest.mark.parametrize("line", CODES)
def test_a_bad_file_is_named(line, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind, make in BAD.items():
        make(path := tmp_path / f"{kind}.lud")
        code = main([{"FILE": str(path), "GOOD": GOOD}.get(word, word) for word in line.split()])
        out, err = capsys.readouterr()
        assert (code, out) == (CODES[line], ""), err
        assert path.name in err
        assert "internal error" not in err
        assert "\x1b" not in err


def test_a_bug_met_in_one_file_does_not_stop_the_rest(capsys, monkeypatch):
    read = ludemes.read
    monkeypatch.setattr(ludemes, "read", lambda file, *rest: read(file, *rest) if file == GOOD else 1 / 0)
    assert main(["measure", "odd.lud", GOOD, "--json", "--set", "limits.min_duration=26"]) == 1
    out, err = capsys.readouterr()
    assert [record["reason"] for record in json.loads(out)] == ["crashed", "too short"]
    assert err.startswith("odd.lud: internal error at test_bad_input.py")


@pytest.mark.parametrize(
    ("line", "meant"),
    [("Check a.lud", "check"), ("board a.lud --use cell", "Cell"), ("transfer --mode Add", "add")],
)
def test_a_word_in_the_wrong_case(line, meant, capsys):
    assert main(line.split()) == 2
    assert re.search(f"[Dd]id you mean ['\"]{meant}['\"]\\?", capsys.readouterr().err)


def ludogen(*arguments, cwd=None, stdout=subprocess.PIPE, **variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    line = [sys.executable, "-m", "ludogen", *arguments]
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, cwd=cwd, env=environment, check=False)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize("arguments", [["--help"], ["explain", GOOD]])
def test_a_closed_pipe_is_silent(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = ludogen(*arguments, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("stream", "file", "code"), [("stdout", GOOD, 0), ("stderr", "missing.lud", 1)])
def test_a_stream_that_was_closed_from_the_start(stream, file, code, capsys, monkeypatch):
    """As by `>&-` in a job script, or under pythonw."""
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert main(["explain", file]) == code
        getattr(sys, stream).close()
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
def test_accents_under_the_c_locale(tmp_path):
    (folder := tmp_path / "jeux [animés]").mkdir()
    option = '(option "Größe" <S> args:{<n>} {(item "a" <5> "")* (item "b" <4> "")})'
    text = Path(GOOD).read_text(encoding="utf-8").replace("(square 5)", "(square <S>)") + option
    (folder / "Mühle.lud").write_bytes(text.replace('"Squava"', '"Mühle"').encode("cp1252"))
    done = ludogen("check", "jeux [animés]/Mühle.lud", "--option", "Größe/b", cwd=tmp_path, LC_ALL="C")
    assert done.stdout.decode().startswith("jeux [animés]/Mühle.lud: ok: Mühle (2 players, 16 sites")


@pytest.mark.slow
def test_a_game_sent_down_a_latin_1_pipe_is_unchanged(tmp_path):
    game = Path(shutil.copy(GOOD, tmp_path))
    game.write_bytes(game.read_bytes().replace(b'"Disc"', '"碁é"'.encode()))
    done = ludogen("transfer", GOOD, game, "end", PYTHONIOENCODING="latin-1")
    assert '"碁é"' in done.stdout.decode()
