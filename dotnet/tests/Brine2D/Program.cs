using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;
using Brine2D.Animation;
using Brine2D.Core;
using Brine2D.Rendering;
using Brine2D.Threading;
using Celplay;
using Celplay.Tests;
using AsepriteClipLoader = Celplay.Brine2D.AsepriteClipLoader;

foreach (var file in Conformance.All()) Test(file.Path, () => Conforms(file));
Test("each way to load takes Brine2D's arguments", Arguments);
Test("a texture is taken only if the frames lie on it", Textures);
Test("a marker fires once a pass, on a first frame too", Markers);
Test("pages reach the engine as SDL surfaces", Surfaces);
return Report();

static void Conforms(Conformance file)
{
    var loader = new AsepriteClipLoader();
    if (file.IsAmbiguous)
    {
        Refused(ErrorKind.Ambiguous, "help", () => loader.Load(file.Path));
        return;
    }
    using var sprite = Sprite.Load(file.Path);
    using var animator = new SpriteAnimator();
    loader.ConfigureAnimator(animator, loader.LoadAsync(file.Path).Result);
    Equal(animator.Clips.Count, file.Clips.Length);
    foreach (var (clip, wanted) in animator.Clips.Zip(file.Clips))
    {
        Equal(clip.UserData, (string?)wanted["data"]);
        var (steps, isEndless) = (file.Steps(wanted), (int)wanted["repeat"]! == 0);
        animator.Play(clip.Name);
        // Each step is looked at half a millisecond after it begins, and as long before it ends.
        foreach (var step in isEndless ? [.. steps, .. steps] : steps)
        {
            animator.Update(0.0005f);
            var shown = animator.CurrentFrame!;
            Shows(shown, step, sprite.Pages[0]);
            animator.Update(((int)step["duration_ms"]! - 1) / 1000f);
            True(animator.CurrentFrame == shown && !animator.IsFinished);
            animator.Update(0.0005f);
        }
        animator.Update(0.0005f);
        Equal(animator.IsFinished, !isEndless);
    }
}

// Puts the frame on its canvas as Brine2D's renderer would, with its origin on the pivot.
static void Shows(SpriteFrame frame, JsonNode wanted, Page page)
{
    var size = $"{wanted["picture"]}".Split('x', ':')[..2].Select(int.Parse).ToArray();
    var pivot = wanted["pivot"] is { } point
        ? new Vector2((float)point[0]!, (float)point[1]!) : new Vector2(size[0], size[1]) / 2;
    var (source, pixels, canvas) = (frame.SourceRect, page.ToArray(), new byte[size[0] * size[1] * 4]);
    var corner = Vector2.Round(pivot + frame.DrawOffset - frame.Origin * source.Size);
    for (var y = 0; y < source.Height; y++)
    {
        var (from, to) = ((source.Y + y) * page.Size.Width + source.X, (corner.Y + y) * size[0] + corner.X);
        pixels.AsSpan((int)from * 4, (int)source.Width * 4).CopyTo(canvas.AsSpan((int)to * 4));
    }
    Equal(Conformance.Picture(size[0], size[1], canvas), $"{wanted["picture"]}");

    if (wanted["slices"] is not JsonObject slices) return;
    Equal(frame.NamedHitBoxes?.Count ?? 0, slices.Count);
    foreach (var (name, box) in slices)
    {
        Equal(frame.GetHitBox(name), new Rectangle((float)box![0]!, (float)box[1]!, (float)box[2]!, (float)box[3]!));
    }
    Equal(frame.HitBox, frame.TryGetHitBox("hitbox"));
    Equal(frame.UserData, (string?)Conformance.List(wanted["data"]).FirstOrDefault());
}

static void Arguments()
{
    const string Untagged = "tests/conformance/untagged/hash.json";
    var loader = new AsepriteClipLoader { HitBoxSliceName = "head" };
    IReadOnlyList<AnimationClip>[] ways =
    [
        loader.LoadAsync(Untagged, texturePath: "a.png", defaultClipName: "spin").Result,
        loader.LoadAsync(File.OpenRead(Untagged), texturePath: "a.png", defaultClipName: "spin").Result,
        loader.LoadAsync(File.ReadAllBytes(Untagged), texturePath: "a.png", defaultClipName: "spin").Result,
        loader.Load(File.OpenRead(Untagged), texturePath: "a.png", defaultClipName: "spin"),
        loader.ParseJson(File.ReadAllText(Untagged), texturePath: "a.png", defaultClipName: "spin"),
    ];
    foreach (var clips in ways) True(clips is [{ Name: "spin", TexturePath: "a.png", ClipTint: null }]);
    Equal(loader.Load(Knight)[0].Frames[0].HitBox, new Rectangle(22, 20, 10, 9));
    Refused(ErrorKind.Argument, "CreateTexture", () =>
        loader.Load("tests/conformance/knight/split-layers.json", texturePath: "split-layers.png"));
    foreach (var path in new[] { "no/such.json", "assets", "" }) Throws<FileNotFoundException>(() => loader.Load(path));
    Equal(new AsepriteClipLoader { Options = new() { Hitbox = "head" } }.Load(Knight)[0].Frames[0].HitBox,
        new Rectangle(22, 20, 10, 9));
    Throws<CelplayException>(() => loader.ParseJson("{", "hero.json"), "hero.json");

    var longRun = loader.ParseJson(
        File.ReadAllText("assets/knight.json").Replace("\"repeat\": \"3\"", "\"repeat\": \"65535\""));
    True(longRun.Single(clip => clip.Name == "hurt") is { RepeatCount: 65535, Frames.Count: 2 });
}

