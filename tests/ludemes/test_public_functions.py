"""The public functions of `ludemes` read games alike, and keep the parameters that the manual gives them."""

import inspect
from functools import reduce

import pytest

import ludemes
from ludemes import testing

ROWS = """(game "Rows" (players 2) (equipment {(board (square <Board>)) (piece "Disc" Each)})
    (rules (play (move Add (to (sites Empty)))) (end ("Mine"))))
(option "Size" <Board> args:{<size>} {(item "Small" <4> "") (item "Faulty" <Faulty [#]> "")*})
(rulesets {(ruleset "Ruleset/Classic" {"Size/Small"})})"""

READING = "options ruleset defines"
PARAMETERS = {
    "read": f"path {READING}",
    "load": f"path_or_tree {READING} optimise",
    "explain": f"path_or_tree {READING}",
    "load_board": "text use",
    "transfer": f"donor recipient part at mode seed {READING}",
    "subtrees": f"game {READING}",
    "contrast": f"first second budget seed {READING}",
    "distance": f"first second {READING}",
    "syntax.parse": f"text file {READING}",
    "syntax.parse_node": "text",
    "syntax.format_node": "node",
    "syntax.read_text": "path",
    "testing.games": f"seeds changes {READING}",
    "testing.subtrees": f"game {READING}",
    "testing.transfers": f"seeds changes {READING}",
    "testing.check_contract": f"game plies seed {READING}",
    "testing.check_self_graft": f"game part {READING}",
    "testing.check_transfer": "transfer plies",
    "testing.check_donated_end": f"donor recipient seed {READING}",
}

READERS = {
    "load": lambda game, **how: ludemes.load(game, **how).close(),
    "explain": ludemes.explain,
    "subtrees": ludemes.subtrees,
    "transfer": lambda game, **how: ludemes.transfer(game, game, "end", **how),
    "contrast": lambda game, **how: ludemes.contrast(game, game, budget=5, **how),
    "distance": lambda game, **how: ludemes.distance(game, game, **how),
    "games": testing.games,
    "transfers": testing.transfers,
    "testing.subtrees": testing.subtrees,
    "check_contract": lambda game, **how: testing.check_contract(game, plies=2, **how),
    "check_self_graft": lambda game, **how: testing.check_self_graft(game, "end", **how),
    "check_donated_end": lambda game, **how: testing.check_donated_end(game, game, **how),
}


@pytest.fixture
def rows(tmp_path):
    """A game that reads only with an option chosen and with the defines in its folder."""
    (tmp_path / "Mine.def").write_text('(define "Mine" (if (is Line 3) (result Mover Win)))')
    (tmp_path / "Rows.lud").write_text(ROWS)
    return tmp_path / "Rows.lud"


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameters_are_named_as_documented(name):
    function = reduce(getattr, name.split("."), ludemes)
    assert list(inspect.signature(function).parameters) == PARAMETERS[name].split()


@pytest.mark.slow
@pytest.mark.parametrize("name", READERS)
def test_every_reader_takes_options_a_ruleset_and_defines(name, rows):
    READERS[name](rows, options=iter(["Size/Small"]), defines=iter([rows.parent]))
    READERS[name](rows, ruleset="Classic", defines=rows.parent)
    with pytest.raises(ludemes.LudemeError, match='unknown define "Mine"'):
        READERS[name](rows, options="Size/Small")
    with pytest.raises(ValueError, match="has had its options chosen"):
        READERS[name](ludemes.read(rows, "Size/Small", defines=rows.parent), options="Size/Small")


def test_options_apply_to_those_games_that_are_paths(rows):
    how = {"options": "Size/Small", "defines": rows.parent}
    tree = ludemes.read(rows, **how)
    assert ludemes.distance(tree, rows, **how).edits == 0
    with ludemes.load(tree) as game:
        assert ludemes.contrast(game, rows, budget=20, **how) is None
