"""The search for the lists of patients that save the most."""

from collections.abc import Iterator, Sequence
from math import fsum, inf

from bleedout_rules.core import InvalidInput
from bleedout_rules.core.forecast import Plan

from .assignment import WORTH_A_HEALER, best_pairs
from .prognosis import ALWAYS, Shifts
from .ward import Ward

Lists = dict[str, tuple[str, ...]]

WORTH_A_CHANGE = 0.0005
"""In expected survivors. A smaller gain would change the advice for no visible reason."""
LONGEST_LIST = 5
"""Patients for one healer. Longer lists cost much more to try, and seldom save more."""
MOST_STAYS_TRIED = 800
"""Bounds the search's time: the number of patients, summed over the lists tried."""


def plan_care(ward: Ward, patients: Sequence[str], healers: Sequence[str]) -> Plan:
    """Starts from the best single patient for each healer, or from the assignments now if they
    are as good. Then it moves and swaps patients for as long as that saves more."""
    search = Search(ward, patients, healers)
    lists = search.improve(search.start())
    chances, planned = dict(search.unassigned), {h: list(some) for h, some in lists.items() if some}
    for healer in planned:
        chances |= ward.chances(healer, lists, {})
    return Plan(patients=planned, survivors=fsum(chances.values()))


class Search:
    def __init__(self, ward: Ward, patients: Sequence[str], healers: Sequence[str]) -> None:
        self._ward = ward
        self._healers = healers
        self._tried: dict[tuple[str, tuple[str, ...], Shifts], float] = {}
        self._stays_tried = 0
        self.unassigned = {who: ward.unassigned(who) for who in patients}
        self._gains = {
            (healer, who): gain
            for healer in healers
            for who in patients
            if (gain := self._list_gain(healer, {healer: (who,)})) > WORTH_A_HEALER
        }
        stakes = {who: gain for (_, who), gain in sorted(self._gains.items(), key=lambda g: g[1])}
        self._patients = sorted(stakes, key=lambda who: -stakes[who])
        self._stays_tried = 0

    def start(self) -> Lists:
        paired: Lists = dict.fromkeys(self._healers, ())
        paired |= {healer: (who,) for who, healer in best_pairs(self._gains).items()}
        now = {
            healer: self._ward.in_order(
                healer,
                [who for who in self._ward.lists.get(healer, ()) if (healer, who) in self._gains],
            )
            for healer in self._healers
        }
        keeps = any(now.values()) and self.gain(now) > self.gain(paired) - WORTH_A_CHANGE
        return now if keeps else paired

    def improve(self, lists: Lists) -> Lists:
        best, settled = self.gain(lists), False
        while not settled:
            settled = True
            for who in self._patients:
                for changed in self._changes(lists, who):
                    if self._stays_tried >= MOST_STAYS_TRIED:
                        return lists
                    if self._at_most(changed) <= best + WORTH_A_CHANGE:
                        continue
                    if (gain := self.gain(changed)) > best + WORTH_A_CHANGE:
                        lists, best, settled = changed, gain, False
        return lists

    def gain(self, lists: Lists) -> float:
        """The lives that these lists are expected to save."""
        return fsum(self._list_gain(healer, lists) for healer in lists if lists[healer])

    def _list_gain(self, healer: str, lists: Lists) -> float:
        # The figures assume that the healer has the time to come back to every patient.
        if fsum(self._ward.prognosis(who).choices.share_of_healer() for who in lists[healer]) > 1:
            return -inf
        try:
            key = healer, lists[healer], self._ward.shifts(healer, lists)
            if key not in self._tried:
                # It stays at this value if the work below passes its limits.
                self._tried[key] = -inf
                self._stays_tried += len(lists[healer])
                chances = self._ward.survival(*key)
                self._tried[key] = fsum(chances[who] - self.unassigned[who] for who in chances)
        except InvalidInput:
            return -inf
        return self._tried[key]

    def _at_most(self, lists: Lists) -> float:
        """An upper bound, as if nobody had to wait. There is none if a healer is also a patient."""
        if any(who in lists for patients in lists.values() for who in patients):
            return inf
        return sum(self._list_at_most(healer, some) for healer, some in lists.items())

    def _list_at_most(self, healer: str, patients: tuple[str, ...]) -> float:
        if not patients:
            return 0
        if (known := self._tried.get((healer, patients, ALWAYS))) is not None:
            return known
        return self._list_at_most(healer, patients[:-1]) + self._gains[healer, patients[-1]]

    def _changes(self, lists: Lists, who: str) -> Iterator[Lists]:
        """The patient moved to each place, or put in the place of another, who takes its own."""
        without = {h: tuple(each for each in some if each != who) for h, some in lists.items()}
        home = next((healer for healer, some in lists.items() if who in some), None)
        # The best healer is tried first, since a good result lets the search skip the rest.
        useful = (healer for healer in lists if (healer, who) in self._gains)
        for healer in sorted(useful, key=lambda healer: -self._gains[healer, who]):
            others = without[healer]
            if len(others) < LONGEST_LIST:
                for place in reversed(range(len(others) + 1)):
                    yield without | self._ordered(healer, (*others[:place], who, *others[place:]))
            for other in others if healer != home else ():
                swapped = without | self._ordered(healer, _replaced(others, other, who))
                if home is not None and (home, other) in self._gains:
                    swapped |= self._ordered(home, _replaced(lists[home], who, other))
                yield swapped

    def _ordered(self, healer: str, patients: tuple[str, ...]) -> Lists:
        return {healer: self._ward.in_order(healer, patients)}


def _replaced(patients: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if who == old else who for who in patients)
