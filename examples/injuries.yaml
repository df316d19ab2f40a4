# Lasting injuries: a critical hit, a fall to 0 hit points, a spell, and a fortnight's rest.
ruleset: fifth
options:
  injuries:
    when: [critical_hit, down]
    save: 13
    table:
      - {name: Wrenched shoulder, weight: 3, types: [bludgeoning], days: 10, cured_by: 2, effects: {str: -2}}
      - {name: Twisted knee, weight: 2, days: 5, cured_by: 1, effects: {speed: 0.5}, text: Stairs take a while.}
      - {name: Singed eyes, types: [fire], days: 2, effects: {conditions: [blinded]}}
      - {name: Notched ear}
creatures:
  Wren: {hp: 24, fort: 2}
steps:
  # 11 + 2 meets the DC, so this one leaves no mark.
  - {do: damage, who: Wren, amount: 6, critical: true, dice: [11], expect: {injuries: []}}
  # The save fails. Three entries fit, and share a d6: 1 to 3, 4 and 5, and 6.
  - {do: damage, who: Wren, amount: 8, critical: true, type: bludgeoning, dice: [10, 3], expect: {injuries: [Wrenched shoulder]}}
  # For fire it is a d4: the knee on 1 and 2, the eyes on 3, and the ear on 4.
  - {do: damage, who: Wren, amount: 10, type: fire, dice: [4, 2], expect: {hp: 0, injuries: [Wrenched shoulder, Twisted knee]}}
  - {do: restore, who: Wren, amount: 7}
  - {do: mend, who: Wren, level: 1, expect: {injuries: [Wrenched shoulder]}}
  - {do: injure, who: Wren, name: Notched ear}
  # The shoulder outlasts the hit points, and the ear has no days.
  - {do: rest, who: Wren, days: 9, expect: {hp: 24, injuries: [Wrenched shoulder, Notched ear]}}
  - {do: rest, who: Wren, days: 5, expect: {injuries: [Notched ear]}}
