#nullable enable
using System;

namespace Celplay.MonoGame;

// Inside the namespace, these win over a game's global using of System.Drawing or System.Numerics.
using Microsoft.Xna.Framework;

/// <summary>Boxes, points and places in MonoGame's types.</summary>
public static class Conversions
{
    /// <summary>
    /// The place for an animator's boxes and points, from the position and scale that it is drawn with.
    /// </summary>
    public static Place ToPlace(this Vector2 position, Vector2? scale = null) =>
        new(new System.Numerics.Vector2(position.X, position.Y), new(scale?.X ?? 1, scale?.Y ?? 1));

    /// <summary>A point, or an animator's motion.</summary>
    public static Vector2 ToXna(this System.Numerics.Vector2 vector) => new(vector.X, vector.Y);

    /// <summary>A box, with each edge on the nearest pixel.</summary>
    public static Rectangle ToXna(this System.Drawing.RectangleF box)
    {
        var (left, top) = (Nearest(box.Left), Nearest(box.Top));
        return new(left, top, Nearest(box.Right) - left, Nearest(box.Bottom) - top);
    }

    /// <summary>The first box of this name, if one is present now, for an animator that is drawn so.</summary>
    public static Rectangle? GetRectangle(
        this Animator animator, string name, Vector2 position, Vector2? scale = null) =>
        animator.GetBox(name, position.ToPlace(scale))?.ToXna();

    // Rounding halves to even would change a box's size as it moves.
    private static int Nearest(float edge) => (int)MathF.Floor(edge + 0.5f);
}
