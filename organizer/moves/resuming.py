"""Bringing journalled moves to the gate again: those that an undo takes back, or a finish completes."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from organizer.model import joined, name_of, parent_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves.evidence import Texts
from organizer.moves.gate import Gate, WayBack
from organizer.moves.journal import Beginning, Entry, Journal
from organizer.moves.locating import Locator
from organizer.moves.trail import AWAY, Trail
from organizer.scan.layout import Layout, OwnWork
from organizer.scan.projects import Kind, opened_kind
from organizer.scan.walk import Tree

_GONE = Obstacle(Cause.GONE)


class Verdict(NamedTuple):
    """`to_move` are under way unless they have an obstacle. The user has brought `at_home` back already."""

    to_move: list[Entry]
    obstacles: dict[int, Obstacle]
    at_home: list[Entry]


def judge(
    journal: Journal, everything: list[Entry], chosen: list[Entry], tree: Tree, texts: Texts
) -> Verdict:
    """`chosen` are waiting moves, which go forward, and made ones, which go back, last first."""
    trail = Trail(everything)
    verdict = Verdict([entry.in_state("moving") for entry in chosen if entry.forward], {}, [])
    _locate([entry for entry in chosen if not entry.forward], trail, Locator(tree, trail, texts), verdict)
    passing = [entry for entry in verdict.to_move if entry.id not in verdict.obstacles]
    if not passing:
        return verdict
    places = {entry.id: trail.place(entry) for entry in everything if entry.move.state in AWAY}
    places.update((entry.id, entry.found_at) for entry in passing if not entry.forward)
    beginnings = journal.beginnings()
    own = _own_work(journal, [beginnings[run] for run in {e.run for e in passing}], everything, places, tree)
    layout = Layout(tree, own)
    gates = {True: Gate(layout), False: Gate(layout, WayBack(journal.folder_modes(), own.unedited))}
    placed = {*places.values(), *(entry.leaving for entry in passing)}
    for unit in _units(passing):
        first = unit[0]
        chance = _Chance(tree, placed, beginnings[first.run].time_ns)
        pairs = [(entry.leaving, entry.arriving) for entry in unit]
        if found := gates[first.forward].admit(pairs, first.move.stamp if first.forward else "", chance):
            _refuse(unit, found, verdict)
    return verdict


def _locate(entries: list[Entry], trail: Trail, locator: Locator, verdict: Verdict) -> None:
    # A file that several of the chosen runs moved goes home in one step.
    later = {each.id for entry in entries for each in trail.after(entry)}
    for unit in _units([entry for entry in reversed(entries) if entry.id not in later]):
        places = locator.locate(unit)
        going: list[Entry] = []
        obstacle = None
        has_a_file = any(e.move.stamp and isinstance(at, str) for e, at in zip(unit, places, strict=True))
        for entry, place in zip(unit, places, strict=True):
            path = place if isinstance(place, str) else trail.place(entry)
            entry = entry.in_state("restoring")._replace(found_at=path)
            if place == _GONE and has_a_file:  # a companion that was deleted holds nothing back
                verdict.obstacles[entry.id] = _GONE
            elif isinstance(place, Obstacle):
                obstacle = obstacle or place._replace(companion=name_of(path))
            (verdict.at_home if place == entry.move.source else going).append(entry)
        verdict.to_move.extend(going)
        if obstacle:
            _refuse(going, obstacle, verdict)


def _units(entries: list[Entry]) -> Iterator[list[Entry]]:
    return (list(members) for _, members in groupby(entries, key=lambda entry: entry.unit))


def _refuse(unit: list[Entry], obstacle: Obstacle, verdict: Verdict) -> None:
    culprit = obstacle.companion or name_of(unit[0].leaving)
    for entry in unit:
        verdict.obstacles[entry.id] = obstacle._replace(
            companion="" if name_of(entry.leaving) == culprit else culprit
        )


def _own_work(
    journal: Journal, runs: list[Beginning], entries: list[Entry], places: dict[int, str], tree: Tree
) -> OwnWork:
    unedited, brought, taken = set(), set(), set()
    for entry in entries:
        place = places.get(entry.id) or (entry.move.source if entry.forward else None)
        if place and (stat := tree.files.get(place)) and stat.stamp == entry.move.stamp:
            unedited.add(place)
        if entry.id in places:
            brought.add(places[entry.id])
            taken.add(entry.move.source)
    former: dict[str, list[str]] = {
        folder: [name for name in tree.folders.get(folder, ()) if joined(folder, name) not in brought]
        for folder in set(map(parent_of, brought | taken))
    }
    for source in taken:
        former[parent_of(source)].append(name_of(source))
    # In a project that was one already, the run made its folders with the user's consent.
    kind = opened_kind(tree.root, tree.folders[""])
    consented = all(run.opened_kind in (kind, None) for run in runs)
    # 0.1.0 filed into and out of mail stores, which only its undo can mend.
    overlooked = [Kind.MAIL] if all(run.opened_kind is None for run in runs) else []
    return OwnWork(former, unedited, journal.made_folders() if consented else (), taken, overlooked)


@dataclass
class _Chance:
    """The namesakes that docorg put in their places, or that were there before the run."""

    tree: Tree
    placed: set[str]
    began_ns: int

    def __contains__(self, path: object) -> bool:
        if path in self.placed:
            return True
        try:
            status = os.lstat(os.path.join(self.tree.root, str(path)))
        except OSError:
            return False
        return status.st_ctime_ns < self.began_ns
