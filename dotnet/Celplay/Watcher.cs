namespace Celplay;

/// <summary>A sprite whose files have changed.</summary>
/// <param name="Path">The path that was given to <see cref="Watcher.Load"/>.</param>
/// <param name="Sprite">The new sprite, which is yours to dispose of, or null if it did not load.</param>
/// <param name="Error">Why it did not. An error comes once, until it changes or is mended.</param>
public sealed record Reload(string Path, Sprite? Sprite, string? Error);

/// <summary>Loads sprites, and loads them again when they are saved.</summary>
public sealed unsafe class Watcher : IDisposable
{
    private readonly SharedHandle handle;
    /// <summary>Also the lock, since the C library allows one call at a time.</summary>
    private readonly Dictionary<string, bool> isPremultiplied = [];

    /// <summary>A watcher with no sprites.</summary>
    public Watcher()
    {
        Library.Require();
        handle = new(celplay_watcher_new(), &celplay_watcher_free);
    }

    /// <summary>
    /// Loads a sprite, and watches its files. If it fails to load, it comes as a reload once it is mended.
    /// </summary>
    public Sprite Load(string path, ImportOptions? options = null)
    {
        using var loan = handle.Lend(this);
        lock (isPremultiplied)
        {
            isPremultiplied[Text.Path(path)] = Sprite.Premultiplies(options);
            return new(celplay_watch(loan.Pointer, path, options?.ToString()), isPremultiplied[path]);
        }
    }

    /// <summary>Stops watching a sprite.</summary>
    public void Forget(string path)
    {
        using var loan = handle.Lend(this);
        lock (isPremultiplied) Library.Check(celplay_unwatch(loan.Pointer, Text.Path(path)));
    }

    /// <summary>
    /// Takes the next sprite that has been saved, or gives null. It never waits for one, so call it on every update.
    /// </summary>
    public Reload? Next()
    {
        using var loan = handle.Lend(this);
        lock (isPremultiplied)
        {
            CelplayReload reload;
            if (!celplay_next_reload(loan.Pointer, &reload)) return null;
            var path = Text.Copy(reload.path);
            return reload.sprite == null
                ? new(path, null, Text.Copy(reload.error))
                : new(path, new Sprite(reload.sprite, isPremultiplied.GetValueOrDefault(path)), null);
        }
    }

    /// <summary>Stops its thread.</summary>
    public void Dispose() => handle.Dispose();
}
