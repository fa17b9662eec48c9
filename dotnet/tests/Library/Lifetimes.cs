namespace Celplay.Tests;

internal static class Lifetimes
{
    public static void Run()
    {
        Test("use after Dispose throws, and a second Dispose does nothing", AfterDispose);
        Test("an animator outlives its sprite", OutlivesSprite);
        Test("finalizers and Dispose never free what a call is using", Races);
    }

    private static void AfterDispose()
    {
        var sprite = Sprite.Load(Knight);
        var (animator, crowd, watcher, page) =
            (new Animator(sprite), new Crowd(sprite), new Watcher(), sprite.Pages[0]);
        var (machine, selector) =
            (Machine.Load("assets/knight.machine.toml", sprite), Selector.ByNumber(sprite, [("run", 0)]));
        using var other = new Animator(Sprite.Load(Knight));
        animator.Play("run");
        var events = animator.Advance(Ms(500));
        IDisposable[] all = [sprite, animator, crowd, watcher, machine, selector];
        foreach (var each in all.Concat(all)) each.Dispose();

        Action[] uses =
        [
            () => animator.Advance(Tick),
            () => animator.Play("run"),
            () => animator.GetQuads(),
            () => animator.Clone(),
            () => _ = events.First(),
            () => crowd.Add("run"),
            () => watcher.Next(),
            () => page.ToArray(),
            () => _ = sprite.Clips,
            () => _ = new Animator(sprite),
            () => other.Reload(sprite),
            () => Sprite.Atlas([sprite]),
            () => other.SetMachine(machine),
            () => other.Select(selector, 0),
            () => other.Hits("blade", default, animator, "hitbox", default),
        ];
        foreach (var use in uses) Throws<ObjectDisposedException>(use);
        Throws<ObjectDisposedException>(() => machine.FindParameter("speed"), "Celplay.Machine");
    }

    private static void OutlivesSprite()
    {
        var sprite = Sprite.Load(Knight);
        var first = new Animator(sprite);
        using var crowd = new Crowd(sprite);
        sprite.Dispose();
        Equal(crowd[crowd.Add("run")].Clip.Name, "run");
        True(first.Sprites[0].Pages[0].ToArray().SequenceEqual(Sprite.Load(Knight).Pages[0].ToArray()));
        Throws<ObjectDisposedException>(() => _ = new Animator(sprite));
        using var hero = first.Clone();
        first.Dispose();
        hero.Play("attack", new() { StartStep = 2 });
        Equal(hero.GetBoxes().ToArray().Single(box => box.Name == "blade").UserData.Text, "sharp");
    }

    private static void Races()
    {
        using var stop = new CancellationTokenSource();
        var collector = Task.Run(() =>
        {
            for (; !stop.IsCancellationRequested; Thread.Sleep(1)) GC.Collect();
        });
        for (var round = 0; round < 50; round++)
        {
            Equal(new Animator(Sprite.Load(Knight)).GetBoxes().Length, 2);
            var sprite = Sprite.Load(Knight);
            var hero = new Animator(sprite);
            var disposer = Task.Run(() => Array.ForEach<IDisposable>([hero, sprite], each => each.Dispose()));
            Throws<ObjectDisposedException>(() =>
            {
                while (true)
                {
                    Equal(hero.GetBoxes().Length, 2);
                    True(sprite.Pages[0].Size.Width > 0);
                }
            });
            disposer.Wait();
        }
        stop.Cancel();
        collector.Wait();
    }
}
