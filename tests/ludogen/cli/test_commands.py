import json
from pathlib import Path

import pytest

from ludogen.cli import main
from tests.judging import BRIEF, LENIENT, as_flags

SQUAVA = str(Path(__file__).parents[3] / "seeds" / "squava.lud")
QUICK = as_flags(BRIEF | LENIENT)


@pytest.fixture
def typo(tmp_path, placement):
    path = tmp_path / "typo.lud"
    path.write_text(placement("(if (is Lien 3) (result Mover Win))"))
    return str(path)


def test_check_reports_each_bad_file_and_goes_on(capsys, typo):
    assert main(["check", typo, "missing.lud", SQUAVA]) == 1
    out, err = capsys.readouterr()
    assert out.startswith(f"{SQUAVA}: ok: Squava (2 players, 25 sites")
    assert f"{typo}:1:" in err
    assert "Line" in err
    assert "missing.lud: no such file" in err


def test_check_takes_options_and_defines(capsys, tmp_path, placement):
    (tmp_path / "Three.def").write_text('(define "Three" (if (is Line 3) (result Mover Win)))')
    option = '(option "Size" <Size> args:{<n>} {(item "Small" <3> "")* (item "Large" <6> "")})'
    (tmp_path / "game.lud").write_text(placement('("Three")', "(square <Size:n>)") + option)
    assert (
        main(["check", str(tmp_path / "game.lud"), "--defines", str(tmp_path), "--option", "Size/Large"]) == 0
    )
    assert "36 sites" in capsys.readouterr().out


def test_measure_gives_a_record_for_every_file(capsys, typo):
    assert main(["measure", typo, SQUAVA, "--json", *QUICK]) == 1
    out, err = capsys.readouterr()
    bad, good = json.loads(out)
    assert (bad["file"], bad["fitness"], bad["viable"], bad["reason"]) == (typo, 0, False, "malformed")
    assert (good["name"], good["completion"]) == ("Squava", 1)
    assert 0 < good["fitness"] < 1
    assert bad.keys() == good.keys()
    assert typo in err


def test_a_game_that_is_not_viable_is_no_error(capsys):
    assert main(["measure", SQUAVA, "--set", "limits.min_duration=26"]) == 0
    assert "not viable (too short: duration is" in capsys.readouterr().out


def test_bad_seeds_are_all_named_before_a_folder_is_made(capsys, tmp_path, typo, placement):
    (tmp_path / "three.lud").write_text(placement("(if (is Line 3) (result Mover Win))", players=3))
    (tmp_path / "run.toml").write_text('seed_games = ["."]')
    assert main(["evolve", str(tmp_path / "run.toml")]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert typo in err
    assert "three.lud: playtests need 2 players" in err
    assert not (tmp_path / "run-001").exists()
