import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from skbio import TreeNode

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Rejection, Verdict
from evolve.output.folder import claim
from evolve.output.store import Store
from evolve.saving import create_all
from ludogen.cli import main
from ludogen.cli.commands.atlas import FILES
from tests.ludogen.atlas.conftest import HOSTILE, LINE

NAMES = ["Four", HOSTILE, "Three", "Cards", "Both", "Step"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


@pytest.mark.slow
def test_other_tools_read_every_file(capsys, library):
    assert main(["atlas", str(library)]) == 0
    assert "6 games, of which 2 undated and 2 unplaced." in capsys.readouterr().out
    out = Path("atlas-001")
    assert set(contents(out)) == set(FILES)

    head, *rows = csv.reader((out / "distances.csv").read_text().splitlines())
    assert head[1:] == [row[0] for row in rows] == ["Four", f"'{HOSTILE}", *NAMES[2:]]
    assert 0 == float(rows[0][1]) < float(rows[0][3]) < float(rows[0][6]) < 1

    tree = TreeNode.read(str(out / "phylogeny.nwk"))
    assert sorted(tip.name for tip in tree.tips()) == sorted(NAMES)

    graph = nx.read_graphml(out / "influence.graphml")
    assert list(graph) == NAMES
    assert graph.nodes["Three"]["time"] == -1400 and graph.nodes["Both"]["group"] == "moves"
    assert (graph.nodes["Cards"]["date"], graph.nodes["Cards"]["place"]) == ("undated", "unplaced")
    assert graph.edges["Three", "Four"]["kind"] == graph.edges["Step", "Both"]["kind"] == "descent"
    assert graph.edges["Four", HOSTILE]["kind"] == "likeness"

    features = {
        each["properties"]["name"]: each for each in json.loads((out / "map.geojson").read_text())["features"]
    }
    assert features["Four"]["geometry"]["coordinates"] == pytest.approx([12.5, 41.9], abs=1)
    assert [features["Four"]["properties"][end] for end in ("start", "end")] == [-100, 400]
    assert features["Cards"]["geometry"] is None

    for picture in out.glob("*.svg"):
        titles = {each.text for each in ElementTree.parse(picture).findall(".//{*}title")}
        assert titles >= set(NAMES)


@pytest.mark.slow
def test_the_same_games_give_the_same_bytes_in_another_process(library):
    assert main(["atlas", str(library)]) == 0
    Path("matplotlibrc").write_text("font.size: 30\nsvg.fonttype: path\ntext.usetex: True\n")
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(__file__).parents[3])}
    subprocess.run([sys.executable, "-m", "ludogen", "atlas", "library"], check=True, env=environment)
    assert contents("atlas-001") == contents("atlas-002")


def test_evidence_comes_before_metadata_and_bad_files_are_passed_over(capsys, library):
    item = '[[evidence]]\nkind = "artifact"\nsource = "Slab"\nconfidence = 0.8\nplace = "Babylon"\ndate = "177 BCE"\n'
    (library / "lines/four.evidence.toml").write_text(item)
    (library / "lines/three.evidence.toml").write_text("[[item")
    (library / "lines/open.lud").write_text('(game "Open"')
    (library / "lines/copy.LUD").write_text((library / "lines/four.lud").read_text())
    (library / "lines/._four.lud").write_bytes(b"\0\5")
    assert main(["atlas", str(library)]) == 1
    out, err = capsys.readouterr()
    assert "open.lud" in err and "three.evidence.toml" in err and "2 files could not be used" in out
    games = nx.read_graphml("atlas-001/influence.graphml").nodes
    assert [games[name]["time"] for name in ("Four (four)", "Four (copy)", "Three")] == [-177, -100, -1400]


def test_a_run_is_its_seeds_and_written_games_in_the_order_bred(tmp_path, placement):
    kept, lost = Evaluation(Verdict(None)), Evaluation(Verdict(Rejection.MALFORMED))
    with Store.create(claim(tmp_path / "run") / "run.db") as store:
        for number, parents, board, evaluation, name in [
            (0, (), "(square 5)", kept, "Old"),
            (1, (0,), "(tri 5)", lost, None),
            (2, (0,), "(hex 5)", kept, "Child"),
            (3, (2,), "(hex 6)", kept, "Grandchild"),
        ]:
            store.add(
                Candidate(
                    Proposal(number, placement(LINE.format(4), board), 0, parents), evaluation, True, name
                )
            )
    assert main(["atlas", "run", "--defines", "."]) == 2
    assert main(["atlas", "run", "--out", "run"]) == 0
    graph = nx.read_graphml("run/influence.graphml")
    assert list(graph.edges) == [("Old", "Child"), ("Child", "Grandchild")]
    assert dict(graph.nodes(data="group")) == dict.fromkeys(graph, "Old")
    assert not Path("run/map.geojson").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("library --out mine", "already holds phylogeny.svg"),
        ("library --out mine/phylogeny.svg/below", "is a file"),
        ("librar", "is not a folder"),
        ("library/lines/four.lud", "not a folder"),
        ("mine", "has 0 that can be read"),
        ("library/moves/deep", "has 1 that can be read"),
        ("library --defines nowhere", "define library nowhere does not exist"),
    ],
)
def test_a_mistake_is_named_once_and_nothing_is_written(capsys, library, arguments, words):
    Path("mine").mkdir()
    Path("mine/phylogeny.svg").write_text("mine")
    assert main(["atlas", *arguments.split()]) == 2
    assert capsys.readouterr().err.lower().count(words) == 1
    assert contents("mine") == {"phylogeny.svg": b"mine"} and not Path("atlas-001").exists()


@pytest.mark.filterwarnings("error::UserWarning")
def test_names_are_drawn_as_they_are_written(placement):
    """matplotlib would read mathematics between dollars, and leave a label with an underscore out of a legend."""
    names = {"_old": "$x^$ or $y_1$", "$a$": "碁 <b> & co"}
    for folder, name in names.items():
        Path("twins", folder).mkdir(parents=True)
        Path("twins", folder, "game.lud").write_text(placement(LINE.format(3)).replace("Test", name), "utf-8")
    assert main(["atlas", "twins"]) == 0
    for picture in ("phylogeny", "influence", "correspondence"):
        texts = {each.text for each in ElementTree.parse(f"atlas-001/{picture}.svg").findall(".//{*}text")}
        assert texts >= {*names, *names.values()}


def test_a_file_that_appears_meanwhile_is_kept():
    Path("late").write_text("mine")
    with pytest.raises(FileExistsError):
        create_all({Path("early"): b"", Path("late"): b""})
    assert contents(".") == {"late": b"mine"}


@pytest.mark.parametrize(("module", "package"), [("skbio", "scikit-bio"), ("matplotlib", "matplotlib")])
def test_a_missing_extra_is_named(capsys, library, monkeypatch, module, package):
    monkeypatch.setitem(sys.modules, module, None)
    assert main(["atlas", str(library)]) == 2
    assert capsys.readouterr().err == f'An atlas needs {package}. Run: pip install "ludogen[atlas]"\n'
