"""The record of who is caring for a creature."""

from bleedout_bridge.protocol.care import Care
from bleedout_rules.model import Model
from bleedout_rules.status import Healer


class Attendance(Model):
    """A healer at work on this creature."""

    job: Care
    skill: Healer
    tries: int = 0
