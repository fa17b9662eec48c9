#nullable enable
using System;
using System.Collections.Generic;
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
    /// <summary>Weak, so that the collector can take the textures of sprites that the game has forgotten.</summary>
    private static readonly Dictionary<Content, WeakReference<Shared>> ByContent = [];

    private readonly record struct Content(ulong Hash, bool NeedsPremultiplying);

    private sealed record Uploaded(Texture2D[] Textures, Shared[] Shares);

    private sealed record Shared(Texture2D Texture)
    {
        public int Users { get; set; }
    }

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
        lock (ByContent)
        {
            foreach (var shared in known.Shares)
            {
                if (--shared.Users == 0) shared.Texture.Dispose();
            }
        }
    }

    private static bool IsOn(GraphicsDevice device, Texture2D texture) =>
        texture.GraphicsDevice == device && !texture.IsDisposed;

    private static Uploaded Upload(Sprite sprite, GraphicsDevice device)
    {
        var needsPremultiplying = !sprite.IsPremultiplied && !sprite.IsMap;
        var shares = sprite.Pages.Select(page => Share(page, needsPremultiplying, device)).ToArray();
        return new(Array.ConvertAll(shares, shared => shared.Texture), shares);
    }

    private static Shared Share(Page page, bool needsPremultiplying, GraphicsDevice device)
    {
        var content = new Content(page.HashContent(), needsPremultiplying);
        lock (ByContent)
        {
            if (ByContent.TryGetValue(content, out var weak) && weak.TryGetTarget(out var known)
                && IsOn(device, known.Texture))
            {
                known.Users++;
                return known;
            }
        }
        // Outside the lock, because an engine may wait here for its main thread.
        var shared = new Shared(Upload(page, needsPremultiplying, device)) { Users = 1 };
        lock (ByContent) ByContent[content] = new(shared);
        return shared;
    }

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
