using System.Drawing;
using System.Numerics;

namespace Celplay;

/// <summary>
/// One column of the timeline. Without a place, its quads, boxes and points are relative to its origin.
/// </summary>
public sealed unsafe class Frame
{
    private readonly Sprite sprite;
    private readonly uint index;
    private readonly CelplayFrame frame;

    internal Frame(Sprite sprite, uint index, CelplayFrame frame) =>
        (this.sprite, this.index, this.frame) = (sprite, index, frame);

    /// <summary>How long it shows.</summary>
    public TimeSpan Duration => Seconds.ToTime(frame.seconds);

    /// <summary>The size of the untrimmed canvas.</summary>
    public Size Size => new((int)frame.width, (int)frame.height);

    /// <summary>
    /// The point of the option <c>Origin</c>, or else the pivot, on the canvas. With none, its corner is placed.
    /// </summary>
    public Vector2? Origin => frame.has_origin ? frame.origin.ToVector() : null;

    /// <summary>Its texts, which fire as markers.</summary>
    public string[] GetMarkers()
    {
        using var loan = sprite.LendToRead();
        return Text.Names(Arrays.Read(Ask(loan, null), static (Query query, nint* texts, nuint room) =>
            celplay_frame_markers(query.Handle, query.Index, (byte**)texts, room)));
    }

    /// <summary>All that there is to draw, bottom first.</summary>
    public Quad[] GetQuads(Place? place = null)
    {
        using var loan = sprite.LendToRead();
        return Arrays.Read(Ask(loan, place), static (Query query, Quad* quads, nuint room) =>
            celplay_frame_quads(query.Handle, query.Index, &query.Place, (CelplayQuad*)quads, room));
    }

    /// <summary>Its boxes.</summary>
    public Hitbox[] GetBoxes(Place? place = null)
    {
        using var loan = sprite.LendToRead();
        var found = Arrays.Read(Ask(loan, place), static (Query query, CelplayHitbox* boxes, nuint room) =>
            celplay_frame_boxes(query.Handle, query.Index, &query.Place, boxes, room));
        if (found.Length == 0) return [];
        var boxes = new Hitbox[found.Length];
        for (var i = 0; i < boxes.Length; i++) boxes[i] = new Hitbox(found[i], sprite);
        return boxes;
    }

    /// <summary>Its painted points.</summary>
    public NamedPoint[] GetPoints(Place? place = null)
    {
        using var loan = sprite.LendToRead();
        var found = Arrays.Read(Ask(loan, place), static (Query query, CelplayPoint* points, nuint room) =>
            celplay_frame_points(query.Handle, query.Index, &query.Place, points, room));
        return Array.ConvertAll(found, NamedPoint.From);
    }

    private Query Ask(Loan loan, Place? place) => new(loan.Pointer, place, index);
}
