//! A small game with its C#, laid out as a checkout. It has no faults.

pub(crate) const LAMP_CODE: &str = "Content.Shared/Lamps/LampComponent.cs";
pub(crate) const SYSTEM_CODE: &str = "Content.Server/Lamps/LampSystem.cs";
pub(crate) const LAMPS: &str = "Resources/Prototypes/lamps.yml";
pub(crate) const TEXT: &str = "Resources/Locale/en-US/lamps.ftl";

pub(crate) const FILES: [(&str, &str); 11] = [
    (
        "RobustToolbox/Robust.Shared/Engine.cs",
        r#"namespace Engine;
public abstract class Component { }
[Prototype("entity")]
public sealed partial class EntityPrototype {
    [IdDataField] public string ID;
    [ParentDataField] public string[]? Parents;
    [AbstractDataField] public bool Abstract;
    [DataField("name")] public string? SetName;
    [DataField("components"), AlwaysPushInheritance] public ComponentRegistry Components = new();
}"#,
    ),
    (
        LAMP_CODE,
        r#"using Engine;
namespace Content.Shared.Lamps;

public abstract partial class PoweredComponent<T> : Component {
    [DataField] public T Draw;
}

/// <summary>Gives light.</summary>
[RegisterComponent]
public sealed partial class LampComponent : PoweredComponent<float> {
    /// <summary>How it burns.</summary>
    [DataField] public Mode Mode;
    [DataField(required: true)] public ProtoId<FuelPrototype> Fuel;
    [DataField("husk", customTypeSerializer: typeof(PrototypeIdSerializer<EntityPrototype>))]
    public string? Remains { get; set; }
    [DataField] public LocId Greeting;
    [DataField] public ResPath Hum;
    [DataField] public List<Flicker> Flickers = new();
    [DataField] public List<int> Steps = new();
    [DataField(customTypeSerializer: typeof(RuneSerializer))] public Rune Rune;
    [IncludeDataField] public Shade Shade = new();
}

public enum Mode : byte { Steady, Wavering }

[DataDefinition]
public sealed partial class Shade { [DataField] public bool Frosted; }

[ImplicitDataDefinitionForInheritors]
public abstract partial class Flicker { [DataField] public TimeSpan Period; }
public sealed partial class Blink : Flicker { [DataField(required: true)] public int Times; }

[Prototype]
public sealed partial class FuelPrototype { [IdDataField] public string ID; }
"#,
    ),
    (
        "Content.Shared/Lamps/LampComponent.Wick.cs",
        "namespace Content.Shared.Lamps;\npublic sealed partial class LampComponent { [DataField] public byte Wicks; }",
    ),
    (
        "Content.Shared/Lamps/SootComponent.cs",
        r#"using Engine;
[RegisterComponent, Prototype("stray")] public sealed partial class SootComponent : Component { }"#,
    ),
    (
        SYSTEM_CODE,
        r#"using Engine;
[RegisterComponent] public sealed partial class WarmthComponent : Component { }
public sealed class LampSystem {
    private static readonly ProtoId<FuelPrototype> Usual = "Tallow";
    void Light(FuelPrototype fuel) {
        Say(Loc.GetString("lamp-lit", ("fuel", Loc.GetString($"fuel-name-{fuel.ID}"))));
    }
}"#,
    ),
    (
        "Content.Client/Entry/EntryPoint.cs",
        r#"class EntryPoint { void Init() { _factory.RegisterIgnore("Warmth"); } }"#,
    ),
    (
        "Content.Server/Entry/EntryPoint.cs",
        r#"class EntryPoint { void Init() { _factory.RegisterIgnore("Glare"); } }"#,
    ),
    (
        LAMPS,
        "\
- {type: fuel, id: Tallow}
- {type: fuel, id: Naphtha}
- {type: fuel, id: Peat}
- {type: fuel, id: Resin}
- {type: entity, id: Cinder}
- type: entity
  id: Lantern
  components:
  - type: Warmth
  - type: Soot
  - type: Lamp
    draw: 2.5
    mode: Wavering
    fuel: Tallow
    husk: Cinder
    greeting: lamp-greeting
    hum: /Audio/hum.ogg
    frosted: true
    wicks: 3
    steps: [1, 2]
    rune: anything at all
    flickers:
    - !type:Blink
      period: 2s
      times: 3
- type: entity
  id: Beacon
  parent: Lantern
  components:
  - type: Lamp
    steps: [3]
",
    ),
    (
        TEXT,
        "\
lamp-greeting = [bold]Hello[/bold]
lamp-lit = It burns { $fuel }. { lamp-greeting }
fuel-name-Tallow = tallow
fuel-name-Naphtha = naphtha
fuel-name-Peat = peat
fuel-name-Resin = resin
",
    ),
    ("Resources/Audio/hum.ogg", ""),
    ("Resources/Audio/crackle.ogg", ""),
];
