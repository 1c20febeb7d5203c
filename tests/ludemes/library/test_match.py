import zipfile

import numpy as np
import pytest

import engine
import ludemes

# The one move that is made decides it: on site 0 the mover wins, on 1 loses, and on 2 draws.
DUEL = """(game "{name}" (players <Seats>) (equipment {{ (board (rectangle 1 3)) (piece "{name}" Each) }})
    (rules (start (set Score P1 <Stake>)) (play (move Add (to (sites Empty))))
        (end {{ (if (= (last To) 0) (result Mover Win)) (if (= (last To) 1) (result Mover Loss))
               (if (= (last To) 2) (result Mover Draw)) }})))
(option "Stake" <Stake> args:{{ <n> }} {{ (item "Low" <3> "")* (item "High" <7> "") }})"""
WIN, LOSE, DRAW = range(3)


def first_to(points):
    return " ".join(f"(if (>= (matchScore P{n}) {points}) (result P{n} Win))" for n in (1, 2))


def duel(name, players=2):
    return DUEL.format(name=name).replace("<Seats>", str(players))


@pytest.fixture
def write(tmp_path):
    def write(games='(subgame "Disc") (subgame "Ball")', end=None, players="", folder="."):
        path = tmp_path / folder / "Series.lud"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'(match "Series" {players} (games {{ {games} }}) (end {{ {end or first_to(2)} }}))')
        return path

    (tmp_path / "Disc.lud").write_text(duel("Disc"))
    (tmp_path / "Ball.lud").write_text(duel("Ball"))
    return write


def decide(state, site):
    return state.play(next(move for move in state.moves() if move.target == site))


def after(state, *sites):
    for site in sites:
        state = decide(decide(state, site), None)
    return state


def subgame(state):
    return decide(state, WIN).pieces()[0].name[:-1]


def test_games_go_round_until_the_match_is_won(write):
    with ludemes.load(write()) as match:
        assert (match.name, match.players) == ("Series", 2)
        states = [after(match.start(), *[LOSE, WIN, LOSE][:played]) for played in range(4)]
        assert [subgame(state) for state in states[:3]] == ["Disc", "Ball", "Disc"]
        assert [state.scores for state in states] == [(0, 0), (0, 1), (1, 1), (1, 2)]
        assert [state.ranks for state in states] == [(0, 0)] * 3 + [(2, 1)]
        assert [state.plies for state in states] == [0, 2, 4, 6]
        assert states[3].ending == "(if (>= (matchScore P2) 2) (result P2 Win))"
        assert states[3].ending in match.endings
        assert states[3].moves() == ()
        assert states[1] == after(match.start(), LOSE) != after(match.start(), WIN)


def test_a_finished_game_stays_in_view_until_its_one_move_is_played(write):
    start = ludemes.load(write()).start()
    won = decide(start, WIN)
    assert (won.over, won.ranks, won.scores, len(won.pieces())) == (False, (0, 0), (0, 0), 1)
    assert [(move.source, move.target, move.is_pass) for move in won.moves()] == [(None, None, False)]
    with pytest.raises(engine.IllegalMove):
        won.play(start.moves()[0])
    with pytest.raises(engine.IllegalMove):
        start.play(won.moves()[0])


def test_result_is_worked_out_in_the_subgame_with_its_option(write):
    games = '(subgame "Disc" result:(score P1)) (subgame "Disc" "Stake/High" result:(score P1))'
    start = ludemes.load(write(games, first_to(50))).start()
    assert after(start, WIN, LOSE).scores == (3, 7)
    assert after(start, DRAW).scores == (1, 1)


def test_next_chooses_the_following_subgame_by_the_match_score(write):
    games = '(subgame "Disc" next:(if (> (matchScore P2) 0) 1 0)) (subgame "Ball" next:5)'
    start = ludemes.load(write(games, first_to(9))).start()
    assert [subgame(after(start, site)) for site in (WIN, LOSE)] == ["Disc", "Ball"]
    with pytest.raises(engine.RuleFault, match="subgame that the match lacks"):
        after(start, LOSE, WIN)


def test_a_subgame_reads_the_match_score_from_its_start(write, tmp_path):
    (tmp_path / "Disc.lud").write_text(duel("Disc").replace("P1 <Stake>", "P1 (+ 1 (matchScore P1))"))
    start = ludemes.load(write('(subgame "Disc" result:(score P1))', first_to(50))).start()
    assert after(start, WIN, WIN, WIN).scores == (7, 0)
    assert "outside a match" in ludemes.load(tmp_path / "Disc.lud").warnings[0]


