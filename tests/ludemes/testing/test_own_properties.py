"""A user's own property, over a folder of games."""

import pickle
import threading
from itertools import count
from pathlib import Path

import pytest

import ludemes
from ludemes import testing
from ludemes.syntax import one_line, parse

WIN, LOSS = "(if (is Line 3) (result Mover Win))", "(if (is Line 2) (result Mover Loss))"
FULL, STUCK = "(if (is Full) (result P1 Win))", "(if (no Moves Next) (result Mover Draw))"
ADD = "(move Add (to (sites Empty)))"


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch, placement):
    """From the fewest ludemes to the most."""
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    texts = {
        "small": placement(FULL, "(square 4)"),
        "medium": placement(f"{{{WIN} {LOSS}}}", "(square 4)"),
        "large": placement(
            f"{{{STUCK} {FULL}}}", play=f"(priority {{{ADD} (move Pass)}})", before="(meta (swap))"
        ),
    }
    for name, text in texts.items():
        Path(f"games/{name}.lud").write_text(text.replace("Test", name))


def anything(before, after):
    return True


def gains_no_loss(before, after):
    assert "Loss" in str(before) or "Loss" not in str(after), "it can now be lost"


def failure(holds, *seeds, **arguments):
    with pytest.raises(testing.Counterexample) as caught:
        testing.check_property(holds, *seeds, **arguments)
    return caught.value


def text_of(file):
    return one_line(ludemes.read(file).game)


@pytest.mark.slow
def test_the_game_and_the_part_are_cut_down_to_the_known_smallest_failure(placement):
    """The swap, the pass, all but one ending and two rows can go. The property itself keeps the last 9 sites."""

    def on_nine_sites(before, after):
        with ludemes.load(before) as game:
            if len(game.board) < 9 or "(end" not in str(before):
                raise testing.Skip
        gains_no_loss(before, after)

    Path("games/small.lud").unlink()
    found = failure(on_nine_sites, "games", part="end")
    wanted = [placement(end, "(square 3)").replace("Test", "large") for end in (FULL, LOSS.replace("2", "1"))]
    assert [text_of(found.before), text_of(found.after)] == [one_line(parse(each).game) for each in wanted]
    assert found.is_minimal
    with pytest.raises(AssertionError, match="it can now be lost"):
        on_nine_sites(ludemes.read(found.before), ludemes.read(found.after))
    done = pickle.loads(pickle.dumps(found)).transfer
    assert ludemes.transfer(done.donor, done.recipient, done.part, seed=done.seed) == done.child
    assert done.child == ludemes.read(found.after)
    assert found.after.read_text().splitlines()[:4] == [
        "// A transfer that breaks the property on_nine_sites. This is the game after it.",
        "// Moved: (end (if (is Line 1) (result Mover Loss)))",
        f"// From:  rules/end of {Path('games/medium.lud')}, cut down",
        f"// Into:  {Path('games/large.lud')}, cut down, where it replaces rules/end",
    ]


@pytest.mark.slow
def test_a_fixed_part_stays_whole_and_workers_find_the_same_for_a_lambda():
    word, arguments = "Loss", {"donor": "games/medium.lud", "part": "end", "mode": "replace"}
    alone, shared = (
        failure(lambda before, after: word not in str(after), "games", workers=workers, **arguments)
        for workers in (1, 2)
    )
    assert str(alone) == str(shared)
    assert f"(end {{{WIN} {LOSS}}})" in text_of(alone.after) and "(square 3)" in text_of(alone.after)
    assert sorted(Path("counterexamples").iterdir()) == [alone.after, alone.before]


@pytest.mark.slow
def test_shrinking_does_not_slip_to_another_assertion_or_to_a_crash():
    def picky(before, after):
        assert "(square 4)" in str(before), "another failure"
        str(before).index("(end")
        pytest.fail("the first failure")

    found = failure(picky, "games/small.lud", donor="games/medium.lud", part="end")
    assert str(found).startswith("picky fails: the first failure\n")
    assert text_of(found.before) == text_of("games/small.lud")


def test_the_smallest_transfers_come_first_and_shrinking_may_stop_early():
    found = failure(gains_no_loss, "games", donor="games/medium.lud", part="end", shrinks=0)
    assert found.tally == testing.Tally(possible=3, failed=1)
    assert text_of(found.before) == text_of("games/small.lud")
    assert not found.is_minimal and "raise `shrinks`" in str(found)


@pytest.mark.slow
def test_every_transfer_is_counted(placement):
    def unless_swapped(before, after):
        if "(swap)" in str(before):
            raise testing.Skip

    Path("games/tiny.lud").write_text(placement(FULL, "(square 2)"))
    tally = testing.check_property(unless_swapped, "games", donor="games/medium.lud", part="end")
    assert (tally, tally.tried) == (testing.Tally(possible=4, held=1, skipped=1, refused=1, unchanged=1), 4)
    assert not Path("counterexamples").exists()


