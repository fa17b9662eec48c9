using System.Runtime.InteropServices;
using Celplay;
using Celplay.MonoGame;
using Celplay.Tests;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

using var game = new Game();
using var manager = new GraphicsDeviceManager(game) { GraphicsProfile = GraphicsProfile.HiDef };
game.RunOneFrame();
var device = game.GraphicsDevice;
using var batch = new SpriteBatch(device);

foreach (var file in Conformance.All().Where(file => !file.IsAmbiguous)) Test(file.Path, () => Conforms(file));
Test("scale, rotation and a crowd place the same picture", Transforms);
Test("TitleContainer gives an export its image", Title);
Test("sprites of one atlas share a texture until the last lets go", Sharing);
Test("a sprite that has been disposed of draws while it plays", DrawsDisposed);
Test("a saved file reaches its animators", () => InFolder(Reloads));
return Report();

Color[] Render(int width, int height, Action draw)
{
    using var target = new RenderTarget2D(device, width, height);
    device.SetRenderTarget(target);
    device.Clear(Color.Transparent);
    batch.Begin(SpriteSortMode.Deferred, null, SamplerState.PointClamp, null, null);
    draw();
    batch.End();
    device.SetRenderTarget(null);
    var pixels = new Color[width * height];
    target.GetData(pixels);
    return pixels;
}

// The screen holds premultiplied colours, so the picture that has the expected CRC is premultiplied to compare.
void Conforms(Conformance file)
{
    using var content = new SpriteContent(device, ".");
    using var straight = Sprite.Load(file.Path);
    using var animator = content.CreateAnimator(file.Path);
    foreach (var (clip, expected) in straight.Clips.Zip(file.Clips))
    {
        animator.Play(clip.Name);
        foreach (var step in file.Steps(expected))
        {
            var frame = straight.Frames[animator.Frame!.Value];
            var (width, height, origin) = (frame.Size.Width, frame.Size.Height, frame.Origin?.ToXna() ?? Vector2.Zero);
            var wanted = Canvas(straight, frame);
            Equal(Conformance.Picture(width, height, MemoryMarshal.AsBytes(wanted.AsSpan())), $"{step["picture"]}");
            animator.FlipX = false;
            Alike(Render(width, height, () => batch.Draw(animator, origin)), wanted);
            animator.FlipX = true;
            var mirrored = wanted.Chunk(width).SelectMany(Enumerable.Reverse).ToArray();
            Alike(Render(width, height, () => batch.Draw(animator, origin with { X = width - origin.X })), mirrored);
            animator.StepBy(1);
        }
    }
}

static Color[] Canvas(Sprite sprite, Frame frame)
{
    var canvas = new Color[frame.Size.Width * frame.Size.Height];
    foreach (var quad in frame.GetQuads(frame.Origin))
    {
        var (page, source, target) = (sprite.Pages[quad.Page], quad.Source, quad.Target.ToXna());
        var pixels = MemoryMarshal.Cast<byte, Color>(page.ToArray().AsSpan());
        for (var y = 0; y < source.Height; y++)
        {
            pixels.Slice((source.Y + y) * page.Size.Width + source.X, source.Width)
                .CopyTo(canvas.AsSpan((target.Y + y) * frame.Size.Width + target.X));
        }
    }
    return canvas;
}

static void Alike(Color[] drawn, Color[] straight)
{
    foreach (var (found, wanted) in drawn.Zip(straight))
    {
        var error = Vector4.Distance(found.ToVector4(), Color.FromNonPremultiplied(wanted.ToVector4()).ToVector4());
        if (error > 2f / 255) Equal(found, wanted);
    }
}

void Transforms()
{
    using var sprite = Sprite.Load(Knight);
    using var hero = new Animator(sprite);
    using var crowd = new Crowd(sprite);
    var (middle, scale) = (new Vector2(100), new Vector2(-2, 2));
    hero.Play("attack", new() { StartStep = 2 });
    crowd.Add("attack", new() { StartStep = 2 });
    var plain = Render(200, 200, () => batch.Draw(hero, middle, scale: scale));
    True(plain.Any(pixel => pixel.A == 255) && plain.All(pixel => pixel.R <= pixel.A));
    True(Render(200, 200, () => batch.Draw(crowd, [middle.ToPlace(scale)])).SequenceEqual(plain));
    True(Render(200, 200, () => batch.Draw(hero, middle, rotation: MathF.PI, scale: scale))
        .SequenceEqual(Enumerable.Reverse(plain)));
    Equal(hero.GetRectangle("blade", middle, scale), new Rectangle(40, 44, 42, 48));
    AllocatesNothing(() =>
    {
        batch.Begin();
        batch.Draw(hero, middle);
        batch.End();
    });
}

void Title()
{
    using var content = new SpriteContent(device);
    string InTitle(string path) => $"Content/{Path.GetFileName(path)}";
    Directory.CreateDirectory($"{AppContext.BaseDirectory}/Content");
    foreach (var path in new[] { Knight, "assets/knight.json", "assets/knight.png" })
    {
        File.Copy(path, $"{AppContext.BaseDirectory}/{InTitle(path)}", true);
    }
    Color[] Picture(string name) => Render(64, 48, () => batch.Draw(content.CreateAnimator(name), new Vector2(26, 44)));
    var native = Picture("Content/knight.aseprite");
    True(native.Any(pixel => pixel.A > 0) && native.SequenceEqual(Picture("Content\\knight.json")));
    True(content.Load("Content/knight.json") == content.Load("./Content/../Content/knight.json"));
    Refused(ErrorKind.Io, "Content/nobody.ase", () => content.Load("Content/nobody.ase"));
}

void Sharing()
{
    var atlas = Sprite.Atlas([Sprite.Load(Knight), Sprite.Load(Duelist)]);
    var texture = atlas[0].GetTextures(device)[0];
    Equal(atlas[1].GetTextures(device)[0], texture);
    var normals = atlas[1].Map("normal");
    var pixels = new byte[texture.Width * texture.Height * 4];
    normals.GetTextures(device)[0].GetData(pixels);
    True(pixels.SequenceEqual(normals.Pages[0].ToArray()));
    atlas[0].DisposeTextures();
    True(!texture.IsDisposed);
    atlas[1].DisposeTextures();
    True(texture.IsDisposed);
}

void DrawsDisposed()
{
    Animator hero;
    using (var sprite = Sprite.Load(Knight)) hero = new(sprite);
    True(Render(64, 48, () => batch.Draw(hero, new Vector2(26, 44))).Any(pixel => pixel.A == 255));
}

void Reloads(string folder)
{
    var (path, messages) = ($"{folder}/hero.aseprite", new List<string>());
    File.Copy(Knight, path);
    using var content = new SpriteContent(device, folder);
    using var hero = content.CreateAnimator("hero.aseprite");
    content.CreateAnimator("hero.aseprite").Dispose();
    content.ReloadFailed += messages.Add;
    content.Reloaded += (_, _) => messages.Add("reloaded");
    hero.Play("run");
    Color[] Picture() => Render(200, 200, () => batch.Draw(hero, new Vector2(60)));
    var before = Picture();
    void WaitFor(string words) => WaitUntil(() =>
    {
        content.Update();
        return messages.Exists(message => message.Contains(words));
    });

    File.WriteAllText(path, "damaged");
    WaitFor("hero.aseprite");
    True(Picture().SequenceEqual(before));
    File.Copy(Duelist, path, overwrite: true);
    WaitFor("reloaded");
    True(hero.ClipName == "run" && hero.Sprites[0] == content.Load("hero.aseprite")
        && !Picture().SequenceEqual(before));
}
