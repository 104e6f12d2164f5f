# Damage thresholds.

name: A stack drops once for each item in it, with a roll for each
prototypes:
- {type: stack, id: Slate, spawn: Slate, maxCount: 50}
- type: entity
  id: Slate
  components:
  - {type: Stack, stackType: Slate}
  - type: Damageable
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 5}
      behaviors:
      - !type:SpawnEntitiesBehavior {spawn: {Coal: {min: 2, max: 2}, SteelSheet: {min: 0, max: 1}}}
      - !type:DoActsBehavior {acts: [Destruction]}
steps:
- {spawn: Slate, count: 40}
- {damage: it, types: {Blunt: 5}}
- {expect: floor, holds: {Coal: 80, Steel: 20}}
---
name: A threshold that triggers once stays spent through a save, and its neighbour does not
prototypes:
- type: entity
  id: Jar
  components:
  - type: Damageable
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 5}
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {Coal: {min: 1, max: 1}}}]
    - trigger: !type:DamageTrigger {damage: 5}
      triggersOnce: true
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {Wrench: {min: 1, max: 1}}}]
    - trigger: !type:DamageTrigger {damage: 5}
      triggersOnce: true
      triggered: true
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {Cutter: {min: 1, max: 1}}}]
steps:
- spawn: Jar
- {damage: it, types: {Blunt: 5}}
- {damage: it, types: {Blunt: -5}}
- reload:
- {damage: it, types: {Blunt: 5}}
- {expect: floor, holds: {Coal: 2, Wrench: 1}}
---
name: Triggers join, to any depth
prototypes:
- type: entity
  id: Ice
  components:
  - type: Damageable
  - type: Destructible
    thresholds:
    - trigger: !type:OrTrigger
        triggers:
        - !type:DamageTrigger {damage: 100}
        - !type:AndTrigger
          triggers:
          - !type:DamageTypeTrigger {damageType: Heat, damage: 10}
          - !type:DamageTypeTrigger {damageType: Blunt, damage: 5}
      behaviors: [!type:DoActsBehavior {acts: [Destruction]}]
steps:
- spawn: Ice
- {damage: it, types: {Heat: 90}}
- {expect: it, exists: true}
- {damage: it, types: {Blunt: 5}}
- {expect: it, exists: false}
- spawn: Ice
- {damage: it, types: {Slash: 100}}
- {expect: it, exists: false}
