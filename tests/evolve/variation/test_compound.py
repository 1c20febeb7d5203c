"""Operators that change several parts together. Each child is read, and some are played."""

import random
from contextlib import suppress

import pytest

import ludemes
from evolve.genome import Individual, Origin, calls, rules_of
from evolve.variation import Constraints, Variation, toolbox_for
from ludemes.catalogue import to_line, walk
from ludemes.variation import CROSSOVERS, MUTATIONS, Refused, game_parts
from ludemes.variation.operator_registry import CompoundCrossover, CompoundMutation
from ludemes.variation.start_position import armies
from tests.seed_games import seed_file

pytestmark = pytest.mark.slow

ANY_SIZE = Variation(min_sites=4, max_size=300)
MOTHER, FATHER, CHILD = 0, 1, 2


def seed(name, number=MOTHER):
    return Individual.of_seed(number, to_line(rules_of(str(ludemes.read(seed_file(name))))))


def children(operator, mother, father=None, count=6, settings=ANY_SIZE):
    parent, others = seed(mother), [seed(father, FATHER)] if father else []
    found = []
    for number in range(count):
        child = Individual(CHILD, parent.text, MOTHER, parent.origins)
        with suppress(Refused):
            found.append(getattr(toolbox_for(settings, random.Random(number)), operator)(child, *others)[0])
    return found


def texts(*arguments, **options):
    found = [child.text for child in children(*arguments, **options)]
    assert found
    return found


def play_out(rules):
    """The states of one random game, which must raise no doubt about what Ludii would do."""
    rng = random.Random(0)
    with ludemes.load(rules) as game:
        states = [game.start()]
        while not states[-1].over and len(states) < 60:
            states.append(states[-1].play(rng.choice(states[-1].moves())))
        assert (game.warnings, game.quirks) == ((), ())
        return [(state.mover, state.pieces()) for state in states]


# An operator, its parents, and what every child must have that the mother lacks.
CASES = [
    ("punish_goal", "gomoku", None, ["(result Mover Loss)"]),
    ("forbid_goal", "gomoku", None, ["ifAfterwards:(not ", "(no Moves Next)"]),
    ("add_score", "hex", None, ["core"]),
    ("add_capture", "y", None, ["(remove ", "(addScore Mover 1)", "(>= (score Mover)"]),
    ("add_capture", "amazons", None, ["(remove ", "(<= (count Pieces Next) 1)"]),
    ("other_means", "gomoku", None, ["(is Mover P"]),
    ("other_means", "breakthrough", None, ['(piece "Pawn" P1 (', '(piece "Pawn" P2 (']),
    ("other_aims", "y", None, ["(result P1 Win)", "(result P2 Win)"]),
    ("add_piece", "gomoku", None, ["(forEach Piece)", "(start {(place"]),
    ("add_stacks", "hex", None, ["stack:True"]),
    ("add_stacks", "breakthrough", None, ["top:True"]),
    ("add_phase", "yavalath", None, ["(nextPhase Mover (", '(phase "Moving" (play (forEach Piece']),
    ("add_moves", "breakthrough", None, ["(moveAgain)"]),
    ("add_dice", "breakthrough", None, ["(dice ", "(roll)", "(count Pips)"]),
    ("add_track", "hex", None, ["(track ", "(trackSite Move"]),
    ("add_sowing", "yavalath", None, ["(track ", "(sow ", '(piece "Seed" Shared)', "(set Count"]),
    ("change_army", "fox-and-geese", None, []),
    ("change_pits", "kalah", None, []),
    ("change_rows", "kalah", None, []),
    ("change_direction", "oware", None, ['"Track2"', "owner:(mover)"]),
    ("change_capture", "oware", None, []),
    ("change_relay", "oware", None, ["(moveAgain)"]),
    ("reroute", "ur", None, []),
    ("change_dice", "ur", None, []),
    ("change_landing", "ur", None, []),
    ("cross_punish_goal", "hex", "gomoku", ["(if (is Line 5"]),
    ("cross_forbid_goal", "hex", "gomoku", ["ifAfterwards:(not (is Line 5"]),
    ("cross_add_score", "hex", "yavalath", ["(if (is Line 4) (addScore Mover 1))"]),
    ("cross_add_capture", "hex", "pentalath", ["(enclose "]),
    ("cross_other_means", "breakthrough", "knightthrough", ["(move Leap"]),
    ("cross_other_aims", "hex", "yavalath", ["(is Line 4)) (result P"]),
    ("cross_add_piece", "breakthrough", "knightthrough", ['(piece "Knight" Each (move Leap']),
    ("cross_add_phase", "hex", "teeko", ["(forEach Piece (move Step"]),
    ("cross_add_moves", "hex", "teeko", ["(moveAgain)"]),
]


