namespace Celplay;

public sealed partial class Sprite
{
    /// <summary>The C library's version, such as "1.2.3".</summary>
    public static unsafe string LibraryVersion
    {
        get
        {
            Library.Require();
            return Text.Copy(celplay_version());
        }
    }

    /// <summary>Loads an .aseprite or .ase file, or a JSON export or pack with its images.</summary>
    /// <exception cref="CelplayException">The file cannot be read, or is damaged.</exception>
    public static unsafe Sprite Load(string path, ImportOptions? options = null)
    {
        Library.Require();
        return new(celplay_load(Text.Path(path), options?.ToString()), Premultiplies(options));
    }

    /// <summary>Loads such a file from memory.</summary>
    /// <param name="bytes">The file.</param>
    /// <param name="options">The choices of the import.</param>
    /// <param name="path">Names the file in errors, and further files are sought beside it. It is never opened.</param>
    /// <param name="open">
    /// Opens a further file, such as an export's image. If there is none, it gives null, or throws as
    /// <see cref="File.OpenRead"/> does.
    /// </param>
    public static Sprite Load(
        ReadOnlySpan<byte> bytes,
        ImportOptions? options = null,
        string? path = null,
        Func<string, Stream?>? open = null)
    {
        var handle = open is null
            ? Loader.FromMemory(path, bytes, options)
            : Loader.Import(path ?? "sprite", bytes, options, open);
        return new(handle, Premultiplies(options));
    }

    /// <summary>
    /// Loads such a file from the rest of a stream, which stays open. The other arguments are as for bytes.
    /// </summary>
    public static Sprite Load(
        Stream stream, ImportOptions? options = null, string? path = null, Func<string, Stream?>? open = null) =>
        Load(Streams.ReadAll(stream, options).Span, options, path, open);

    /// <summary>Loads a file on the thread pool.</summary>
    public static Task<Sprite> LoadAsync(
        string path, ImportOptions? options = null, CancellationToken cancellationToken = default)
    {
        var chosen = options?.Clone();
        return Task.Run(() => Load(path, chosen), cancellationToken);
    }

    /// <summary>
    /// Reads the rest of a stream, and loads it on the thread pool, where <paramref name="open"/> runs too.
    /// </summary>
    public static async Task<Sprite> LoadAsync(
        Stream stream,
        ImportOptions? options = null,
        string? path = null,
        Func<string, Stream?>? open = null,
        CancellationToken cancellationToken = default)
    {
        var chosen = options?.Clone();
        var bytes = await Streams.ReadAllAsync(stream, chosen, cancellationToken).ConfigureAwait(false);
        return await Task.Run(() => Load(bytes.Span, chosen, path, open), cancellationToken).ConfigureAwait(false);
    }

    /// <summary>Gives a new sprite for each, on shared pages, so that they draw in one batch.</summary>
    public static unsafe Sprite[] Atlas(IReadOnlyList<Sprite> sprites, ImportOptions? options = null)
    {
        using var loans = new Loans(sprites);
        var packed = new nint[sprites.Count];
        fixed (nint* given = loans.Pointers, made = packed)
        {
            Library.Check(celplay_atlas((void**)given, loans.Count, options?.ToString(), (void**)made));
        }
        return [.. packed.Select((pointer, i) =>
            new Sprite((void*)pointer, sprites[i].IsPremultiplied) { IsMap = sprites[i].IsMap })];
    }

    /// <summary>Writes such an atlas as a JSON pack, with its images beside it, as <c>celplay pack</c> does.</summary>
    /// <param name="sprites">The sprites.</param>
    /// <param name="path">The JSON file.</param>
    /// <param name="options">Those that the sprites were loaded with.</param>
    /// <param name="force">Replaces files that celplay did not write.</param>
    public static unsafe void Pack(
        IReadOnlyList<Sprite> sprites, string path, ImportOptions? options = null, bool force = false)
    {
        using var loans = new Loans(sprites);
        fixed (nint* given = loans.Pointers)
        {
            Library.Check(celplay_pack((void**)given, loans.Count, options?.ToString(), Text.Path(path), force));
        }
    }

    internal static bool Premultiplies(ImportOptions? options) => options?.Premultiply == true;
}
