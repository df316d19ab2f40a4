"""Patients and healers together: what each healer's list of patients is worth."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from math import fsum, inf
from typing import Any

from .choices import Helper
from .prognosis import ALWAYS, NEVER, Prognoses, Prognosis, Shifts

Lists = Mapping[str, Sequence[str]]
"""Each healer's patients. Of two who need the healer equally, the earlier is seen first."""


class Ward:
    """Any of its methods raises InvalidInput past the limits on work."""

    def __init__(
        self,
        prognoses: Prognoses,
        creatures: Mapping[str, Any],
        lists: Lists | None = None,
        *,
        stopped_clocks: Collection[str] = (),
    ) -> None:
        """`lists` are the assignments now. Time does not change those in `stopped_clocks`."""
        prognoses.renew()
        self.ruleset = prognoses.ruleset
        self.creatures = creatures
        self.lists = lists or {}
        self._stopped_clocks = stopped_clocks
        self._healer_of = {who: healer for healer, some in self.lists.items() for who in some}
        self.prognosis = cache(lambda who: prognoses.of(creatures[who]))
        self.helper = cache(self._helper)
        self.survival = cache(self._survival)
        self._in_emergency = cache(lambda state: prognoses.of(state.creature))

    def as_things_stand(self, who: str) -> float:
        healer = self._healer_of.get(who)
        if healer is None:
            return self.unassigned(who)
        patients = self.in_order(healer, self.lists[healer])
        return self.survival(healer, patients, self.shifts(healer, self.lists))[who]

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

    def _survival(self, healer: str, patients: tuple[str, ...], shifts: Shifts) -> dict[str, float]:
        """Each patient waits for those before it. Their dice are independent of its own."""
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
        if len(patients) > 1:
            for who, loss in self._clashes(stays).items():
                chances[who] = max(0.0, chances[who] - loss)
        return chances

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
            waits: dict[int, float] = defaultdict(float)
            for other_place, (other, its_helper, rival, its_times) in enumerate(emergencies):
                if other != who:
                    busy = rival.visit(its_helper, ALWAYS).free
                    _add_waits(waits, times, its_times, busy, loses_ties=other_place < place)
            if waits:
                late = tuple(((wait, inf), chance) for wait, chance in sorted(waits.items()))
                prompt = fsum(waits.values()) * patient.visit(helper, ALWAYS).survives
                losses[who] += prompt - patient.visit(helper, late).survives
        return losses


def _add_waits(
    waits: dict[int, float],
    needs: Mapping[int, float],
    rival_needs: Mapping[int, float],
    busy: Shifts,
    *,
    loses_ties: bool,
) -> None:
    """Adds the chance of each wait for a healer who was called to the rival first."""
    longest = max(rounds for (rounds, _), _ in busy)
    head_starts: dict[int, float] = defaultdict(float)
    for time, chance in needs.items():
        for rival_time, share in rival_needs.items():
            if (0 if loses_ties else 1) <= time - rival_time < longest:
                head_starts[time - rival_time] += chance * share
    for head_start, chance in head_starts.items():
        for (rounds, _), share in busy:
            if rounds > head_start:
                waits[rounds - head_start] += chance * share
