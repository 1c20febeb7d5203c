import pytest

from ludemes.catalogue import bind, library
from ludemes.catalogue.declaration import Feature
from ludemes.catalogue.tags import BoardTag, CaptureTag, ConceptTag, PlayTag, Topic, WinTag
from ludemes.library.base import Moves
from ludemes.syntax import parse_node


def moves(text):
    return bind(parse_node(text), Moves)


def test_tags_are_not_inherited_but_offered_features_are():
    assert moves("(move Step (to))").about(PlayTag) == {PlayTag.STEP}
    assert moves("(step (to))").about(PlayTag) == set()
    assert moves("(step (to))").about(Feature) == {Feature.MOVEMENT}


@pytest.mark.parametrize(
    ("text", "play", "capture"),
    [
        ("(move (from 0) (to 1))", {PlayTag.JUMP}, set()),
        ("(move (from (handSite Mover)) (to 1))", {PlayTag.PLACE}, set()),
        ("(move (from 0) (to (trackSite Move steps:1)))", {PlayTag.RACE}, set()),
        ("(move Remove 3)", {PlayTag.REMOVE}, {CaptureTag.REMOVE}),
        ("(move Remove (from))", {PlayTag.BEAR_OFF}, set()),
        ("(flip (between))", set(), {CaptureTag.CONVERT}),
        ("(flip (last To))", set(), set()),
        ("(sow)", {PlayTag.SOW}, set()),
        ("(sow apply:(remove (to)))", {PlayTag.SOW}, {CaptureTag.SOW}),
    ],
)
def test_arguments_refine_tags(text, play, capture):
    assert (moves(text).about(PlayTag), moves(text).about(CaptureTag)) == (play, capture)


def test_every_plain_tag_is_declared_somewhere():
    declared = {tag for each in library().signatures for tag in each.ludeme.tags}
    assert declared >= {*ConceptTag, *BoardTag, *Topic}
    assert set(WinTag) - declared == {WinTag.SHEDDING, WinTag.MAJORITY}
