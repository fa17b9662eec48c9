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
    private static readonly ConditionalWeakTable<Sprite, Uploaded> Known = new();

    /// <summary>A sprite's textures, and what each was made from.</summary>
    private sealed record Uploaded(Texture2D[] Textures, Content[] Contents);

    private readonly record struct Content(ulong Hash, bool NeedsPremultiplying);

    /// <summary>
    /// A texture for each page. They are made at the first call, and kept with the sprite. Sprites of one atlas or
    /// pack share theirs, and so draw in one batch.
    /// </summary>
    public static Texture2D[] GetTextures(this Sprite sprite, GraphicsDevice device)
    {
        if (Known.TryGetValue(sprite, out var known) && (known.Textures is [] || IsOn(device, known.Textures[0])))
        {
            return known.Textures;
        }
        var uploaded = Upload(sprite, device);
        Known.AddOrUpdate(sprite, uploaded);
        return uploaded.Textures;
    }

    /// <summary>Frees those of a sprite's textures that no other sprite shares.</summary>
    public static void DisposeTextures(this Sprite sprite)
    {
        if (!Known.TryGetValue(sprite, out var known)) return;
        Known.Remove(sprite);
        foreach (var texture in known.Textures.Except(Known.SelectMany(other => other.Value.Textures)))
        {
            texture.Dispose();
        }
    }

    private static bool IsOn(GraphicsDevice device, Texture2D texture) =>
        texture.GraphicsDevice == device && !texture.IsDisposed;

    private static Uploaded Upload(Sprite sprite, GraphicsDevice device)
    {
        var needsPremultiplying = !sprite.IsPremultiplied && !sprite.IsMap;
        var contents = sprite.Pages.Select(page => new Content(page.HashContent(), needsPremultiplying)).ToArray();
        var textures = sprite.Pages.Zip(
            contents, (page, content) => FindShared(content, device) ?? Upload(page, needsPremultiplying, device));
        return new([.. textures], contents);
    }

    private static Texture2D? FindShared(Content content, GraphicsDevice device) => Known
        .SelectMany(other => other.Value.Textures.Where((_, page) => other.Value.Contents[page] == content))
        .FirstOrDefault(texture => IsOn(device, texture));

    private static Texture2D Upload(Page page, bool needsPremultiplying, GraphicsDevice device)
    {
        var pixels = new Color[page.Size.Width * page.Size.Height];
        page.CopyTo(MemoryMarshal.AsBytes(pixels.AsSpan()));
        if (needsPremultiplying)
        {
            foreach (ref var pixel in pixels.AsSpan())
            {
                pixel = Color.FromNonPremultiplied(pixel.R, pixel.G, pixel.B, pixel.A);
            }
        }
        var texture = new Texture2D(device, page.Size.Width, page.Size.Height);
        texture.SetData(pixels);
        return texture;
    }
}
