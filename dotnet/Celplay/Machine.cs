namespace Celplay;

/// <summary>The definition of a state machine, which any number of animators and threads share.</summary>
public sealed unsafe class Machine : IDisposable
{
    private readonly SharedHandle handle;

    private Machine(void* pointer) => handle = new(pointer, &celplay_machine_free);

    /// <summary>Builds a machine from a TOML file, and checks it against the clips of these sprites.</summary>
    public static Machine Load(string path, params Sprite[] sprites)
    {
        using var loans = new Loans(sprites);
        fixed (nint* given = loans.Pointers)
        {
            return new(celplay_machine_load(Text.Path(path), (void**)given, loans.Count));
        }
    }

    /// <summary>The same from TOML text.</summary>
    public static Machine Parse(string toml, params Sprite[] sprites)
    {
        using var loans = new Loans(sprites);
        fixed (nint* given = loans.Pointers) return new(celplay_machine_new(toml, (void**)given, loans.Count));
    }

    /// <summary>Looks a parameter up once. It has meaning only with this machine.</summary>
    public Parameter FindParameter(string name)
    {
        using var loan = Lend(this);
        return new(Library.Check(celplay_parameter_index(loan.Pointer, name)));
    }

    /// <summary>Frees it, once no animator runs it.</summary>
    public void Dispose() => handle.Dispose();

    internal static Loan Lend(Machine machine) =>
        (machine ?? throw new ArgumentNullException(nameof(machine))).handle.Lend(machine);
}

/// <summary>A parameter of one machine, from <see cref="Machine.FindParameter"/>.</summary>
public readonly struct Parameter
{
    // Counted from 1, so that one which was never looked up is refused.
    private readonly int number;

    internal Parameter(int index) => number = index + 1;

    internal int Index => number - 1;
}
