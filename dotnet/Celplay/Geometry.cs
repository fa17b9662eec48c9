using System.Drawing;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Celplay;

/// <summary>Where a sprite's origin is in the game, with y down, and how it is scaled about that.</summary>
/// <param name="Position">Where the origin is.</param>
/// <param name="Scale">1 is the artist's size, and a negative scale mirrors.</param>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct Place(Vector2 Position, Vector2 Scale)
{
    /// <summary>A place with the same scale both ways.</summary>
    public Place(float x, float y, float scale = 1) : this(new Vector2(x, y), new Vector2(scale)) { }

    /// <summary>This position, at the artist's size.</summary>
    public static implicit operator Place(Vector2 position) => new(position, Vector2.One);

    internal static CelplayPlace ToNative(Place? place) => Unsafe.BitCast<Place, CelplayPlace>(place ?? Vector2.Zero);
}

/// <summary>One rectangle to draw.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly struct Quad
{
    // The only field, so that the C library fills arrays of these in place.
    private readonly CelplayQuad quad;

    /// <summary>The pixels on the page.</summary>
    public Rectangle Source => new((int)quad.source.x, (int)quad.source.y, (int)quad.source.w, (int)quad.source.h);

    /// <summary>Where they go.</summary>
    public RectangleF Target => quad.target.ToRectangle();

    /// <summary>The opacity, which is below 1 only in a fade.</summary>
    public float Alpha => quad.alpha;

    /// <summary>The member of a crowd that it shows. Otherwise 0.</summary>
    public int Member => (int)quad.member;

    /// <summary>Its index in <see cref="Celplay.Sprite.Pages"/>.</summary>
    public int Page => (int)quad.page;

    /// <summary>The index in <see cref="Playback.Sprites"/> of the sprite that has that page.</summary>
    public int Sprite => quad.sprite;

    /// <summary>Whether to mirror the pixels left to right within the target.</summary>
    public bool FlipX => quad.flip_x;

    /// <summary>Whether to mirror them top to bottom.</summary>
    public bool FlipY => quad.flip_y;
}

/// <summary>A slice or painted box on one frame.</summary>
public readonly struct Hitbox
{
    private readonly Sprite? sprite;
    private readonly uint userData;

    internal unsafe Hitbox(in CelplayHitbox box, Sprite sprite)
    {
        (Name, Bounds, Swing, Index) =
            (Text.Name(box.name, box.name_len), box.rect.ToRectangle(), box.swing, (int)box.index);
        (this.sprite, userData) = (sprite, box.user_data);
    }

    /// <summary>Its name.</summary>
    public string Name { get; }

    /// <summary>Where it is.</summary>
    public RectangleF Bounds { get; }

    /// <summary>
    /// In a hit window, the same through one unbroken run of steps that have a box of this name. Otherwise 0.
    /// </summary>
    public long Swing { get; }

    /// <summary>
    /// The place of its slice or layer among the sprite's, such as to pick a colour to outline it in.
    /// </summary>
    public int Index { get; }

    /// <summary>What the artist attached to it, such as its damage.</summary>
    public UserData UserData => sprite?.Data(userData) ?? UserData.Empty;
}

/// <summary>A painted point on one frame.</summary>
/// <param name="Name">Its name.</param>
/// <param name="Position">Where it is.</param>
public readonly record struct NamedPoint(string Name, Vector2 Position)
{
    internal static unsafe NamedPoint From(CelplayPoint point) =>
        new(Text.Name(point.name, point.name_len), point.position.ToVector());
}

/// <summary>
/// Where a pose carries another sprite. Flip that sprite, turn it about its origin, and put its origin here.
/// </summary>
/// <param name="Position">Where the carrying point is.</param>
/// <param name="Angle">The turn, in radians and clockwise, that aims a sprite which was drawn pointing right.</param>
/// <param name="FlipX">Whether the pose is mirrored left to right.</param>
/// <param name="FlipY">Whether it is mirrored top to bottom.</param>
public readonly record struct Mount(Vector2 Position, float Angle, bool FlipX, bool FlipY);
