"""Small positions, each of which shows one thing that the page does."""

from itertools import accumulate

import pytest

from engine import Advisors, AlphaBeta, Mcts, Pattern, PatternUct, RandomAgent, Uct
from tests.clicking import Sitting
from tests.playing import describe

pytestmark = pytest.mark.slow

THREE = "(if (is Line 3) (result Mover Win))"
STEP = "(forEach Piece (move Step Orthogonal (to if:(is Empty (to)))))"


def test_the_end_names_its_rule_and_undo_and_new_game_go_back(page, tmp_path):
    text = describe(end=f"(if (is Line 4) (result Mover Loss)) {THREE}", Disc1="A1 B1")
    sitting = Sitting(page, tmp_path, text)
    sitting.click("C1")
    cause = "the piece just played is in an orthogonal or diagonal line of 3 or more pieces of its colour"
    assert (sitting.status, sitting.offered()) == (f"Player 1 wins: {cause}.", set())
    assert sitting.press("Undo") == "person"
    assert sitting.says("C1") == "C1: empty"
    sitting.click("E5", "D4")
    assert (sitting.says("D4"), page.locator(".lg-last").count()) == ("D4: Player 2's Disc", 1)
    sitting.press("New game")
    sitting.press("Start a new game")
    assert sitting.state.plies == 0


@pytest.mark.parametrize("agent", [Mcts(300), AlphaBeta(3000)], ids=["mcts", "alphabeta"])
def test_the_ai_swaps_a_strong_opening_as_in_python(page, tmp_path, agent):
    sitting = Sitting(
        page, tmp_path, describe(meta="(swap)", end=THREE), ["person", "ai"], others={"ai": agent}
    )
    sitting.click("C3")
    opened = _after(sitting.game.start(1), sitting.game.board.site_at("C3"))
    assert agent.choose(opened, 1).is_swap and sitting.state == opened.play(agent.choose(opened, 1))


def test_the_ai_plays_as_in_python_and_keeps_its_seat_through_a_swap(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe(meta="(swap)", end=THREE), ["casual", "person"], seed=5)
    start = sitting.game.start(5)
    opening = sitting.opponent.levels()["casual"].choose(start, 5)
    assert sitting.state == start.play(opening)
    sitting.press("Swap sides")
    assert [menu.input_value() for menu in page.locator("select").all()] == ["person", "casual"]
    assert sitting.state.mover == 1
    sitting.press("Undo")
    assert sitting.state == start.play(opening)


def test_every_kind_of_agent_plays_as_in_python_with_its_own_tables(page, tmp_path):
    agents = {
        "random": RandomAgent(),
        "uct": Uct(40),
        "mcts": Mcts(3000),
        "central": AlphaBeta(200, Advisors(centre=1)),
        "cornered": AlphaBeta(90, Advisors(corners=1)),
        "patterns": PatternUct(30, (Pattern("F=enemy", 2),)),
    }
    text = describe(board="(square 4)", end="(if (is Full) (result P1 Win))")
    sitting = Sitting(page, tmp_path, text, ["person", "random"], seed=3, others=agents)
    for name, agent in agents.items():
        page.locator("select").last.select_option(name)
        sitting.wait()
        sitting.click(min(sitting.offered()))
        *_, before, after = accumulate(
            sitting.each(".lg-log li", "data-choice"), _after, initial=sitting.game.start(3)
        )
        assert after == before.play(agent.choose(before, 3)) and after.mover == 1, name


def _after(state, choice):
    return state.play(state.moves()[choice])


def test_a_long_search_can_be_stopped_or_hurried_and_its_piece_slides(page, tmp_path):
    page.clock.install()
    page.emulate_media(reduced_motion="no-preference")
    sitting = Sitting(page, tmp_path, describe(STEP, Disc1="A1", Disc2="E5"), ["person", "expert"])
    sitting.click("A2", wait=False)
    for name, state, plies in (("Stop", "paused", 1), ("Move now", "person", 2)):
        page.wait_for_selector("[data-state=thinking]")
        page.clock.fast_forward(2000)
        assert (sitting.press(name), sitting.state.plies) == (state, plies)
        if state == "paused":
            page.get_by_role("button", name="Resume").click()
    assert page.locator(".lg-arrow").count() == 1


def test_moves_that_share_their_sites_are_chosen_by_what_they_do(page, tmp_path):
    equipment = '(piece "Pawn" Each) (piece "Queen" Each) (piece "Knight" Each)'
    promote = '(move Promote 0 (piece {"Queen" "Knight"}) Mover)'
    sitting = Sitting(page, tmp_path, describe(promote, players="3", equipment=equipment, Pawn1="A1"))
    assert page.locator(".lg-option").all_text_contents() == [
        f"Player 1's {k} at A1" for k in ("Queen", "Knight")
    ]
    sitting.press("Knight")
    assert [piece.name for piece in sitting.state.pieces()] == ["Knight1"]


def test_the_keyboard_plays_and_passes(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe(STEP, Disc1="A1 C3"))
    for key in ("Tab", "ArrowUp", "Enter", "Escape", "Enter", "ArrowRight", " "):
        page.keyboard.press(key)
    sitting.wait()
    assert sitting.says("D3") == "D3: Player 1's Disc"
    assert sitting.status.endswith("There is no move but to pass.")
    sitting.press("Pass")
    assert sitting.state.mover == 1


