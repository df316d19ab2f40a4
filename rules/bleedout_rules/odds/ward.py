"""Patients and healers together: what each healer's list of patients is worth."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import product
from math import fsum, inf
from typing import Any, NamedTuple

from .choices import Helper
from .prognosis import ALWAYS, NEVER, Prognoses, Prognosis, Shifts
from .sampling import sampled_survival

Lists = Mapping[str, Sequence[str]]
"""Each healer's patients. Of two who need the healer equally, the earlier is seen first."""

LIGHT_LOAD, HEAVY_LOAD = 0.25, 0.5
"""Shares of a healer's time. Between them, a list is crowded if clashes cost more than a little."""
SMALL_LOSS = 0.015


class Ward:
    """Any of its methods raises InvalidInput past the limits on work."""

    def __init__(
        self,
        prognoses: Prognoses,
        creatures: Mapping[str, Any],
        lists: Lists | None = None,
        *,
        stopped_clocks: Collection[str] = (),
        places: Mapping[str, int] | None = None,
    ) -> None:
        """`lists` are the assignments now. Time does not change those in `stopped_clocks`.

        `places` order a list once its healer has left its first patient, if it then differs.
        """
        prognoses.renew()
        self.ruleset = prognoses.ruleset
        self.creatures = creatures
        self.lists = lists or {}
        self._stopped_clocks = stopped_clocks
        self._places = places or {}
        self._healer_of = {who: healer for healer, some in self.lists.items() for who in some}
        self.prognosis = cache(lambda who: prognoses.of(creatures[who]))
        self.helper = cache(self._helper)
        self._first_visits = cache(self._visit_each)
        self._in_emergency = cache(lambda state: prognoses.of(state.creature))

    def as_things_stand(self, who: str) -> float:
        healer = self._healer_of.get(who)
        if healer is None:
            return self.unassigned(who)
        return self.chances(healer, self.lists, self._places)[who]

    def chances(self, healer: str, lists: Lists, places: Mapping[str, int]) -> dict[str, float]:
        """Those of one healer's patients. Unlike `survival`, it holds for a list of any length."""
        first_order, shifts = self.in_order(healer, lists[healer]), self.shifts(healer, lists)
        if not self._is_crowded(healer, first_order, shifts):
            return self.survival(healer, first_order, shifts)
        patients = sorted(lists[healer], key=lambda who: places.get(who, 0))
        stays = tuple((self.prognosis(who), self.helper(healer, who)) for who in patients)
        return dict(zip(patients, sampled_survival(stays, shifts), strict=True))

    def _is_crowded(self, healer: str, patients: tuple[str, ...], shifts: Shifts) -> bool:
        """Whether their clashes are too many to be counted one at a time."""
        load = fsum(self.prognosis(who).choices.share_of_healer() for who in patients)
        if len(patients) == 1 or load <= LIGHT_LOAD:
            return False
        if load > HEAVY_LOAD:
            return True
        _, losses = self._first_visits(healer, patients, shifts)
        return any(loss > SMALL_LOSS for loss in losses.values())

    def unassigned(self, who: str) -> float:
        """Its chance with no named healer."""
        prognosis: Prognosis = self.prognosis(who)
        return (prognosis.endings(None) if who in self._healer_of else prognosis.as_it_is()).chance

    def in_order(self, healer: str, patients: Sequence[str]) -> tuple[str, ...]:
        """The order in which the healer will first come to them."""
        return tuple(
            sorted(patients, key=lambda who: -self.prognosis(who).urgency(self.helper(healer, who)))
        )

    def shifts(self, healer: str, lists: Lists) -> Shifts:
        """When the healer can work. Whoever tends the healer first is taken to stay throughout."""
        creature = self.creatures[healer]
        if healer in self._stopped_clocks or not self.ruleset.is_ticking(creature):
            return ALWAYS if self.ruleset.can_work(creature) else NEVER
        tenders = (
            other
            for other, patients in lists.items()
            if other != healer and healer in self.in_order(other, patients)[:1]
        )
        tender = next((who for who in tenders if self.ruleset.can_work(self.creatures[who])), None)
        prognosis: Prognosis = self.prognosis(healer)
        return prognosis.shifts(None if tender is None else self.helper(tender, healer))

    def _helper(self, healer: str, patient: str) -> Helper:
        skill = self.ruleset.skill(self.creatures[healer])
        if skill is None:
            raise ValueError(f"{healer} is no healer.")
        return Helper(skill, by_self=healer == patient)

    def survival(self, healer: str, patients: tuple[str, ...], shifts: Shifts) -> dict[str, float]:
        """Quick, but only a rough guide for a crowded list."""
        chances, losses = self._first_visits(healer, patients, shifts)
        return {who: max(0.0, chance - losses.get(who, 0)) for who, chance in chances.items()}

    def _visit_each(
        self, healer: str, patients: tuple[str, ...], shifts: Shifts
    ) -> tuple[dict[str, float], dict[str, float]]:
        """Their chances if the healer always comes back in time, and what clashes take off those.

        Each patient waits for those before it. Their dice are independent of its own.
        """
        chances, stays = {}, []
        for who in patients:
            prognosis, helper = self.prognosis(who), self.helper(healer, who)
            if shifts == ALWAYS:
                chances[who] = prognosis.endings(helper).chance
            else:
                chances[who] = prognosis.visit(helper, shifts).survives
            stays.append((who, helper, shifts))
            if who != patients[-1]:
                shifts = prognosis.visit(helper, shifts).free
        return chances, self._clashes(stays) if len(patients) > 1 else {}

    def _clashes(self, stays: list[tuple[str, Helper, Shifts]]) -> dict[str, float]:
        """What each loses by needing the healer back while another has them.

        Each clash is counted as if it were the only one, so this part is an estimate.
        """
        emergencies = [
            (who, helper, self._in_emergency(state), times)
            for who, helper, shifts in stays
            for state, times in self.prognosis(who).emergencies(helper, shifts).items()
        ]
        losses: dict[str, float] = defaultdict(float)
        for place, (who, helper, patient, times) in enumerate(emergencies):
            rivals = [
                Rival(its_times, rival.visit(its_helper, ALWAYS).free, other_place < place)
                for other_place, (other, its_helper, rival, its_times) in enumerate(emergencies)
                if other != who
            ]
            waits = _waits(times, rivals)
            if waits:
                late = tuple(((wait, inf), chance) for wait, chance in sorted(waits.items()))
                prompt = fsum(waits.values()) * patient.visit(helper, ALWAYS).survives
                losses[who] += prompt - patient.visit(helper, late).survives
        return losses


class Rival(NamedTuple):
    needs: Mapping[int, float]
    """The chance that it calls the healer back at each time."""
    busy: Shifts
    wins_ties: bool


def _waits(needs: Mapping[int, float], rivals: Sequence[Rival]) -> dict[int, float]:
    """The chance of each wait for a healer who was called to a rival first."""
    found: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for rival_needs, busy, wins_ties in rivals:
        longest = max(rounds for (rounds, _), _ in busy)
        for time, (rival_time, chance) in product(needs, rival_needs.items()):
            if (0 if wins_ties else 1) <= (head_start := time - rival_time) < longest:
                for (rounds, _), share in busy:
                    if rounds > head_start:
                        found[time][rounds - head_start] += chance * share
    waits: dict[int, float] = defaultdict(float)
    for time, its_waits in found.items():
        # However many rivals are in the way, one need cannot be kept waiting more than once.
        scale = needs[time] / max(1.0, fsum(its_waits.values()))
        for wait, chance in its_waits.items():
            waits[wait] += chance * scale
    return waits
