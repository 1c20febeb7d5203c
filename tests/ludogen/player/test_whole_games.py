import random

import pytest

import ludemes
from engine import RandomAgent, Uct
from engine.inspection import field_of
from ludemes.loading import bound_parts
from ludogen.pages import assemble
from ludogen.player.payloads import payload, recording, script
from ludogen.player.strengths import opponent_for
from tests.clicking import SEEDS, Sitting

pytestmark = pytest.mark.slow

SHORT_UR = (SEEDS / "ur.lud").read_text().replace("count:7", "count:2")
GAMES = {
    "placement": "yavalath",
    "movement": "breakthrough",
    "sowing": "kalah",
    "dice": SHORT_UR[SHORT_UR.index("(define") :],
}


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_clicked_to_its_end_is_the_game_that_python_plays(page, tmp_path, kind):
    sitting, chance = Sitting(page, tmp_path, GAMES[kind], ["person", "beginner"]), random.Random(1)
    while sitting.wait() == "person":
        moves = sitting.state.moves()
        move = chance.choice(moves)
        if move.is_pass:
            sitting.press("Pass")
            continue
        if not sitting.offered("chosen"):
            assert sitting.offered() == {legal.source for legal in moves} - {None}
            sitting.click(move.source)
        if move.target != move.source:
            assert sitting.offered("target") == {m.target for m in moves if m.source == move.source}
            sitting.click(move.target)
    state = sitting.state
    assert (sitting.wait(), state.over) == ("over", True)
    assert sitting.status.startswith(
        {1: "You won", 1.5: "A draw", 2: "You lost"}[state.ranks[field_of(state, "seats").index(1) - 1]]
    )
    assert set(sitting.each(".lg-pile", "data-at")) == sitting.slots_held(state)
    if kind == "sowing":
        assert all(f": {piece.count} seed" in sitting.says(piece.site) for piece in state.pieces())
        assert page.locator(".lg-score").all_text_contents() == [
            f"you, score {state.scores[0]}",
            f"score {state.scores[1]}",
        ]


def test_a_recorded_game_with_dice_replays(page, tmp_path):
    tree = ludemes.read(SEEDS / "ur.lud")
    game = ludemes.load(tree)
    results = game.match([Uct(5), RandomAgent()], 2, seed=-7, record=True)
    record, plies = recording(results.transcripts[1], -7, 1), int(results.plies[1])
    opening = """globalThis.steps = [];
        const { game, replay } = JSON.parse(document.getElementById("all").textContent);
        const onStep = (...step) => steps.push(step);
        globalThis.player = Ludogen.mount(document.querySelector("div"), game, { replay, onStep });"""
    data = {"all": {"game": payload(game, bound_parts(tree, [])[0], opponent_for(game, 0)), "replay": record}}
    text = assemble(
        "A replay", ["player/player.css"], data, "<div></div>", script([data["all"]["game"]]) + opening
    )
    (tmp_path / "a.html").write_text(text, encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri())
    for name in ("Next move", "End", "Previous move"):
        page.wait_for_selector("[data-state=replay]")
        page.get_by_role("button", name=name).click()
    page.evaluate("player.goTo(1e9)")
    assert page.evaluate("steps") == [[ply, plies] for ply in (0, 1, plies, plies - 1, plies)]
    assert page.text_content(".lg-status").startswith(f"Player {results.ranks[1].argmin() + 1} wins")
    page.evaluate("player.destroy()")
    assert page.inner_html("div") == ""
