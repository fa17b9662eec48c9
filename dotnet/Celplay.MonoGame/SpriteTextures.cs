#nullable enable
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Celplay.MonoGame;

// Inside the namespace, these win over a game's global using of System.Drawing or System.Numerics.
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

/// <summary>The textures of sprites' pages, premultiplied as <see cref="SpriteBatch"/> expects.</summary>
public static class SpriteTextures
{
    private static readonly ConditionalWeakTable<Sprite, Texture2D[]> Known = new();

    /// <summary>A texture for each page. They are made at the first call, and kept with the sprite.</summary>
    public static Texture2D[] GetTextures(this Sprite sprite, GraphicsDevice device)
    {
        if (Known.TryGetValue(sprite, out var known) && IsOn(device, known)) return known;
        var textures = Upload(sprite, device);
        Known.AddOrUpdate(sprite, textures);
        return textures;
    }

    /// <summary>Frees a sprite's textures.</summary>
    public static void DisposeTextures(this Sprite sprite)
    {
        if (!Known.TryGetValue(sprite, out var textures)) return;
        Known.Remove(sprite);
        foreach (var texture in textures) texture.Dispose();
    }

    private static bool IsOn(GraphicsDevice device, Texture2D[] textures) =>
        textures.Length == 0 || (textures[0].GraphicsDevice == device && !textures[0].IsDisposed);

    private static Texture2D[] Upload(Sprite sprite, GraphicsDevice device) => [.. sprite.Pages.Select(page =>
    {
        var pixels = new Color[page.Size.Width * page.Size.Height];
        page.CopyTo(MemoryMarshal.AsBytes(pixels.AsSpan()));
        if (!sprite.IsPremultiplied)
        {
            foreach (ref var pixel in pixels.AsSpan())
            {
                pixel = Color.FromNonPremultiplied(pixel.R, pixel.G, pixel.B, pixel.A);
            }
        }
        var texture = new Texture2D(device, page.Size.Width, page.Size.Height);
        texture.SetData(pixels);
        return texture;
    })];
}
