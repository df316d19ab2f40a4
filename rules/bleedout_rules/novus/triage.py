"""Which of N4's jobs a healer should try next."""

from bleedout_rules.novus import first_aid, states
from bleedout_rules.novus.creature import Creature
from bleedout_rules.novus.dice import chance_of_at_least
from bleedout_rules.status import Healer


def next_job(creature: Creature, healer: Healer) -> dict[str, object] | None:
    """The try that is expected to stop the most loss a round; once there is none, first aid."""
    if creature.dead:
        return None
    jobs: list[tuple[int, int, dict[str, object]]] = [
        (rate, first_aid.bleeding_target(rate), {"do": "stop_bleeding", "rate": rate})
        for rate in (dict.fromkeys(creature.bleeds) if creature.bleed_rate else ())
    ]
    if states.is_dying(creature):
        jobs.append((1, first_aid.STABILIZE_TARGET, {"do": "stabilize"}))
    if jobs:
        *_, job = max(jobs, key=lambda job: job[0] * chance_of_at_least(job[1] - healer.bonus))
        return job | {"skill": healer.bonus}
    if first_aid.why_no_first_aid(creature):
        return None
    return {"do": "first_aid", "skill": healer.bonus, "ranks": healer.ranks}