def test_edges_are_clicked_on_a_board_of_cells(page, tmp_path):
    sitting = Sitting(page, tmp_path, describe("(move Add (to Edge (sites Empty Edge)))", board="(square 2)"))
    assert sitting.offered() == set(range(4, 16))
    sitting.click(4 + 2)
    assert [(str(piece.kind), piece.site) for piece in sitting.state.pieces()] == [("Edge", 2)]
    assert page.text_content(".lg-log li") == "Player 1: Edge 2"


def test_pieces_go_from_a_hand_onto_a_stack(page, tmp_path):
    text = describe(
        "(move (from (handSite Mover)) (to (sites Board)))",
        board="(board (square 2) use:Vertex)",
        equipment='(piece "Disc" Each) (hand Each)',
        start='(place Stack "Disc1" (handSite P1) count:3) (place Stack "Disc2" (handSite P2) count:3)',
    )
    sitting = Sitting(page, tmp_path, text)
    sitting.click("A1", "A1")
    assert sitting.says("A1") == "A1: Player 2's Disc on Player 1's Disc"
    assert sitting.says(4) == "Player 1's hand: Player 1's Disc ×2"  # noqa: RUF001


def test_a_roll_shows_before_the_move_and_a_used_die_is_struck_out(page, tmp_path):
    advance = "(forEach Die (forEach Piece (move (from) (to (+ (from) (pips))))) (then (moveAgain)))"
    text = describe(
        f"(do (if (not (is Prev Mover)) (roll)) next:{advance})",
        equipment='(dice num:2) (piece "Disc" Each)',
        Disc1="A1",
    )
    sitting = Sitting(page, tmp_path, text, seed=3)
    first, second = (move.target for move in sitting.state.moves())
    assert f"Rolled {first} and {second}." in sitting.status
    assert first != second
    sitting.click(second)
    assert [sitting.says(25), sitting.says(26)] == [f"Die 1: {first}", f"Die 2: {second}, used"]


def test_moves_with_no_site_say_what_they_do(page, tmp_path):
    moves = '(or {(move Propose "End") (move Vote "End") (move Set NextPlayer (player 1))})'
    sitting = Sitting(page, tmp_path, describe(moves, end='(if (is Decided "End") (result All Draw))'))
    assert page.locator(".lg-actions button").all_text_contents() == [
        "Propose End",
        "Vote End",
        "Other move…",
    ]
    for name in ("Other move", "Player 1 moves next", "Vote End", "Vote End"):
        sitting.press(name)
    assert sitting.status.startswith("A draw")
    assert page.locator(".lg-log li").all_text_contents()[1:] == ["Player 1: vote End", "Player 2: vote End"]


def test_a_simultaneous_choice_stays_secret(page, tmp_path):
    moves = '(or (move Add (piece "Disc1") (to 0)) (move Add (piece "Disc1") (to 1)))'
    text = describe(f"(forEach Player {moves})").replace("(equipment", "(mode Simultaneous) (equipment")
    Sitting(page, tmp_path, text, ["random", "person"])
    assert page.text_content(".lg-log") == "Player 1: chooses in secret"
    assert page.locator(".lg-last, .lg-pile").count() == 0


def test_a_fault_is_a_message_and_a_stuck_rule_is_stopped(page, tmp_path):
    endless = "(forEach Value min:1 max:2000000000 (if (= (value) (- (last To) 9)) (set Var 1)))"
    nested = f"(forEach Value min:1 max:2000000000 {endless})"
    overflow = "(forEach Value min:1 max:2000000000 (set Var (value)))"
    then = f"(then (if (= (last To) 0) {overflow} (if (= (last To) 1) {nested})))"
    page.clock.install()
    sitting = Sitting(page, tmp_path, describe(f"(move Add (to (sites Empty)) {then})"))
    sitting.click("A1")
    assert (sitting.wait(), "too many moves" in sitting.status) == ("fault", True)
    assert sitting.press("Undo") == "person"
    sitting.click("B1", wait=False)
    page.clock.fast_forward(11_000)
    assert (sitting.wait(), "were stopped" in sitting.status) == ("fault", True)
    sitting.press("New game")
    sitting.click("C1")
    assert sitting.state.plies == 1


def test_names_stay_text_and_nothing_else_may_run(page, tmp_path):
    name = "</script><!--<img src=x onerror=alert(1)>$rules"
    equipment = f'(piece "{name}" Each) (piece "Disc" Each) (regions "<img src=x onerror=a()>" {{3}})'
    text = describe(STEP, equipment=equipment, start=f'(place "{name}1" 0)').replace("Test", name)
    sitting = Sitting(page, tmp_path, text)
    assert page.title() == page.text_content("h1") == name
    assert sitting.says("A1") == f"A1: Player 1's {name}"
    assert page.text_content(".zones") == "<img src=x onerror=a()>"
    assert name in page.text_content("#rules")
    assert (page.locator("img[src=x]").count(), page.locator("script").count()) == (0, 4)
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
