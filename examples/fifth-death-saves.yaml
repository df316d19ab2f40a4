# Mira goes down, is hit again, and is saved by a healer. The bandit is taken alive.
ruleset: fifth
creatures:
  mira: {hp: 28}
  osric: {hp: 38, medicine: 7}
  goblin: {hp: 10, important: false}
  bandit: {hp: 11, important: false}
steps:
  - {do: damage, who: goblin, amount: 10, expect: {conditions: [dead]}}
  - {do: damage, who: bandit, amount: 15, knock_out: true, expect: {hp: 1, conditions: [prone, unconscious]}}
  - {do: damage, who: mira, amount: 31, expect: {hp: 0, conditions: [dying, prone, unconscious]}}
  - {do: advance, dice: [10], expect: {failures: 0}}
  - {do: damage, who: mira, amount: 4, critical: true, expect: {successes: 1, failures: 2}}
  - {do: stabilize, who: mira, skill: 7, dice: [3, 2], expect: {failures: 0, conditions: [prone, stable, unconscious]}}
  - {do: advance, who: mira, rounds: 1200, expect: {hp: 1, conditions: [prone]}}
  - {do: rest, who: mira, expect: {hp: 28, conditions: []}}
