"""The record of who is caring for a creature."""

from bleedout_bridge.protocol.care import Care, CareState
from bleedout_rules.core.model import Model
from bleedout_rules.core.status import Healer


class Attendance(Model):
    """A healer who is assigned to this creature. Play, triage and odds all read it here."""

    job: Care
    skill: Healer
    tries: int = 0
    """Tries at the job since the patient was last in danger."""
    place: int = 0
    """Among one healer's patients who need them equally, the lowest is seen first."""

    @property
    def is_working(self) -> bool:
        return self.job.state == "working"

    @property
    def order(self) -> tuple[bool, int]:
        """The patient whom the healer is with comes before those who wait."""
        return self.job.state == "waiting", self.place

    def updated(self, state: CareState, skill: Healer) -> "Attendance":
        return self.with_job(state=state).model_copy(update={"skill": skill})

    def with_job(self, **changes: object) -> "Attendance":
        return self.model_copy(update={"job": self.job.model_copy(update=changes)})
