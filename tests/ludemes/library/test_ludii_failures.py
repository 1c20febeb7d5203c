"""Rules on which Ludii fails, or that it reads oddly, are flagged or read its way."""

import pytest

from engine import RuleFault
from ludemes import LudemeError, Unsupported
from tests.playing import Position, labels, load, value

HANDS = {"equipment": '(piece "Disc" Each) (hand Each)', "start": '(place "Disc1" 25)'}
CAPTURE = "(between if:(is Occupied (between))) (to if:(is Occupied (to)))"


@pytest.mark.parametrize(
    "effect",
    [
        f"(custodial (from @) {CAPTURE})",
        f"(surround (from @) {CAPTURE})",
        "(attract (from @))",
        "(slide (from @))",
        "(hop (from @) (to if:True))",
    ],
)
def test_starting_from_a_hand_is_a_quirk(effect):
    for site, fails in (("25", True), ("Off", False)):
        game = load(f"(move Add (to 0) (then {effect.replace('@', site)}))", **HANDS)
        game.playouts(1, max_plies=1, fuel=10**7)
        assert any("not on the board" in quirk for quirk in game.quirks) == fails


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "harmless", "fatal"),
    [
        ("(who at:@)", 25, 27),
        ("(who at:@ level:0)", -1, -2),
        ("(phase of:@)", -2, 25),
        ("(cost at:@)", 24, 25),
        ("(count Steps 3 @)", -1, 25),
        ("(count Orthogonal at:@)", 25, -1),
        ("(size Stack at:@)", 25, 27),
        ("(toInt (is Related Adjacent @ 3))", 0, -1),
        ("(toInt (is Visited @))", 25, -1),
        ("(count Sites in:(sites Around @))", -1, -2),
        ("(count Sites in:(expand origin:@))", 24, 25),
        ("(count Sites in:(sites Direction from:@ N))", -2, 25),
        ("(count Sites in:(sites LineOfSight at:@))", 25, 27),
    ],
)
def test_a_number_that_ludii_cannot_look_up_is_a_quirk(number, harmless, fatal):
    for site in (harmless, fatal):
        unknown = f"(+ {site + 1} (var))"
        game = load(f"(move Add (to 0) (then (set Score P1 {number.replace('@', unknown)})))", **HANDS)
        game.playouts(1, max_plies=1, fuel=10**7)
        assert any("Ludii fails" in quirk for quirk in game.quirks) == (site == fatal)


@pytest.mark.parametrize("optimise", [False, True])
@pytest.mark.parametrize(("where", "fails"), [("", True), ('container:"Board"', False)])
def test_expanding_from_a_hand_is_a_quirk(where, fails, optimise):
    game = load(f"(move Add (to (expand (sites Occupied by:Mover {where}))))", optimise=optimise, **HANDS)
    game.playouts(1, max_plies=1, fuel=10**7)
    assert bool(game.quirks) == fails


@pytest.mark.parametrize(("kind", "owner"), [("", 0), ("Cell", 1)])
def test_who_sees_a_hand_only_as_a_cell(kind, owner):
    assert value(f"(who {kind} at:25)", board="(board (square 5) use:Vertex)", **HANDS) == owner


@pytest.mark.parametrize(
    ("start", "loads"),
    [
        ("(set Count 2 to:(sites Occupied by:Next))", False),
        ("(set Count 2 to:(sites Row (count Moves)))", False),
        ("(set Count 2 to:(expand (sites Top)))", True),
        ("(set Count 2 to:(sites Random (sites Top)))", True),
        ('(place "Disc1" 4 state:(value Random (range 0 3)))', True),
        ('(place "Disc1" 4 count:(+ 1 (count Moves)))', True),
        ('(place "Disc1" 4 count:(+ (mover) (count Moves)))', False),
        ("(set P1 (sites Board))", False),
        ("(set P1 (sites Board Cell))", True),
    ],
)
def test_a_start_is_warned_of_only_if_ludii_cannot_load_it(start, loads):
    assert any("cannot load" in warning for warning in load(start=start).warnings) != loads


@pytest.mark.parametrize(("piece", "loads"), [("1", False), ("9", True), ('"Disc1"', True)])
def test_starting_sites_are_warned_of_only_if_ludii_cannot_load_them(piece, loads):
    assert bool(load(f"(move Add (to (sites Start (piece {piece}))))").warnings) != loads


