namespace Celplay;

/// <summary>
/// A tag, ready to play. It plays only on the sprite that gave it, so look it up again after a reload.
/// </summary>
public sealed unsafe class Clip
{
    private readonly Sprite sprite;
    private readonly CelplayClip clip;

    internal Clip(Sprite sprite, CelplayClip clip) =>
        (this.sprite, this.clip, Name) = (sprite, clip, Text.Name(clip.name)!);

    /// <summary>Its name, which no other clip of the sprite has.</summary>
    public string Name { get; }

    /// <summary>The number of steps in the whole run of a finite clip, or in one cycle of an endless one.</summary>
    public long Steps => (long)clip.steps;

    /// <summary>How long those take.</summary>
    public TimeSpan Duration => Seconds.ToTime(clip.seconds);

    /// <summary>Its one-way passes, or 0 if it is endless.</summary>
    public int Repeat => Math.Max(clip.repeat, 0);

    /// <summary>The tag's direction.</summary>
    public Direction Direction => (Direction)clip.direction;

    /// <summary>What the artist attached to the tag.</summary>
    public UserData UserData => sprite.Data(clip.user_data);

    internal ulong Id => clip.id;

    /// <summary>The frame of each step in one cycle. Its <see cref="Steps"/> go round these.</summary>
    public int[] GetCycle()
    {
        using var loan = sprite.LendToRead();
        return Arrays.Read((loan, Id), static ((Loan Loan, ulong Id) of, int* frames, nuint room) =>
            celplay_clip_frames(of.Loan.Pointer, of.Id, (uint*)frames, room));
    }

    /// <summary>Its name.</summary>
    public override string ToString() => Name;
}

/// <summary>The clip to play. Pass its name, or a <see cref="Clip"/> to spare the look-up.</summary>
public readonly struct ClipRef
{
    private ClipRef(string? name, ulong id) => (Name, Id) = (name, id);

    internal string? Name { get; }

    internal ulong Id { get; }

    /// <summary>The clip of this name.</summary>
    public static implicit operator ClipRef(string name) => new(name, 0);

    /// <summary>This clip.</summary>
    public static implicit operator ClipRef(Clip clip) => new(null, clip?.Id ?? 0);
}
