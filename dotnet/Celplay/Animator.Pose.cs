using System.Drawing;
using System.Numerics;

namespace Celplay;

// Picture, boxes and points go through one transform. Without a place they are relative to the origin.
public sealed unsafe partial class Animator
{
    /// <summary>Whether it is mirrored left to right about its origin.</summary>
    public bool FlipX
    {
        get => Leave(celplay_flip_x(Enter()));
        set => SetFlip(value, FlipY);
    }

    /// <summary>Whether it is mirrored top to bottom.</summary>
    public bool FlipY
    {
        get => Leave(celplay_flip_y(Enter()));
        set => SetFlip(FlipX, value);
    }

    /// <summary>The nine-patch centre on the canvas, if a slice that has one covers all of the canvas.</summary>
    public RectangleF? NinePatch
    {
        get
        {
            CelplayRect center;
            return Leave(celplay_nine_patch(Enter(), &center)) ? center.ToRectangle() : null;
        }
    }

    /// <summary>Shows or hides a layer that the option <c>Parts</c> kept apart, by its name or its path.</summary>
    public void ShowPart(string name, bool visible) => Check(celplay_show_part(Enter(), name, visible));

    /// <summary>
    /// All that there is to draw, bottom first. That is one quad for each part, and twice that in a fade.
    /// </summary>
    public ReadOnlySpan<Quad> GetQuads(Place? place = null)
    {
        var found = Arrays.Read(ref Buffer.Quads, new Query(Enter(), place), FillQuads);
        Leave(true);
        return found;

        static int FillQuads(Query query, Quad* quads, nuint room) =>
            celplay_quads(query.Handle, &query.Place, (CelplayQuad*)quads, room);
    }

    /// <summary>Every box that is present now.</summary>
    public ReadOnlySpan<Hitbox> GetBoxes(Place? place = null) => ReadBoxes(ref Buffer.Boxes, new(Enter(), place),
        static (query, boxes, room) => celplay_boxes(query.Handle, &query.Place, boxes, room));

    /// <summary>
    /// The boxes of every step that showed during the last advance, in order. A 40 ms blade so still hits in a long
    /// frame.
    /// </summary>
    public ReadOnlySpan<Hitbox> GetHitWindow(Place? place = null) => ReadBoxes(ref Buffer.Window, new(Enter(), place),
        static (query, boxes, room) => celplay_hit_window(query.Handle, &query.Place, boxes, room));

    /// <summary>Every painted point that is present now.</summary>
    public ReadOnlySpan<NamedPoint> GetPoints(Place? place = null) => ReadPoints(new(Enter(), place),
        static (query, points, room) => celplay_points(query.Handle, &query.Place, points, room));

    /// <summary>
    /// The first box of this name, if one is present now. With no name, the one that the option <c>Hitbox</c> names.
    /// </summary>
    public RectangleF? GetBox(string? name = null, Place? place = null)
    {
        var (at, box) = (Place.ToNative(place), default(CelplayRect));
        return Leave(celplay_hitbox(Enter(), &at, name, &box)) ? box.ToRectangle() : null;
    }

    /// <summary>
    /// The painted point of this name, or else the pivot of the slice of this name, if it is present now.
    /// </summary>
    public Vector2? GetPoint(string name, Place? place = null)
    {
        var (at, point) = (Place.ToNative(place), default(CelplayVec2));
        return Leave(celplay_point(Enter(), &at, Text.Required(name), &point)) ? point.ToVector() : null;
    }

    /// <summary>
    /// The mount at a point, if that is present now. It is aimed at the point <paramref name="aim"/>, or else not
    /// turned.
    /// </summary>
    public Mount? GetMount(string point, string? aim = null, Place? place = null)
    {
        var (at, mount) = (Place.ToNative(place), default(CelplayMount));
        var isThere = Leave(celplay_mount(Enter(), &at, Text.Required(point), aim, &mount));
        return isThere ? new Mount(mount.position.ToVector(), mount.angle, mount.flip_x, mount.flip_y) : null;
    }

    /// <summary>Whether any of its boxes of one name now overlaps any of another animator's.</summary>
    public bool Hits(string name, Place place, Animator other, string otherName, Place otherPlace)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentNullException.ThrowIfNull(other);
        ArgumentNullException.ThrowIfNull(otherName);
        var (at, otherAt) = (Place.ToNative(place), Place.ToNative(otherPlace));
        return Leave(other.Leave(celplay_hits(Enter(), &at, name, other.Enter(), &otherAt, otherName)));
    }

    private protected override bool SetOrigin(CelplayVec2* origin) => celplay_set_origin(Enter(), origin);

    private protected override bool SetAnchor(Vector2 anchor) => celplay_set_anchor(Enter(), anchor.X, anchor.Y);

    private void SetFlip(bool x, bool y) => Check(celplay_set_flip(Enter(), x, y));
}
