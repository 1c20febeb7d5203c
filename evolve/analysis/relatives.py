"""The known games that a game is most like."""

from __future__ import annotations

from collections.abc import Sequence

from evolve.analysis.subject import Findings, NotApplicable, Subject
from evolve.genome import canonical, tree_of
from evolve.judge.evidence import Played
from evolve.novelty.canonical_form import canonical_form
from evolve.novelty.comparison import Relative, compare
from evolve.novelty.known_games import KnownGame, KnownIndex
from evolve.similarity.index import profile_of
from evolve.similarity.skilled_play import ALIKE

MOST_RELATIVES = 3
_COMPARED, _GAMES = 5, 16


def relatives(subject: Subject, games: Sequence[Played], library: Sequence[KnownGame]) -> Findings:
    """The nearest first. Novelty is as in a run, and is 0 from a game of which this is a variant."""
    if not library:
        raise NotApplicable("there are no known games to compare it with")
    index, profile = KnownIndex((), library), profile_of(subject.text)
    form = canonical_form(tree_of(subject.text).game)
    known = [
        *index.relatives(profile, form, _COMPARED),
        *index.relatives({"play": profile.get("play", {})}, form, 2),
    ]
    texts = {each.name: each.text for each in known}
    transcripts = [each.transcript for each in games[:_GAMES] if each.transcript]
    likeness = compare(
        subject.rules, transcripts, subject.max_plies, [Relative(*each) for each in texts.items()]
    )
    same = {index.with_form(form), *(name for name, share in likeness.agreements.items() if share >= ALIKE)}
    distances = {
        name: 0.0 if name in same else novelty
        for name, novelty in index.distances(profile, form, likeness.agreements)
        if name in texts
    }
    return {
        "core": canonical(likeness.core),
        "games": [
            {
                "name": name,
                "novelty": round(distances[name], 3),
                "is_variant": name in same,
                "text": texts[name],
            }
            for name in sorted(distances, key=distances.__getitem__)[:MOST_RELATIVES]
        ],
    }
