using System.Drawing;
using System.Numerics;

namespace Celplay.Interop;

/// <summary>The arguments of a call that lists quads, boxes or points.</summary>
internal unsafe struct Query(void* handle, Place? place, uint index = 0)
{
    public void* Handle = handle;
    public CelplayPlace Place = Celplay.Place.ToNative(place);
    /// <summary>The frame, or the member of a crowd.</summary>
    public uint Index = index;
}

internal partial struct CelplayVec2
{
    public readonly Vector2 ToVector() => new(x, y);
}

internal partial struct CelplayRect
{
    public readonly RectangleF ToRectangle() => new(x, y, w, h);
}
