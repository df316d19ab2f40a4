# 3.5: left for dead, with nobody to help. Every recovery roll is a d100 that passes on 10 or less.
ruleset: third
options: {death_at: 10, recovery_roll: percent, massive_damage: fixed}
creatures:
  aldric: {hp: 48, con: 14, level: 5, fort: 6}
steps:
  # 50 is massive damage, and 9 + 6 just makes the save.
  - {do: damage, who: aldric, amount: 50, dice: [9], expect: {hp: -2}}
  - {do: advance, who: aldric, rounds: 2, dice: [64, 10], expect: {hp: -3, conditions: [helpless, prone, stable, unconscious]}}
  - {do: rest, who: aldric, expect: {refused: true}}
  # He rolls once an hour, and with no aid each failure costs a hit point.
  - {do: advance, who: aldric, rounds: 1800, dice: [11, 87, 4], expect: {hp: -5, conditions: [disabled, prone, stable]}}
  # Then once a day, until he starts to heal: 5 a day for his level, doubled in bed.
  - {do: rest, who: aldric, days: 2, activity: complete, dice: [52, 7], expect: {hp: 4, conditions: []}}
