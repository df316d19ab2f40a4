# The gritty preset: each fall exhausts, and failed saves carry over to the next.
ruleset: fifth
options: {exhaustion_on_drop: 1, failures_last: until_rest, long_rest_heals: false}
creatures:
  aldric: {hp: 44}
  osric: {hp: 38, medicine: 7}
steps:
  - {do: damage, who: aldric, amount: 50, expect: {exhaustion: 1}}
  - {do: start_turn, who: aldric, dice: [11], expect: {failures: 1}}
  - {do: restore, who: aldric, amount: 6, expect: {hp: 6, failures: 1, conditions: [prone]}}
  - {do: stand, who: aldric}
  - {do: damage, who: aldric, amount: 9, expect: {exhaustion: 2, failures: 1, conditions: [dying, prone, unconscious]}}
