using System.Drawing;
using System.Numerics;

namespace Celplay.Tests;

/// <summary>What the scenarios leave out.</summary>
internal static class Playing
{
    private static readonly Sprite Art = Sprite.Load(Knight);

    public static void Run()
    {
        Test("each play option has its effect", Options);
        Test("the queue and the transport", Transport);
        Test("a handler may reload, restore or dispose", Handlers);
        Test("origins move picture and boxes together", Origins);
        Test("a second sprite's boxes have its user data", SecondSprite);
        Test("machines and selectors", Control);
        Test("a crowd plays as animators do", CrowdPlays);
        Test("an unknown name says the cure", UnknownNames);
        Test("a steady frame allocates nothing", SteadyFrame);
    }

    private static Animator Start(ClipRef clip, PlayOptions options = default)
    {
        var animator = new Animator(Art);
        animator.Play(clip, options);
        return animator;
    }

    private static void Options()
    {
        Equal(Start(Art.GetClip("attack"), new() { StartShare = 0.55 }).Frame, 12);
        Equal(Start("attack", new() { Reversed = true }).Frame, 14);
        Equal(Start("attack", new() { Direction = Direction.Reverse }).Frame, 14);
        Equal(Start("attack", new() { Fit = Ms(300) }).TimeLeft, Ms(300));
        True(Start("attack", new() { Speed = 0 }).TimeLeft > TimeSpan.FromDays(1));

        using var hero = Start("idle", new() { StartShare = 0.5 });
        hero.Play("run", new() { KeepPhase = true, Fade = Ms(100) });
        Equal(hero.Progress, 0.5);
        hero.Advance(Ms(25));
        True(hero.IsFading && hero.GetQuads() is [_, { Alpha: 0.5f }]);
    }

    private static void Transport()
    {
        using var hero = Start("run");
        hero.Queue("jump");
        Same(hero.GetQueued(), "jump");
        hero.ClearQueue();
        hero.StepBy(2);
        using var copy = hero.Clone();
        hero.SeekShare(0);
        Equal((hero.Step, copy.Step, copy.IsPlaying), (0, 2, true));
        hero.AddMarker("run", 1, "dust é");
        hero.StopAfterCycle();
        var events = hero.Advance(Ms(1000)).ToArray();
        True(events.Any(happened => happened.IsMarker("dust é")) && events[^1].IsFinished("run"));
        copy.Freeze(Ms(80));
        copy.Advance(Ms(30));
        Equal(copy.FreezeLeft, Ms(50));
    }

    private static void Handlers()
    {
        static List<EventKind> Handle(Animator hero, Action onHit)
        {
            List<EventKind> kinds = [];
            foreach (var happened in hero.Advance(Ms(1000)))
            {
                if (happened.Kind != EventKind.Frame) kinds.Add(happened.Kind);
                if (happened.IsMarker("hit")) onHit();
                True(kinds.Count < 10);
            }
            return kinds;
        }

        var hero = Start("attack");
        Same(Handle(hero, () => hero.Reload(Sprite.Load(Knight))),
            EventKind.Started, EventKind.Marker, EventKind.Finished);
        hero.Restart("attack");
        hero.Advance(Ms(350));
        var atHit = hero.Snapshot();
        hero = Start("attack");
        Same(Handle(hero, () => hero.Restore(atHit)), EventKind.Started, EventKind.Marker);
        True(hero.Frame == 12 && hero.Events.Any(happened => happened.IsMarker("hit")));
        hero = Start("attack");
        Same(Handle(hero, hero.Dispose), EventKind.Started, EventKind.Marker);
    }

    private static void Origins()
    {
        using var hero = Start("attack", new() { StartStep = 2 });
        using var rival = Start("idle");
        True(hero.Hits("blade", new(0, 0), rival, "hitbox", new(20, 0))
            && !hero.Hits("blade", new(0, 0), rival, "hitbox", new(-20, 0)));
        var before = hero.GetQuads()[0].Target;
        hero.Origin = Vector2.Zero;
        Equal(hero.GetBox(), new RectangleF(21, 20, 11, 24));
        Equal(hero.GetQuads()[0].Target.X, before.X + 26);
        hero.Origin = null;
        Equal(hero.GetBox("blade", new(100, 0, 2)), new RectangleF(118, -56, 42, 48));

        using var plain = new Animator(Sprite.Load("tests/conformance/blends/blends.aseprite"));
        var corner = plain.GetQuads()[0].Target;
        plain.Anchor = new(0.5f, 1);
        Equal(plain.GetQuads()[0].Target.Location, corner.Location - new Size(12, 24));
    }

    private static void SecondSprite()
    {
        using var hero = new Animator(Art);
        using (var duelist = Sprite.Load(Duelist)) Equal(hero.AddSprite(duelist), 1);
        hero.Play("slash");
        hero.Advance(Ms(2000));
        Equal(hero.GetQuads()[0].Sprite, 1);
        Equal(hero.GetHitWindow().ToArray().First(box => box.Name == "blade").UserData.Text, "light");
    }

