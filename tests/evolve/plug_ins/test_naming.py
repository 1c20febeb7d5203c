"""Plug-ins are found, or refused before a folder is made."""

import json
import sys
from pathlib import Path

import pytest

import engine
import evolve
from evolve.config import load_config, load_judging
from evolve.config.favourites import carried_settings
from evolve.plug_ins import identity
from evolve.plug_ins.loading import load
from evolve.plug_ins.sources import keep_sources, source_of
from evolve.run.planning import plan_for
from evolve.search.descriptors import _bin

MINE = """
import evolve
from helper import LIMIT

def pick(game, metrics):
    return LIMIT

kind = evolve.Descriptor("kind", pick)
"""


def loaded(entries, base):
    return load(entries, base, (), pytest.fail)


@pytest.mark.parametrize(
    ("settings", "plug_ins", "message"),
    [
        ({"plug_ins": "gone.py:kind"}, [], '"gone.py" does not exist'),
        ({"plug_ins": "gone:kind"}, [], "No module named 'gone'"),
        ({"plug_ins": "mine.py"}, [], "write a file or a module and a variable"),
        ({"plug_ins": "mine.py:knid"}, [], 'did you mean "kind"'),
        ({"plug_ins": "mine.py:pick"}, [], "is a function. Name a variable"),
        ({"plug_ins": "broken.py:kind"}, [], r"NameError.*\(at broken.py:2\)"),
        ({"plug_ins": "kind"}, [], "kind is missing: pass it"),
        ({"plug_ins": "mine.py:kind", "search.descriptors": ["knid"]}, [], 'did you mean "kind"'),
        ({"variation.weights.drop_itme": 2}, [], 'did you mean "drop_item"'),
        ({"variation.weights.drop_item": -1}, [], "variation.weights.drop_item must be at least 0"),
        ({"variation.weights.built_in": 0}, [], "leaves no operator"),
        ({}, [evolve.Algorithm("mine", list)], 'search.algorithm is "map-elites"'),
        ({}, [evolve.Operator("drop_item", max)], "a built-in operator called drop_item"),
        ({}, [evolve.Descriptor("win", max)], "a column called win"),
        ({}, [evolve.Descriptor("one", max), evolve.Operator("one", max)], "two plug-ins are called one"),
        ({}, [max], "expected a list such as"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(config, settings, plug_ins, message):
    for name, text in {"mine.py": MINE, "helper.py": "LIMIT = 1", "broken.py": "\nkind = kind"}.items():
        Path(name).write_text(text)
    with pytest.raises(engine.LudogenError, match=message):
        evolve.evolve(config, "out", settings=settings, plug_ins=plug_ins)
    assert not Path("out").exists()


@pytest.mark.parametrize("entry", ["mine.py:kind", "mine:kind", "package.mine:kind"])
def test_the_copy_in_a_runs_folder_has_what_it_imports(tmp_path, entry):
    """Two projects have modules of the same names."""
    described = []
    for limit in (1, 2):
        home, run = tmp_path / f"home{limit}", tmp_path / f"run{limit}"
        (home / "package").mkdir(parents=True)
        files = {"mine.py": MINE, "package/mine.py": MINE, "package/__init__.py": "", "unused.py": ""}
        for name, text in (files | {"helper.py": f"LIMIT = {limit}"}).items():
            (home / name).write_text(text)
        ((_, source),) = loaded([entry], home)
        ((copy, _),) = loaded(keep_sources(run, {"kind": source}, 0), run)
        assert copy.label(None, {}) == limit
        assert not list(run.rglob("unused.py"))
        described.append(identity.describe([copy]))
    changes = list(identity.differences(*described))
    assert changes == ["the descriptor kind uses a function, class or constant that has changed"]


@pytest.mark.parametrize(
    ("ending", "variable"),
    [
        ("if __name__ == '__main__':\n    found = look(kind)", "kind"),
        ("found = look(kind)", ""),
        (
            "if __name__ == '__main__':\n    kind = evolve.Descriptor('other', pick)\n    found = look(kind)",
            "",
        ),
    ],
)
def test_a_scripts_plug_in_is_named_only_if_loading_it_would_not_start_a_run(
    tmp_path, monkeypatch, ending, variable
):
    (script := tmp_path / "study.py").write_text(MINE.replace("from helper import LIMIT", "") + ending)
    monkeypatch.setitem(sys.modules, "__main__", main := type(sys)("__main__"))
    vars(main).update(__file__=str(script), look=source_of)
    exec(compile(script.read_text(), str(script), "exec"), vars(main))
    assert (main.found.variable, main.found.files) == (variable, {"study.py": script.read_bytes()})


def test_a_file_of_favourites_neither_carries_nor_runs_a_plug_in(config):
    own = {"search.algorithm": "mine", "variation.weights": {"own": 2, "built_in": 0, "drop_item": 3}}
    carried = carried_settings(load_config(config, own | {"plug_ins": ["a.py:mine", "a.py:own"]}))
    game = {"name": "Rows", "lud": Path("seeds/Rows.lud").read_text(), "starred": True}
    for name, settings in (("good", carried), ("bad", {"plug_ins": ["a.py:mine"]})):
        content = {"format": "ludogen favourites 1", "settings": settings, "games": [game]}
        Path(f"{name}.json").write_text(json.dumps(content))
    assert plan_for(Path("good.json"), ()).config.variation.weights == {"drop_item": 3}
    with pytest.raises(evolve.RunError, match="may not run code"):
        plan_for(Path("bad.json"), ())


def test_a_command_that_loads_no_plug_in_says_so(config):
    with pytest.warns(UserWarning, match="leaves out mine.py:kind"):
        load_judging(config, ["plug_ins=mine.py:kind"])


def test_a_metric_of_ones_own_has_a_range_for_any_value():
    assert [_bin("own", value) for value in (0.3, 1, 25, -0.1, -3)] == [
        *("0.2 to 0.4", "0.8 to 1", "16 to 32", "-0.2 to 0", "-4 to -2")
    ]


@pytest.mark.parametrize("kind", ["re.compile", "string.Template"])
def test_a_changed_pattern_or_prompt_is_noticed(tmp_path, kind):
    described = []
    for word in ("old", "new"):
        text = f"import evolve, re, string\nword = {kind}('{word}')\n"
        (tmp_path / "mine.py").write_text(f"{text}edit = evolve.Operator('edit', lambda text, rng: word)")
        described.append(identity.describe([each for each, _ in loaded(["mine.py:edit"], tmp_path)]))
    assert len(list(identity.differences(*described))) == 1