@pytest.mark.parametrize(
    ("equipment", "owner"), [('(piece "Disc" Each)', "P2"), ('(piece "Seed" Shared)', "Shared")]
)
def test_counted_out_pieces_are_found_by_their_kind_though_nobody_owns_them(equipment, owner):
    parts = {"equipment": equipment, "start": "(set Count 2 at:3)"}
    assert value(f"(count Sites in:(sites Occupied by:{owner}))", **parts) == 1
    assert value("(count Sites in:(sites Occupied by:Neutral))", **parts) == 0
    assert value(f"(+ (count Pieces {owner}) (count Pieces Neutral))", **parts) == 0
    assert value("(count Pieces All)", **parts) == 2


@pytest.mark.parametrize(
    ("between", "to", "moves", "lands_short"),
    [
        ("(max 1) if:(is Occupied (between))", "True", "pass", False),
        ("before:1 (max 1) if:(is Occupied (between))", "(is Empty (to))", "A1-B1 A1-D1", True),
        ("(max 1) if:True", "True", "A1 A1-B1 A1-C1", True),
        ("(range 0 1)", "True", "A1-B1", False),
        ("(range 1 2) if:(is Empty (between))", "(= (between) 2)", "A1-C1", False),
    ],
)
def test_a_hop_lands_where_it_does_in_ludii(between, to, moves, lands_short):
    position = Position(f"(move Hop (from 0) E (between {between}) (to if:{to}))", Disc1="A1", Disc2="C1")
    assert position.moves == labels(moves)
    assert bool(position.game.quirks) == lands_short


def test_a_sowing_cannot_capture_both_ways():
    with pytest.raises(LudemeError, match="forward"):
        load(
            "(move Select (from 1) (then (sow backtracking:True forward:True)))",
            board='(mancalaBoard 2 6 (track "Track" "1,E,N,W" loop:True))',
        )


@pytest.mark.parametrize(
    ("number", "in_ludii"),
    [
        ("(count Sites in:(sites Around 0 Empty))", 3),
        ("(count Sites in:(union (sites Around 0 Own) (sites {24})))", 1),
        ("(count Sites in:(sites Around (- (last To) 1) Empty))", 2),
        ("(count Pieces in:(sites Around 0 Own))", 1),
    ],
)
def test_neighbours_of_a_fixed_site_may_be_those_of_the_empty_board(number, in_ludii):
    assert value(number, Disc1="B1") == in_ludii


@pytest.mark.parametrize(("test", "moves"), [("(is Friend P2)", "B1"), ("(not (is Enemy P2))", "pass")])
def test_a_fixed_players_side_may_be_as_the_first_player_saw_it(test, moves):
    position = Position(f"(if (is Mover P1) (move Add (to 0)) (if {test} (move Add (to 1))))").play("A1")
    assert position.moves == {moves}
    assert bool(position.game.warnings) == (moves == "pass")


@pytest.mark.parametrize(
    ("number", "in_ludii"),
    [
        ('(count Sites in:(sites "Free"))', 25),
        ("(count Sites in:(sites Mover))", 25),
        ('(toInt (is In 1 (sites "Free")))', 1),
        ("(toInt (is In 1 (sites Mover)))", 0),
    ],
)
def test_regions_of_the_equipment_are_those_of_the_empty_board(number, in_ludii):
    equipment = '(piece "Disc" Each) (regions "Free" P1 (sites Empty))'
    assert value(number, equipment=equipment, Disc1="B1") == in_ludii


def test_regions_that_depend_on_the_last_move_are_warned_of():
    (warning,) = load(equipment='(piece "Disc" Each) (regions P1 (sites Around (last To)))').warnings
    assert "cannot load" in warning


def test_a_loop_over_players_drops_its_then():
    position = Position("(forEach Player (move Add (to (player))) (then (addScore P1 1)))").play("B1")
    assert position.scores == (0, 0)
    assert "never runs" in position.game.warnings[0]


def test_stacks_that_only_a_starting_loop_over_values_asks_for_are_not_kept():
    assert len(load(start='(forEach Value min:1 max:2 (place Stack "Disc1" 3))').start().pieces()) == 1


@pytest.mark.parametrize("effect", ["(push (from 0) E)", "(attract (from 2))"])
def test_a_shift_that_is_offered_as_a_choice_shows_no_sites(effect):
    assert Position(effect, Disc1="A1").moves == {""}


@pytest.mark.parametrize(
    "effect",
    [
        '(remove (sites Occupied by:(player 1) component:"Disc"))',
        "(take Control of:1 by:Mover)",
        "(if (is Visited) (remove 0))",
    ],
)
def test_a_form_that_ludii_always_fails_on_is_warned_of(effect):
    game = load(f"(move Add (to 0) (then {effect}))")
    (warning,) = game.warnings
    assert "Ludii" in warning


