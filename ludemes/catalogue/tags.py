"""The tags with which a declaration says what its rule is about: `@ludeme("is Line", WinTag.LINE)`."""

from __future__ import annotations

from enum import Enum, auto


class Tag(Enum):
    """Descriptors, concepts and the report read these, so that none of them keeps a list of ludemes."""


class PlayTag(Tag):
    """A way of moving. The values are the words of the `play` descriptor."""

    PLACE = "place"
    STEP = "step"
    SLIDE = "slide"
    HOP = "hop"
    LEAP = "leap"
    JUMP = "jump"
    SHOOT = "shoot"
    REMOVE = "remove"
    SWAP = "swap"
    PROMOTE = "promote"
    PUSH = "push"
    PULL = "pull"
    SOW = "sow"
    ROLL = "roll"
    RACE = "race"
    BEAR_OFF = "bear off"


class CaptureTag(Tag):
    """A way of capturing. The values are the words of the `capture` descriptor."""

    REPLACE = "replace"
    HOP = "hop"
    FLANK = "flank"
    INTERVENE = "intervene"
    APPROACH = "approach"
    SURROUND = "surround"
    ENCLOSE = "enclose"
    CONVERT = "convert"
    SOW = "sow"
    REMOVE = "remove"


class WinTag(Tag):
    """What an ending is about if it tests this. The values are the words of the `win` descriptor."""

    LINE = "line"
    CONNECTION = "connection"
    LOOP = "loop"
    PATTERN = "pattern"
    REACH = "reach"
    BLOCKING = "blocking"
    CHECKMATE = "checkmate"
    CAPTURE = "capture"
    SHEDDING = "shedding"
    OCCUPATION = "occupation"
    GROUP = "group"
    TERRITORY = "territory"
    MAJORITY = "majority"
    SCORE = "score"


class ConceptTag(Tag):
    """One of Ludii's concepts, which a game has if it has the ludeme. Each is named as in Ludii."""

    AddDecision = auto()
    StepDecision = auto()
    HopDecision = auto()
    SlideDecision = auto()
    LeapDecision = auto()
    Hop = auto()
    Slide = auto()
    PromotionEffect = auto()
    Scoring = auto()
    Phase = auto()


class BoardTag(Tag):
    PLAIN_SHAPE = "generates a board of one regular shape"
    NEW_PATTERN = "changes the pattern of the sites, where other operators only move, cut or join them"
    SAME_SITES = "leaves as many sites as it was given"


class Topic(Tag):
    """What a part says of the rule round it."""

    ADJACENCY = "goes to adjacent sites unless it is given a direction"
    ENEMY = "asks for an enemy"
    MOVED_PIECE = "is the site of the piece that moves"
    NO_PIECES = "asks whether `who` has no pieces left"
    PIECE_COUNT = "counts pieces"
    PIECE_VALUE = "reads the value of a piece"
    TAKING = "takes pieces from a site"
    TRACK_STEP = "is a site further along a track"
