"""Plain English for the events and statuses of any installed ruleset.

Where two rulesets word one key differently, the first has its way here. `Ruleset.words` has the
same functions for one ruleset alone.
"""

from collections import ChainMap

from .core.words import Words, common_words
from .installed import RULESETS

_words = Words(lambda: ChainMap(common_words(), *(r.manifest.words for r in RULESETS.values())))

templates = _words.templates
say = _words.say
say_deadline = _words.say_deadline
say_duration = _words.say_duration
say_event = _words.say_event
say_phrase = _words.say_phrase
say_roll = _words.say_roll
say_rounds = _words.say_rounds
