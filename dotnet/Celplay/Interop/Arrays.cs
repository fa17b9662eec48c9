namespace Celplay.Interop;

/// <summary>
/// A call that fills an array and gives the count: -1 if it is too short, and for null the count it needs.
/// </summary>
internal unsafe delegate int Fill<TState, T>(TState state, T* items, nuint capacity) where T : unmanaged;

/// <summary>Reads the C library's arrays.</summary>
internal static unsafe class Arrays
{
    /// <summary>Fills a buffer, which grows until it is long enough and from then on costs one call.</summary>
    public static Span<T> Read<TState, T>(scoped ref T[]? buffer, TState state, Fill<TState, T> fill)
        where T : unmanaged
    {
        for (buffer ??= new T[4]; ; buffer = new T[Grown(buffer.Length, fill(state, null, 0))])
        {
            fixed (T* first = buffer)
            {
                var count = fill(state, first, (nuint)buffer.Length);
                if (count >= 0) return buffer.AsSpan(0, count);
            }
        }
    }

    /// <summary>The same into a new buffer.</summary>
    public static Span<T> Read<TState, T>(TState state, Fill<TState, T> fill) where T : unmanaged
    {
        T[]? buffer = null;
        return Read(ref buffer, state, fill);
    }

    /// <summary>The start of a buffer, which is replaced if it is too short.</summary>
    public static Span<T> Take<T>(scoped ref T[]? buffer, int count)
    {
        if (count > (buffer?.Length ?? 0)) buffer = new T[Grown(buffer?.Length ?? 0, count)];
        return buffer.AsSpan(0, count);
    }

    private static int Grown(int length, int needed) => Math.Max(Library.Check(needed), length * 2);
}
