using System;
using System.Collections.Generic;
using System.Linq;
using Formc.NightMarket;

static class Host
{
    static void Same<T>(T got, T want)
    {
        if (!Equals(got, want)) throw new Exception($"got {got}, want {want}");
    }

    static string Paths(IEnumerable<SceneNode> nodes) => string.Join(", ", nodes.Select(node => node.Path));

    static Refusal? Refused(Action call)
    {
        try { call(); }
        catch (RefusalException refused) { return refused.Reason; }
        return null;
    }

    static void Report(string of, Fault? maybe)
    {
        Fault fault = maybe.Value;
        Same(fault.Kind, FaultKind.DivideByZero);
        Same(fault.ToString(), $"{fault.File}:{fault.Line}: fault[divide-by-zero] at tick {fault.Tick}: {fault.Message}");
        Console.WriteLine($"{of} divide-by-zero {fault.File} {fault.Line} {fault.Tick}");
    }

    static void Main()
    {
        Same((Game.Players, Game.Rate), (2, 30));
        var game = new Game(seed: ulong.MaxValue);
        Console.WriteLine($"seed {game.Hash()}");
        Same(game.Reset(seed: 7, setup: new GameSetup { Gold = 20 }), null);
        Same((game.Setup.Gold, game.Effects.Single().Kind, game.Effects[0].Is(out Bell _)), (20, EffectKind.Bell, true));
        Console.WriteLine($"start {game.Hash()}");

        var inputs = new[] { new GameInput { Move = 1 }, new GameInput { Aim = (Fixed)(-1.5) } };
        var events = new List<HostEvent> { new Buy { Sender = 1, Order = new Order { Item = Item.Sword, Extras = new List<int> { 1, 2 } } } };
        Same(game.Step(inputs: inputs, events: events), null);
        Effect effect = game.Effects[0];
        Same((effect.Is(out Sold sold), sold.Item, sold.To, sold.Note), (true, Item.Sword, new Ref(1), "merci à \"vous\""));
        game.ReadInputs(inputs);
        Same(((double)game.Inputs[1].Aim, (float)inputs[0].Aim), (-1.5, 0.25f));
        game.Step();
        Read(game);
        byte[] snapshot = game.Save(), room = null, digest = new byte[32];
        var memento = new Memento();
        game.Remember(memento);
        game.Hash(digest);
        string hash = string.Concat(digest.Select(b => b.ToString("x2")));
        Console.WriteLine($"trade {hash} {game.Checksum()} {game.Save(ref room)}");

        Look(game);
        Same(Refused(() => game.Step(new[] { new GameInput { Move = 2 }, default })), Refusal.BadInput);
        Same(Refused(() => game.Scene(2)), Refusal.NoViewer);
        foreach (var (at, reason) in new[] { (0, Refusal.NotSnapshot), (5, Refusal.OtherVersion), (8, Refusal.OtherLayout), (50, Refusal.Damaged) })
        {
            byte[] spoiled = snapshot.ToArray();
            spoiled[at] ^= 64;
            Same(Refused(() => game.Restore(spoiled)), reason);
        }
        game.Step(new[] { new GameInput { Blur = true }, default });
        Report("view", game.Scene().Fault);
        Report("rules", game.Step(new[] { new GameInput { Crash = true }, default }));
        Same(Refused(() => game.Hash()), Refusal.Faulted);

        var other = new Game(setup: new GameSetup { Cursed = true });
        Same(other.Fault?.Kind, FaultKind.Assert);
        other.Rewind(memento);
        Same(other.Hash(), hash);
        game.Restore(snapshot);
        game.Step(events: new HostEvent[] { new Close() });
        Same(game.Finished, true);
        Console.WriteLine($"end {game.Hash()}");
    }

    static void Read(Game game)
    {
        GameVars vars = game.Vars;
        Fixed half = Fixed.FromRaw(1 << 15);
        int[,] plan = null;
        vars.ReadFloorPlan(ref plan);
        Same((vars.Last.Item, vars.Last.At, vars.Last.Extras[1], new Order().Item), (Item.Sword, new Vec2(half, -1), 2, Item.KiteShield));
        Same((game.Tick, vars.Gold, vars.Stock[(int)Item.KiteShield], vars.FloorPlan[2, 1], plan[2, 1]), (2, 26, 4, 5, 5));
        Rgba tint = vars.Tint;
        Same((vars.Lamps[1], vars.SupplyOnce1, tint, tint.Value >> 24, tint.R + tint.G + tint.B + tint.A), (true, true, new Rgba(0xff880080), 255u, 519));
        Same(vars.Odd, new Game_ { Class = 1, Type = 2, End = 3, HitPoints = 4, HitPoints2 = 5, Cafe = 6, U70b9 = 7 });
        Session_ floats = vars.Hash;
        Same((floats.Depth, floats.Wind, floats.Gust), (0.125, new FVec2(1, 2), new FVec3(3, 4, 5)));
        GameStates states = game.States;
        StateInfo open = states.Open;
        Same((open.Active, open.Age, states.Closed.Active), (true, 2, false));

        GameEntities entities = game.Entities;
        EntityTable<Guard> guards = entities.Guard;
        Guard guard = default;
        guards.Read(0, ref guard);
        GuardStates own = guard.States;
        Same((guard.Id.Id, guard.Id_, guard.Pos, guard.Post, own.Awake.Age, own.FastAsleep.Active), (1, 9, new Vec3(half, -1, 3), new IVec2(1, -3), 1, false));
        Same((guards.Count, guards[0], guards.Single(), guards.TryGet(vars.Newest, out Guard newest), newest), (1, guard, guard, true, guard));
        Same((guards.IndexOf(guard.Id), guards.IndexOf(Ref.None), (int)guard.Pos.Z, half < 1), (0, -1, 3, true));
        Same((Fixed.MinValue.Raw + Fixed.MaxValue.Raw, half.ToString()), (-1L, "0.5"));
    }

    static void Look(Game game)
    {
        Scene scene = game.Scene(viewer: 1).Clone();
        SceneNode hud = scene.Roots[0], gold = scene.Children(hud)[0];
        Utf8 key = gold.Key;
        Same(Paths(scene.Nodes), "hud, hud/gold é, hud/hint, #1");
        Same((key == "gold é", key.Bytes.Length, (string)gold.ParentPath, gold.Index, gold.Parent, hud.Parent), (true, 7, "hud", 1, 0, -1));
        Same((gold.TryGet(out SceneText text), text.Text.ToString(), text.Align), (true, "26 €🐦", SceneAlign.Center));
        Same((hud.TryGet(out SceneTransform place), (int)place.At.Y, hud.TryGet(out SceneAtlas _)), (true, 1, false));
        Same((scene.TryFind("hud/hint", out SceneNode hint), hint.TryGet(out SceneLantern lantern), (double)lantern.Warmth), (true, true, 0.5));
        var badge = new SceneBadge();
        Same((scene.Nodes[3].TryRead(ref badge), badge.Own.Id, badge.Title == "Zoë", badge.Marks[1]), (true, 1, true, 9));

        game.Step(events: new HostEvent[] { new Buy() });
        ScenePatch patch = game.Patch(viewer: 1);
        Same((patch.Removed.Single() == "hud/hint", Paths(patch.Added), Paths(patch.Changed)), (true, "#2", "hud/gold é"));
        Same((patch.IsEmpty, patch.Fault.HasValue), (false, false));
    }
}
