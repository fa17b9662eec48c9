#nullable enable
using System;

namespace Celplay.MonoGame;

// Inside the namespace, these win over a game's global using of System.Drawing or System.Numerics.
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

/// <summary>Draws animators and crowds with a <see cref="SpriteBatch"/>.</summary>
public static class Drawing
{
    /// <summary>Draws an animator with its origin at a position.</summary>
    /// <param name="batch">The batch, between its Begin and its End.</param>
    /// <param name="animator">What to draw.</param>
    /// <param name="position">Where its origin goes.</param>
    /// <param name="color">A tint. With none it has the artist's colours.</param>
    /// <param name="rotation">A turn about the origin, in radians and clockwise. Boxes do not turn.</param>
    /// <param name="scale">A scale about the origin, where a negative one mirrors.</param>
    /// <param name="layerDepth">As in the batch's own Draw.</param>
    public static void Draw(
        this SpriteBatch batch,
        Animator animator,
        Vector2 position,
        Color? color = null,
        float rotation = 0,
        Vector2? scale = null,
        float layerDepth = 0)
    {
        foreach (ref readonly var quad in animator.GetQuads(Vector2.Zero.ToPlace(scale)))
        {
            var textures = animator.Sprites[quad.Sprite].GetTextures(batch.GraphicsDevice);
            Draw(batch, textures[quad.Page], quad, position, color ?? Color.White, rotation, layerDepth);
        }
    }

    /// <summary>Draws every member of a crowd, each at its place.</summary>
    public static void Draw(
        this SpriteBatch batch, Crowd crowd, ReadOnlySpan<Place> places, Color? color = null, float layerDepth = 0)
    {
        var textures = crowd.Sprites[0].GetTextures(batch.GraphicsDevice);
        foreach (ref readonly var quad in crowd.GetQuads(places))
        {
            Draw(batch, textures[quad.Page], quad, Vector2.Zero, color ?? Color.White, 0, layerDepth);
        }
    }

    /// <summary>The quad's target is relative to the pivot, and turns about it.</summary>
    private static void Draw(
        SpriteBatch batch, Texture2D texture, in Quad quad, Vector2 pivot, Color color, float rotation, float depth)
    {
        var (source, target) = (quad.Source, quad.Target);
        var corner = new Vector2(target.X, target.Y);
        if (rotation != 0) corner = Vector2.Transform(corner, Matrix.CreateRotationZ(rotation));
        var scale = new Vector2(target.Width / source.Width, target.Height / source.Height);
        var effects =
            (quad.FlipX ? SpriteEffects.FlipHorizontally : 0) | (quad.FlipY ? SpriteEffects.FlipVertically : 0);
        var pixels = new Rectangle(source.X, source.Y, source.Width, source.Height);
        batch.Draw(texture, pivot + corner, pixels, color * quad.Alpha, rotation, Vector2.Zero, scale, effects, depth);
    }
}
