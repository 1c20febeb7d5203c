"""Every ludeme has English, and whatever changes a game changes its English."""

import re
from itertools import islice

import pytest

import ludemes
from evolve.variation import Variation, breed
from ludemes.catalogue import bind, library, signature, to_line
from ludemes.catalogue.signatures import KindShape, ListShape, WordShape, is_declared
from ludemes.english.narrator import Worded
from ludemes.library.base import Condition
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.reals import Real
from ludemes.library.game import GameRules
from ludemes.rulebook.layout import passages
from ludemes.rulebook.sections import narrator
from ludemes.syntax import parse, parse_node
from tests.playing import describe
from tests.seed_games import SEEDS, some_seeds

RAW = re.compile(
    r"[{}$@<>?]|[^\x00-\x7f\N{EN DASH}]|\w:\S|\b(None|True|False|Mover|Next|P[12])\b|\((is|sites|move) "
)
SAMPLES = {
    "Number": ["(count Moves)", "(count Turns)", "3"],
    "Condition": ["(is Full)", "(was Pass)"],
    "Region": ["(sites Empty)", "(sites LastTo)"],
    "Numbers": ["(values Remembered)", "(sizes Group)"],
    "Moves": ["(move Pass)", "(move Remove 1)"],
    "Effect": ["(moveAgain)", "(remove 1)"],
    "Range": ["(exact 2)", "(min 3)"],
    "DirectionRule": ["(directions N)", "(directions E)"],
    "Dim": ["3", "4"],
    "Real": ["1.5", "2.5"],
    "Graph": ["(square 3)", "(square 4)"],
    "Outline": ["(poly {{0 0} {0 3} {3 3}})", "(poly {{0 0} {0 4} {4 4}})"],
    "Item": ['(piece "A")', '(piece "B")'],
    "StartRule": ["(set Score 1)", "(set Score 2)"],
    "MetaRule": ["(swap)", "(no Suicide)"],
    "EndRule": ["(if (is Full) (result Mover Win))", "(if (is Full) (result Mover Loss))"],
    "Verdict": ["(result Mover Win)", "(result Mover Loss)"],
    "RuleSet": [
        f"(rules (play (move Pass)) (end (if (is Full) (result Mover {x}))))" for x in ("Win", "Loss")
    ],
    "To": [
        "(to (sites Empty) if:(is Full) (apply (remove 1)))",
        "(to Edge 1 if:(was Pass) (apply (remove 2)))",
    ],
    "From": ["(from 1)", "(from 2)"],
    "Between": ["(between (exact 2) if:(is Full))", "(between (exact 3) if:(was Pass))"],
    "Apply": ["(apply (moveAgain))", "(apply (remove 1))"],
    "Step": ["(step N (to if:(is Full)))", "(step E (to if:(is Full)))"],
    "Track": ['(track "A" {0 1})', '(track "B" {1 2})'],
}
# These show only in the sheet of a game that has them. test_sheets.py checks each.
OF_THE_WHOLE_GAME = {
    "GameRules.equipment", "GameRules.rules", "MoveAdd.stack", "Add.stack", "Track.name",
    "CountSteps.relation", "SitesAtDistance.relation",
}  # fmt: skip
WORDS = {
    "Role": ["Mover", "P1", "Next", "P2", "NonMover"],
    "Direction": ["Orthogonal", "Diagonal", "N"],
    "Relation": ["Orthogonal", "Diagonal"],
}
LITERALS = {
    str: ["Disc1", "Disc2", "A1", "B1", "Hand1", "Board"],
    int: [2, 3, 1],
    float: [1.5, 2.5],
    bool: [True, False],
}


def samples(shapes):
    """A few different values for a field."""
    for shape in shapes:
        if isinstance(shape, ListShape):
            items = tuple(islice(samples(shape.items), 4))
            yield from (items[:2], items[1::-1], items[:1], items[-2:])
        elif isinstance(shape, WordShape):
            yield from (shape.words[word] for word in WORDS.get(shape.enum.__name__, list(shape.words)[:6]))
        elif not isinstance(shape, KindShape):
            yield from LITERALS[shape.literal]
        elif shape.kind.__name__ in SAMPLES:
            yield from (bind(parse_node(text), shape.kind) for text in SAMPLES[shape.kind.__name__])
        else:
            assert is_declared(shape.kind), f"add samples of {shape.kind.__name__}"
            required = [slot for slot in signature(shape.kind).slots if not slot.optional]
            for pick in (0, 1):
                yield shape.kind(
                    **{slot.name: list(islice(samples(slot.shapes), 2))[pick] for slot in required}
                )


