ruleset: grit
creatures:
  Ada: {hp: 10}
  Bo: {hp: 10, medic: 4}
steps:
  - {do: damage, who: Ada, amount: 12, expect: {hp: 0, conditions: [fading]}}
  - {do: advance, dice: [10]}
  - {do: bind, who: Ada, medic: 4, dice: [10], expect: {strikes: 1}}
