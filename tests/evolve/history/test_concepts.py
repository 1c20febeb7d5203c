import pytest

import ludemes
from evolve.history import read_concepts
from evolve.history.measures import AMOUNTS, TRAITS, MeasuredGame
from ludemes.catalogue import bind
from ludemes.library.game import GameRules
from ludemes.syntax import parse, parse_node

GAME = '(game "G" (players 2))'
ODDITY = """(game "G" (players 2)
  (equipment {(board (tri 3) use:Edge) (dice num:1) (piece "Pawn" Each S)})
  (rules (start (place Stack "Pawn1" 0 value:2))
    (play (forEach Piece (move Step Diagonal (to) (then (intervene (from (last To)))))))
    (end (if (no Moves Next) (byScore)))))"""
TRUE_OF = {
    "latrunculi": "StepDecision HopDecision Hop Phase Hand Capture CustodialCapture EliminatePiecesEnd Cell "
    "SquareTiling RectangleShape RegularShape PieceCount OrthogonalDirection",
    "ur": "Roll Dice DiceD2 Hand Track Capture ReplacementCapture NoOwnPiecesWin Cell SquareTiling PieceCount",
    "yavalath": "AddDecision Line Cell HexTiling RegularShape AdjacentDirection",
}
ALSO_TRUE_OF = {
    "chess": "SlideDecision Slide LeapDecision Checkmate PlayersWithDirections SquareShape RelativeDirection",
    "draughts": "HopCapture PromotionEffect",
    "oware": "Sow SowCapture Scoring Vertex",
    "capture-go": "EncloseCapture",
    "twenty-squares": "DiceD4",
    "tablut": "SurroundCapture",
    ODDITY: "Edge TriangleTiling DiceD6 Stack StackState PieceDirection PieceValue DiagonalDirection InterveneCapture",
}


def concepts(written):
    text = f"{GAME}\n(metadata (recon {{{written}}}))"
    return read_concepts(parse(text).metadata, text)


def traits(rules):
    with ludemes.load(rules) as game:
        specimen = MeasuredGame(rules, game)
        return {name for name in TRAITS if specimen.measure(name)}


@pytest.mark.parametrize("name", TRUE_OF)
def test_a_game_has_just_its_traits(seed, name):
    assert traits(seed(name)) == set(TRUE_OF[name].split())


@pytest.mark.slow
def test_every_other_trait_is_true_of_some_game(seed):
    for name, expected in ALSO_TRUE_OF.items():
        rules = bind(parse(name).game, GameRules) if name == ODDITY else seed(name)
        assert set(expected.split()) - traits(rules) == set(), name
    assert set(" ".join([*TRUE_OF.values(), *ALSO_TRUE_OF.values()]).split()) == set(TRAITS)


def test_amounts_count_pieces_and_not_dice(seed):
    with ludemes.load(seed("ur")) as game:
        assert {name: MeasuredGame(seed("ur"), game).measure(name) for name in AMOUNTS} == {
            "NumPlayers": 2, "NumRows": 3, "NumColumns": 8, "NumDice": 4, "NumStartComponents": 14,
            "NumStartComponentsBoard": 0, "NumStartComponentsHand": 14, "NumStartComponentsPerPlayer": 7,
            "NumComponentsType": 2, "NumComponentsTypePerPlayer": 1,
        }  # fmt: skip


def test_a_game_is_held_to_the_concepts(seed):
    asked = concepts(
        '(concept "Dice" True) (concept "Track" False) (concept "NumDice" 4) '
        '(concept "NumRows" minValue:4) (concept "NumStartComponents" minValue:6 maxValue:14)'
    )
    with ludemes.load(seed("ur")) as game:
        assert asked.breaches(seed("ur"), game) == [
            "fails the concept that Track is False",
            "fails the concept that NumRows is at least 4",
        ]
    assert asked.not_understood == ()


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('(concept "AdjacentDirections" True)', 'did you mean "AdjacentDirection"?'),
        ('(concept "Bluff" True)', "ludogen does not measure it"),
        ('(concept "Sow" 3)', "it takes True or False"),
        ('(concept "NumDice" True)', "True is not a number"),
        ('(concept "NumDice" minValue:3 maxValue:2)', "minValue: is above maxValue:"),
        ('(concept "NumDice" minValue:5 maxValue:)', "maxValue"),
        ('(concpet "Sow" True)', 'write (concept "Name" VALUE)'),
    ],
)
def test_a_concept_that_is_not_understood_is_reported_and_the_rest_are_kept(written, cause):
    asked = concepts(f'(concept "Dice" True) {written} // (concept "Line" True)\n')
    assert list(map(str, asked.wanted)) == ["Dice is True"]
    (sentence,) = asked.not_understood
    assert sentence.startswith(written)
    assert cause in sentence.removeprefix(written)


def test_seeds_taken_after_the_sowing_are_a_capture():
    text = """(game "G" (players 2)
      (equipment {(mancalaBoard 2 3 (track "Track" "1,E,N,W" loop:True)) (piece "Seed" Shared)})
      (rules (start (set Count 2 to:(union (sites Top) (sites Bottom))))
        (play (move Select (from (sites Top)) (then (and (sow) TAKE))))
        (end (if (no Moves Next) (byScore)))))"""
    for take, captures in (("(fromTo (from 1) (to 0))", True), ("(moveAgain)", False)):
        found = traits(bind(parse(text.replace("TAKE", take)).game, GameRules))
        assert ("SowCapture" in found, "Capture" in found) == (captures, captures)


@pytest.mark.parametrize("holder", ["Recon", "info"])
def test_a_concept_outside_recon_is_reported(holder):
    text = f'(metadata ({holder} {{(concept "Sow" True)}}))'
    found = read_concepts(parse_node(text), text)
    assert not found.wanted
    assert "is not within (recon" in found.not_understood[0]
