#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Brine2D.Animation;
using Brine2D.Rendering;
using Microsoft.Extensions.Logging;

namespace Celplay.Brine2D;

/// <summary>Takes the place of Brine2D's loader of this name, for exports and native files.</summary>
public class AsepriteClipLoader(ILogger<AsepriteClipLoader>? logger = null)
{
    /// <summary>
    /// Brine2D's mark for a clip to play reversed. No clip from this loader needs it: its frames are in order.
    /// </summary>
    public const string PingPongReverseTag = global::Brine2D.Animation.AsepriteClipLoader.PingPongReverseTag;

    private const string UsualSlice = "hitbox";
    private const string UsualClip = "default";

    private static readonly Action<ILogger, string, string, Exception?> LogWarning =
        LoggerMessage.Define<string, string>(LogLevel.Warning, default, "{Source}: {Warning}");

    private readonly global::Brine2D.Animation.AsepriteClipLoader engineLoader = new();

    /// <summary>A marker fired in a clip from this loader. Its text is the event's name.</summary>
    public event Action<ClipEventArgs>? OnMarker;

    /// <summary>The slice that becomes <see cref="SpriteFrame.HitBox"/>. Every box is also there by its name.</summary>
    public string HitBoxSliceName { get; set; } = UsualSlice;

    /// <summary>The slice whose pivot becomes <see cref="SpriteFrame.Origin"/>, when several have one.</summary>
    public string PivotSliceName { get; set; } = UsualSlice;

    /// <summary>Further choices of the import, such as a palette or layers to leave out.</summary>
    public ImportOptions? Options { get; set; }

    /// <summary>
    /// Makes the texture of each page. A native file needs this, as does an export of split layers or turned frames:
    /// see <see cref="PageTextures"/>. Where there are pixels to read, it goes before a texture that is passed.
    /// </summary>
    public Func<Page, ITexture>? CreateTexture { get; set; }

    /// <summary>
    /// Loads the clips of a file. <paramref name="texture"/> or <paramref name="texturePath"/> is an export's image.
    /// </summary>
    public IReadOnlyList<AnimationClip> Load(
        string path, ITexture? texture = null, string? texturePath = null, string defaultClipName = UsualClip)
    {
        using var file = Open(path);
        if (CreateTexture is null && Options?.Palette is null)
        {
            try
            {
                // An export's image is left unread, so its frames are those of the game's own texture.
                return Load(file, texture, texturePath, path, defaultClipName);
            }
            catch (CelplayException failure) when (failure.Kind is ErrorKind.Argument or ErrorKind.Io)
            {
                // Split layers, turned frames and some options need the image.
            }
        }
        return Build(Sprite.Load(path, OptionsFor(defaultClipName)), path, texture, texturePath);
    }

    /// <summary>Loads the clips of the rest of a stream, which stays open.</summary>
    public IReadOnlyList<AnimationClip> Load(
        Stream stream,
        ITexture? texture = null,
        string? texturePath = null,
        string sourceName = "<stream>",
        string defaultClipName = UsualClip) =>
        Build(Sprite.Load(stream, OptionsFor(defaultClipName), sourceName), sourceName, texture, texturePath);

    /// <summary>Loads the clips of an export or a native file in memory.</summary>
    public IReadOnlyList<AnimationClip> Load(
        ReadOnlyMemory<byte> utf8Json,
        ITexture? texture = null,
        string? texturePath = null,
        string sourceName = "<memory>",
        string defaultClipName = UsualClip) =>
        Build(Sprite.Load(utf8Json.Span, OptionsFor(defaultClipName), sourceName), sourceName, texture, texturePath);

    /// <summary>Loads the clips of an export's text.</summary>
    public IReadOnlyList<AnimationClip> ParseJson(
        string json,
        string sourceName = "<json>",
        ITexture? texture = null,
        string? texturePath = null,
        string defaultClipName = UsualClip) =>
        Load(Encoding.UTF8.GetBytes(json), texture, texturePath, sourceName, defaultClipName);

    /// <summary>Loads the clips of a file on the thread pool.</summary>
    public Task<IReadOnlyList<AnimationClip>> LoadAsync(
        string path,
        ITexture? texture = null,
        string? texturePath = null,
        string defaultClipName = UsualClip,
        CancellationToken cancellationToken = default) =>
        Task.Run(() => Load(path, texture, texturePath, defaultClipName), cancellationToken);

    /// <summary>Loads the clips of the rest of a stream on the thread pool.</summary>
    public async Task<IReadOnlyList<AnimationClip>> LoadAsync(
        Stream stream,
        ITexture? texture = null,
        string? texturePath = null,
        string sourceName = "<stream>",
        string defaultClipName = UsualClip,
        CancellationToken cancellationToken = default)
    {
        var loading = Sprite.LoadAsync(stream, OptionsFor(defaultClipName), sourceName, null, cancellationToken);
        return Build(await loading.ConfigureAwait(false), sourceName, texture, texturePath);
    }

    /// <summary>Loads the clips of a file in memory. The task is complete when it is returned.</summary>
    public Task<IReadOnlyList<AnimationClip>> LoadAsync(
        ReadOnlyMemory<byte> utf8Json,
        ITexture? texture = null,
        string? texturePath = null,
        string sourceName = "<memory>",
        string defaultClipName = UsualClip,
        CancellationToken cancellationToken = default)
    {
        cancellationToken.ThrowIfCancellationRequested();
        return Task.FromResult(Load(utf8Json, texture, texturePath, sourceName, defaultClipName));
    }

    /// <summary>Adds the clips to an animator, as Brine2D's loader does.</summary>
    public void ConfigureAnimator(SpriteAnimator animator, IReadOnlyList<AnimationClip> clips) =>
        engineLoader.ConfigureAnimator(animator, clips);

    private static FileStream Open(string path)
    {
        try
        {
            return new(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
        }
        catch (Exception missing) when (missing is not FileNotFoundException && !File.Exists(path))
        {
            // This is what Brine2D's callers catch.
            throw new FileNotFoundException(missing.Message, path, missing);
        }
    }

    private ImportOptions? OptionsFor(string defaultClipName)
    {
        if ((defaultClipName, HitBoxSliceName, PivotSliceName) == (UsualClip, UsualSlice, UsualSlice)) return Options;
        var options = Options?.Clone() ?? new();
        if (defaultClipName != UsualClip) options.DefaultClip = defaultClipName;
        if (HitBoxSliceName != UsualSlice) options.Hitbox = HitBoxSliceName;
        if (PivotSliceName != UsualSlice) options.Pivot = PivotSliceName;
        return options;
    }

    private AnimationClip[] Build(Sprite sprite, string source, ITexture? texture, string? texturePath)
    {
        using (sprite)
        {
            if (logger is not null)
            {
                foreach (var warning in sprite.Warnings) LogWarning(logger, source, warning, null);
            }
            var hitBox = HitBoxSliceName == UsualSlice ? Options?.Hitbox ?? UsualSlice : HitBoxSliceName;
            var builder = new ClipBuilder(sprite, source, hitBox, fired => OnMarker?.Invoke(fired));
            return builder.Build(texture, texturePath, CreateTexture);
        }
    }
}
