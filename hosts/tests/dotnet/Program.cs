// Plays, saves, times and tests through the C# package.
using System.Diagnostics;
using System.Runtime.CompilerServices;
using Hullwright;

using var world = new World();
switch (args)
{
    case ["tour"]:
        world.Send<PlayedReply>(new PlayCall());
        Console.WriteLine(world.State.Hash);
        break;
    case ["save", var folder]:
        world.Send<PlayedReply>(new PlayCall());
        world.Save(folder);
        break;
    case ["open", var folder]:
        world.Open(folder);
        world.Step(100);
        Console.WriteLine(world.State.Hash);
        break;
    case ["bench", var file]:
        world.Send<PlayedReply>(new PlayCall(new ContentFile(file, File.ReadAllBytes(file))));
        world.Step(0);
        var (clock, built, moves) = (Stopwatch.StartNew(), 0, 0);
        for (var tick = 0; tick < 600; tick++)
        {
            var step = world.Step();
            foreach (var happened in step.Events) built += happened is BuiltEvent ? 1 : 0;
            foreach (var moved in step.Moved) moves += moved.Position.Deck == 0 ? 1 : 0;
        }
        Console.WriteLine($"{clock.ElapsedMilliseconds} {built} {moves} {world.State.Hash}");
        break;
    default:
        TestTypes();
        TestSlips();
        TestPlanner();
        Console.WriteLine("passed");
        break;
}

void TestTypes()
{
    world.Apply(new SetFloorCommand(new Tile(-3, -3), new Tile(3, 3), "Plating"));
    var welder = world.Create(new SpawnCommand("Welder", new Position(-1.25, 2), Rotation: 90));
    world.Apply(new SetAppearanceCommand(welder, "näme", new TextValue("größe")));
    var info = world.Find(welder)!;
    Check(info.Position == new Position(-1.25, 2) && info.View.Pose.Rotation == 90);
    Check(info.View.Appearance["näme"] == new TextValue("größe"));
    Check(world.Step().Events.Contains(new SpawnedEvent(welder, "Welder")));

    var zone = world.Apply(new AddZoneCommand(new Zone([(new Tile(0, 0), new Tile(1, 1))], new Storage([]))));
    Check(zone is ZonedOutcome);
    var layers = world.Send<LayersReply>(new FrameCall(new Viewport(new Tile(-3, -3), new Tile(3, 3)))).Layers;
    var pixels = world.Send<PictureReply>(new GetPictureCall(layers.First(it => it.Entity == welder).Picture)).Pixels;
    Check(pixels.Width >= 32 && pixels.Rgba.Length == pixels.Width * pixels.Height * 4);

    // A region is the largest type that crosses, and it must come back as it went.
    var before = world.State.Hash;
    var away = (UnloadedOutcome)world.Apply(new UnloadCommand(new Region(0, 0, -1, 0)));
    Check(world.Find(welder) is null);
    world.Apply(new LoadCommand(away.Region));
    Check(world.Find(welder)?.Position == info.Position && world.State.Hash == before);
}

void TestSlips()
{
    Check(!world.TryApply(new SpawnCommand("Wal", new Tile(0, 0)), out var failure));
    Check(failure?.Refusal is UnknownIdRefusal { Meant: "Wall" });
    Throws<ArgumentException>(() => world.Apply(null!));
    Throws<ArgumentException>(() => world.Apply(new SpawnCommand(null!, new Tile(0, 0))));
    Throws<ArgumentException>(() => world.Apply(new SpawnCommand("\ud800", new Tile(0, 0))));
    Throws<ArgumentException>(() => world.Apply(new DeleteCommand(default)));
    Throws<OverflowException>(() => world.Apply(new SpawnCommand("Wrench", new Position(double.NaN, 0))));
    Throws<HullwrightException>(() => world.Open("no such folder"));
    Throws<HullwrightException>(() => _ = new World(new FolderPackSource("no such folder")));
    GC.Collect();
    GC.WaitForPendingFinalizers();
    world.Dispose();
    Throws<ObjectDisposedException>(() => world.Step());
}

static void TestPlanner()
{
    using var planner = new Planner(
        new PlannerRecipe("saw up", Takes: [new("log")], Gives: [new("plank", 4)], Needs: ["saw"]),
        new PlannerRecipe("whittle", Takes: [new("plank", 2)], Gives: [new("stick", 4)], Needs: []));
    var plan = planner.Solve([new("stick", 9)], [new("log", 2), new("saw")]);
    Check(plan is { Status: PlanStatus.Optimal, Cost: 5, Crafts: [{ Recipe: "saw up", Times: 2 }, { Times: 3 }] });
    Check(planner.Solve([new("stick", 9)], [new("log", 2)]).Missing is [{ Item: "saw" }]);
}

static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
{
    if (!holds) throw new InvalidOperationException(text);
}

static void Throws<T>(Action act, [CallerArgumentExpression(nameof(act))] string text = "") where T : Exception
{
    try
    {
        act();
    }
    catch (T)
    {
        return;
    }
    Check(false, text);
}
