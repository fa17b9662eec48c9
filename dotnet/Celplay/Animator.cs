using System.Runtime.CompilerServices;

namespace Celplay;

/// <summary>One character's playback: a clip, a queue, a fade and perhaps a state machine.</summary>
public sealed unsafe partial class Animator : Playback
{
    /// <summary>An animator that plays nothing yet, and shows the first frame of the first clip.</summary>
    public Animator(Sprite sprite) : base(sprite, &celplay_animator_new) { }

    private Animator(Animator original)
        : base(original, celplay_animator_clone(original.Enter())) => original.Leave(true);

    /// <summary>
    /// The events of the last advance that are still unread. After <see cref="Restore"/>, those of that advance.
    /// </summary>
    public AnimationEvents Events => new(this);

    /// <summary>Moves on. A negative time is no time. Advancing by a and then by b equals advancing by a + b.</summary>
    public AnimationEvents Advance(TimeSpan time) => Advance(time.TotalSeconds);

    /// <summary>The same for an engine that counts in seconds. NaN is no time.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public AnimationEvents Advance(double seconds) => new(Leave(celplay_advance(Enter(), seconds)) ? this : null);

    /// <summary>
    /// Plays a clip and empties the queue. If it is playing, nothing changes; if it has finished, it starts again.
    /// </summary>
    /// <exception cref="CelplayException">No clip has that name.</exception>
    public void Play(ClipRef clip, in PlayOptions options = default) =>
        Check(options.With(clip, (nint)Enter(), static (self, name, play) => celplay_play((void*)self, name, play)));

    /// <summary>
    /// Like <see cref="Play"/>, but a finished clip stays finished, so a game can call it on every update.
    /// </summary>
    public void Set(ClipRef clip, in PlayOptions options = default) =>
        Check(options.With(clip, (nint)Enter(), static (self, name, play) => celplay_set((void*)self, name, play)));

    /// <summary>Like <see cref="Play"/>, but it always starts again.</summary>
    public void Restart(ClipRef clip, in PlayOptions options = default) =>
        Check(options.With(clip, (nint)Enter(), static (self, name, play) => celplay_restart((void*)self, name, play)));

    /// <summary>
    /// Plays a clip after the others, with the time that they leave over. An endless one gives way at its cycle's end.
    /// </summary>
    public void Queue(ClipRef clip, in PlayOptions options = default) =>
        Check(options.With(clip, (nint)Enter(), static (self, name, play) => celplay_queue((void*)self, name, play)));

    /// <summary>Empties the queue.</summary>
    public void ClearQueue() => Check(celplay_clear_queue(Enter()));

    /// <summary>Interrupts the clip, empties the queue and ends any fade. The frame stays on show.</summary>
    public void Stop() => Check(celplay_stop(Enter()));

    /// <summary>Makes the present cycle the last.</summary>
    public void StopAfterCycle() => Check(celplay_stop_after_cycle(Enter()));

    /// <summary>Makes a marker fire, for this animator only, whenever the clip enters this step of its cycle.</summary>
    public void AddMarker(string clip, int step, string marker) =>
        Check(celplay_add_marker(Enter(), clip, (uint)step, marker));

    /// <summary>
    /// Makes the clips of another sprite playable, and gives its index in <see cref="Playback.Sprites"/>.
    /// </summary>
    public int AddSprite(Sprite sprite)
    {
        using var loan = Sprite.Lend(sprite);
        var index = celplay_add_sprite(Enter(), loan.Pointer);
        if (index >= 0) Keep(index, sprite);
        Check(index >= 0);
        return index;
    }

    /// <summary>
    /// Takes a new version of one of its sprites. Clips are found again by name, and keep their time.
    /// </summary>
    /// <exception cref="CelplayException">A clip in use is gone. The reload is done all the same.</exception>
    public void Reload(Sprite sprite, int index = 0)
    {
        using var loan = Sprite.Lend(sprite);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual((uint)index, (uint)Sprites.Count, nameof(index));
        var isWhole = celplay_reload(Enter(), (uint)index, loan.Pointer);
        Keep(index, sprite);
        Check(isWhole);
    }

    /// <summary>
    /// All of its state, as bytes that any system and any later celplay can restore. It outlives changes to the art.
    /// </summary>
    public byte[] Snapshot() => Leave(Arrays.Read((nint)Enter(), static (nint self, byte* bytes, nuint room) =>
        celplay_snapshot((void*)self, bytes, room)));

    /// <summary>
    /// Takes on such a state. It must have the same sprites and machine. After an exception nothing has changed.
    /// </summary>
    public void Restore(ReadOnlySpan<byte> snapshot)
    {
        fixed (byte* bytes = snapshot) Check(celplay_restore(Enter(), bytes, (nuint)snapshot.Length));
        EndEra();
    }

    /// <summary>
    /// A new animator in the same state. For rollback within one run of a game, this is quicker than a snapshot.
    /// </summary>
    public Animator Clone() => new(this);

    internal bool NextEvent(out AnimationEvent happened)
    {
        CelplayEvent next;
        var isThere = celplay_next_event(Enter(), &next);
        happened = isThere ? AnimationEvent.From(next) : default;
        return Leave(isThere);
    }

    private protected override void Free(void* handle) => celplay_animator_free(handle);
}
