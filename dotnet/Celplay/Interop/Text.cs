using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Celplay.Interop;

/// <summary>Strings from the C library's text.</summary>
internal static unsafe class Text
{
    private const int LongestOnStack = 1024;
    private const uint Slots = 8192;
    private const int SlotsTried = 8;

    /// <summary>Names by their hash, so that a steady frame makes no string. A race costs only a second copy.</summary>
    private static readonly string?[] Known = new string?[Slots];

    public static string Copy(byte* text) => Marshal.PtrToStringUTF8((nint)text) ?? "";

    public static string? Name(byte* text) =>
        text == null ? null : Name(text, (uint)MemoryMarshal.CreateReadOnlySpanFromNullTerminated(text).Length);

    public static string Name(byte* text, uint length)
    {
        if (length == 0) return "";
        var name = new ReadOnlySpan<byte>(text, (int)length);
        var hash = 0u;
        foreach (var unit in name) hash = BitOperations.Crc32C(hash, unit);
        var slots = Known.AsSpan((int)(hash % (Slots - SlotsTried)), SlotsTried);
        foreach (ref var slot in slots)
        {
            var known = slot ??= Encoding.UTF8.GetString(name);
            if (Ascii.Equals(name, known) || Spells(name, known)) return known;
        }
        return slots[Random.Shared.Next(SlotsTried)] = Encoding.UTF8.GetString(name);
    }

    public static string[] Names(ReadOnlySpan<nint> texts)
    {
        if (texts.IsEmpty) return [];
        var names = new string[texts.Length];
        for (var i = 0; i < names.Length; i++) names[i] = Name((byte*)texts[i])!;
        return names;
    }

    /// <summary>C would cut a path at a zero, and open another file.</summary>
    public static string Path(string path)
    {
        ArgumentNullException.ThrowIfNull(path);
        return path.Contains('\0')
            ? throw new ArgumentException("A path cannot hold a zero character.", nameof(path)) : path;
    }

    /// <summary>For a question whose "no" could not be told from C's refusal of null.</summary>
    public static string Required(string text, [CallerArgumentExpression(nameof(text))] string? argument = null) =>
        text ?? throw new ArgumentNullException(argument);

    private static bool Spells(ReadOnlySpan<byte> name, string known)
    {
        Span<char> decoded = name.Length <= LongestOnStack ? stackalloc char[name.Length] : new char[name.Length];
        return decoded[..Encoding.UTF8.GetChars(name, decoded)].SequenceEqual(known);
    }
}
