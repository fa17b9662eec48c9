using System.Collections.Concurrent;
using System.Drawing;

namespace Celplay;

/// <summary>Clips, boxes and pages of pixels. It never changes, and any number of threads may use it at once.</summary>
public sealed unsafe partial class Sprite : IDisposable
{
    private readonly SharedHandle handle;
    private volatile bool isDisposed;
    private Page[]? pages;
    private Clip[]? clips;
    private Frame[]? frames;
    private ConcurrentDictionary<uint, UserData>? userData;

    internal Sprite(void* pointer, bool isPremultiplied)
        : this(new SharedHandle(pointer, &celplay_sprite_free), isPremultiplied) { }

    private Sprite(SharedHandle handle, bool isPremultiplied) =>
        (this.handle, IsPremultiplied) = (handle, isPremultiplied);

    /// <summary>Whether the colours of its pages are multiplied by their alpha.</summary>
    public bool IsPremultiplied { get; }

    /// <summary>Whether it came from <see cref="Map"/>. Its pages are then data, and are never premultiplied.</summary>
    public bool IsMap { get; private init; }

    /// <summary>Its textures.</summary>
    public IReadOnlyList<Page> Pages =>
        List(ref pages, &celplay_page_count, static (sprite, _, i) => new Page(sprite, i));

    /// <summary>Its clips, of which there is at least one.</summary>
    public IReadOnlyList<Clip> Clips => List(ref clips, &celplay_clip_count, static (sprite, loan, i) =>
    {
        CelplayClip clip;
        Library.Check(celplay_clip_at(loan.Pointer, i, &clip));
        return new Clip(sprite, clip);
    });

    /// <summary>The columns of its timeline.</summary>
    public IReadOnlyList<Frame> Frames => List(ref frames, &celplay_frame_count, static (sprite, loan, i) =>
    {
        CelplayFrame frame;
        Library.Check(celplay_frame_at(loan.Pointer, i, &frame));
        return new Frame(sprite, i, frame);
    });

    /// <summary>What loaded, but perhaps not as the artist meant it. Show these to your artist.</summary>
    public IReadOnlyList<string> Warnings
    {
        get
        {
            using var loan = LendToRead();
            return Text.Names(Arrays.Read(loan, static (Loan loan, nint* texts, nuint room) =>
                celplay_warnings(loan.Pointer, (byte**)texts, room)));
        }
    }

    /// <summary>What the artist attached to the sprite itself.</summary>
    public UserData UserData
    {
        get
        {
            using var loan = LendToRead();
            return Data(celplay_sprite_data(loan.Pointer));
        }
    }

    /// <summary>The clip of this name. The exception lists the names that exist.</summary>
    public Clip GetClip(string name)
    {
        using var loan = LendToRead();
        CelplayClip clip;
        Library.Check(celplay_clip_named(loan.Pointer, name, &clip));
        return new Clip(this, clip);
    }

    /// <summary>The first of its <see cref="Warnings"/> with this code, such as "no-image".</summary>
    public string? FindWarning(string code)
    {
        using var loan = LendToRead();
        var message = celplay_warning(loan.Pointer, Text.Required(code));
        return message == null ? null : Text.Copy(message);
    }

    /// <summary>What the artist attached to a layer, by its name or its path.</summary>
    public UserData GetLayerData(string layer)
    {
        using var loan = LendToRead();
        celplay_clear_error();
        return Data(Library.Answer(celplay_layer_data(loan.Pointer, layer)));
    }

    /// <summary>What the artist attached to a layer's cel on a frame.</summary>
    public UserData GetCelData(string layer, int frame)
    {
        using var loan = LendToRead();
        celplay_clear_error();
        return Data(Library.Answer(celplay_cel_data(loan.Pointer, layer, (uint)frame)));
    }

    /// <summary>The colours of its palette.</summary>
    public Color[] GetPalette()
    {
        using var loan = LendToRead();
        var rgba = Arrays.Read(loan, static (Loan loan, byte* bytes, nuint room) =>
            celplay_palette(loan.Pointer, bytes, room));
        return [.. rgba.Chunk(4).Select(color => Color.FromArgb(color[3], color[0], color[1], color[2]))];
    }

    /// <summary>
    /// A new sprite on the pages of the layer <c>map:NAME</c>, such as its normals. The same quads fit both.
    /// </summary>
    public Sprite Map(string name)
    {
        using var loan = LendToRead();
        return new(celplay_map(loan.Pointer, name), isPremultiplied: false) { IsMap = true };
    }

    /// <summary>All that it holds as JSON, with its slices, layers, parts and maps.</summary>
    public string Describe()
    {
        using var loan = LendToRead();
        return Text.Copy((byte*)Library.Check(celplay_describe(loan.Pointer)));
    }

    /// <summary>
    /// Frees it, once no animator or crowd plays it. Until then it can be read and drawn, but given to nothing new.
    /// </summary>
    public void Dispose()
    {
        isDisposed = true;
        handle.Dispose();
    }

    internal static Loan Lend(Sprite sprite)
    {
        ArgumentNullException.ThrowIfNull(sprite);
        ObjectDisposedException.ThrowIf(sprite.isDisposed, sprite);
        return sprite.LendToRead();
    }

    /// <summary>A loan that is still given after <see cref="Dispose"/>, while an animator or a crowd has one.</summary>
    internal Loan LendToRead() => handle.Lend(this);

    internal Clip ClipWithId(ulong id)
    {
        var index = 0;
        while (Clips[index].Id != id) index++;
        return Clips[index];
    }

    internal UserData Data(uint id)
    {
        if (id == 0) return UserData.Empty;
        userData ??= new(concurrencyLevel: 1, capacity: 7);
        if (userData.TryGetValue(id, out var known)) return known;
        using var loan = LendToRead();
        var json = Text.Copy((byte*)Library.Check(celplay_data_json(loan.Pointer, id)));
        var text = celplay_data_text(loan.Pointer, id, null);
        uint rgba;
        var hasColor = celplay_data_color(loan.Pointer, id, &rgba);
        Color? color = hasColor ? Color.FromArgb((int)uint.RotateRight(rgba, 8)) : null;
        return userData[id] = new UserData(text == null ? null : Text.Copy(text), color, json);
    }

    private T[] List<T>(ref T[]? known, delegate*<void*, int> count, Func<Sprite, Loan, uint, T> read)
    {
        ObjectDisposedException.ThrowIf(handle.IsClosed, this);
        if (known is not null) return known;
        using var loan = LendToRead();
        var items = new T[Library.Check(count(loan.Pointer))];
        for (var i = 0u; i < items.Length; i++) items[i] = read(this, loan, i);
        return known = items;
    }
}
