from pathlib import Path

import pytest

import ludemes
from ludemes.syntax import parse
from ludemes.variation import Reason
from tests.playing import describe

SEEDS = Path(__file__).parents[3] / "seeds"


def seed(name):
    return ludemes.read(SEEDS / f"{name}.lud")


def child(donor, recipient, *where, **how):
    return " ".join(str(ludemes.transfer(seed(donor), seed(recipient), *where, **how)).split())


@pytest.mark.parametrize("name", ["rules/end/if[2]", "if[2]", "(if (is  Line 3) (result Mover Loss))"])
def test_a_part_goes_by_its_path_or_text(name):
    added = "(result Mover Win)) (if (is Line 3) (result Mover Loss))"
    assert added in child("yavalath", "gomoku", name, mode="add")


def test_a_part_is_added_before_the_named_place():
    added = "(if (is Line 3) (result Mover Loss)) (if (is Line 5"
    assert added in child("yavalath", "gomoku", "if[2]", "end/if", mode="add")


@pytest.mark.parametrize("mode", ["and", "or"])
def test_conditions_are_joined(mode):
    assert f"({mode} (is Line 4) (is Connected Mover))" in child(
        "hex", "yavalath", "is", "if[1]/is", mode=mode
    )


def test_a_move_goes_to_the_recipients_piece():
    assert '(piece "Pawn" Each (move Leap' in child("knightthrough", "breakthrough", "move Leap")


def test_a_board_comes_at_its_own_size():
    assert "(board (hex 5))" in child("yavalath", "squava", "board")


def test_a_goal_brings_its_regions_in_place_of_ones_that_nothing_else_reads():
    text = child("hex", "breakthrough", "end")
    assert text.count("(sites Side") == 4
    assert "(regions P1 (sites Top))" not in text


def test_regions_that_other_rules_read_stay():
    assert "(regions P1 (sites Top))" in child("hex", "breakthrough", "end/if", mode="add")


@pytest.mark.parametrize(
    ("donor", "part", "arrived"),
    [
        ("reversi", "then", '(promote (between) (piece "Disc") Mover)'),
        ("nine-mens-morris", "start", '(place "Disc" "Hand" count:9)'),
    ],
)
def test_a_piece_named_without_its_owner_is_found(donor, part, arrived):
    assert arrived in child(donor, "gomoku", part)


@pytest.mark.parametrize(
    ("donor", "recipient", "where", "mode", "reason"),
    [
        ("hex", "ur", ["board"], "replace", Reason.OFF_THE_BOARD),
        ("hex", "gomoku", ["end", "equipment"], "replace", Reason.WRONG_KIND),
        ("yavalath", "yavalath", ["if[2]"], "add", Reason.POINTLESS),
        ("tron", "gomoku", ["(is Empty (to))", "end/if/is"], "replace", Reason.UNSET_REGISTER),
        ("yavalath", "gomoku", ["Loss"], "or", Reason.WRONG_KIND),
        ("yavalath", "gomoku", ["end"], "and", Reason.WRONG_KIND),
    ],
)
def test_a_refusal_gives_its_reason(donor, recipient, where, mode, reason):
    with pytest.raises(ludemes.Refused) as refused:
        child(donor, recipient, *where, mode=mode)
    assert refused.value.reason is reason
    assert refused.value.detail


def test_a_child_whose_rules_fault_is_refused():
    donor = parse(describe(end="(if (= 7 (/ 1 (- (count Moves) 3))) (result Mover Win))"))
    with pytest.raises(ludemes.Refused, match="would not play"):
        ludemes.transfer(donor, seed("gomoku"), "end")


@pytest.mark.parametrize(
    ("part", "how", "error", "message"),
    [
        ("bord", {}, ludemes.LudemeError, 'did you mean "board"'),
        ("is Line", {}, ludemes.LudemeError, r"rules/end/if\[2\]/is"),
        ("(is Line", {}, ludemes.LudemeError, "<text>"),
        ("", {}, ludemes.LudemeError, "no subtree"),
        ("end", {"at": "nowhere"}, ludemes.LudemeError, "Gomoku has no subtree"),
        ("end", {"mode": "swap"}, ValueError, "mode must be"),
        (3, {}, TypeError, "not int"),
    ],
)
def test_bad_arguments_are_named(part, how, error, message):
    with pytest.raises(error, match=message):
        child("yavalath", "gomoku", part, **how)


def test_every_subtree_has_a_path_of_its_own():
    parts = ludemes.subtrees(seed("chess"))
    assert len({part.path for part in parts}) == len(parts) > 300
