"""How command lines are read and completed."""

import inspect

import pytest

import evolve
import ludemes
from ludogen.cli import ludogen, main


def parsed(line):
    name, *words = line.split()
    return ludogen.commands[name].make_context(name, words).params


def test_flags_may_repeat_and_come_anywhere():
    given = parsed("measure a.lud --set x=1 b.lud --seed -3 --set=y=2 -- --c.lud")
    assert given["files"] == ("a.lud", "b.lud", "--c.lud")
    assert (given["settings"], given["seed"]) == (("x=1", "y=2"), -3)


def test_a_part_may_be_a_negative_number():
    given = parsed("transfer a.lud b.lud -1 --at -2")
    assert (given["part"], given["at"]) == ("-1", "-2")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "Usage: ludogen"),
        ("evolve run.toml --out --resume", "'--out' requires an argument"),
        ("play a.lud -o a.html --terminal", "not allowed with"),
        ("fmt a.lud --check --stdout", "not allowed with"),
        ("check", "Missing argument"),
        ("transfer a.lud b.lud end --mdoe add", "--mdoe"),
        ("match a.lud random random --games few", "For help, run: ludogen match --help"),
    ],
)
def test_a_wrong_line_is_refused(line, words, capsys):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert words in err and not out


@pytest.mark.parametrize("name", ludogen.commands)
def test_each_command_has_help(name, capsys):
    assert main([name, "-h"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: ludogen {name} ")


def test_the_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("ludogen 0.")


@pytest.mark.parametrize(
    ("line", "function"), [("contrast a b", ludemes.contrast), ("reconstruct a", evolve.reconstruct)]
)
def test_a_budget_is_by_default_that_of_the_function(line, function):
    assert parsed(line)["budget"] == inspect.signature(function).parameters["budget"].default


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", "plain,reconstruct plain,report"),
        ("evolve run.toml --re", "plain,--resume"),
        ("board --use V", "plain,Vertex"),
        ("check se", "file,se"),
    ],
)
def test_the_shell_is_offered_commands_flags_choices_and_files(typed, offered, monkeypatch, capsys):
    monkeypatch.setenv("_LUDOGEN_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"ludogen {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert main([]) == 0
    assert capsys.readouterr().out.split() == offered.split()
