namespace Celplay;

/// <summary>What sort of thing went wrong.</summary>
public enum ErrorKind
{
    /// <summary>A file could not be read or written.</summary>
    Io = (int)CelplayErrorKind.Io,
    /// <summary>The input is damaged, or is not what it should be.</summary>
    Invalid = (int)CelplayErrorKind.Invalid,
    /// <summary>An export does not say enough to know what the artist saw.</summary>
    Ambiguous = (int)CelplayErrorKind.Ambiguous,
    /// <summary>The input is past a limit.</summary>
    Limit = (int)CelplayErrorKind.Limit,
    /// <summary>No clip, part, state or parameter has that name.</summary>
    UnknownName = (int)CelplayErrorKind.UnknownName,
    /// <summary>A name is null, or an index is out of range.</summary>
    Argument = (int)CelplayErrorKind.Argument,
    /// <summary>A fault of celplay's own. Please report it.</summary>
    Internal = (int)CelplayErrorKind.Internal,
}

/// <summary>A failure, whose message names the file, the cause and the cure.</summary>
public sealed class CelplayException(ErrorKind kind, string message) : Exception(message)
{
    /// <summary>What sort of thing went wrong.</summary>
    public ErrorKind Kind { get; } = kind;
}
