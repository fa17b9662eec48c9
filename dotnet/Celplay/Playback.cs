using System.Diagnostics.CodeAnalysis;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Celplay;

/// <summary>
/// What an <see cref="Animator"/> and a <see cref="Crowd"/> have in common. One thread at a time may use it, and it
/// keeps its sprites alive. A span that it gives is written over by the next call of the same method.
/// </summary>
public abstract unsafe class Playback : IDisposable
{
    // A SafeHandle's count would cost more than an advance, so calls only raise a flag that Dispose looks at.
    private volatile nint pointer;
    private volatile bool isInCall;
    private int era;
    private nint unfreed;
    private readonly Cold cold = new();

    /// <summary>
    /// What an advance never touches. It is out of line, so that many animators take less of the cache.
    /// </summary>
    private sealed class Cold
    {
        public readonly List<Sprite> Sprites = [];
        public readonly List<Loan> Loans = [];
        public Vector2? Origin;
        public Vector2 Anchor;
        public Buffers? Buffers;
    }

    private protected sealed class Buffers
    {
        public Quad[]? Quads;
        public CelplayHitbox[]? NativeBoxes;
        public Hitbox[]? Boxes;
        public Hitbox[]? Window;
        public CelplayPoint[]? NativePoints;
        public NamedPoint[]? Points;
    }

    private protected Playback(Sprite sprite, delegate*<void*, void*> make)
    {
        using var loan = Sprite.Lend(sprite);
        unfreed = pointer = (nint)Library.Check(make(loan.Pointer));
        Keep(0, sprite);
    }

    private protected Playback(Playback original, void* copy)
    {
        unfreed = pointer = (nint)Library.Check(copy);
        (cold.Origin, cold.Anchor) = (original.Origin, original.Anchor);
        foreach (var sprite in original.Sprites) Keep(Sprites.Count, sprite);
    }

    /// <summary>Frees it, if nothing has.</summary>
    ~Playback() => Free();

    /// <summary>The sprites that it plays. The one that it was made with is first.</summary>
    public IReadOnlyList<Sprite> Sprites => cold.Sprites;

    /// <summary>
    /// The point of the canvas, in pixels, to place every frame by. With null, each frame's own is taken.
    /// </summary>
    public Vector2? Origin
    {
        get => cold.Origin;
        set
        {
            var point = new CelplayVec2 { x = value?.X ?? 0, y = value?.Y ?? 0 };
            Check(SetOrigin(value.HasValue ? &point : null));
            cold.Origin = value;
        }
    }

    /// <summary>The share of the canvas that is the origin of a frame that has none. 0.5, 0.5 is the middle.</summary>
    public Vector2 Anchor
    {
        get => cold.Anchor;
        set
        {
            Check(SetAnchor(value));
            cold.Anchor = value;
        }
    }

    /// <summary>Whether it has been disposed of.</summary>
    public bool IsDisposed => pointer == 0;

    /// <summary>Changes when the events that a loop is reading no longer hold.</summary>
    internal int Era => era;

    private protected Buffers Buffer => cold.Buffers ??= new();

    /// <summary>Frees it. Any later call throws <see cref="ObjectDisposedException"/>.</summary>
    public void Dispose()
    {
        pointer = 0;
        EndEra();
        // After this, another thread has either shown its flag or will find no pointer. The finalizer frees after it.
        Interlocked.MemoryBarrierProcessWide();
        if (isInCall) return;
        Free();
        GC.SuppressFinalize(this);
    }

    private protected void EndEra() => era++;

    private protected abstract bool SetOrigin(CelplayVec2* origin);

    private protected abstract bool SetAnchor(Vector2 anchor);

    private protected abstract void Free(void* handle);

    /// <summary>Gives the handle for one call, which must end in <see cref="Leave"/> or <see cref="Check"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private protected void* Enter()
    {
        isInCall = true;
        var handle = pointer;
        if (handle == 0) ThrowDisposed();
        return (void*)handle;
    }

    /// <summary>Ends a call. Its write also keeps this object from the finalizer until then.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private protected T Leave<T>(T result)
    {
        isInCall = false;
        return result;
    }

    private protected void Check(bool succeeded) => Library.Check(Leave(succeeded));

    /// <summary>Adds or replaces a sprite.</summary>
    private protected void Keep(int index, Sprite sprite)
    {
        var (sprites, loans, loan) = (cold.Sprites, cold.Loans, sprite.LendToRead());
        if (index == sprites.Count)
        {
            sprites.Add(sprite);
            loans.Add(loan);
            return;
        }
        loans[index].Dispose();
        (sprites[index], loans[index]) = (sprite, loan);
    }

    private protected ReadOnlySpan<Hitbox> ReadBoxes(ref Hitbox[]? buffer, Query query, Fill<Query, CelplayHitbox> fill)
    {
        var found = Arrays.Read(ref Buffer.NativeBoxes, query, fill);
        var boxes = Arrays.Take(ref buffer, found.Length);
        for (var i = 0; i < boxes.Length; i++) boxes[i] = new Hitbox(found[i], cold.Sprites[(int)found[i].sprite]);
        Leave(true);
        return boxes;
    }

    private protected ReadOnlySpan<NamedPoint> ReadPoints(Query query, Fill<Query, CelplayPoint> fill)
    {
        var found = Arrays.Read(ref Buffer.NativePoints, query, fill);
        var points = Arrays.Take(ref Buffer.Points, found.Length);
        for (var i = 0; i < points.Length; i++) points[i] = NamedPoint.From(found[i]);
        Leave(true);
        return points;
    }

    private void Free()
    {
        pointer = 0;
        var handle = Interlocked.Exchange(ref unfreed, 0);
        if (handle == 0) return;
        Free((void*)handle);
        cold.Loans.ForEach(loan => loan.Dispose());
        cold.Loans.Clear();
    }

    [DoesNotReturn]
    private void ThrowDisposed()
    {
        isInCall = false;
        throw new ObjectDisposedException(this is Animator ? nameof(Animator) : nameof(Crowd));
    }
}
