"""The games that an atlas is made of, from a library or a run."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import ludemes
from evolve.candidates import Candidate
from evolve.errors import RunError, naming
from evolve.history import Provenance, library_provenance
from evolve.output.folder import DATABASE
from evolve.output.records import game_file, snapshot
from evolve.similarity import Profile, profile
from ludemes.catalogue import split_form
from ludemes.syntax import Call, DefineLibrary, Text, descendants, parse


@dataclass(frozen=True)
class AtlasGame:
    name: str
    """Unlike any other in the collection."""
    file: str
    group: str
    """Its subfolder in a library, or its family in a run."""
    profile: Profile
    ludemes: frozenset[str]
    time: int | None
    """The first year that it may date from. In a run, its candidate number, or 0 for a seed."""
    date: str
    provenance: Provenance = field(default_factory=Provenance)

    @property
    def place(self) -> str:
        return self.provenance.location.name if self.provenance.location else "unplaced"


@dataclass(frozen=True)
class Collection:
    name: str
    is_run: bool
    games: list[AtlasGame]
    faults: list[str]
    """Files that could not be used."""


def collect(folder: Path, defines: Sequence[str] = ()) -> Collection:
    if not folder.is_dir():
        raise RunError(f"{folder} is not a folder: name a library or a run")
    name = _plain(folder.resolve().name)
    if (folder / DATABASE).is_file():
        if defines:
            raise RunError(f"{folder} is a run, whose games call no defines. Leave --defines out.")
        return Collection(name, True, _distinct(list(map(_bred, *_run(folder)))), [])
    DefineLibrary(defines)  # A fault in these is told once, not for each game.
    faults: list[str] = []
    files = _game_files(folder, faults)
    shared = len(Path(os.path.commonpath([file.parent for file in files] or [folder])).parts)
    games = []
    for file in files:
        group = file.parent.parts[shared] if len(file.parent.parts) > shared else ""
        try:
            games.append(_written(file, folder, _plain(group), defines, faults))
        except ludemes.LudemeError as error:
            faults.append(naming(str(file), error))
    return Collection(name, False, _distinct(games), faults)


def _game_files(folder: Path, faults: list[str]) -> list[Path]:
    def note(error: OSError) -> None:
        faults.append(f"{error.filename} cannot be read: {error.strerror}")

    files = []
    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(parent, name) for name in names if name.lower().endswith(".lud") and name[0] != "."]
    return sorted(files, key=lambda file: file.parts)


def _written(file: Path, folder: Path, group: str, defines: Sequence[str], faults: list[str]) -> AtlasGame:
    tree = ludemes.read(file, defines=defines)
    known, fault = library_provenance(file, tree.metadata)
    if fault:
        faults.append(fault)
    title = next((each.text for each in tree.game.arguments[:1] if isinstance(each, Text)), "")
    name = _plain(title) or _plain(file.stem) or "game"
    time, date = (known.period.start, str(known.period)) if known.period else (None, "undated")
    path = _plain(file.relative_to(folder).as_posix())
    return AtlasGame(name, path, group, profile(tree.game), _forms(tree.game), time, date, known)


def _run(folder: Path) -> tuple[list[Candidate], list[str]]:
    """Its seeds and written games, and the family of each."""
    with snapshot(folder) as store:
        games = [each for each in store.candidates() if each.is_seed or each.is_new_game]
        return games, [store.candidate(each.proposal.family).label for each in games]


def _bred(game: Candidate, family: str) -> AtlasGame:
    file, time, date = (
        ("", 0, "seed") if game.is_seed else (game_file(game), game.number, f"no. {game.number}")
    )
    rules = parse(game.text).game
    return AtlasGame(_plain(game.label), file, _plain(family), profile(rules), _forms(rules), time, date)


def _forms(game: Call) -> frozenset[str]:
    return frozenset(split_form(node)[0] for node in descendants(game) if isinstance(node, Call))


def _plain(text: str) -> str:
    """On one line, and with nothing that XML or a terminal would choke on."""
    return "".join(each if each.isprintable() else "\ufffd" for each in " ".join(text.split()))


def _distinct(games: list[AtlasGame]) -> list[AtlasGame]:
    """Namesakes get their file's name in brackets, or failing that a number."""
    uses = Counter(game.name for game in games)
    taken = {name for name in uses if uses[name] == 1}
    found = []
    for game in games:
        if uses[game.name] > 1:
            stem = Path(game.file).stem
            first = f"{game.name} ({stem})" if stem and stem != game.name else game.name
            names = (f"{first} ({number})" if number > 1 else first for number in count(1))
            game = replace(game, name=next(name for name in names if name not in taken))
            taken.add(game.name)
        found.append(game)
    return found
