"""One creature under test. Every step must roll exactly the dice that it is given."""

import re

from bleedout_rules import RULESETS, ListedDice, words

RULE_IDS = {
    "birthright": "B([1-9]|1[0-5])|Common|GM",
    "novus": "N[1-5]|Common|GM",
    "fifth": "F[1-4]|Common|GM",
    "third": "T[1-5]|Common|GM",
}
THREE_FIVE = {"death_at": 10, "recovery_roll": "percent", "massive_damage": "fixed"}


class Patient:
    def __init__(self, ruleset, sheet, options=None):
        self.rules = RULESETS[ruleset]
        self.creature = self.rules.create("pat", sheet, options or {})
        self.outcome = None

    def do(self, do, *faces, **fields):
        self._play(do, faces, fields)
        assert not self.outcome.refused, self.told
        return self

    def refuses(self, do, **fields):
        """Returns the rule and the words of the refusal."""
        before = self.creature
        self._play(do, (), fields)
        assert self.outcome.refused
        assert self.creature == before
        (event,) = self.outcome.events
        assert event.refused
        return f"{event.rule}: {words.say_event(event)}"

    def hit(self, amount, *faces, **fields):
        return self.do("damage", *faces, amount=amount, **fields)

    def wait(self, rounds, *faces):
        return self.do("advance", *faces, rounds=rounds)

    def set(self, **pools):
        return self.do("override", set=pools)

    def fate(self, fate):
        return self.do("override", fate=fate)

    def force(self, **conditions):
        return self.do("override", force=conditions)

    def shows(self, **fields):
        view = self.view.model_dump()
        assert {field: view[field] for field in fields} == fields
        return self

    def has(self, *conditions):
        return self.shows(conditions=list(conditions))

    def tells(self, *kinds):
        """The last step's events, each as "rule kind"."""
        assert [f"{event.rule} {event.kind}" for event in self.outcome.events] == list(kinds)
        return self

    @property
    def view(self):
        return self.rules.view(self.creature)

    @property
    def status(self):
        return self.rules.status(self.creature)

    @property
    def told(self):
        return [words.say_event(event) for event in self.outcome.events]

    @property
    def rolls(self):
        return [event.roll for event in self.outcome.events if event.roll]

    @property
    def checks(self):
        """The last step's checks, as (check, bonus, target)."""
        return [(roll.check, roll.bonus, roll.target) for roll in self.rolls if roll.check]

    @property
    def deadline(self):
        deadline = self.status.deadline
        if deadline:
            return f"{deadline.rule}: {words.say_deadline(deadline, self.rules.round_seconds)}"
        return None

    def _play(self, do, faces, fields):
        dice = ListedDice(faces)
        self.outcome = self.rules.apply(
            self.creature, self.rules.parse_step({"do": do, **fields}), dice
        )
        dice.finish()
        self.creature = self.outcome.creature
        assert tuple(face for roll in self.rolls for face in roll.faces) == faces
        assert self.rules.load(self.rules.dump(self.creature)) == self.creature
        assert_worded(self.rules, self.outcome)


def assert_worded(rules, outcome):
    """Every key used has words, every blank is filled, and every rule id exists."""
    status = rules.status(outcome.creature)
    keys = [f"event.{event.kind}" for event in outcome.events]
    keys += [f"purpose.{event.roll.purpose}" for event in outcome.events if event.roll]
    keys += [f"step.{step}" for step in status.steps]
    phrases = [reason.ends for reason in status.reasons.values()]
    phrases += [status.deadline.what] if status.deadline else []
    assert {*keys, *(phrase.key for phrase in phrases)} <= words.templates().keys()
    sentences = [*map(words.say_event, outcome.events), *map(words.say_phrase, phrases)]
    assert not [sentence for sentence in sentences if "{" in sentence or "None" in sentence]
    assert all(event.who == outcome.creature.who for event in outcome.events)
    cited = [*outcome.events, *status.reasons.values(), *filter(None, [status.deadline])]
    assert all(re.fullmatch(f"{RULE_IDS[rules.name]}|I[2-4]", each.rule) for each in cited)


def birthright(options=None, **sheet):
    """20 hit points, 10 wound points and Fortitude +0, so that a face is its own total."""
    return Patient("birthright", {"hp": 20} | sheet, options)


def moderate(options=None, **sheet):
    return birthright(options, **sheet).set(hp=0, wp=7)


def serious(options=None, **sheet):
    return birthright(options, **sheet).set(hp=0, wp=4)


def critical(lethal=1, options=None, **sheet):
    return birthright(options, **sheet).set(hp=0, wp=0, lethal=lethal)


def dying(count=3, **sheet):
    return critical(**sheet).hit(1, 1, count)


def treated(patient):
    return patient.fate("stabilise").do("first_aid", 20, heal=0)


def fifth(options=None, **sheet):
    """20 hit points and no bonus to death saves, so that a face is its own total."""
    return Patient("fifth", {"hp": 20} | sheet, options)


def novus(options=None, **sheet):
    """20 hit points, and dead at -21."""
    return Patient("novus", {"hp": 20} | sheet, options)


def third(options=None, **sheet):
    """20 hit points, and dead at -10. A recovery check adds nothing but its hit points."""
    return Patient("third", {"hp": 20} | sheet, options)