def test_moving_a_whole_stack_from_an_empty_site_stops_the_game_unless_its_target_is_occupied():
    position = Position("(move Step (from 0) (to if:True) stack:True)", Disc2="B1")
    assert position.play("A1-B1").pieces == {"B1": "Disc2"}
    assert any("none left" in quirk for quirk in position.game.quirks)
    with pytest.raises(RuleFault, match="from an empty site"):
        position.play("A1-A2")


def test_setting_a_count_over_another_kind_of_piece_stops_the_game():
    assert Position(start='(place "Disc2" 3) (set Count 2 at:3)').pieces == {"D1": "Disc2*2"}
    with pytest.raises(RuleFault, match="replaces a piece of another kind"):
        Position(start='(place "Disc1" 3) (set Count 2 at:3)')


@pytest.mark.parametrize("effects", ["{loop} {read}", "{read} {loop}"])
def test_reading_the_level_that_a_loop_left_behind_is_unsupported(effects):
    parts = {"loop": "(forEach Level 0 (addScore P2 1))", "read": "(set Score P1 (level))"}
    with pytest.raises(Unsupported, match="left behind"):
        load(f"(move Add (to 0) (then (and {effects.format(**parts)})))")


def test_a_level_that_every_rule_puts_back_is_off():
    play = "(forEach Piece (forEach Level (from) (move Select (from (from)) (then (set Score P1 (level))))))"
    assert Position(play, Disc1="A1").play("A1").scores == (-1, 0)


@pytest.mark.parametrize("sides", ["2 Sides", "Sides", "2 SidesNoCorners"])
def test_blocking_from_a_side_that_java_picks_is_unsupported(sides):
    with pytest.raises(Unsupported, match="list of regions"):
        load(end=f"(if (is Blocked {sides}) (result Mover Win))")


@pytest.mark.parametrize(
    ("board", "site", "levels"),
    [("(square 5)", 24, 0), ("(square 5)", 30, 1), ("(board (square 5) use:Vertex)", 30, 0)],
)
def test_a_flat_cell_beyond_the_board_has_a_level(board, site, levels):
    position = Position(f"(move Add (to 0) (then (forEach Level {site} (addScore P1 1))))", board=board)
    assert position.play("A1").scores == (levels, 0)
    assert not position.game.quirks
    assert value(f"(count Sites in:(forEach Level at:{site}))", board=board) == levels


@pytest.mark.parametrize(
    ("effect", "harmless", "fatal"),
    [
        ("(set Score P1 (score @))", "Neutral", "All"),
        ("(addScore (player (+ (mover) @)) 1)", "1", "2"),
        ("(addScore @ 1)", "Shared", "(player 3)"),
        ("(set Score P1 (count Pieces if:(is In (site) (sites Board @))))", "Cell", ""),
        ("(set Score P1 (edge @ 20))", "21", "26"),
        ("(set Score P1 (count Pieces if:(is Empty @ (site))))", "Cell", ""),
        ("(set Score P1 (count Pieces if:(is In (site) (sites @))))", "Top", "Mover"),
        ("@", "(addScore P1 1 (then (remove (sites LastTo))))", "(remove (sites LastTo))"),
    ],
)
def test_an_effect_that_ludii_fails_on_draws_a_notice(effect, harmless, fatal):
    for part in (harmless, fatal):
        play = f"(move Add (to 0) (then {effect.replace('@', part)}))"
        game = load(play, equipment='(piece "Disc" Each) (regions P1 (sites Top))')
        game.playouts(1, max_plies=1, fuel=10**7)
        assert any("Ludii" in notice for notice in (*game.warnings, *game.quirks)) == (part == fatal)


@pytest.mark.parametrize(("player", "fails"), [("P1", True), ("P2", False)])
def test_the_last_sites_before_any_move_are_a_quirk(player, fails):
    game = load(f"(if (is Mover {player}) (move Remove (sites LastTo)) (move Add (to 0)))")
    game.playouts(1, max_plies=2, fuel=10**7)
    assert any("before the first move" in quirk for quirk in game.quirks) == fails


def test_the_test_of_counted_pieces_is_not_prepared():
    assert (
        value(
            "(count Pieces if:(> (count Sites in:(union (sites Around 0 Own) (sites {24}))) 1))", Disc1="B1"
        )
        == 1
    )
    assert value("(count Pieces if:(= 0 (level)))", Disc1="B1") == 0
    assert value('(count Pieces if:(= (site) (where "Disc" Mover)))', Disc1="B1") == 0


def test_there_is_no_last_level_before_anything_has_happened():
    assert (value("(last LevelTo)"), value("(last LevelTo)", Disc1="B1")) == (-1, 0)