@pytest.mark.slow
def test_the_seed_fixes_which_transfers_are_drawn():
    def seen_with(seed):
        seen = []
        tally = testing.check_property(lambda _, after: seen.append(str(after)), "games", tries=12, seed=seed)
        assert tally.possible > tally.tried == 12 and tally.held == len(seen)
        return seen

    assert seen_with(1) == seen_with(1) != seen_with(2)


def test_a_part_may_be_added():
    found = failure(
        gains_no_loss, "games/small.lud", donor="games/medium.lud", part=LOSS, mode="add", shrinks=0
    )
    assert FULL in text_of(found.after) and LOSS in text_of(found.after)
    assert "where it is added to rules/end" in str(found)


def test_no_file_is_replaced_and_none_that_was_written_is_taken_for_a_seed():
    def check():
        return failure(gains_no_loss, "games", donor="games/medium.lud", part="end", shrinks=0, out="games")

    mine = Path("games/large.lud").rename("games/after.lud").read_text()
    first = check()
    assert (first.before.name, first.after.name, first.tally.possible) == ("before-2.lud", "after-2.lud", 3)
    assert str(check()) == str(first)
    first.before.write_text(edited := first.before.read_text() + "// My note.")
    assert check().before.name == "before-3.lud"
    assert (Path("games/after.lud").read_text(), first.before.read_text()) == (mine, edited)
    assert not Path("games/before.lud").exists()


def skips(before, after):
    raise testing.Skip


@pytest.mark.parametrize(
    ("holds", "message"),
    [
        (skips, r"skips was not tested.*\n.* 0 held, 0 failed, 1 skipped"),
        (
            lambda *_: 1 / 0,
            r"(?s)crashed on moving rules/end of games.medium.lud into games.small.lud.*ZeroDivision",
        ),
        (lambda *_: 0.7, "returned 0.7, and not True, False or None"),
        (lambda *_, calls=count(): next(calls) > 0, "not when it was asked again"),  # noqa: B008
    ],
)
def test_a_property_that_cannot_be_checked_is_an_error(holds, message):
    with pytest.raises(testing.PropertyError, match=message):
        testing.check_property(holds, "games/small.lud", donor="games/medium.lud", part="end", shrinks=0)
    assert not Path("counterexamples").exists()


def test_a_property_that_every_transfer_misses_says_why(placement):
    with pytest.raises(testing.PropertyError, match=r"(?s)1 refused.*into Test was refused: pointless rule"):
        testing.check_property(
            anything, parse(placement(FULL, "(square 2)")), donor="games/medium.lud", part="end"
        )


def test_a_property_that_cannot_go_to_a_worker_says_so():
    local = threading.local()
    with pytest.raises(testing.PropertyError, match=r"cannot be sent to a worker: .*_thread\._local"):
        testing.check_property(lambda *_: bool(local), "games", workers=2)


@pytest.mark.parametrize(
    ("old", "new"),
    [("(rules", "((rules"), ("is Full", "is Ful"), ("(move Add (to (sites Empty)))", "(move Hop (to))")],
)
def test_a_broken_game_among_good_ones_is_named(old, new):
    Path("games/broken.lud").write_text(Path("games/small.lud").read_text().replace(old, new))
    with pytest.raises(ludemes.LudemeError, match=r"broken\.lud"):
        testing.check_property(anything, "games", donor="games/medium.lud", part="end")


@pytest.mark.parametrize(
    ("words", "arguments", "error", "message"),
    [
        ((anything, "gmaes"), {}, ludemes.LudemeError, "gmaes: there is no such file or folder"),
        ((anything,), {}, ValueError, "no games"),
        (("games", anything), {}, TypeError, "expected a property"),
        ((lambda child: True, "games"), {}, TypeError, "function of two games"),
        (
            (anything, "games"),
            {"part": "ending"},
            ludemes.LudemeError,
            'none of the games has a subtree "ending"',
        ),
        ((anything, "games"), {"donor": "games/medium.lud", "part": "if"}, ludemes.LudemeError, "2 subtrees"),
        ((anything, "games"), {"tries": 0}, ValueError, "tries must be at least 1"),
        ((anything, "games"), {"workers": 0}, ValueError, "workers must be at least 1"),
        ((anything, "games"), {"mode": "swap"}, ValueError, "mode must be"),
        ((anything, "games"), {"out": "games/small.lud/here"}, ValueError, "small.lud is not one"),
        ((anything, "games"), {"options": ["Size/9"]}, ludemes.LudemeError, "Size"),
    ],
)
def test_bad_input_is_named(words, arguments, error, message):
    with pytest.raises(error, match=message):
        testing.check_property(*words, **arguments)
