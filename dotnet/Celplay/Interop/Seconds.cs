namespace Celplay.Interop;

/// <summary>The C library's time.</summary>
internal static class Seconds
{
    /// <summary>Rounds, where <see cref="TimeSpan.FromSeconds(double)"/> would cut short, and takes infinity.</summary>
    public static TimeSpan ToTime(double seconds) => seconds < TimeSpan.MaxValue.TotalSeconds - 1
        ? TimeSpan.FromTicks((long)Math.Round(seconds * TimeSpan.TicksPerSecond))
        : TimeSpan.MaxValue;
}
