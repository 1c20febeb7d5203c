import tomllib

import pytest

import ludemes
from evolve.atlas.collection import collect
from evolve.novelty.canonical_form import canonical_form
from tests.seed_games import FOLDER, SEEDS, seed_file

pytestmark = pytest.mark.slow

ROOT = FOLDER.parent
QUICKSTART = tomllib.loads((ROOT / "runs/quickstart.toml").read_text(encoding="utf-8"))["seed_games"]


def seed(name):
    return ludemes.load(seed_file(name))


def perft(state, depth):
    return (
        len(state.moves())
        if depth == 1
        else sum(perft(state.play(move), depth - 1) for move in state.moves())
    )


@pytest.mark.parametrize("path", SEEDS, ids=lambda path: path.stem)
def test_a_seed_states_its_rules_relies_on_no_quirk_and_can_be_won_by_either_player(path):
    assert path.read_text(encoding="utf-8").startswith("// ")
    with ludemes.load(path) as game:
        results = game.playouts(400)
        if not (results.seat_ranks == 1).any(axis=0).all():  # In a hunt, one side seldom wins at random.
            results = game.playouts(10_000)
        assert (game.players, game.warnings, game.quirks) == (2, (), ())
    assert results.finished.mean() > 0.9
    assert (results.seat_ranks == 1).any(axis=0).all()


@pytest.mark.parametrize("path", QUICKSTART)
def test_the_quickstarts_seeds_are_short_and_even(path):
    with ludemes.load(ROOT / "runs" / path) as game:
        results = game.playouts(500, max_plies=300)
    assert results.finished.mean() > 0.7
    assert (results.seat_ranks == 1).mean(axis=0).min() > 0.2


def test_no_seed_is_another_resized():
    assert len({canonical_form(ludemes.read(path).game) for path in SEEDS}) == len(SEEDS) >= 100


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("yavalath", 61),
        ("y", 36),
        ("chameleon", 50),
        ("breakthrough", 16),
        ("clobber", 49),
        ("konane", 4),
        ("hasami-shogi", 15),
        ("joust", 4),
        ("ataxx", 16),
        ("tablut", 56),
        ("lines-of-action", 24),
        ("bagh-chal", 21),
    ],
)
def test_opening_moves(name, moves):
    assert len(seed(name).start().moves()) == moves


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("chess", [20, 400, 8902]),
        ("draughts", [7, 49, 302, 1469]),
        ("reversi", [4, 12, 56, 244, 1396]),
        ("connect-four", [7, 49, 343]),
        ("oware", [6, 36, 190, 1014]),
    ],
)
def test_move_counts_are_the_published_ones(name, counts):
    start = seed(name).start()
    assert [perft(start, depth) for depth in range(1, len(counts) + 1)] == counts


def play_chess(moves):
    game = seed("chess")
    state = game.start()
    for name in moves.upper().split():
        source, target = game.board.site_at(name[:2]), game.board.site_at(name[2:])
        (move,) = (move for move in state.moves() if (move.source, move.target) == (source, target))
        state = state.play(move)
    return state, {game.board.label(piece.site).lower(): piece.name for piece in state.pieces()}


def test_chess_mates_castles_and_takes_en_passant():
    assert play_chess("f2f3 e7e5 g2g4 d8h4")[0].ranks == (2, 1)
    _, castled = play_chess("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1")
    assert (castled["g1"], castled["f1"], "h1" in castled) == ("King1", "Rook1", False)
    _, taken = play_chess("e2e4 a7a6 e4e5 d7d5 e5d6")
    assert (taken["d6"], "d5" in taken) == ("Pawn1", False)


def test_every_stated_origin_is_understood():
    assert [game.file for game in collect(FOLDER).games if game.provenance.unread] == []
