import pytest

import ludemes
from ludemes.catalogue import bind, to_line
from ludemes.completion import Loan, fill, line_of, offers, open_hole, read_partial
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node

STEP = "(move Step (to if:(is Empty (to))))"
HOP = (
    "(move Hop (between if:(is Enemy (who at:(between))) (apply (remove (between)))) (to if:(is Empty (to))))"
)


def game(
    board="(board (square 5))",
    items=f'(piece "Disc" Each {STEP})',
    start='(start {(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top))})',
    play="(play (forEach Piece))",
    end="(end (if (no Moves Next) (result Mover Win)))",
    players=2,
):
    return f'(game "G" (players {players}) (equipment {{{board} {items}}}) (rules {start} {play} {end}))'


HUNT = game(
    board="(board (square 7) use:Vertex)",
    items=f'(piece "Fox" P1 (or {STEP} {HOP})) (piece "Goose" P2 {STEP}) (regions "Den" (sites Top))',
    start='(start {(place "Fox1" coord:"D4") (place "Goose2" (sites Bottom))})',
    end='(end {(if (is In (where "Goose" P2) (sites "Den")) (result P2 Win)) (if (no Pieces P2) (result P1 Win))})',
)


@pytest.fixture
def borrow(tmp_path):
    """For each hole the donor's offers, the best first; or with `repaired`, the game with the best in it."""

    def borrow(text, donor=HUNT, repaired=False):
        (file := tmp_path / "partial.lud").write_text(text)
        partial, rules = read_partial(file), bind(parse_node(donor), GameRules)
        sketch = partial.sketch({})
        openings = {gap.marker: open_hole(gap, sketch) for gap in partial.gaps}
        found = {marker: list(offers(opening, rules)) for marker, opening in openings.items()}
        if not repaired:
            return [list(map(line_of, runs)) for runs in found.values()]
        loans = {marker: Loan(runs[0], rules, openings[marker].in_board) for marker, runs in found.items()}
        return to_line(fill(sketch, loans)[0])

    return borrow


@pytest.mark.parametrize(
    ("parts", "best"),
    [
        ({"board": "(board (square [#]))"}, "7"),
        ({"board": "(board [#] use:Cell)"}, "(square 7)"),
        ({"board": "(board (hex 3) use:[#])"}, "Vertex"),
        ({"board": "(board (hex 3) {[?]})"}, ""),
        ({"items": '(piece "Disc" P2 [#])'}, STEP),
        ({"items": '(piece "Disc" P1 [#])'}, f"(or {STEP} {HOP})"),
        ({"items": '(piece "Disc" P2 (move [#]))'}, "Step (to if:(is Empty (to)))"),
        ({"items": '(piece "Disc" Each (move Hop [#] (to if:True)))'}, HOP[10:].partition(" (to if")[0]),
        ({"items": f'(piece "Disc" Each (or {STEP} [#]))'}, HOP),
        ({"items": '(piece "Fox" P1) [#]'}, f'(piece "Goose" P2 {STEP}) (regions "Den" (sites Top))'),
        ({"start": '(start (place "Disc2" (sites [#])))'}, "Bottom"),
        ({"end": "(end (if [#] (result P1 Win)))"}, '(is In (where "Goose" P2) (sites "Den"))'),
    ],
)
def test_a_hole_is_offered_what_the_donor_has_in_its_place(borrow, parts, best):
    assert borrow(game(**parts))[0][0] == best


def test_a_ludeme_of_another_kind_or_section_is_not_offered(borrow):
    donor = game(play="(play (if (or (is Full) (is Pending)) (move Pass) (forEach Piece)))")
    assert borrow(game(play="(play (or [#]))"), donor) == [[]]
    assert borrow(game(end="(end (if (or [#]) (result P1 Win)))"), donor) == [[]]


def test_borrowed_names_and_sites_are_made_to_suit_the_known_rules(borrow):
    known = {"items": f'(piece "Lion" P1 {STEP}) (piece "Goat" P2 {STEP})'}
    assert borrow(game(**known, start="(start [#])", end="(end [#])"), repaired=True) == game(
        **known,
        start='(start {(place "Lion1" coord:"C3") (place "Goat2" (sites Bottom))})',
        end='(end {(if (is In (where "Goat" P2) (sites Top)) (result P2 Win)) (if (no Pieces P2) (result P1 Win))})',
    )


def test_a_borrowed_rule_uses_a_region_that_nothing_else_does(borrow):
    items = f'(piece "Disc" Each {STEP}) (regions "Goal" (sites Left))'
    assert '(where "Disc" P2) (sites "Goal")' in borrow(game(items=items, end="(end [#])"), repaired=True)