static void Textures()
{
    const string Export = "assets/knight.json";
    const string Turned = "tests/field/rotated/rotated.json";
    var (passed, made) = (new SurfaceRecorder(), new SurfaceRecorder());
    AsepriteClipLoader plain = new(), making = new() { CreateTexture = _ => made };
    foreach (var path in new[] { Knight, Turned })
    {
        Refused(ErrorKind.Argument, "CreateTexture", () => plain.Load(path, passed));
        Refused(ErrorKind.Argument, "CreateTexture", () => plain.Load(File.OpenRead(path), texturePath: "a.png"));
        Equal(making.Load(path, passed)[0].Texture, made);
        True(plain.Load(path)[0].Frames.All(frame => frame.SourceRect.Width > 0));
    }
    Equal(making.Load(File.OpenRead(Knight), passed)[0].Texture, made);
    Equal(plain.Load(Export, passed)[0].Texture, passed);
    InFolder(folder =>
    {
        File.Copy(Export, $"{folder}/alone.json");
        Equal(making.Load($"{folder}/alone.json", passed)[0].Texture, passed);
    });
    Equal(new AsepriteClipLoader { Options = new() { Slice = "head" } }.Load(Export).Count, 7);
}

static void Markers()
{
    var (loader, fired) = (new AsepriteClipLoader(), new List<string>());
    using var animator = new SpriteAnimator();
    loader.OnMarker += marker => fired.Add($"{marker.EventName} {animator.CurrentFrameIndex}");
    loader.ConfigureAnimator(animator, loader.Load(Knight));
    foreach (var clip in new[] { "run", "attack" })
    {
        animator.Play(clip);
        for (var tick = 0; tick < 130; tick++) animator.Update(0.007f);
    }
    Same(fired, "footstep 0", "footstep 3", "footstep 0", "footstep 3", "hit 2");
}

static void Surfaces()
{
    var recorder = new SurfaceRecorder();
    var loader = new AsepriteClipLoader { CreateTexture = new Celplay.Brine2D.PageTextures(recorder, recorder).Create };
    True(loader.Load(Knight).All(clip => clip.Texture == recorder));
    var wanted = Sprite.Load(Knight).Pages[0];
    Equal((recorder.Width, recorder.Height), (wanted.Size.Width, wanted.Size.Height));
    True(recorder.Pixels.SequenceEqual(wanted.ToArray()));
}

/// <summary>Reads back, through SDL itself, the surface that the renderer would upload.</summary>
internal sealed class SurfaceRecorder : ITextureContext, IMainThreadDispatcher, ITexture
{
    public List<byte> Pixels { get; } = [];
    public int Width { get; private set; }
    public int Height { get; private set; }
    public string Name => "";
    public bool IsLoaded => true;
    public bool IsMainThread => true;
    public TextureScaleMode ScaleMode => default;
    public int SortKey => 0;

    public ITexture CreateTextureFromSurface(nint surface, int width, int height, TextureScaleMode scaleMode)
    {
        (Width, Height) = (width, height);
        for (var i = 0; i < width * height; i++)
        {
            True(SDL_ReadSurfacePixel(surface, i % width, i / width, out var r, out var g, out var b, out var a) != 0);
            Pixels.AddRange([r, g, b, a]);
        }
        return this;
    }

    public void RunOnMainThread(Action work, bool waitForCompletion = false) => work();
    public Task RunOnMainThreadAsync(Action work, CancellationToken cancellationToken = default) =>
        throw new NotSupportedException();
    public ITexture CreateBlankTexture(int width, int height, TextureScaleMode scaleMode) =>
        throw new NotSupportedException();
    public void ReleaseTexture(ITexture texture) { }
    public void ProcessQueue() { }
    public void SignalShutdown() { }
    public void Dispose() { }

    [DllImport("SDL3")]
    private static extern byte SDL_ReadSurfacePixel(
        nint surface, int x, int y, out byte r, out byte g, out byte b, out byte a);
}
