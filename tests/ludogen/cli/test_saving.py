"""What `-o` does to a file that is there, and commands as they are printed."""

import errno
import os
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ludogen.cli import main
from ludogen.terminal.streams import command_line

SEEDS = Path(__file__).parents[3] / "seeds"
COMMANDS = {
    "new.lud": ["transfer", str(SEEDS / "yavalath.lud"), str(SEEDS / "gomoku.lud"), "end"],
    "new.html": ["play", str(SEEDS / "squava.lud"), "--seed", "1"],
    "new.svg": ["board", "(hex 3)"],
}


@pytest.fixture(params=COMMANDS)
def out(request, tmp_path):
    return tmp_path / request.param


def save(out, *flags):
    return main([*COMMANDS[out.name], "-o", str(out), *flags])


def test_a_persons_file_is_replaced_only_by_force(out, capsys):
    out.write_text("mine")
    assert save(out) == 2
    assert "add --force" in capsys.readouterr().err
    assert out.read_text() == "mine"
    assert save(out, "--force") == 0
    assert out.stat().st_size > 100


def test_our_own_output_is_replaced_until_it_is_edited(out):
    out.touch()
    assert (save(out), save(out)) == (0, 0)
    out.write_bytes(edited := b" " + out.read_bytes())
    assert save(out) == 2
    assert out.read_bytes() == edited


def test_a_failed_write_leaves_the_old_file(out, monkeypatch, capsys):
    def sync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    out.write_text("mine")
    monkeypatch.setattr(os, "fsync", sync)
    assert save(out, "--force") in (1, 2)
    assert "No space left" in capsys.readouterr().err
    assert {file.name: file.read_text() for file in out.parent.iterdir()} == {out.name: "mine"}


def test_the_signature_spoils_no_file(tmp_path):
    assert save(tmp_path / "new.lud") == save(tmp_path / "new.svg") == 0
    assert main(["fmt", "--check", str(tmp_path / "new.lud")]) == 0
    assert ElementTree.parse(tmp_path / "new.svg").getroot().tag.endswith("svg")


def test_a_command_is_quoted_for_the_systems_shell():
    words = ["ludogen", r"C:\runs\a.toml", r"Bob's runs\1", "R&D", "seed=1", 'defines=["a"]']
    assert shlex.split(command_line(*words, windows=False)) == words
    assert (
        command_line(*words, windows=True)
        == r"""ludogen C:\runs\a.toml "Bob's runs\1" "R&D" seed=1 "defines=[""a""]" """.strip()
    )