def test_every_compound_operator_has_a_case():
    declared = (MUTATIONS | CROSSOVERS).items()
    compound = {name for name, each in declared if isinstance(each, CompoundMutation | CompoundCrossover)}
    assert compound == {case[0] for case in CASES}


@pytest.mark.parametrize(("operator", "mother", "father", "expected"), CASES)
def test_a_child_has_all_the_parts_of_its_new_rule_and_plays(operator, mother, father, expected):
    found, before = children(operator, mother, father, count=3), seed(mother).text
    assert found
    for part in expected:
        assert part not in before
        assert all(part in child.text for child in found), part
    edit = found[0].edits[0]
    assert (edit.operator, edit.donor) == (operator, FATHER if father else None)
    assert edit.path.startswith(("rules", "equipment"))
    assert edit.added and "(game" not in edit.added
    assert (Origin(FATHER) in found[0].origins) == bool(father)
    assert len(play_out(found[0].rules)) > 2


def test_a_shorter_line_loses_or_is_forbidden():
    assert any(
        "(result Mover Win)) (if (is Line 4 exact:True) (result Mover Loss))" in text
        for text in texts("punish_goal", "gomoku")
    )
    assert any(
        "ifAfterwards:(not (is Line 3 exact:True))" in text for text in texts("forbid_goal", "connect-four")
    )


def test_the_mothers_rules_keep_their_origin_inside_new_ones():
    (child,) = children("cross_forbid_goal", "hex", "gomoku", count=1)
    origins = {node.form: origin for node, origin in zip(calls(child.rules), child.origins, strict=True)}
    assert [origins[form] for form in ("move Add", "is Line", "do")] == [
        Origin(MOTHER),
        Origin(FATHER),
        Origin(CHILD, 0),
    ]


@pytest.mark.parametrize(
    "constraints",
    [Constraints(frozen=["end"]), Constraints(frozen=["play"]), Constraints(forbidden=["remove"])],
)
def test_a_change_to_several_parts_obeys_the_constraints_on_each(constraints):
    assert not children("add_capture", "y", settings=Variation(constraints=constraints))


def test_a_new_piece_takes_the_place_of_one_in_each_army():
    for child in children("add_piece", "breakthrough", count=3):
        assert sorted(map(len, armies(child.rules).values())) == [1, 1, 11, 11]


def test_even_armies_stay_even_and_a_hunts_change_alone():
    for child in children("change_army", "breakthrough"):
        assert len(armies(child.rules)["Pawn1"]) == len(armies(child.rules)["Pawn2"]) != 12
    before = armies(seed("fox-and-geese").rules)
    for child in children("change_army", "fox-and-geese"):
        assert sum(sites != before[name] for name, sites in armies(child.rules).items()) == 1


def test_players_place_their_own_pieces_once_there_are_dice():
    (child,) = children("add_dice", "y", count=1)
    on_board = {piece.name for piece in play_out(child.rules)[4][1] if piece.site < 36}
    assert on_board == {"Disc1", "Disc2"}


def test_a_turn_of_two_moves_follows_a_first_of_one():
    child = next(each for each in children("add_moves", "hex", count=12) if "(count Moves)" in each.text)
    assert [mover for mover, _ in play_out(child.rules)[:6]] == [1, 2, 2, 1, 1, 2]
    assert "(swap)" not in child.text


def test_other_rows_are_all_filled_owned_and_sown():
    found = children("change_rows", "kalah")
    assert {game_parts.board(child.rules).rows for child in found} == {3, 4}
    for child in found:
        board = game_parts.board(child.rules)
        pits = set(range(1, board.rows * board.columns + 1))
        first, second = (set(track.sites) for track in board.tracks())
        assert (first - pits, second - pits, first | second >= pits) == ({len(pits) + 1}, {0}, True)
        assert {(piece.site, piece.count) for piece in play_out(child.rules)[0][1]} == {
            (pit, 4) for pit in pits
        }


def test_a_rule_about_the_best_throw_follows_the_dice():
    for child in children("change_dice", "ludo"):
        dice = next(node for node in walk(child.rules) if node.form == "dice")
        assert f"(= (count Pips) {(dice.d or 6) * dice.num})" in child.text


def test_a_player_who_is_stuck_still_loses_once_there_are_dice():
    (child,) = children("add_dice", "col", count=1)
    assert "(if (was Pass) (result Next Win))" in child.text
    with ludemes.load(child.rules) as game:
        state = game.start()
        while not state.over:
            stuck, state = state.mover, state.play(state.moves()[0])
        assert state.ranks[stuck - 1] == 2


def test_a_line_of_seeds_is_no_line():
    assert all(
        "(and (is In (last To) (sites Inner)) (is Line 3))" in text for text in texts("add_sowing", "squava")
    )