@pytest.mark.parametrize(
    ("end", "site", "ranks"),
    [
        ("(if True (result All Draw))", WIN, (1.5, 1.5)),
        ("(if True (result All Draw)) (if True (result P2 Win))", WIN, (2, 1)),
        ("(if True (byScore))", LOSE, (2, 1)),
        ("(if True { (if False (result P1 Win)) (if True (result P2 Win)) })", WIN, (2, 1)),
        (first_to(1), DRAW, (1, 1)),
    ],
)
def test_end_rules(write, end, site, ranks):
    match = ludemes.load(write(end=end))
    assert after(match.start(), site).ranks == ranks
    assert bool(match.quirks) == (ranks == (1, 1))


def test_final_scores_replace_the_match_scores(write):
    end = after(ludemes.load(write(end="(if True (byScore {(score P2 9)}))")).start(), WIN)
    assert (end.scores, end.ranks) == ((1, 9), (2, 1))


@pytest.mark.slow
def test_a_loss_ends_no_match_so_this_one_meets_the_limit(write):
    match = ludemes.load(write(end="(if True (result P1 Loss))"))
    results = match.playouts(1)
    assert "Loss does not end a match" in match.warnings[0]
    assert (results.finished[0], results.plies[0], *results.ranks[0]) == (False, 2000, 1.5, 1.5)


def test_with_three_players_the_first_win_ends_the_match(write, tmp_path):
    (tmp_path / "Disc.lud").write_text(duel("Disc", 3))
    match = ludemes.load(write('(subgame "Disc")', first_to(1), "(players 3)"))
    drawn = after(match.start(), DRAW)
    assert drawn.scores == (0, 0, 0)
    assert after(decide(drawn, WIN), LOSE).ranks == (1, 3, 3)
    with pytest.raises(ludemes.LudemeError, match="is for 3, and the match has 2 players"):
        ludemes.load(write())


def test_playouts_and_agents(write):
    match = ludemes.load(write())
    results = match.playouts(30, seed=1)
    assert results.finished.all()
    assert set(results.plies) == {4, 6}
    assert {(1, 2), (2, 1)} <= set(map(tuple, results.ranks))
    assert np.array_equal(results.ranks[:5], match.playouts(5, seed=1).ranks)
    assert not np.array_equal(results.ranks, match.playouts(30, seed=2).ranks)
    cut = match.playouts(3, max_plies=3)
    assert (cut.plies == 3).all() and (cut.ranks == 1.5).all() and not cut.finished.any()
    assert (match.match([engine.Uct(30), engine.RandomAgent()], games=5).seat_ranks == (1, 2)).all()
    with pytest.raises(engine.OutOfFuel):
        match.playouts(30, seed=1, fuel=results.fuel // 2)


def test_dice_can_be_fixed_in_a_match(write, tmp_path):
    rolled = duel("Disc").replace("(piece", "(dice d:3 from:0 num:1) (piece")
    play = '(do (roll) next:(move Add (piece "Disc1") (to (count Pips))))'
    (tmp_path / "Disc.lud").write_text(rolled.replace("(move Add (to (sites Empty)))", play))
    state = ludemes.load(write('(subgame "Disc")')).start()
    for _ in range(2):
        state = after(state.with_dice([LOSE]), LOSE)
    assert (state.ranks, state.scores) == ((2, 1), (0, 2))


def test_subgames_are_found_beside_then_below_then_in_the_library_then_in_a_jar(write, tmp_path):
    path, jar = write('(subgame "Duel")', folder="lud/matches"), tmp_path / "Ludii.jar"
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("def/Nothing.def", '(define "Nothing" 0)')
        archive.writestr("lud/board/Duel.lud", duel("Jar"))
    assert subgame(ludemes.load(path, defines=jar).start()) == "Jar"
    for name, folder in (("Library", "lud/board"), ("Below", "lud/matches/parts"), ("Beside", "lud/matches")):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "Duel.lud").write_text(duel(name))
        assert subgame(ludemes.load(path, defines=jar).start()) == name


def test_a_missing_subgame_says_where_it_was_sought(write, tmp_path):
    with pytest.raises(ludemes.LudemeError, match=r"found no Disc\.lud") as raised:
        ludemes.load(write(folder="elsewhere"))
    assert f"under {tmp_path / 'elsewhere'}" in raised.value.message


def test_a_match_cannot_be_a_subgame(write):
    with pytest.raises(ludemes.Unsupported, match="match of matches"):
        ludemes.load(write('(subgame "Series")'))
