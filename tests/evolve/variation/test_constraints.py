from pathlib import Path

import pytest

import ludemes
from evolve.config import load_config
from evolve.errors import RunError
from evolve.run.seeds import read_seeds
from evolve.variation import Constraints, Variation, breed
from ludemes.catalogue import bind, to_line, walk
from ludemes.library.game import GameRules
from ludemes.variation import Reason, game_parts

SEEDS = Path(__file__).parents[3] / "seeds"


def seed(name):
    return bind(ludemes.read(SEEDS / f"{name}.lud").game, GameRules)


def children(mother, father, count=10, **constraints):
    settings = Variation(mutations=1.5, constraints=Constraints(**constraints))
    brood = [breed(seed(mother), seed(father), number, settings).rules for number in range(count)]
    born = [child for child in brood if child]
    assert len(born) >= count // 2
    return born


def written(game, *forms):
    return [to_line(node) for node in walk(game) if node.form in forms]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "mother", "forms"),
    [
        ("board", "hex", ["board"]),
        ("equipment", "konane", ["equipment"]),
        ("meta", "yavalath", ["meta"]),
        ("meta", "gomoku", ["meta"]),
        ("start", "clobber", ["start"]),
        ("play", "teeko", ["play", "nextPhase", "move Step"]),
        ("end", "yavalath", ["end"]),
    ],
)
def test_a_frozen_part_neither_changes_nor_grows(part, mother, forms):
    for child in children(mother, "breakthrough", frozen=[part]):
        assert written(child, *forms) == written(seed(mother), *forms)
        assert child != seed(mother)


def test_keep_my_board_and_change_the_ending():
    mother = seed("gomoku")
    brood = children("gomoku", "havannah", frozen=["board", "meta", "start", "play"])
    for child in brood:
        assert (game_parts.board(child), child.rules.play) == (game_parts.board(mother), mother.rules.play)
    assert len({child.rules.end for child in brood} - {mother.rules.end}) >= 5


@pytest.mark.slow
def test_a_frozen_rule_stays_while_its_neighbours_change():
    rule = "(if (is Line 3) (result Mover Loss))"
    brood = children("yavalath", "hex", 20, frozen=[rule, "board", "play", "meta"])
    assert all(rule in written(child.rules.end, "if") for child in brood)
    assert any(len(written(child.rules.end, "result")) > 2 for child in brood)


@pytest.mark.parametrize("entry", ["is Loop", "(is Loop)"])
def test_a_required_ludeme_is_brought_in(entry):
    assert all(written(child, "is Loop") for child in children("gomoku", "havannah", required=[entry]))


@pytest.mark.slow
def test_a_forbidden_ludeme_is_taken_out_and_never_taken_in():
    for mother, father in (("gomoku", "hex"), ("hex", "gomoku")):
        assert not any(written(child, "is Line") for child in children(mother, father, forbidden=["is Line"]))


def test_there_is_no_child_when_the_constraints_cannot_be_met():
    settings = Variation(constraints=Constraints(frozen=["end"], forbidden=["is Line"]))
    child = breed(seed("gomoku"), seed("hex"), 1, settings)
    assert (child.rules, child.refusal) == (None, Reason.CONSTRAINT)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            'frozen = ["bord"]',
            'variation.frozen has "bord", which is not a part of a game: did you mean "board"?',
        ),
        ('frozen = ["everything"]', "name one of board, equipment, meta, start, play, end"),
        ('frozen = "board"', "variation.frozen must be a list"),
        ('frozen = ["(board (hex 9))"]', "variation.frozen has (board (hex 9)), and no seed game does"),
        ('frozen = ["(board (hex 9)"]', "which cannot be read"),
        ('freeze = ["board"]', "unknown key variation.freeze"),
        ('required = ["is Lien"]', 'which is not a ludeme: did you mean "is Line"?'),
        ("required = [3]", "variation.required must be text in quotes"),
        ('forbidden = [""]', "which is not a ludeme"),
        ('forbidden = ["(is Line)"]', "which is not a whole ludeme"),
        ('forbidden = ["()"]', "variation.forbidden has ()"),
        ('required = ["is Loop"]\nforbidden = ["is Loop"]', "is Loop is both required and forbidden"),
        ('required = ["(is Line 5 exact:True)"]\nforbidden = ["is Line"]', "both required and forbidden"),
        ('frozen = ["end"]\nforbidden = ["is Line"]', "No seed game can have offspring"),
        ('frozen = ["board"]\nforbidden = ["square"]', "No seed game can have offspring"),
    ],
)
def test_a_bad_constraint_is_named(tmp_path, table, message):
    path = tmp_path / "run.toml"
    path.write_text(f'seed_games = ["{(SEEDS / "gomoku.lud").as_posix()}"]\n[variation]\n{table}\n')
    with pytest.raises(RunError) as caught:
        read_seeds(load_config(path))
    assert message in str(caught.value)
