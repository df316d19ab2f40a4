# Load this in the panel's Settings. Options that it leaves out are as in the book.
name: Hard roads
description: Going down wears you out, and a bad blow may leave its mark.
ruleset: fifth
options:
  death_save_dc: 12
  exhaustion_on_drop: 1
  failures_last: until_rest
  injuries:
    when: [down, critical_hit]
    save: 13
    table:
      - name: Wrenched shoulder
        weight: 2
        days: 10
        cured_by: 2
        effects: {str: -2}
      - name: Split kneecap
        types: [bludgeoning]
        days: 20
        cured_by: 4
        effects: {speed: 0.5}
        text: Stairs are taken one at a time.
      - name: Notched ear

# Settings ignores the rest, which makes the file a scenario too: `bleedout play` tries the rules out.
creatures:
  ada: {hp: 20}
steps:
  - {do: damage, who: ada, amount: 20, dice: [4, 1], expect: {exhaustion: 1, injuries: [Wrenched shoulder]}}
  - {do: start_turn, who: ada, dice: [13], expect: {failures: 1}}
