"""Plays a busy healer's list many times, since its patients' futures are too many to sum.

The healer chooses as the service's triage does. The dice are seeded, so a figure stays the same
for as long as the patients do.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import inf
from random import Random
from typing import Any

from bleedout_rules.core import Urgency

from .choices import Helper, advance
from .course import Node
from .prognosis import Prognosis, Shifts

MOST_GAMES = 2_500
FEWEST_GAMES = 400
HOPS = 150_000
"""Between those two, games are played until they have taken this many hops in all."""


class Patient:
    """Keeps each answer, since every game asks much the same questions."""

    def __init__(self, prognosis: Prognosis, helper: Helper) -> None:
        self._prognosis = prognosis
        self._helper = helper
        self._choices = prognosis.choices
        self._courses = self._choices.course(None), self._choices.course(helper)
        self.is_tended = prognosis.ruleset.leaving_step(prognosis.creature) is not None
        first = self._choices.handed_to(prognosis.creature, helper if self.is_tended else None)
        self.first = self._courses[self.is_tended].node(first)
        self.hop = cache(self._hop)
        self.urgency = cache(self._urgency)
        self.handed = cache(self._handed)

    def _hop(self, node: Node, is_tended: bool) -> tuple[int, list[Node], list[float]]:
        """Its rounds, where it may lead, and the running sum of those chances."""
        branches = self._courses[is_tended].next_nodes(*node)
        chances = list(accumulate(chance for chance, _, _ in branches))
        return branches[0][1], [after for _, _, after in branches], chances

    def _urgency(self, node: Node, rounds: int) -> Urgency:
        return self._prognosis.urgency(self._helper, self._later(node, rounds)[0])

    def _handed(self, node: Node, rounds: int, is_tended: bool) -> tuple[Node, int]:
        """Once the healer has come or gone so far into a hop; and the rounds that it has run."""
        creature, rounds = self._later(node, rounds)
        handed = self._choices.handed_to(creature, self._helper if is_tended else None)
        return self._courses[is_tended].node(handed), rounds

    def _later(self, node: Node, rounds: int) -> tuple[Any, int]:
        """The creature so far into a hop, and any of those rounds that it has not played."""
        creature = self._courses[False].with_clock(node[0].creature, node[1]).copy()
        # A state that is shared may have been reached first by another patient.
        creature.sheet = self._prognosis.creature.sheet
        if not (rounds and self._choices.counts_every_round(creature)):
            return creature, rounds
        ((_, later),) = self._prognosis.explorer.outcomes(creature, advance(rounds))
        return later, 0


class Game:
    """Patients go by their places in the list."""

    def __init__(self, patients: Sequence[Patient], random: Random) -> None:
        self.survivors: list[int] = []
        self.hops = 0
        self._patients = patients
        self._random = random
        self._now = 0
        self._tended = next((place for place, it in enumerate(patients) if it.is_tended), None)
        self._at: dict[int, tuple[Node, int]] = {}
        """Each patient at risk, and when its hop began."""
        self._due: dict[int, int] = {}
        self._claims: dict[int, tuple[Urgency, bool, int]] = {}
        """On the healer, when last looked at. A claim can fall within a hop, but not rise."""
        for place, patient in enumerate(patients):
            self._put(place, patient.first, 0)

    def play(self, start: int, end: float) -> None:
        """The healer works from the round `start` until `end`."""
        while self._due:
            self._move_healer(self._neediest() if start <= self._now < end else None)
            change = start if self._now < start else end if self._now < end else inf
            self._now = now = int(min(change, *self._due.values()))
            for place in [place for place, due in self._due.items() if due == now]:
                node, _ = self._at[place]
                _, nodes, chances = self._patients[place].hop(node, place == self._tended)
                self._put(place, self._random.choices(nodes, cum_weights=chances)[0], now)
                self.hops += 1

    def _put(self, place: int, node: Node, began: int) -> None:
        if node[0].verdict is None:
            self._at[place] = node, began
            self._due[place] = began + self._patients[place].hop(node, place == self._tended)[0]
            self._claims[place] = self._claim(place)
            return
        for each in (self._at, self._due, self._claims):
            each.pop(place, None)
        if node[0].verdict:
            self.survivors.append(place)

    def _claim(self, place: int) -> tuple[Urgency, bool, int]:
        node, began = self._at[place]
        urgency = self._patients[place].urgency(node, self._now - began)
        return urgency, place == self._tended and urgency is not Urgency.LATER, -place

    def _neediest(self) -> int:
        while True:
            best = max(self._claims.values())
            place = -best[2]
            self._claims[place] = self._claim(place)
            if self._claims[place] == best:
                return place

    def _move_healer(self, to: int | None) -> None:
        left, self._tended = self._tended, to
        for place in (left, to) if left != to else ():
            if place is not None and place in self._at:
                node, began = self._at[place]
                node, rounds = self._patients[place].handed(node, self._now - began, place == to)
                self._put(place, node, self._now - rounds)


@lru_cache(maxsize=8)
def sampled_survival(stays: tuple[tuple[Prognosis, Helper], ...], shifts: Shifts) -> list[float]:
    """Each patient's chance. Of two who need the healer equally, the earlier is seen first."""
    patients, random = [Patient(*stay) for stay in stays], Random(0)
    spans, chances = zip(*shifts, strict=True)
    survived: Counter[int] = Counter()
    games = hops = 0
    while games < FEWEST_GAMES or (games < MOST_GAMES and hops < HOPS):
        game = Game(patients, random)
        game.play(*random.choices(spans, chances)[0])
        survived.update(game.survivors)
        games, hops = games + 1, hops + game.hops
    # Half a game each way keeps a rare ending that never came up from being shown as impossible.
    return [
        (survived[place] + 0.5) / (games + 1)
        if 0 < best < 1
        else min(best, survived[place] / games)
        for place, best in enumerate(each.endings(helper).chance for each, helper in stays)
    ]
