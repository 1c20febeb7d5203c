"""Each argument of a rule, or of a clause inside it, changes the compiled game or draws a warning."""

from functools import cache
from itertools import islice

import pytest

from ludemes import LudemeError, load_board
from ludemes.catalogue import Ludeme, bind, library, paths, replace_at, signature, to_line
from ludemes.catalogue.trees import with_fields
from ludemes.library.base import Condition, Moves, NonDecision, Number, Numbers, Region
from ludemes.library.clauses import Between, From, PieceChoice, To
from ludemes.library.game import GameRules
from ludemes.library.rules.end import EndRule, Verdict
from ludemes.library.rules.meta import MetaRule
from ludemes.library.rules.start import StartRule
from ludemes.loading import compiled as compile_rules
from ludemes.syntax import parse, parse_node
from tests.ludemes.english.test_nothing_is_dropped import samples, settings
from tests.playing import NEVER, PLACE, Position, describe, load

BOARD = '(board (square 3) {(track "Disc1" {0 1 2} directed:True) (track "Disc2" {1 2} P2)})'
# Every kind of site is in use already, so that merely naming one changes nothing.
EQUIPMENT = """(piece "Disc" Each) (hand Each) (regions P1 {0 1}) (regions P2 {1 2})
    (regions (sites Board Vertex)) (regions (sites Board Edge))"""
HOMES = {
    Condition: ("(is Full)", "end", "(if {} (result Mover Win))"),
    Number: ("(count Turns)", "play", "(move Add (to 0) (then (set Score P1 {})))"),
    Region: ("(sites Top)", "play", "(move Add (to {}))"),
    Numbers: ("(values Remembered)", "play", "(forEach Value {} (move Add (to (value))))"),
    Moves: ("(move Pass)", "play", "(forEach Piece {})"),
    StartRule: ("(set Score P1 1)", "start", "{}"),
    MetaRule: ("(swap)", "meta", "{}"),
    EndRule: (NEVER, "end", "{}"),
    Verdict: ("(result Mover Win)", "end", "(if (is Full) {})"),
}
"""For each kind: a stand-in, and the part of a game that holds it."""
CLAUSES = {
    From: (
        ["(from (last To))", "(from)"],
        ["(from Vertex (last From) level:1 if:(was Pass))", "(from (sites Top))"],
    ),
    To: (
        ["(to if:(is Empty (to)) (apply (remove (to))))", "(to (last To))", "(to (sites Empty))"],
        [
            "(to Vertex (last From) level:1 (rotations E) if:(was Pass) (apply (remove 1)))",
            "(to (sites Top))",
        ],
    ),
    Between: (
        ["(between if:(is Empty (between)))", "(between (exact 2))"],
        ["(between before:2 (exact 2) after:2 if:(was Pass) trail:1 (apply (remove 1)))"],
    ),
    PieceChoice: (['(piece "Disc1")'], ["(piece 2 state:1)"]),
}
"""For each clause: some plain ones, and some whose arguments are put into those one at a time."""

# These are only for the reader.
UNREAD = "Note.message Note.player"
# These matter only beside other rules or equipment, which the small games here lack, or have just one value.
NOT_SHOWN_HERE = """
    IsDecided.motions IsProposed.motions MovePropose.motions MoveVote.motions Propose.motions Vote.motions
    RememberValue.name RememberedValues.name StartRemembering.name SetVar.name Var.name
    IsTriggered.event Trigger.event MatchScore.who SitesOfPlayersSide.who Pin.pinning
"""
EXCUSED = f"{UNREAD} {NOT_SHOWN_HERE}".split()


@cache
def home(kind, stacks):
    stand_in, part, text = HOMES[kind]
    parts = {"start": ""} | {part: text.format(stand_in)}
    parts["start"] += ' (place Stack "Disc1" 0)' * stacks
    equipment = EQUIPMENT + ' (dice num:2) (map "Disc1" {(pair 1 2)})' * stacks
    game = bind(parse(describe(board=BOARD, equipment=equipment, **parts)).game, GameRules)
    return game, next(
        at for at, node in paths(game) if isinstance(node, Ludeme) and to_line(node) == stand_in
    )


@cache
def compiled(kind, stacks, node):
    """None if it is refused."""
    try:
        program = compile_rules(replace_at(*home(kind, stacks), node), optimise=False)
    except LudemeError:
        return None
    return hash(program.binary), program.warnings


def differ(kind, groups):
    """Whether the ludemes of some group do not all compile alike, or none compiles at all."""
    refused = True
    for nodes in groups:
        for stacks in (False, True):
            if any(compiled(kind, stacks, node) != compiled(kind, stacks, nodes[0]) for node in nodes):
                return True
            refused &= compiled(kind, stacks, nodes[0]) is None
    return refused


def trials(written, slot):
    """Names for a field and for those of its clause, each with lists of values that should not compile alike."""
    may_go = slot.optional and not any(slot.name in group for group in written.ludeme.one_of)
    yield slot.name, [[None] * may_go + list(islice(samples(slot.shapes), 4))]
    for clause in (shape.kind for shape in slot.shapes if getattr(shape, "kind", None) in CLAUSES):
        plain, full = ([bind(parse_node(text), clause) for text in texts] for texts in CLAUSES[clause])
        for source in full:
            for inner in signature(clause).slots:
                if (value := getattr(source, inner.name)) is not None:
                    bare = [
                        with_fields(each, **{inner.name: None}) if inner.optional else each for each in plain
                    ]
                    pairs = [[each, with_fields(each, **{inner.name: value})] for each in bare]
                    yield f"{slot.name}.{inner.name}", pairs


