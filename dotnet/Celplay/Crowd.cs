using System.Numerics;

namespace Celplay;

/// <summary>
/// Thousands of simple players of one sprite, advanced in one call. A member has no queue, fade, hold or machine.
/// </summary>
public sealed unsafe class Crowd : Playback
{
    private AnimationEvent[]? events;

    /// <summary>An empty crowd.</summary>
    public Crowd(Sprite sprite) : base(sprite, &celplay_crowd_new) { }

    /// <summary>The number of members.</summary>
    public int Count => Leave(celplay_crowd_size(Enter()));

    /// <summary>Where a member is now.</summary>
    public CrowdMember this[int member]
    {
        get
        {
            CelplayMember state;
            Check(celplay_crowd_member(Enter(), (uint)member, &state));
            return new(Sprites[0], state);
        }
    }

    /// <summary>Adds a member, and gives its index.</summary>
    public int Add(ClipRef clip, in PlayOptions options = default) => Library.Check(Leave(
        options.With(clip, (nint)Enter(), static (self, name, play) => celplay_crowd_add((void*)self, name, play))));

    /// <summary>Takes a member out. The last one gets its index, so move its place too.</summary>
    public void SwapRemove(int member) => Check(celplay_crowd_remove(Enter(), (uint)member));

    /// <summary>Starts a clip on a member, whatever it was playing.</summary>
    public void Restart(int member, ClipRef clip, in PlayOptions options = default) =>
        Check(options.With(clip, new Query(Enter(), null, (uint)member), static (query, name, play) =>
            celplay_crowd_restart(query.Handle, query.Index, name, play)));

    /// <summary>Advances every member. It touches only those whose step ends.</summary>
    public void Advance(TimeSpan time) => Advance(time.TotalSeconds);

    /// <summary>The same for an engine that counts in seconds.</summary>
    public void Advance(double seconds) => Check(celplay_crowd_advance(Enter(), seconds));

    /// <summary>
    /// The events of the last advance, by rising member. To remove members as you read, go from the last to the first.
    /// </summary>
    public ReadOnlySpan<AnimationEvent> GetEvents()
    {
        CelplayEvent* first;
        var count = celplay_crowd_events(Enter(), &first);
        var found = Arrays.Take(ref events, Math.Max(count, 0));
        for (var i = 0; i < found.Length; i++) found[i] = AnimationEvent.From(first[i]);
        Check(count >= 0);
        return found;
    }

    /// <summary>
    /// All that there is to draw, by rising member. <paramref name="places"/> has one for each member.
    /// </summary>
    public ReadOnlySpan<Quad> GetQuads(ReadOnlySpan<Place> places)
    {
        fixed (Place* first = places)
        {
            var found = Arrays.Read(ref Buffer.Quads, ((nint)Enter(), (nint)first, places.Length),
                static ((nint Self, nint Places, int Count) of, Quad* quads, nuint room) =>
                    celplay_crowd_quads(
                        (void*)of.Self, (CelplayPlace*)of.Places, (nuint)of.Count, (CelplayQuad*)quads, room));
            Leave(true);
            return found;
        }
    }

    /// <summary>A member's boxes.</summary>
    public ReadOnlySpan<Hitbox> GetBoxes(int member, Place? place = null) =>
        ReadBoxes(ref Buffer.Boxes, new(Enter(), place, (uint)member),
            static (query, boxes, room) => celplay_crowd_boxes(query.Handle, query.Index, &query.Place, boxes, room));

    /// <summary>A member's painted points.</summary>
    public ReadOnlySpan<NamedPoint> GetPoints(int member, Place? place = null) =>
        ReadPoints(new(Enter(), place, (uint)member),
            static (query, points, room) =>
                celplay_crowd_points(query.Handle, query.Index, &query.Place, points, room));

    /// <summary>Pauses or resumes a member.</summary>
    public void SetPaused(int member, bool paused) => Check(celplay_crowd_set_paused(Enter(), (uint)member, paused));

    /// <summary>Changes a member's speed.</summary>
    public void SetSpeed(int member, float speed) => Check(celplay_crowd_set_speed(Enter(), (uint)member, speed));

    /// <summary>Moves a member to a time from its clip's start.</summary>
    public void SeekTime(int member, TimeSpan time) =>
        Check(celplay_crowd_seek_time(Enter(), (uint)member, time.TotalSeconds));

    /// <summary>Takes a new version of its sprite. Clips are found again by name, and keep their time.</summary>
    /// <exception cref="CelplayException">A clip in use is gone. The reload is done all the same.</exception>
    public void Reload(Sprite sprite)
    {
        using var loan = Sprite.Lend(sprite);
        var isWhole = celplay_crowd_reload(Enter(), loan.Pointer);
        Keep(0, sprite);
        Check(isWhole);
    }

    private protected override bool SetOrigin(CelplayVec2* origin) => celplay_crowd_set_origin(Enter(), origin);

    private protected override bool SetAnchor(Vector2 anchor) => celplay_crowd_set_anchor(Enter(), anchor.X, anchor.Y);

    private protected override void Free(void* handle) => celplay_crowd_free(handle);
}

/// <summary>Where a member of a crowd was when it was asked.</summary>
public readonly struct CrowdMember
{
    private readonly Sprite sprite;
    private readonly CelplayMember state;

    internal CrowdMember(Sprite sprite, CelplayMember state) => (this.sprite, this.state) = (sprite, state);

    /// <summary>Its clip.</summary>
    public Clip Clip => sprite.ClipWithId(state.clip);

    /// <summary>Its step, through the whole run or through an endless clip's cycle.</summary>
    public long Step => (long)state.step;

    /// <summary>How far into that it is, as measured at speed 1.</summary>
    public TimeSpan Time => Seconds.ToTime(state.time);

    /// <summary>The same from 0 to 1.</summary>
    public double Progress => state.progress;

    /// <summary>The index of the frame on show, or null once its clip has hidden.</summary>
    public int? Frame => state.frame == NO_FRAME ? null : (int)state.frame;

    /// <summary>Its speed.</summary>
    public float Speed => state.speed;

    /// <summary>Whether it is paused.</summary>
    public bool IsPaused => state.paused;

    /// <summary>Whether its clip has ended.</summary>
    public bool IsFinished => state.finished;
}
