namespace Hullwright;

/// <summary>A world with its content. Commands go in, and events come out of each <see cref="Step"/>.</summary>
public sealed class World : Host
{
    /// <summary>An empty world on some packs, or with none on the built-in one.</summary>
    public World(params PackSource[] packs) => LoadContent(packs);

    /// <summary>What is wrong with the content in use.</summary>
    public Finding[] Findings { get; private set; } = [];

    /// <summary>The time, and a hash of the whole state that is the same in every host.</summary>
    public StateReply State => Ask<StateReply>(new GetStateQuery());

    /// <summary>Has the world go on under other content, unless that brings a new error.</summary>
    public void LoadContent(PackSource[] packs, string? language = null) =>
        Findings = Send<FindingsReply>(new LoadContentCall(packs, new ScriptNames([], [], []), language)).Findings;

    /// <summary>Carries out a command.</summary>
    /// <exception cref="HullwrightException">It was refused.</exception>
    public Outcome Apply(Command command) => Send<AppliedReply>(new ApplyCall(command)).Outcome;

    /// <summary>Carries out a command that may well be refused, as a player's may.</summary>
    public bool TryApply(Command command, out Failure? failure)
    {
        failure = (Send(new ApplyCall(command)) as FailedReply)?.Failure;
        return failure is null;
    }

    /// <summary>Carries out a command that makes an entity or a ghost, and gives its id.</summary>
    public EntityId Create(Command command) =>
        Apply(command) is SpawnedOutcome made ? made.Entity : throw new HullwrightException("the command makes no entity");

    /// <summary>Has an actor do something.</summary>
    public Outcome Act(EntityId user, Act act) => Apply(new ActCommand(user, act));

    /// <summary>Advances by some ticks, and gives the events and the changes in view since the last step.</summary>
    public SteppedReply Step(ulong ticks = 1) => Send<SteppedReply>(new StepCall(ticks));

    /// <summary>Reads the world.</summary>
    public T Ask<T>(Query query) where T : Reply => Send<T>(new AskCall(query));

    /// <summary>All about an entity, or null if it is gone.</summary>
    public EntityInfo? Find(EntityId entity) => (Send(new AskCall(new GetEntityQuery(entity))) as EntityReply)?.Info;

    /// <summary>The entities on a tile: first those that are anchored.</summary>
    public EntityId[] EntitiesOn(Tile tile) => Ask<EntitiesReply>(new GetEntitiesOnQuery(tile)).Entities;

    /// <summary>Writes the world to a slot in a folder of saves.</summary>
    public void Save(string folder, uint slot = 0) => Send<DoneReply>(new SaveCall(folder, slot));

    /// <summary>Goes on with the world in a slot. The next step tells what went and what came.</summary>
    public void Open(string folder, uint slot = 0) => Send<DoneReply>(new OpenCall(folder, slot));

    /// <summary>The cheapest way to some items, by the content's recipes.</summary>
    public PlanReply Solve(Amount[] want, Amount[] have) => Send<PlanReply>(new SolveCall(want, have));
}

/// <summary>The planner alone, over a game's own recipes. It needs no content and no world.</summary>
public sealed class Planner : Host
{
    /// <summary>A planner that knows these recipes.</summary>
    public Planner(params PlannerRecipe[] recipes) => Send<DoneReply>(new SetBookCall(recipes));

    /// <summary>The cheapest way to end up with some items, or what is missing.</summary>
    public PlanReply Solve(Amount[] want, Amount[] have) => Send<PlanReply>(new SolveCall(want, have));
}
