using System.Runtime.InteropServices.Marshalling;

namespace Celplay;

/// <summary>The order in which a clip shows its frames.</summary>
public enum Direction
{
    /// <summary>0 1 2</summary>
    Forward = (int)DIRECTION_FORWARD,
    /// <summary>2 1 0</summary>
    Reverse = (int)DIRECTION_REVERSE,
    /// <summary>0 1 2 1</summary>
    PingPong = (int)DIRECTION_PING_PONG,
    /// <summary>2 1 0 1</summary>
    PingPongReverse = (int)DIRECTION_PING_PONG_REVERSE,
}

/// <summary>What a finite clip shows once it has finished.</summary>
public enum Ending
{
    /// <summary>The frame that it ended on.</summary>
    HoldLast = (int)ENDING_HOLD_LAST,
    /// <summary>The frame that it began with.</summary>
    HoldFirst = (int)ENDING_HOLD_FIRST,
    /// <summary>Nothing, and it has no boxes.</summary>
    Hide = (int)ENDING_HIDE,
}

/// <summary>How to play a clip this once. The default plays it as the artist set it up.</summary>
public readonly record struct PlayOptions
{
    /// <summary>Multiplies time, and a negative one plays backwards.</summary>
    public float? Speed { get; init; }

    /// <summary>Sets the speed so that the run, or an endless clip's cycle, takes this long.</summary>
    public TimeSpan Fit { get; init; }

    /// <summary>Cross-fades from the clip before over this time.</summary>
    public TimeSpan Fade { get; init; }

    /// <summary>This many one-way passes instead of the tag's, or 0 for no end.</summary>
    public int? Repeat { get; init; }

    /// <summary>This direction instead of the tag's.</summary>
    public Direction? Direction { get; init; }

    /// <summary>What a finite clip shows once it has finished.</summary>
    public Ending Ending { get; init; }

    /// <summary>Plays backwards from the far end.</summary>
    public bool Reversed { get; init; }

    /// <summary>An inner tag that goes round until <see cref="Animator.Release"/>.</summary>
    public string? Hold { get; init; }

    /// <summary>Starts at this step, counted from 0. It goes before the two options below.</summary>
    public long? StartStep { get; init; }

    /// <summary>Starts at this share of the run, from 0 to 1.</summary>
    public double? StartShare { get; init; }

    /// <summary>Starts as far through as the clip before was, as from a walk into a run.</summary>
    public bool KeepPhase { get; init; }

    /// <summary>Makes a call with these options as C has them.</summary>
    internal unsafe T With<TState, T>(ClipRef clip, TState state, PlayCall<TState, T> call)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(Repeat ?? 0, nameof(Repeat));
        var play = new CelplayPlay
        {
            clip = clip.Id,
            hold = Utf8StringMarshaller.ConvertToUnmanaged(Hold),
            fade = Fade.TotalSeconds,
            fit = Fit.TotalSeconds,
            start = StartStep.HasValue ? START_STEP
                : StartShare.HasValue ? START_SHARE
                : KeepPhase ? START_KEEP_PHASE
                : START_USUAL,
            start_at = StartStep ?? StartShare ?? 0,
            speed = Speed ?? 0,
            still = Speed == 0,
            // C keeps 0 for the tag's own repeat.
            repeat = Repeat == 0 ? -1 : Repeat ?? 0,
            direction = (uint)(Direction ?? 0),
            ending = (uint)Ending,
            reversed = Reversed,
        };
        var result = call(state, clip.Name, &play);
        if (play.hold != null) Utf8StringMarshaller.Free(play.hold);
        return result;
    }
}

internal unsafe delegate T PlayCall<TState, T>(TState state, string? clip, CelplayPlay* play);
