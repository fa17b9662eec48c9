using System.Drawing;
using System.Numerics;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text;

namespace Celplay.Tests;

internal static class Loading
{
    public static void Run()
    {
        Test("each way to load gives the same sprite", EachWayToLoad);
        Test("a sprite shows what the artist made", Contents);
        Test("options reach the import", Options);
        Test("bad input names its cause", BadInput);
        Test("an endless stream is refused", () => Refused(ErrorKind.Limit, "file_bytes", () =>
            Sprite.Load(File.OpenRead("/dev/zero"), new() { Limits = new() { ["file_bytes"] = 100_000 } })));
        Test("sprites share pages, and a pack loads again", () => InFolder(Packing));
        Test("a saved file comes as a reload", () => InFolder(Watching));
        Test("the assembly uses no reflection", NoReflection);
    }

    private static void EachWayToLoad()
    {
        foreach (var path in new[] { Knight, "assets/knight.json" })
        {
            static Stream? Open(string name) => File.Exists(name) ? File.OpenRead(name) : null;
            using var wanted = Sprite.Load(path);
            Sprite[] ways =
            [
                Sprite.Load(File.ReadAllBytes(path), null, path, Open),
                Sprite.Load(File.OpenRead(path), null, path, Open),
                Sprite.LoadAsync(path).Result,
                Sprite.LoadAsync(File.OpenRead(path), null, path, Open).Result,
            ];
            foreach (var found in ways)
            {
                Equal(found.Describe(), wanted.Describe());
                True(found.Pages[0].ToArray().SequenceEqual(wanted.Pages[0].ToArray()));
            }
        }
        var renamed = File.ReadAllText("assets/knight.json").Replace("knight.png", "gone/old.png");
        using var export = Sprite.Load(Encoding.UTF8.GetBytes(renamed), null, "assets/knight.json", File.OpenRead);
        Equal(export.Pages[0].Size, Sprite.Load("assets/knight.json").Pages[0].Size);
        Throws<OperationCanceledException>(() =>
            Sprite.LoadAsync(Knight, null, new(canceled: true)).GetAwaiter().GetResult());
    }

    private static void Contents()
    {
        using var knight = Sprite.Load(Knight);
        Same(knight.Clips.Select(clip => clip.Name), "idle", "run", "attack", "jump", "hurt", "vanish", "appear");
        var jump = knight.GetClip("jump");
        Equal((jump.Steps, jump.Duration, jump.Repeat, jump.Direction), (5, Ms(500), 2, Direction.PingPong));
        Same(jump.GetCycle(), 15, 16, 17, 16);
        var melee = knight.GetClip("attack").UserData;
        Equal((melee.Text, melee.GetNumber("damage"), melee.GetText("damage")), ("melee", 12, null));
        var legacy = Sprite.Load("tests/conformance/legacy/legacy.aseprite");
        Equal(legacy.GetClip("Loop").UserData.Color, Color.FromArgb(255, 0, 0, 0));
        var frame = knight.Frames[12];
        Equal((frame.Duration, frame.Size, frame.Origin), (Ms(40), new Size(64, 48), new Vector2(26, 44)));
        Same(frame.GetMarkers(), "hit");
        Equal(frame.GetBoxes().Single(box => box.Name == "blade").Bounds, new RectangleF(9, -28, 21, 24));
        Same(knight.Warnings);
        True(Sprite.Load("tests/conformance/names/names.aseprite").Warnings.Count > 0);
        True(Version.TryParse(Sprite.LibraryVersion, out _));

        using var duelist = Sprite.Load(Duelist);
        using var normals = duelist.Map("normal");
        Equal(normals.Pages[0].Size, duelist.Pages[0].Size);
        True(!normals.Pages[0].ToArray().SequenceEqual(duelist.Pages[0].ToArray()));
        using var premultiplied = Sprite.Load(Duelist, new() { Premultiply = true });
        True(premultiplied.Map("normal") is { IsMap: true, IsPremultiplied: false });
        True(duelist.Frames[0].GetPoints().Any(point => point.Name == "root"));
        var blade = duelist.Frames.SelectMany(each => each.GetBoxes()).First(box => box.Name == "blade").UserData;
        True(blade is { Text: "light" } && blade.GetNumber("damage") > 0 && blade.GetNumber("weight") is null);
        Equal(duelist.GetLayerData("point:root").Text, null);
    }

