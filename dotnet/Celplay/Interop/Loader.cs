using System.Runtime.InteropServices;

namespace Celplay.Interop;

/// <summary>Hands the C library files that the game reads.</summary>
internal static unsafe class Loader
{
    public static SharedHandle FromMemory(string? path, ReadOnlySpan<byte> bytes, ImportOptions? options)
    {
        Library.Require();
        try
        {
            fixed (byte* first = bytes)
            {
                return new(celplay_load_memory(first, (nuint)bytes.Length, options?.ToString()), &celplay_sprite_free);
            }
        }
        catch (CelplayException failure) when (path is not null)
        {
            throw new CelplayException(failure.Kind, $"{path}: {failure.Message}");
        }
    }

    public static SharedHandle Import(
        string path, ReadOnlySpan<byte> bytes, ImportOptions? options, Func<string, Stream?> open)
    {
        Library.Require();
        void* import;
        fixed (byte* first = bytes)
        {
            import = Library.Check(
                celplay_import_new(Text.Path(path), first, (nuint)bytes.Length, options?.ToString()));
        }
        try
        {
            for (byte* wanted; (wanted = celplay_import_wanted(import)) != null;)
            {
                using var stream = TryOpen(open, Text.Copy(wanted));
                var file = stream is null ? default : Streams.ReadAll(stream, options);
                // Only a missing file is null: an empty one still points into its array.
                fixed (byte* first = &MemoryMarshal.GetReference(file.Span))
                {
                    Library.Check(celplay_import_supply(import, first, (nuint)file.Length));
                }
            }
            return new SharedHandle(celplay_import_finish(import), &celplay_sprite_free);
        }
        finally
        {
            celplay_import_free(import);
        }
    }

    /// <summary>An image is sought in several places, and .NET's ways to open a file throw where it is not.</summary>
    private static Stream? TryOpen(Func<string, Stream?> open, string path)
    {
        try
        {
            return open(path);
        }
        catch (IOException missing) when (missing is FileNotFoundException or DirectoryNotFoundException)
        {
            return null;
        }
    }
}
