# From dying to whole again: First Aid, a night's sleep, and days in bed.
ruleset: novus
creatures:
  kara: {hp: 30, con: 13, con_bonus: 1}
  tobin: {hp: 25, first_aid: 9, first_aid_ranks: 4}
steps:
  - {do: damage, who: kara, amount: 32, bleed: 1, expect: {hp: -2, conditions: [bleeding, dying, helpless]}}
  - {do: stat_damage, who: kara, stat: con, amount: 2, expect: {stat_damage: {con: 2}}}
  # A 1 with a 10 is a Nova Roll: 11 + 9 beats the target of 18.
  - {do: stop_bleeding, who: kara, skill: 9, dice: [1, 10], expect: {bleeds: []}}
  - {do: advance, rounds: 1}
  - {do: rest, who: kara, hours: 8, expect: {refused: true, hp: -3}}
  # The 10 rolls again: 10 + 3 + 4 + 9 beats 25.
  - {do: stabilize, who: kara, skill: 9, dice: [10, 4, 3], expect: {conditions: [helpless, stable]}}
  - {do: first_aid, who: kara, skill: 9, ranks: 4, dice: [5, 6]}
  # 5, her Constitution bonus, and Tobin's 4 ranks.
  - {do: rest, who: kara, hours: 8, expect: {hp: 7, conditions: [], stat_damage: {con: 2}}}
  - {do: rest, who: kara, hours: 48, bed: true, expect: {hp: 30, stat_damage: {}}}
