using System.Numerics;

namespace Celplay;

public sealed unsafe partial class Animator
{
    /// <summary>The index of the frame on show, or null once a clip has hidden.</summary>
    public int? Frame => Leave(celplay_frame(Enter())) is var frame and not NO_FRAME ? (int)frame : null;

    /// <summary>The name of the clip on show.</summary>
    public string ClipName => Leave(Text.Name(celplay_clip_name(Enter()))!);

    /// <summary>
    /// Whether a clip has been started, and has neither finished nor been stopped. A paused clip counts.
    /// </summary>
    public bool IsPlaying => Leave(celplay_is_playing(Enter()));

    /// <summary>Whether the last clip, with none queued behind it, has ended.</summary>
    public bool IsFinished => Leave(celplay_is_finished(Enter()));

    /// <summary>Whether a cross-fade is under way.</summary>
    public bool IsFading => Leave(celplay_is_fading(Enter()));

    /// <summary>Whether it is paused. A pause lasts through changes of clip.</summary>
    public bool IsPaused
    {
        get => Leave(celplay_is_paused(Enter()));
        set => Check(celplay_set_paused(Enter(), value));
    }

    /// <summary>
    /// Its own speed, by which each play's is multiplied. It may be negative. NaN and infinity are ignored.
    /// </summary>
    public float Speed
    {
        get => Leave(celplay_speed(Enter()));
        set => Check(celplay_set_speed(Enter(), value));
    }

    /// <summary>The present step, through the whole run or through an endless clip's cycle.</summary>
    public long Step => (long)Leave(celplay_step(Enter()));

    /// <summary>How far into that run or cycle it is, as measured at speed 1.</summary>
    public TimeSpan Time => Seconds.ToTime(Leave(celplay_time(Enter())));

    /// <summary>The advance that takes it to the end of that, at its present speed.</summary>
    public TimeSpan TimeLeft => Seconds.ToTime(Leave(celplay_time_left(Enter())));

    /// <summary>How far through it is, from 0 to 1.</summary>
    public double Progress => Leave(celplay_progress(Enter()));

    /// <summary>Whether the clip has a hold that has not been released.</summary>
    public bool IsHolding => Leave(celplay_is_holding(Enter()));

    /// <summary>How much of a freeze is left.</summary>
    public TimeSpan FreezeLeft => Seconds.ToTime(Leave(celplay_freeze_left(Enter())));

    /// <summary>
    /// How far the point of the option <c>Origin</c> moved in the last advance, in the artist's pixels and mirrored
    /// with the flips.
    /// </summary>
    public Vector2 Motion
    {
        get
        {
            CelplayVec2 motion;
            Check(celplay_motion(Enter(), &motion));
            return motion.ToVector();
        }
    }

    /// <summary>The names of the clips that wait their turn.</summary>
    public string[] GetQueued() =>
        Leave(Text.Names(Arrays.Read((nint)Enter(), static (nint self, nint* names, nuint room) =>
            celplay_queued((void*)self, (byte**)names, room))));

    /// <summary>
    /// Goes to a step, with no event. Past the end, an endless clip wraps and a finite one stays on its last.
    /// </summary>
    public void SeekStep(long step) => Check(celplay_seek_step(Enter(), (ulong)Math.Max(step, 0)));

    /// <summary>Goes this many steps on, or back if it is negative.</summary>
    public void StepBy(long steps) => Check(celplay_step_by(Enter(), steps));

    /// <summary>Goes to a time from the clip's start.</summary>
    public void SeekTime(TimeSpan time) => Check(celplay_seek_time(Enter(), time.TotalSeconds));

    /// <summary>Goes to a share of the run or cycle, from 0 to 1.</summary>
    public void SeekShare(double share) => Check(celplay_seek_share(Enter(), share));

    /// <summary>Lets the held tag end its pass, and the clip go on.</summary>
    public void Release() => Check(celplay_release(Enter()));

    /// <summary>
    /// Hit-stop: it stands still for the next so much of the game's time. The longer of two freezes holds.
    /// </summary>
    public void Freeze(TimeSpan time) => Check(celplay_freeze(Enter(), time.TotalSeconds));

    /// <summary>
    /// Whether an inner tag of this name shows now, such as a window in which an attack may be cancelled.
    /// </summary>
    public bool InTag(string name) => Leave(celplay_in_tag(Enter(), Text.Required(name)));
}