def unread_in(written, kind):
    for slot in written.slots:
        for name, lists in trials(written, slot):
            groups = (
                [written.make(others | {slot.name: value}) for value in values]
                for others in settings(written, slot)
                for values in lists
            )
            name = f"{written.ludeme.__name__}.{name}"
            if name not in EXCUSED and not differ(kind, groups):
                yield name


@pytest.mark.slow
@pytest.mark.parametrize("kind", HOMES, ids=lambda kind: kind.__name__)
def test_no_argument_is_dropped_in_silence(kind):
    # A twin such as (hop ...) has the code of its (move ...).
    rules = [each for each in library().members(kind) if not issubclass(each.ludeme, NonDecision)]
    assert " ".join(name for written in rules for name in unread_in(written, kind)) == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"play": "(forEach Piece (move Hop (from level:0) (to if:True)))"}, "the `level` in its (from"),
        ({"play": "(forEach Piece (move Step (to Vertex)))"}, "the `kind` in its (to"),
        ({"play": "(forEach Piece (forEach Direction (to (apply if:False (remove (to))))))"}, "the `if` in"),
        ({"play": "(move Add (to (count Steps newRotation:1 0 1)))"}, "its `newRotation`"),
        ({"play": "(move Pass (then (sow backtracking:True)))", "board": BOARD}, "its `backtracking`"),
        ({"end": "(forEach P1 if:(is Full) (result Player Win))"}, "P1, and tests every player"),
        ({"start": '(place Stack "Disc1" 0 counts:{3})'}, "its `counts`"),
        ({"start": '(place Stack "Disc1" "Board" (sites Top))'}, "its `container`"),
        ({"start": '(place Stack "Disc1" "Board" coord:"A1")'}, "its `coord`"),
        ({"start": '(set P1 0 coord:"B2")'}, "its site"),
        ({"board": "(rotate 90 (brick Spiral 3 5))"}, "its `second`"),
        ({"play": "(move Add (to (count Sites Vertex in:(sites Top))))"}, "its kind of site"),
        ({"board": "(brick Spiral 3 trim:True)"}, "its `trim`"),
        ({"board": "(hex Diamond 3 4)"}, "its `second`"),
        ({"board": "(tri 3 4)"}, "its `second`"),
        ({"board": "(tiling T4612 1 2)"}, "its `second`"),
        ({"board": "(tiling T33336 {2 3})"}, "its `outline`"),
        ({"board": "(concentric {1 4} rings:2)"}, "its `rings`"),
        ({"board": "(concentric Target rings:2 joinCorners:True)"}, "its `joinCorners`"),
        ({"board": "(concentric Square rings:2 stagger:True)"}, "its `stagger`"),
    ],
)
def test_an_argument_that_the_others_leave_unread_draws_a_warning(parts, complaint):
    (warning,) = load(parts.get("play", PLACE), **{k: v for k, v in parts.items() if k != "play"}).warnings
    assert f"makes no use of {complaint}" in warning


def test_an_argument_that_is_read_or_says_what_happens_anyway_draws_none():
    play = "(forEach Piece (or (move Step (to Cell)) (move Step (from Vertex level:0) (to Vertex))))"
    assert not load(
        play, board="(hex Prism 2 3)", end="(forEach Player if:False (result Player Win))"
    ).warnings


def test_a_board_loaded_by_itself_warns_too():
    with pytest.warns(UserWarning, match="makes no use of its `second`"):
        load_board("(hex Diamond 3 4)")


@pytest.mark.parametrize(("event", "warns"), [("Mate", False), ("Check", True)])
def test_events_of_two_names_draw_a_warning(event, warns):
    play = f'(move Add (to 0) (then (trigger "{event}" Mover)))'
    assert bool(load(play, end='(if (is Triggered "Mate" P1) (result P1 Win))').warnings) == warns


FATAL = "(then (set Score Mover 1))"
SUICIDE = f"(move Add (to (sites Empty)) {FATAL})"
WITH_A_FATAL_CAPTURE = f"(or {PLACE} (move Remove (sites Occupied by:All) {FATAL}))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "noticed"),
    [
        (SUICIDE, True),
        (f"(or {PLACE} {PLACE} {FATAL})", False),
        (f"(if True {PLACE} {FATAL})", False),
        (f"(priority {PLACE} {PLACE} {FATAL})", False),
        (f"(priority {SUICIDE} {PLACE})", False),
        (f"(or (if True {PLACE} {FATAL}) {SUICIDE})", False),
        (f"(or (priority {PLACE} {PLACE} {FATAL}) {SUICIDE})", True),
        (f"(or (priority {SUICIDE} {PLACE}) {SUICIDE})", True),
        (f"(max Captures {WITH_A_FATAL_CAPTURE})", True),
    ],
)
def test_no_moves_sees_as_much_of_a_suicide_as_in_ludii(rule, noticed):
    end = "(if (= 1 (score Mover)) (result Mover Loss)) (if (no Moves Next) (result Mover Win))"
    position = Position(f"(if (= (mover) 1) {PLACE} {rule})", meta="(no Suicide)", end=end).play("A1")
    assert position.ranks == (1, 2) if noticed else position.moves == {"pass"}
