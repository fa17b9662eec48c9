using System.Collections;

namespace Celplay;

/// <summary>What happened. Each says what the event's name is.</summary>
public enum EventKind
{
    /// <summary>This clip began.</summary>
    Started = (int)CelplayEventKind.Started,
    /// <summary>A step was entered that has this text in its frame data.</summary>
    Marker = (int)CelplayEventKind.Marker,
    /// <summary>A step was entered. The name is empty, and the event's frame is set.</summary>
    Frame = (int)CelplayEventKind.Frame,
    /// <summary>The frames of this inner tag were entered.</summary>
    TagEntered = (int)CelplayEventKind.TagEntered,
    /// <summary>The frames of this inner tag were left.</summary>
    TagLeft = (int)CelplayEventKind.TagLeft,
    /// <summary>This endless clip began its cycle again.</summary>
    Looped = (int)CelplayEventKind.Looped,
    /// <summary>This finite clip ended.</summary>
    Finished = (int)CelplayEventKind.Finished,
    /// <summary>This clip was stopped or replaced before it finished.</summary>
    Interrupted = (int)CelplayEventKind.Interrupted,
    /// <summary>The state machine entered this state.</summary>
    StateEntered = (int)CelplayEventKind.StateEntered,
    /// <summary>The state machine left this state.</summary>
    StateExited = (int)CelplayEventKind.StateExited,
}

/// <summary>Something that happened during an advance. None is lost in a long advance, and none comes twice.</summary>
/// <param name="Kind">What happened.</param>
/// <param name="Name">The clip, marker, tag or state.</param>
/// <param name="Frame">The frame that a frame event's step shows. Otherwise 0.</param>
/// <param name="Member">The member of a crowd that it happened to. Otherwise 0.</param>
public readonly record struct AnimationEvent(EventKind Kind, string Name, int Frame, int Member)
{
    /// <summary>Whether it is this marker.</summary>
    public bool IsMarker(string name) => Kind == EventKind.Marker && Name == name;

    /// <summary>Whether it is the end of this clip.</summary>
    public bool IsFinished(string clip) => Kind == EventKind.Finished && Name == clip;

    internal static unsafe AnimationEvent From(in CelplayEvent happened) =>
        new((EventKind)happened.kind, Text.Name(happened.name, happened.name_len), (int)happened.frame,
            (int)happened.member);
}

/// <summary>
/// The events of an animator's last advance. Each is given once, and those that are not read by the next advance are
/// dropped. <c>foreach</c> allocates nothing, and its body may play another clip or reload. It ends early if its body
/// restores the animator or disposes of it.
/// </summary>
public readonly struct AnimationEvents : IEnumerable<AnimationEvent>
{
    /// <summary>Null when there are none, which spares a call.</summary>
    private readonly Animator? animator;

    internal AnimationEvents(Animator? animator) => this.animator = animator;

    /// <summary>Reads those that are left.</summary>
    public Enumerator GetEnumerator() => new(animator);

    IEnumerator<AnimationEvent> IEnumerable<AnimationEvent>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Takes one event after another.</summary>
    public struct Enumerator : IEnumerator<AnimationEvent>
    {
        private readonly Animator? animator;
        private readonly int era;
        private AnimationEvent current;

        internal Enumerator(Animator? animator) => (this.animator, era) = (animator, animator?.Era ?? 0);

        /// <inheritdoc/>
        public readonly AnimationEvent Current => current;

        readonly object IEnumerator.Current => current;

        /// <inheritdoc/>
        public bool MoveNext() => animator is not null && animator.Era == era && animator.NextEvent(out current);

        /// <inheritdoc/>
        public readonly void Dispose() { }

        readonly void IEnumerator.Reset() => throw new NotSupportedException("Each event is given once.");
    }
}
