using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Celplay.Interop;

/// <summary>Finds the C library, and turns its failures into exceptions.</summary>
internal static unsafe class Library
{
    private static bool isFound;

    /// <summary>Goes before each call that needs no handle, since one of those is always the first.</summary>
    public static void Require()
    {
        if (isFound) return;
        uint version;
        try
        {
            version = celplay_abi_version();
        }
        catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
        {
            throw new DllNotFoundException(
                $"celplay has no native library that loads on {RuntimeInformation.RuntimeIdentifier}\n" +
                "help: ship the package's runtimes folder with the game; for a system that is not in it, run " +
                "`cargo build --release -p celplay-c` and put the library beside the game as libcelplay", cause);
        }
        if (version != ABI_VERSION)
        {
            throw new DllNotFoundException(
                $"celplay's native library has interface version {version}, and this package needs {ABI_VERSION}\n" +
                "help: use the library that came with the package");
        }
        isFound = true;
    }

    public static void Check(bool succeeded)
    {
        if (!succeeded) Fail();
    }

    public static int Check(int count)
    {
        Check(count >= 0);
        return count;
    }

    public static void* Check(void* handle)
    {
        Check(handle != null);
        return handle;
    }

    /// <summary>For a call whose every answer may be right. <c>celplay_clear_error</c> must go before it.</summary>
    public static T Answer<T>(T answer)
    {
        Check(celplay_error_kind() == CelplayErrorKind.None);
        return answer;
    }

    [DoesNotReturn]
    private static void Fail() =>
        throw new CelplayException((ErrorKind)celplay_error_kind(), Text.Copy(celplay_error()));
}