def test_players_regions_are_written_out_where_the_equipment_has_none(borrow):
    donor = game(
        items=f'(piece "Disc" Each {STEP}) (regions P1 (sites Top)) (regions P2 (sites Bottom))',
        end="(end (if (is In (last To) (sites Mover)) (result Mover Win)))",
    )
    goal = "(if (= (id Mover) 1) (sites Top) (sites Bottom))"
    assert borrow(game(end="(end [#])"), donor, repaired=True) == game(
        end=f"(end (if (is In (last To) {goal}) (result Mover Win)))"
    )


def test_a_borrowed_piece_takes_the_name_that_the_known_rules_use(borrow):
    donor = game(items=f'(piece "Pawn" Each {HOP})', start='(start (place "Pawn1" 0))')
    assert borrow(game(items="(piece [#])"), donor, repaired=True) == game(items=f'(piece "Disc" Each {HOP})')


@pytest.mark.parametrize(
    ("donor", "why"),
    [
        (
            game(
                items='(piece "Disc" Each) (hand Each)',
                end="(end (if (is Empty (handSite P1)) (result P1 Win)))",
            ),
            "hands",
        ),
        (game(players=3, end="(end (if (no Moves Next) (result P3 Win)))"), "there is no P3"),
        (
            game(
                play='(play (move Pass (then (set Var "n" 1))))',
                end='(end (if (= (var "n") 1) (result P1 Win)))',
            ),
            "nothing sets",
        ),
    ],
)
def test_a_part_that_needs_a_change_outside_its_hole_is_refused(borrow, donor, why):
    with pytest.raises(ludemes.Refused, match=why):
        borrow(game(end="(end [#])"), donor, repaired=True)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"board": "(board 2 6 [#])"}, r"no \(board ...\) fits here"),
        ({"items": '(pice "Disc" Each) (piece "Disc" Each [#])'}, "no ludeme called pice"),
    ],
)
def test_a_fault_beside_a_hole_is_named(borrow, parts, message):
    with pytest.raises(ludemes.LudemeError, match=message):
        borrow(game(**parts))


def test_a_part_that_sets_what_only_its_donor_reads_is_refused(borrow):
    writes, reads = '(set RememberValue "Open" 3)', '(size Array (values Remembered "Open"))'
    end = f"(end (if (= 3 {reads}) (result Mover Win)))"
    donor = game(start=f"(start {writes})", end=end)
    with pytest.raises(ludemes.Refused, match="nothing reads: Open"):
        borrow(game(start="(start [#])"), donor, repaired=True)
    assert writes in borrow(game(start="(start [#])", end=end), donor, repaired=True)


def test_a_donor_whose_namesakes_are_on_the_other_side_has_its_players_exchanged(borrow):
    items = f'(piece "Goose" P1 {STEP}) (piece "Fox" P2 {HOP}) (regions "Den" (sites Top))'
    text = game("(board (square 7) use:Vertex)", items, start="(start [#])", end="(end [#])")
    whole = borrow(text, repaired=True)
    assert '(start {(place "Fox2" coord:"D4") (place "Goose1" (sites Bottom))})' in whole
    assert '(where "Goose" P1) (sites "Den")) (result P1 Win)) (if (no Pieces P1) (result P2 Win))' in whole


OTHER_SIDES = f'(piece "Goose" P1 {STEP}) (piece "Fox" P2 {HOP})'


def test_players_that_are_written_as_numbers_are_exchanged_or_else_refused(borrow):
    def ending(test):
        donor = HUNT.replace("(no Pieces P2)", test).replace(
            '(where "Goose" P2) (sites "Den")', "3 (sites Top)"
        )
        return borrow(game(items=OTHER_SIDES, start="", end="(end [#])"), donor, repaired=True)

    whole = ending("(and (= (mover) 1) (!= 2 (who at:1)))")
    assert "(if (and (= (mover) 2) (!= 1 (who at:" in whole
    with pytest.raises(ludemes.Refused, match="reckons with a player's number"):
        ending("(< (mover) 2)")


@pytest.mark.parametrize(
    ("items", "start"),
    [
        (f'(piece "Fox" P2 {HOP}) [#]', "(start [#])"),
        ("[#]", '(start {(place "Fox2" coord:"D4") (place "Goose1" (sites Bottom))})'),
    ],
)
def test_borrowed_pieces_take_the_sides_that_the_known_names_give(borrow, items, start):
    whole = borrow(game("(board (square 7) use:Vertex)", items, start), repaired=True)
    assert '(piece "Goose" P1' in whole
    assert whole.count('(piece "Fox" P2') == whole.count('(piece "Fox"') == 1
    assert '(place "Goose1" (sites Bottom))' in whole
