# Two are down and two can help. Try: bleedout odds birthright-who-gets-the-healer.yaml
ruleset: birthright
creatures:
  aldric: {hp: 20, str: 14, con: 14, level: 3, fort: 5}
  mira: {hp: 10, con: 14, level: 2, fort: 2}
  priest: {hp: 24, level: 5, fort: 4, heal: 14}
  squire: {hp: 8, heal: 8}
steps:
  # 20 hit points, 14 wound points and 1 lethal. He makes the massive damage save and the
  # survival roll, but not by 10, so death is not delayed.
  - {do: damage, who: aldric, amount: 35, dice: [12, 9], expect: {lethal: 1, wound: critical}}
  # 10 hit points and 7 of her 12 wound points. 16 + 2 keeps her on her feet.
  - {do: damage, who: mira, amount: 17, dice: [16], expect: {wp: 5, conditions: [bleeding, stunned]}}
