import re
import runpy
import tomllib
from pathlib import Path

import pytest

from evolve import shipped
from evolve.config import load_config
from ludogen.cli import main

ROOT = Path(__file__).parents[3]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_config_is_the_quickstart_with_its_own_seeds(capsys, tmp_path):
    folder = tmp_path.resolve() / "new" / "my games"
    assert main(["init", str(folder)]) == 0
    assert capsys.readouterr().out.endswith(f"ludogen evolve '{folder / 'run.toml'}'\n")
    assert contents(folder / "seeds") == contents(ROOT / "seeds")
    quickstart = load_config(ROOT / "runs/quickstart.toml")
    seeds = [str(folder / "seeds" / Path(file).name) for file in quickstart.seed_games]
    assert load_config(folder / "run.toml") == quickstart.model_copy(update={"seed_games": seeds})


def test_every_key_has_a_note_and_can_be_switched_on(tmp_path):
    main(["init", str(tmp_path)])
    text = (tmp_path / "run.toml").read_text()
    assert not re.findall(r"\n\n#?(\w+) =", text), "describe these in ludogen/starter/notes.toml"
    (tmp_path / "Ludii.jar").touch()
    (tmp_path / "all.toml").write_text(re.sub(r"(?m)^#(?=\w)", "", text))
    before, after = load_config(tmp_path / "run.toml"), load_config(tmp_path / "all.toml")
    assert (after.workers, after.variation.frozen) == (2, ["board"])
    assert after.judging == before.judging


@pytest.mark.parametrize("name", shipped.presets())
def test_a_preset_is_a_brief_that_needs_no_other_file(capsys, tmp_path, name):
    assert main(["init", str(tmp_path), "--preset", name]) == 0
    assert list(contents(tmp_path)) == [Path("run.toml")]
    assert load_config(tmp_path / "run.toml").brief.is_given
    main(["init", "--help"])
    assert name in capsys.readouterr().out.partition("--preset")[2]


def test_a_misspelt_preset_is_named(capsys, tmp_path):
    assert main(["init", str(tmp_path), "--preset", "sewing"]) == 2
    assert 'did you mean "sowing"?' in capsys.readouterr().err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("taken", ["run.toml", "seeds/yavalath.lud", "seeds"])
def test_nothing_is_written_if_anything_is_in_the_way(capsys, tmp_path, taken):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    assert main(["init", str(tmp_path)]) == 2
    assert capsys.readouterr().err.startswith(str(tmp_path / taken))
    assert contents(tmp_path) == {Path(taken): b"mine"}


def test_a_failed_write_leaves_no_file(capsys, monkeypatch, tmp_path):
    really_open = Path.open

    def fail_at_hex(path, mode="r", *args, **keywords):
        if (path.name, mode) == ("hex.lud", "xb"):
            raise OSError(28, "No space left on device")
        return really_open(path, mode, *args, **keywords)

    monkeypatch.setattr(Path, "open", fail_at_hex)
    assert main(["init", str(tmp_path)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert contents(tmp_path) == {}


def test_a_wheel_puts_the_seeds_where_init_looks(monkeypatch, tmp_path):
    setuptools, declared = pytest.importorskip("setuptools"), {}
    monkeypatch.setattr(setuptools, "setup", declared.update)
    monkeypatch.chdir(ROOT)
    runpy.run_path("setup.py")
    patterns = tomllib.loads(Path("pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]
    for package, source in declared["package_dir"].items():
        assert package in declared["packages"]
        (target := tmp_path.joinpath(*package.split("."))).mkdir(parents=True)
        for pattern in (*patterns["*"], *patterns.get(package, ())):
            for file in Path(source).glob(pattern):
                (target / file.name).touch()
    monkeypatch.setattr(shipped, "_HERE", tmp_path / "evolve" / "shipped")
    assert len(shipped.seed_files()) == len(list(Path("seeds").glob("*.lud")))
    assert shipped.quickstart().is_relative_to(tmp_path)
    assert shipped.presets()["sowing"].is_relative_to(tmp_path)
