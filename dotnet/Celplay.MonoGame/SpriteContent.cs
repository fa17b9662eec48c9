#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Celplay.MonoGame;

// Inside the namespace, these win over a game's global using of System.Drawing or System.Numerics.
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

/// <summary>
/// Loads sprites and their textures with no content pipeline, keeps one of each, and reloads them when they are saved.
/// </summary>
/// <param name="device">Where the textures go.</param>
/// <param name="watchFolder">
/// For hot reload: the project's folder, where the artist's files are. With null, <see cref="TitleContainer"/> opens
/// them.
/// </param>
public sealed class SpriteContent(GraphicsDevice device, string? watchFolder = null) : IDisposable
{
    private readonly Dictionary<(string Path, string Options), Sprite> sprites = [];
    /// <summary>By options, since one watcher loads a file in one way.</summary>
    private readonly List<(string Options, Watcher Watcher)> watchers = [];
    private readonly ConditionalWeakTable<Playback, object?> players = new();
    /// <summary>Left to the collector, because a player that does not follow may still draw one.</summary>
    private readonly ConditionalWeakTable<Sprite, object?> replaced = new();
    private bool isDisposed;

    /// <summary>
    /// A sprite was saved, and its players have the new one. The arguments are the old sprite and the new.
    /// </summary>
    public event Action<Sprite, Sprite>? Reloaded;

    /// <summary>
    /// A saved sprite did not load, or has lost a clip in use. With no handler, the message goes to the console.
    /// </summary>
    public event Action<string>? ReloadFailed;

    /// <summary>Loads a sprite, such as "Content/knight.aseprite". It is this object's to dispose of.</summary>
    /// <exception cref="CelplayException">A file is missing or damaged.</exception>
    public Sprite Load(string name, ImportOptions? options = null)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        options = options?.Clone() ?? new();
        options.Premultiply = true;
        name = name.Replace('\\', '/');
        // Any folder serves to give each spelling of a name the same key.
        var path = Path.GetFullPath(Path.Combine(watchFolder ?? AppContext.BaseDirectory, name));
        var key = (path, options.ToString());
        if (sprites.TryGetValue(key, out var known)) return known;
        var sprite = watchFolder is null ? LoadFromTitle(name, options) : Watch(path, options);
        sprite.GetTextures(device);
        return sprites[key] = sprite;
    }

    /// <summary>An animator of such a sprite, which follows its reloads.</summary>
    public Animator CreateAnimator(string name, ImportOptions? options = null) =>
        Follow(new Animator(Load(name, options)));

    /// <summary>
    /// Makes an animator or a crowd follow the reloads of its sprites, for as long as the game holds it.
    /// </summary>
    public T Follow<T>(T player) where T : Playback
    {
        if (watchFolder is not null) players.AddOrUpdate(player, null);
        return player;
    }

    /// <summary>Swaps in the sprites that have been saved. Call it on every update.</summary>
    public void Update()
    {
        for (var i = 0; i < watchers.Count; i++)
        {
            while (!isDisposed && watchers[i].Watcher.Next() is { } reload) Apply(reload, watchers[i].Options);
        }
    }

    /// <summary>Frees the sprites and their textures.</summary>
    public void Dispose()
    {
        isDisposed = true;
        foreach (var (_, watcher) in watchers) watcher.Dispose();
        foreach (var sprite in sprites.Values.Concat(replaced.Select(old => old.Key)))
        {
            sprite.DisposeTextures();
            sprite.Dispose();
        }
        watchers.Clear();
        sprites.Clear();
    }

    private static Sprite LoadFromTitle(string name, ImportOptions options)
    {
        const string Cure = "give a path from the game's folder, and copy the file to the output";
        using var stream = Open(name)
            ?? throw new CelplayException(ErrorKind.Io, $"{name}: the game has no such file\nhelp: {Cure}");
        return Sprite.Load(stream, options, name, Open);
    }

    private static Stream? Open(string name)
    {
        try
        {
            // An export may name its image by the artist's own absolute path.
            return Path.IsPathRooted(name) ? null : TitleContainer.OpenStream(name);
        }
        catch (IOException missing) when (missing is FileNotFoundException or DirectoryNotFoundException)
        {
            return null;
        }
    }

    private Sprite Watch(string path, ImportOptions options)
    {
        var json = options.ToString();
        if (!watchers.Exists(each => each.Options == json)) watchers.Add((json, new Watcher()));
        return watchers.Find(each => each.Options == json).Watcher.Load(path, options);
    }

    private void Apply(Reload reload, string options)
    {
        if (reload.Sprite is not { } fresh)
        {
            Report(reload.Error!);
            return;
        }
        if (!Attempt(() => fresh.GetTextures(device))) return;
        var old = sprites.GetValueOrDefault((reload.Path, options));
        sprites[(reload.Path, options)] = fresh;
        if (old is null) return;
        replaced.AddOrUpdate(old, null);
        foreach (var (player, _) in players.ToArray())
        {
            for (var i = 0; i < player.Sprites.Count; i++)
            {
                if (player.Sprites[i] == old) Attempt(() => Swap(player, i, fresh));
            }
        }
        Reloaded?.Invoke(old, fresh);
    }

    private void Swap(Playback player, int index, Sprite fresh)
    {
        if (player.IsDisposed) players.Remove(player);
        else if (player is Animator animator) animator.Reload(fresh, index);
        else ((Crowd)player).Reload(fresh);
    }

    private bool Attempt(Action action)
    {
        try
        {
            action();
            return true;
        }
        catch (CelplayException failure)
        {
            Report(failure.Message);
            return false;
        }
    }

    private void Report(string message) => (ReloadFailed ?? Console.Error.WriteLine)(message);
}
