using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Celplay.Tests;

/// <summary>A small test runner. Its programs run from the repository's root.</summary>
internal static class Checks
{
    public const string Knight = "assets/knight.aseprite";
    public const string Duelist = "assets/duel/duelist.aseprite";

    public static readonly TimeSpan Tick = TimeSpan.FromSeconds(1.0 / 60);

    private static int passed;
    private static int failed;

    public static TimeSpan Ms(double milliseconds) => TimeSpan.FromMilliseconds(milliseconds);

    public static void Test(string name, Action test)
    {
        try
        {
            test();
            passed++;
        }
        catch (Exception failure)
        {
            Console.WriteLine($"FAILED {name}: {failure}");
            failed++;
        }
    }

    public static int Report()
    {
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }

    public static void True(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds) throw new InvalidOperationException($"not true: {what}");
    }

    public static void Equal<T>(T found, T wanted, [CallerArgumentExpression(nameof(found))] string what = "") =>
        True(EqualityComparer<T>.Default.Equals(found, wanted), $"{what} is {found}, and should be {wanted}");

    public static void Same<T>(IEnumerable<T> found, params T[] wanted) =>
        Equal(string.Join(", ", found), string.Join(", ", wanted));

    public static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            True(thrown.Message.Contains(words), $"\"{thrown.Message}\" should have \"{words}\"");
            return thrown;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(ErrorKind kind, string words, Action action) =>
        Equal(Throws<CelplayException>(action, words).Kind, kind);

    public static void AllocatesNothing(Action frame)
    {
        for (var i = 0; i < 600; i++) frame();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var i = 0; i < 600; i++) frame();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
    }

    public static void WaitUntil(Func<bool> done)
    {
        for (var clock = Stopwatch.StartNew(); !done(); Thread.Sleep(10)) True(clock.Elapsed.TotalSeconds < 120);
    }

    public static void InFolder(Action<string> action)
    {
        var folder = Directory.CreateTempSubdirectory("celplay é ");
        try
        {
            action(folder.FullName);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
