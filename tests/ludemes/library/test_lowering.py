"""Each ludeme compiles in one way, and the passes that make it quick know no ludeme."""

import re
from pathlib import Path

import grimp
import networkx
import pytest

import ludemes.library
from ludemes.library.base import Expression, Moves, Region
from ludemes.rules import bound_parts, ir_listing
from ludemes.syntax import parse
from ludogen.cli import main
from tests.playing import describe

LIBRARY = Path(ludemes.library.__file__).parent


def declared(kind):
    for subclass in kind.__subclasses__():
        if "form" in vars(subclass) and subclass.__module__.startswith("ludemes."):
            yield subclass
        yield from declared(subclass)


@pytest.mark.parametrize(("kind", "primitive"), [(Expression, "emit"), (Region, "sites"), (Moves, "offer")])
def test_a_ludeme_is_either_lowered_or_primitive(kind, primitive):
    ways = {
        ludeme.__name__: [
            name for name in ("lower", primitive) if getattr(ludeme, name) is not getattr(kind, name)
        ]
        for ludeme in declared(kind)
    }
    assert ways and {name: own for name, own in ways.items() if len(own) != 1} == {}


def test_no_ludeme_asks_whether_passes_run_or_how_a_set_is_kept():
    asking = re.compile(r"\.optimise\b|\.has_bits\b|\bbitboards\.")
    assert [
        file.name for file in LIBRARY.rglob("*.py") if asking.search(file.read_text(encoding="utf-8"))
    ] == []


@pytest.mark.slow
def test_no_circle_of_imports_has_more_than_five_files():
    imports = grimp.build_graph("engine", "ludemes", cache_dir=None)
    graph = networkx.DiGraph(
        {module: imports.find_modules_directly_imported_by(module) for module in imports.modules}
    )
    assert len(max(networkx.strongly_connected_components(graph), key=len)) <= 5


def test_a_rule_that_no_classic_has_is_drawn_by_number_too():
    play = "(forEach Value min:1 max:2 (forEach Site (sites Empty) (move Select (from (+ (site) (value))))))"
    (rules,) = bound_parts(parse(describe(play)), ())
    assert "number for sites" in ir_listing(rules, optimise=True)
    assert "number" not in ir_listing(rules, optimise=False).replace("for numbers", "")


def test_check_shows_a_game_before_and_after_the_passes(capsys):
    assert main(["check", "--ir", str(LIBRARY.parents[1] / "seeds/hex.lud")]) == 0
    before, after = capsys.readouterr().out.split("// Hex, after the passes")
    assert before.startswith("// Hex, before the passes\nlist legal:\n")
    assert "  joins\n" in before and "chain marks" not in before
    assert "  chain marks\n" in after and "draw by number" in after
