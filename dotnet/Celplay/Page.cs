using System.Drawing;

namespace Celplay;

/// <summary>
/// One texture. An export's image is decoded when it is first asked about, which fails if it is missing.
/// </summary>
public sealed unsafe class Page
{
    private readonly Sprite sprite;
    private readonly uint index;

    internal Page(Sprite sprite, uint index) => (this.sprite, this.index) = (sprite, index);

    /// <summary>Its size in pixels.</summary>
    public Size Size
    {
        get
        {
            using var loan = sprite.LendToRead();
            var page = Read(loan);
            return new((int)page.width, (int)page.height);
        }
    }

    /// <summary>Whether it has pixels to give. An export that was loaded without its image has none.</summary>
    public bool HasPixels
    {
        get
        {
            using var loan = sprite.LendToRead();
            return celplay_page_hash(loan.Pointer, index) != 0;
        }
    }

    /// <summary>A number that is equal for pages of the same content, so that they can share a texture.</summary>
    public ulong HashContent()
    {
        using var loan = sprite.LendToRead();
        var hash = celplay_page_hash(loan.Pointer, index);
        Library.Check(hash != 0);
        return hash;
    }

    /// <summary>Copies out its rows from the top, with four bytes of RGBA to a pixel and no gaps.</summary>
    public void CopyTo(Span<byte> rgba)
    {
        using var loan = sprite.LendToRead();
        Pixels(loan).CopyTo(rgba);
    }

    /// <summary>The same bytes in a new array.</summary>
    public byte[] ToArray()
    {
        using var loan = sprite.LendToRead();
        return Pixels(loan).ToArray();
    }

    // Never public: a span could outlive the sprite.
    private ReadOnlySpan<byte> Pixels(Loan loan)
    {
        var page = Read(loan);
        return new(page.pixels, checked((int)(4L * page.width * page.height)));
    }

    private CelplayPage Read(Loan loan)
    {
        CelplayPage page;
        Library.Check(celplay_page(loan.Pointer, index, &page));
        return page;
    }
}
