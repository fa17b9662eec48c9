using System.Runtime.InteropServices;

namespace Celplay.Interop;

/// <summary>A counted handle. It is freed once its owner has disposed of it and every loan has ended.</summary>
internal sealed unsafe class SharedHandle : SafeHandle
{
    private readonly delegate*<void*, void> free;

    public SharedHandle(void* pointer, delegate*<void*, void> free) : base(0, ownsHandle: true)
    {
        this.free = free;
        SetHandle((nint)Library.Check(pointer));
    }

    public override bool IsInvalid => handle == 0;

    public Loan Lend(object owner)
    {
        ObjectDisposedException.ThrowIf(IsClosed, owner);
        var added = false;
        DangerousAddRef(ref added);
        return new Loan(this);
    }

    protected override bool ReleaseHandle()
    {
        free((void*)handle);
        return true;
    }
}

/// <summary>Keeps a handle from being freed until it is disposed of.</summary>
internal readonly unsafe struct Loan(SharedHandle handle) : IDisposable
{
    public void* Pointer => (void*)handle.DangerousGetHandle();

    public void Dispose() => handle?.DangerousRelease();
}

/// <summary>Loans of several sprites.</summary>
internal sealed unsafe class Loans : IDisposable
{
    private readonly Loan[] loans;

    public Loans(IReadOnlyList<Sprite> sprites)
    {
        ArgumentNullException.ThrowIfNull(sprites);
        Library.Require();
        (loans, Pointers) = (new Loan[sprites.Count], new nint[sprites.Count]);
        try
        {
            for (var i = 0; i < loans.Length; i++) Pointers[i] = (nint)(loans[i] = Sprite.Lend(sprites[i])).Pointer;
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public nint[] Pointers { get; }

    public nuint Count => (nuint)loans.Length;

    public void Dispose()
    {
        foreach (var loan in loans) loan.Dispose();
    }
}