    private static void Options()
    {
        var options = new ImportOptions { SkipTags = ["*a*", "run"], Premultiply = true, Pivot = "head" };
        using var knight = Sprite.Load(Knight, options);
        Same(knight.Clips.Select(clip => clip.Name), "idle", "jump", "hurt");
        Same(options.Clone().SkipTags!, "*a*", "run");
        True(knight.IsPremultiplied && knight.Frames[0].Origin != new Vector2(26, 44));
        True(!Sprite.Load(Duelist, new() { Palette = "assets/duel/red.gpl" }).GetPalette()
            .SequenceEqual(Sprite.Load(Duelist).GetPalette()));
    }

    private static void BadInput()
    {
        var bytes = File.ReadAllBytes(Knight);
        Refused(ErrorKind.Io, "no/such é.ase", () => Sprite.Load("no/such é.ase"));
        Refused(ErrorKind.Invalid, "cut.ase", () => Sprite.Load(bytes.AsSpan(0, 500), path: "cut.ase"));
        Refused(ErrorKind.Invalid, "empty", () => Sprite.Load([]));
        Refused(ErrorKind.Invalid, "pivto", () => Sprite.Load(Knight, ImportOptions.FromJson("""{"pivto": "feet"}""")));
        Refused(ErrorKind.Invalid, "options", () => ImportOptions.FromJson("[]"));
        Refused(ErrorKind.Limit, "frames", () => Sprite.Load(Knight, new() { Limits = new() { ["frames"] = 2 } }));
        Refused(ErrorKind.Ambiguous, "help", () => Sprite.Load("tests/conformance/knight/frame-range.json"));
        Throws<CelplayException>(() =>
            Sprite.Load(File.ReadAllBytes("assets/knight.json")).Pages[0].ToArray(), "image is missing");
        Throws<ArgumentException>(() => Sprite.Load($"{Knight}\0.txt"));
        Throws<ArgumentNullException>(() => Sprite.Load((string)null!));

        using var knight = Sprite.Load(bytes);
        Refused(ErrorKind.UnknownName, "attack", () => knight.GetClip("atack"));
        Refused(ErrorKind.UnknownName, "cape", () => knight.GetLayerData("cope"));
        Refused(ErrorKind.Argument, "frame", () => knight.GetCelData("cape", 99));
        Throws<ArgumentException>(() => knight.Pages[0].CopyTo(new byte[4]));
    }

    private static void Packing(string folder)
    {
        Sprite[] sprites = [Sprite.Load(Knight), Sprite.Load(Duelist)];
        var shared = Sprite.Atlas(sprites);
        True(shared[0].Pages[0].ToArray().SequenceEqual(shared[1].Pages[0].ToArray()));
        Sprite.Pack(sprites, $"{folder}/all.json");
        Equal(Sprite.Load($"{folder}/all.json", new() { Sprite = "knight" }).GetClip("attack").Duration, Ms(600));
    }

    private static void Watching(string folder)
    {
        var path = $"{folder}/hero.aseprite";
        File.Copy(Knight, path);
        using var watcher = new Watcher();
        using var hero = new Animator(watcher.Load(path, new() { Premultiply = true }));
        hero.Play("run");

        File.WriteAllText(path, "damaged");
        WaitUntil(() => watcher.Next()?.Error?.Contains("hero.aseprite") == true);
        File.Copy(Duelist, path, overwrite: true);
        Sprite? fresh = null;
        WaitUntil(() => (fresh = watcher.Next()?.Sprite) is not null);
        hero.Reload(fresh!);
        True(fresh!.IsPremultiplied && hero.ClipName == "run" && hero.GetPoint("root") is not null);
        watcher.Forget(path);
    }

    private static void NoReflection()
    {
        using var file = new PEReader(File.OpenRead(typeof(Sprite).Assembly.Location));
        var metadata = file.GetMetadataReader();
        var types = metadata.TypeReferences.Select(metadata.GetTypeReference)
            .Select(type => $"{metadata.GetString(type.Namespace)}.{metadata.GetString(type.Name)}").ToArray();
        True(types.Contains("System.TimeSpan"));
        Same(types.Where(type => type is "System.Activator" or "System.Text.Json.JsonSerializer"
            || (type.StartsWith("System.Reflection.", StringComparison.Ordinal)
                && !type.EndsWith("Attribute", StringComparison.Ordinal))));
    }
}
