#nullable enable
using System;
using System.Runtime.InteropServices;
using Brine2D.Rendering;
using Brine2D.Threading;

namespace Celplay.Brine2D;

/// <summary>
/// Makes Brine2D's textures from pages. Set <see cref="AsepriteClipLoader.CreateTexture"/> to its <see cref="Create"/>.
/// </summary>
public sealed class PageTextures(
    ITextureContext context, IMainThreadDispatcher mainThread, TextureScaleMode scaleMode = TextureScaleMode.Nearest)
{
    /// <summary>SDL_PIXELFORMAT_ABGR8888: bytes in the order RGBA, on each system that celplay runs on.</summary>
    private const uint Rgba = 0x16762004;

    /// <summary>Uploads a page on the main thread. The texture is yours to release.</summary>
    public ITexture Create(Page page)
    {
        ArgumentNullException.ThrowIfNull(page);
        var (width, height) = (page.Size.Width, page.Size.Height);
        var pixels = GCHandle.Alloc(page.ToArray(), GCHandleType.Pinned);
        nint surface = 0;
        try
        {
            surface = SDL_CreateSurfaceFrom(width, height, Rgba, pixels.AddrOfPinnedObject(), width * 4);
            ITexture? texture = null;
            mainThread.RunOnMainThread(
                () => texture = context.CreateTextureFromSurface(surface, width, height, scaleMode),
                waitForCompletion: true);
            return texture ?? throw new InvalidOperationException("Brine2D's main thread made no texture.");
        }
        finally
        {
            if (surface != 0) SDL_DestroySurface(surface);
            pixels.Free();
        }
    }

    [DllImport("SDL3")]
    private static extern nint SDL_CreateSurfaceFrom(int width, int height, uint format, nint pixels, int pitch);

    [DllImport("SDL3")]
    private static extern void SDL_DestroySurface(nint surface);
}