    private static void Control()
    {
        using var machine = Machine.Parse(File.ReadAllText("assets/knight.machine.toml"), Art);
        using var hero = new Animator(Art);
        hero.SetMachine(machine);
        hero.SetNumber(machine.FindParameter("speed"), 2);
        hero.Trigger("jump");
        hero.ResetTrigger("jump");
        hero.Advance(Ms(20));
        hero.ReloadMachine(machine);
        Equal((hero.State, hero.ClipName, hero.GetParameter("speed"), hero.TimeInState), ("move", "run", 2, Ms(20)));
        hero.Trigger(machine.FindParameter("attack"));
        hero.Advance(Tick);
        Equal(hero.State, "attack");
        hero.ForceState("hurt");
        Equal(hero.ClipName, "hurt");
        Throws<CelplayException>(() => hero.Trigger(default(Parameter)));

        using var walker = new Animator(Art);
        walker.Select(Selector.ByNumber(Art, [("idle", 0), ("run", 1)]), 1.5f);
        Equal(walker.ClipName, "run");
        walker.Select(
            Selector.ByVector(Art, [("idle", Vector2.Zero), ("jump", -Vector2.UnitY)]), new Vector2(0, -0.8f));
        Equal(walker.ClipName, "jump");
        Throws<CelplayException>(() => Selector.Facing(Art, "walk"), "walk");
    }

    private static void CrowdPlays()
    {
        using var crowd = new Crowd(Art);
        var animators = Art.Clips.Select(clip => Start(clip)).ToArray();
        var places = Art.Clips.Select(clip => new Place(crowd.Add(clip) * 10, 5, -2)).ToArray();
        for (var tick = 0; tick < 60; tick++)
        {
            crowd.Advance(Tick);
            Same(crowd.GetEvents().ToArray(), [.. animators.SelectMany((each, i) =>
                each.Advance(Tick).Select(happened => happened with { Member = i }))]);
            Same(crowd.GetQuads(places).ToArray().Select(quad => quad.Target),
                [.. animators.SelectMany((each, i) => each.GetQuads(places[i]).ToArray().Select(quad => quad.Target))]);
            Same(crowd.GetBoxes(2).ToArray().Select(box => box.Bounds),
                [.. animators[2].GetBoxes().ToArray().Select(box => box.Bounds)]);
        }
        crowd.SwapRemove(0);
        Equal((crowd.Count, crowd[0].Clip.Name, crowd[0].IsFinished), (6, "appear", true));
        crowd.Restart(0, "run");
        crowd.SetSpeed(0, 2);
        crowd.SetPaused(0, true);
        crowd.SeekTime(0, Ms(90));
        True(crowd[0] is { Frame: 5, Step: 1, Speed: 2, IsPaused: true });
        Throws<CelplayException>(() => crowd.GetQuads([]), "places");
        Throws<CelplayException>(() => crowd.Reload(Sprite.Load(Duelist)), "attack");
        True(crowd.GetPoints(0).Length > 0);
    }

    private static void UnknownNames()
    {
        using var hero = Start("idle");
        Refused(ErrorKind.UnknownName, "attack", () => hero.Play("atack"));
        Refused(ErrorKind.Argument, "name", () => hero.Play((string)null!));
        Throws<CelplayException>(() => hero.Play(Sprite.Load(Duelist).Clips[0]));
        Throws<ArgumentNullException>(() => hero.InTag(null!), "name");
        Throws<ArgumentNullException>(() => hero.GetPoint(null!), "name");
        Throws<ArgumentNullException>(() => hero.GetMount(null!), "point");
        Throws<ArgumentNullException>(() => hero.Hits("blade", default, hero, null!, default), "otherName");
        Throws<CelplayException>(() => hero.Restore("{"u8), "snapshot");
        Throws<CelplayException>(() => hero.GetParameter("speed"));
        Throws<CelplayException>(() => Machine.Parse("version = 1\ndefault = \"idel\"", Art), "idle");
        Equal(hero.ClipName, "idle");
    }

    private static void SteadyFrame()
    {
        using var duelist = Sprite.Load(Duelist, new() { Origin = "root" });
        using var machine = Machine.Load("assets/duel/duelist.machine.toml", duelist);
        using Animator hero = new(duelist), rival = new(duelist);
        using var crowd = new Crowd(duelist);
        using var watcher = new Watcher();
        hero.SetMachine(machine);
        Place[] places = [new(crowd.Add("run"), 0)];
        var total = 0.0;
        AllocatesNothing(() =>
        {
            hero.Trigger("strike");
            rival.Play("lunge", new() { Hold = "charged" });
            foreach (var happened in hero.Advance(Tick)) total += happened.Name.Length;
            foreach (var box in hero.GetHitWindow()) total += box.UserData.GetNumber("damage") ?? 0;
            crowd.Advance(Tick);
            total += hero.GetQuads().Length + hero.GetBoxes().Length + hero.GetPoints().Length + hero.ClipName.Length
                + hero.State!.Length;
            total += crowd.GetEvents().Length + crowd.GetQuads(places).Length + crowd[0].Clip.Steps
                + (watcher.Next() is null ? 0 : 1);
        });
        True(total > 0);
    }
}
