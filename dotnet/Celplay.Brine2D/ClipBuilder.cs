#nullable enable
using System;
using System.Linq;
using System.Numerics;
using Brine2D.Animation;
using Brine2D.Core;
using Brine2D.Rendering;

namespace Celplay.Brine2D;

/// <summary>
/// Turns one sprite into Brine2D's clips. Each step becomes a frame, because Brine2D's ping-pong counts round trips
/// where Aseprite counts passes, and it has no inner tags.
/// </summary>
internal sealed class ClipBuilder(Sprite sprite, string source, string hitBox, Action<ClipEventArgs> onMarker)
{
    /// <summary>
    /// A longer run repeats its cycle, since Brine2D sorts a clip's events again for each that is added.
    /// </summary>
    private const int LongestRun = 1024;

    /// <summary>An event fires once playback has passed its time, so one at 0 would be missed at <c>Play</c>.</summary>
    private const float JustAfterStart = 1e-6f;

    private const string LoadByPath = "load it by its path, with CreateTexture set";

    private readonly Picture?[] pictures = new Picture?[sprite.Frames.Count];
    private ITexture[] pages = [];

    /// <summary>What is read once for each frame of the timeline.</summary>
    private sealed record Picture(Quad Quad, Vector2 Origin, Hitbox[] Boxes, string[] Markers, float Seconds);

    public AnimationClip[] Build(ITexture? texture, string? texturePath, Func<Page, ITexture>? createTexture)
    {
        if (sprite.FindWarning("no-image") is { } loss) throw Refusal(loss, LoadByPath);
        var hasImage = texture is not null || texturePath is not null;
        // The game's texture is the export's image. Pages that were read may have been drawn or laid out anew.
        if (hasImage && sprite.Pages is [{ HasPixels: true }, ..] or [_, _, ..])
        {
            if (createTexture is null) throw Refusal("its frames are not on the given texture", LoadByPath);
            (hasImage, texture, texturePath) = (false, null, null);
        }
        if (!hasImage && createTexture is not null) pages = [.. sprite.Pages.Select(createTexture)];
        var clips = new AnimationClip[sprite.Clips.Count];
        for (var i = 0; i < clips.Length; i++)
        {
            clips[i] = Build(sprite.Clips[i]);
            clips[i].Texture = pages.Length > 0 ? pages[0] : texture;
            clips[i].TexturePath = texture is null ? texturePath : null;
        }
        return clips;
    }

    private AnimationClip Build(Clip clip)
    {
        var cycle = clip.GetCycle();
        var isOnce = clip.Repeat > 0 && clip.Steps <= Math.Max(LongestRun, cycle.Length);
        var built = new AnimationClip(clip.Name)
        {
            PlaybackMode = isOnce ? PlaybackMode.OnceHoldLast : PlaybackMode.Loop,
            RepeatCount = clip.Repeat == 0 || isOnce ? 0 : (int)(clip.Steps / cycle.Length),
            UserData = clip.UserData.Text,
        };
        for (var step = 0; step < (isOnce ? clip.Steps : cycle.Length); step++)
        {
            var index = cycle[step % cycle.Length];
            var picture = pictures[index] ??= Read(sprite.Frames[index]);
            built.AddFrame(ToFrame(picture));
            foreach (var marker in picture.Markers)
            {
                if (step == 0) built.AddEvent(marker, JustAfterStart, onMarker);
                else built.AddEventAtFrame(marker, step, onMarker);
            }
        }
        return built;
    }

    private Picture Read(Frame frame)
    {
        // With its origin in its own place, all is in the canvas's coordinates, as Brine2D's boxes are.
        Place canvas = frame.Origin ?? Vector2.Zero;
        var quads = frame.GetQuads(canvas);
        if (quads.Length > 1)
        {
            throw Refusal(
                "its layers are apart, and a SpriteFrame is one picture",
                $"{LoadByPath}, and without the option Parts");
        }
        var quad = quads.Length > 0 ? quads[0] : default;

        // Trim goes into the origin: Brine2D neither scales nor turns DrawOffset. Without a pivot it centres the
        // canvas.
        var pivot = frame.Origin ?? new Vector2(frame.Size.Width, frame.Size.Height) / 2;
        var target = quad.Target;
        var origin = target.IsEmpty ? Vector2.Zero : (pivot - target.Location.ToVector2()) / target.Size.ToVector2();
        return new(quad, origin, frame.GetBoxes(canvas), frame.GetMarkers(), (float)frame.Duration.TotalSeconds);
    }

    private SpriteFrame ToFrame(Picture picture)
    {
        var frame = new SpriteFrame(ToRectangle(picture.Quad.Source), picture.Seconds)
        {
            Origin = picture.Origin,
            Texture = picture.Quad.Page > 0 ? pages.ElementAtOrDefault(picture.Quad.Page) : null,
            UserData = picture.Markers.Length > 0 ? picture.Markers[0] : null,
        };
        foreach (var box in picture.Boxes)
        {
            var name = box.Name;
            for (var twin = 2; frame.TryGetHitBox(name) is not null; twin++) name = $"{box.Name}#{twin}";
            frame.SetHitBox(name, ToRectangle(box.Bounds));
            if (name == hitBox) frame.HitBox = ToRectangle(box.Bounds);
        }
        return frame;
    }

    private static Rectangle ToRectangle(System.Drawing.RectangleF box) => new(box.X, box.Y, box.Width, box.Height);

    private CelplayException Refusal(string cause, string cure) =>
        new(ErrorKind.Argument, $"{source}: {cause}\nhelp: {cure}");
}