def settings(written, slot):
    """The other fields: as few as can be given, then with each optional one, which some fields need."""
    others = [
        each for each in written.slots if each is not slot and each.name not in written.rivals[slot.name]
    ]
    chosen = [group[0] for group in written.ludeme.one_of]
    least = {
        each.name: next(samples(each.shapes)) for each in others if not each.optional or each.name in chosen
    }
    yield least
    for other in others:
        for value in islice(samples(other.shapes), 6):
            kept = {name: given for name, given in least.items() if name not in written.rivals[other.name]}
            yield kept | {other.name: value}


@pytest.fixture(scope="module")
def say():
    board = '(board (square 5) {(track "Disc1" {0 1} P1) (track "Disc2" {1 2} P2)})'
    equipment = '(piece "Disc" Each) (piece "King" Each) (hand Each) (dice num:2) (map "Disc1" {(pair 1 2)})'
    equipment += " (regions (sites Board Vertex)) (regions (sites Board Edge))"
    return narrator(bind(parse(describe(board=board, equipment=equipment)).game, GameRules))


def wordings(say, written, slot, others):
    for value in [*islice(samples(slot.shapes), 8), *[None] * slot.optional]:
        if value is None and any(slot.name in group for group in written.ludeme.one_of):
            continue
        node = written.make(others | {slot.name: value})
        try:
            # Not through the narrator where that would fold the ludeme into a constant.
            text = say(node) if slot.name in ("then", "kind", "on") else node.in_english(say)
        except ludemes.Unsupported:
            raise
        except (ludemes.LudemeError, ValueError):
            continue
        assert not RAW.search(" ".join(map(str, passages(text)))), (to_line(node), text)
        yield text


@pytest.mark.slow
def test_every_argument_of_every_ludeme_shows_in_its_english(say):
    silent = []
    for written in library().signatures:
        cls = written.ludeme
        if not written.slots:
            assert passages(cls().in_english(say))[0].text.strip(".")
        for slot in written.slots:
            is_dropped = slot.name == "then" and getattr(cls, "drops_then", False)
            if (
                slot.name in cls.unspoken
                or is_dropped
                or f"{cls.__name__}.{slot.name}" in OF_THE_WHOLE_GAME
                or issubclass(cls, Dim | Real)
            ):
                continue
            if not any(
                len(set(wordings(say, written, slot, others))) > 1 for others in settings(written, slot)
            ):
                silent.append(f"{cls.__name__}.{slot.name}")
    assert not silent, " ".join(silent)


def test_every_ludeme_has_a_template_or_a_method():
    classes = [written.ludeme for written in library().signatures]
    assert [cls.__name__ for cls in classes if not cls.english and cls.in_english is Worded.in_english] == []


def test_every_condition_can_be_denied(say):
    for written in library().members(Condition):
        node = least(written)
        assert say.clause(node) != say.clause(node, holds=False), to_line(node)


def least(written):
    chosen = [group[0] for group in written.ludeme.one_of]
    given = [slot for slot in written.slots if not slot.optional or slot.name in chosen]
    return written.make({slot.name: next(samples(slot.shapes)) for slot in given})


def test_a_ludeme_with_no_english_is_refused(say):
    class Mute(Condition):
        form = "is Mute"

    with pytest.raises(ludemes.Unsupported, match=r"\(is Mute \.\.\.\) has no English"):
        say(Mute())


@pytest.mark.slow
def test_no_seeds_english_shows_its_source():
    assert [seed.stem for seed in SEEDS if RAW.search(str(ludemes.explain(seed)))] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", some_seeds(30, "English"), ids=lambda path: path.stem)
def test_a_mutant_reads_differently_unless_it_plays_the_same(seed):
    mother = bind(ludemes.read(seed).game, GameRules)
    english = str(ludemes.explain(mother))
    for chance in range(2):
        child = breed(mother, mother, seed=chance, settings=Variation(crossover=0, mutations=0.01)).rules
        if child is not None:
            changed = str(ludemes.explain(child))
            assert not RAW.search(changed)
            if changed == english:
                assert ludemes.contrast(ludemes.load(mother), ludemes.load(child), budget=200) is None
