using System.Runtime.CompilerServices;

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

    /// <summary>The same into a new array. Most are short or empty, so the stack is tried first.</summary>
    [SkipLocalsInit]
    public static T[] Read<TState, T>(TState state, Fill<TState, T> fill) where T : unmanaged
    {
        const int Usual = 32;
        var usual = stackalloc T[Usual];
        if (fill(state, usual, Usual) is >= 0 and var count) return new Span<T>(usual, count).ToArray();
        var items = new T[Library.Check(fill(state, null, 0))];
        fixed (T* first = items) Library.Check(fill(state, first, (nuint)items.Length));
        return items;
    }

    /// <summary>The start of a buffer, which is replaced if it is too short.</summary>
    public static Span<T> Take<T>(scoped ref T[]? buffer, int count)
    {
        if (count > (buffer?.Length ?? 0)) buffer = new T[Grown(buffer?.Length ?? 0, count)];
        return buffer.AsSpan(0, count);
    }

    private static int Grown(int length, int needed) => Math.Max(Library.Check(needed), length * 2);
}
