"""`ludogen transfer` and `ludogen contrast`."""

import shlex
import shutil
from pathlib import Path

import pytest

from ludogen.cli import main

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder_of_a_user(tmp_path, monkeypatch):
    (tmp_path / "seeds").mkdir()
    for name in ("gomoku", "hex", "ur", "yavalath"):
        shutil.copy(ROOT / "seeds" / f"{name}.lud", tmp_path / "seeds")
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_a_difference_and_a_refusal_exit_with_one():
    assert (
        main(shlex.split('transfer seeds/yavalath.lud seeds/gomoku.lud "end/if[2]" --mode add -o new.lud'))
        == 0
    )
    assert main(["contrast", "seeds/gomoku.lud", "new.lud"]) == 1
    assert main(["transfer", "seeds/hex.lud", "seeds/ur.lud", "board"]) == 1


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("transfer --list seeds/hex.lud", "rules/end/if/is "),
        ("transfer seeds/hex.lud seeds/gomoku.lud end", '(game "Gomoku"'),
        ("contrast seeds/hex.lud seeds/hex.lud --budget 50", "No difference found"),
    ],
)
def test_results_go_to_standard_output(capsys, command, shown):
    assert main(command.split()) == 0
    assert shown in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("transfer seeds/hex.lud", "DONOR RECIPIENT PART"),
        ("transfer --list seeds/hex.lud seeds/ur.lud", "one game"),
        ("transfer seeds/hex.lud missing.lud end", "no such file"),
        ("transfer seeds/hex.lud seeds/gomoku.lud bord", "did you mean"),
        ("transfer seeds/hex.lud seeds/gomoku.lud end -o seeds", "cannot write"),
        ("contrast seeds/hex.lud missing.lud", "no such file"),
        ("contrast seeds/hex.lud seeds/hex.lud --budget 0", "at least 1"),
    ],
)
def test_bad_input_exits_with_2(capsys, command, complaint):
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert complaint in err and not out


@pytest.mark.parametrize(("role", "name"), [("donor", "yavalath"), ("recipient", "gomoku")])
def test_a_transfer_does_not_overwrite_its_input(capsys, role, name):
    file = Path(f"seeds/{name}.lud").resolve()
    before = file.read_bytes()
    assert main(["transfer", "seeds/yavalath.lud", "seeds/gomoku.lud", "end", "-o", str(file)]) == 2
    assert f"would overwrite the {role}" in capsys.readouterr().err
    assert file.read_bytes() == before
