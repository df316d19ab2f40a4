# Pathfinder: a bleed must be stopped before its victim can stabilise.
ruleset: third
creatures:
  kara: {hp: 24, con: 14, level: 3}
  tobin: {hp: 20, heal: 6}
steps:
  - {do: damage, who: kara, amount: 22, bleed: 2, expect: {hp: 2, bleed: 2, conditions: [bleeding]}}
  - {do: advance, who: kara, expect: {hp: 0, conditions: [bleeding, disabled]}}
  # She strikes back, which costs a disabled creature 1 hit point.
  - {do: exert, who: kara, expect: {hp: -1, conditions: [bleeding, dying, helpless, prone, unconscious]}}
  # 2 for the bleed, and 1 for the recovery roll that a bleed makes her fail.
  - {do: advance, who: kara, expect: {hp: -4}}
  - {do: stop_bleeding, who: kara, skill: 6, dice: [9], expect: {bleed: 0}}
  # 11, plus 2 for her Constitution, less her 4 points below 0, misses 10.
  - {do: advance, who: kara, dice: [11], expect: {hp: -5}}
