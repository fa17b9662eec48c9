using System.Numerics;
using System.Runtime.InteropServices.Marshalling;

namespace Celplay;

/// <summary>A choice of clip by a number or a direction, which any number of animators and threads share.</summary>
public sealed unsafe class Selector : IDisposable
{
    private readonly SharedHandle handle;

    private Selector(nint pointer) => handle = new((void*)pointer, &celplay_selector_free);

    /// <summary>Picks the clip with the highest threshold that a number has reached.</summary>
    public static Selector ByNumber(
        Sprite sprite, IEnumerable<(string Clip, float Threshold)> choices, PlayOptions options = default) =>
        Make(sprite, choices.Select(choice => (choice.Clip, new Vector2(choice.Threshold, 0))), options,
            &celplay_selector_by_number);

    /// <summary>Picks the clip whose point is nearest to a vector.</summary>
    public static Selector ByVector(
        Sprite sprite, IEnumerable<(string Clip, Vector2 Point)> choices, PlayOptions options = default) =>
        Make(sprite, choices, options, &celplay_selector_by_vector);

    /// <summary>
    /// Picks by direction among clips such as walk_up and walk_left. A side that is not drawn is the other, mirrored.
    /// </summary>
    public static Selector Facing(Sprite sprite, string prefix, PlayOptions options = default)
    {
        using var loan = Sprite.Lend(sprite);
        return new(options.With(prefix, loan, static (loan, prefix, play) =>
            (nint)celplay_selector_facing(loan.Pointer, prefix, play)));
    }

    /// <summary>Frees it.</summary>
    public void Dispose() => handle.Dispose();

    internal static Loan Lend(Selector selector) =>
        (selector ?? throw new ArgumentNullException(nameof(selector))).handle.Lend(selector);

    private static Selector Make(
        Sprite sprite,
        IEnumerable<(string Clip, Vector2 Point)> choices,
        PlayOptions options,
        delegate*<void*, CelplayChoice*, nuint, CelplayPlay*, void*> make)
    {
        using var loan = Sprite.Lend(sprite);
        var native = Array.ConvertAll(choices.ToArray(), choice => new CelplayChoice
        {
            clip = Utf8StringMarshaller.ConvertToUnmanaged(choice.Clip),
            x = choice.Point.X,
            y = choice.Point.Y,
        });
        try
        {
            return new(options.With(default, loan, (loan, _, play) =>
            {
                fixed (CelplayChoice* first = native)
                {
                    return (nint)make(loan.Pointer, first, (nuint)native.Length, play);
                }
            }));
        }
        finally
        {
            foreach (var choice in native) Utf8StringMarshaller.Free(choice.clip);
        }
    }
}
