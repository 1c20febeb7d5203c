import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import evolve
from engine.errors import InvalidType
from evolve.judge import final
from ludogen.cli import main
from tests.flawed import FLAW
from tests.judging import BRIEF

SQUAVA = str(Path(__file__).parents[3] / "seeds" / "squava.lud")
TOO_SHORT = ["measure", SQUAVA, "--set", "limits.min_duration=40"]


@pytest.mark.slow
def test_progress_hears_of_the_games_and_changes_no_verdict():
    heard = []
    verdict = evolve.measure(SQUAVA, settings=BRIEF, progress=lambda *told: heard.append(told))
    assert verdict == evolve.measure(SQUAVA, settings=BRIEF)
    assert heard[0] == ("random play", 0)
    doings, counts = zip(*heard, strict=True)
    assert "self-play" in doings
    assert list(counts) == sorted(counts)
    assert counts[-1] > 200
    with pytest.raises(InvalidType, match="a function for progress"):
        evolve.measure(SQUAVA, progress=True)


@pytest.mark.parametrize(
    ("terminals", "flags", "shown"),
    [
        (["stdout", "stderr"], [], True),
        (["stdout", "stderr"], ["--json"], False),
        (["stderr"], [], False),
        (["stdout"], [], False),
    ],
)
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, terminals, flags, shown):
    monkeypatch.setenv("TERM", "xterm")
    for stream in terminals:
        monkeypatch.setattr(getattr(sys, stream), "isatty", lambda: True)
    assert main([*TOO_SHORT, *flags]) == 0
    out, err = capsys.readouterr()
    assert "games played" not in out
    assert "squava.lud: random play, 0 games played" in err if shown else not err


@pytest.fixture
def flawed(monkeypatch, tmp_path, placement):
    """The words that measure a game in which the judge finds a flaw."""
    verdict = evolve.Verdict(FLAW.kind, "by a half turn", flaws=(FLAW,), player="alpha-beta")
    monkeypatch.setattr(final, "measure", lambda *_: verdict)
    option = '(option "Size" <Size> args:{<n>} {(item "Small" <3> "")* (item "Large" <5> "")})'
    file = tmp_path / "my game.lud"
    file.write_text(placement("(if (is Line 3) (result Mover Loss))", "(square <Size:n>)") + option)
    return ["measure", str(file), "--option", "Size/Large"]


def replay_command(flawed, capsys):
    assert main(flawed) == 0
    return shlex.split(capsys.readouterr().out.partition("replay    ludogen ")[2])


def test_a_flaw_is_printed_with_its_evidence(flawed, capsys):
    assert main(flawed) == 0
    assert capsys.readouterr().out.splitlines()[1:-1] == [
        "    Judged by alpha-beta.",
        "    Flaw: copying, for the second seat",
        f"        strategy  {FLAW.strategy}",
        "        score     1 (0.676 to 1, 8 games)",
        "        evidence  It won 8 of 8 games.",
        "        game      A1 E5 B1 D5 C1",
    ]


def test_a_long_game_is_abridged_but_replays_in_full(capsys, monkeypatch, tmp_path, placement):
    verdict = evolve.Verdict(FLAW.kind, "", flaws=(replace(FLAW, choices=(0,) * 70),))
    monkeypatch.setattr(final, "measure", lambda *_: verdict)
    (file := tmp_path / "long.lud").write_text(placement("(if (is Full) (result P1 Win))", "(square 9)"))
    assert main(["measure", str(file)]) == 0
    *_, last_plies, replay = capsys.readouterr().out.splitlines()
    assert last_plies.endswith("E7 F7 ... (70 plies in all)") and replay.endswith(" " + ",".join("0" * 70))


def test_json_has_the_flaws_and_the_player(flawed, capsys):
    assert main([*flawed, "missing.lud", "--json"]) == 1
    record, missing = json.loads(capsys.readouterr().out)
    (flaw,) = record["flaws"]
    assert (record["player"], flaw["kind"], flaw["evidence"]) == ("alpha-beta", "copying", FLAW.evidence)
    assert (flaw["score"]["games"], flaw["moves"]) == (8, ["A1", "E5", "B1", "D5", "C1"])
    assert (missing["player"], missing["flaws"]) == (None, [])


def test_the_printed_command_replays_the_flaw_in_the_terminal(flawed, capsys):
    assert main([*replay_command(flawed, capsys), "--terminal"]) == 0
    out = capsys.readouterr().out
    assert "\n2. Player 2 plays E5.\n" in out
    assert out.endswith("Player 2 wins.\n")


@pytest.mark.slow
def test_the_printed_command_replays_the_flaw_in_a_page(flawed, capsys, page, tmp_path):
    assert main([*replay_command(flawed, capsys), "-o", str(tmp_path / "flaw.html")]) == 0
    page.goto((tmp_path / "flaw.html").as_uri())
    page.wait_for_selector("[data-state=replay]")
    page.get_by_role("button", name="End").click()
    assert page.locator("#player li").filter(has_text="D5").count() == 1
    assert page.get_by_role("slider", name="Move").input_value() == "5"


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        (["0,24"], 1, "at move 2, there is no choice 24: the choices there are 0 to 23"),
        (["-1"], 1, "at move 1, there is no choice -1"),
        (["0,23,0,21,0,0"], 1, "the game is over"),
        (["A1"], 2, "such as 4,0,17"),
        (["0", "--players", "person,person"], 2, "not allowed with --replay"),
    ],
)
def test_a_wrong_replay_is_refused(capsys, flags, code, message):
    assert main(["play", SQUAVA, "--terminal", "--replay", *flags]) == code
    assert message in capsys.readouterr().err
