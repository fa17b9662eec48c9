using System.Drawing;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Celplay.Tests;

/// <summary>Replays one file of tests/scenarios, whose README has the format.</summary>
internal sealed class Scenarios(JsonNode scenario, Animator animator)
{
    private readonly Dictionary<string, JsonNode> expected = [];
    private string[] events = [];
    private byte[] snapshot = [];
    private Place? place;

    public static void Run()
    {
        foreach (var file in Directory.GetFiles("tests/scenarios", "*.json").Order()) Test(file, () => Replay(file));
    }

    private static void Replay(string file)
    {
        var scenario = JsonNode.Parse(File.ReadAllText(file))!;
        using var sprite = Load(scenario, scenario["sprite"]!);
        using var animator = new Animator(sprite);
        var replay = new Scenarios(scenario, animator);
        foreach (var call in Conformance.List(scenario["calls"])) replay.Call(call.AsArray());
        True(replay.expected.Count > 0);
    }

    private static Sprite Load(JsonNode scenario, JsonNode path) =>
        Sprite.Load($"{path}", ImportOptions.FromJson(scenario["options"]!.ToJsonString()));

    private static PlayOptions Options(JsonNode options) => new()
    {
        Speed = (float?)options["speed"],
        Repeat = (int?)options["repeat"],
        StartStep = (long?)options["start_step"],
        Hold = (string?)options["hold"],
        Ending = Enum.Parse<Ending>(((string?)options["ending"] ?? "hold_last").Replace("_", ""), ignoreCase: true),
    };

    private void Call(JsonArray call)
    {
        var (first, second) = (call.ElementAtOrDefault(1)!, call.ElementAtOrDefault(2)!);
        TimeSpan Time() => TimeSpan.FromTicks((long)Math.Round((double)first * TimeSpan.TicksPerSecond));
        Vector2 Pair(int at) => new((float)call[at]!, (float)call[at + 1]!);
        switch ($"{call[0]}")
        {
            case "play": animator.Play($"{first}", Options(second)); break;
            case "set": animator.Set($"{first}", Options(second)); break;
            case "restart": animator.Restart($"{first}", Options(second)); break;
            case "queue": animator.Queue($"{first}", Options(second)); break;
            case "advance": events = [.. animator.Advance((double)first).Select(Describe)]; break;
            case "seek_time": animator.SeekTime(Time()); break;
            case "freeze": animator.Freeze(Time()); break;
            case "stop": animator.Stop(); break;
            case "release": animator.Release(); break;
            case "pause": animator.IsPaused = (bool)first; break;
            case "speed": animator.Speed = (float)first; break;
            case "seek_step": animator.SeekStep((long)first); break;
            case "flip": (animator.FlipX, animator.FlipY) = ((bool)first, (bool)second); break;
            case "show_part": animator.ShowPart($"{first}", (bool)second); break;
            case "place": place = new(Pair(1), Pair(3)); break;
            case "reload": Reload(first); break;
            case "machine": SetMachine($"{first}"); break;
            case "set_bool": animator.SetBool($"{first}", (bool)second); break;
            case "set_number": animator.SetNumber($"{first}", (float)second); break;
            case "trigger": animator.Trigger($"{first}"); break;
            case "snapshot": snapshot = animator.Snapshot(); break;
            case "restore": Restore(); break;
            case "expect": Expect(first.AsObject()); break;
            default: throw new NotSupportedException($"the call {call[0]}");
        }
    }

    private void Reload(JsonNode path)
    {
        try
        {
            animator.Reload(Load(scenario, path));
        }
        catch (CelplayException lost) when (lost.Kind == ErrorKind.UnknownName)
        {
            // The scenario goes on without the clip.
        }
    }

    private void SetMachine(string path)
    {
        using var machine = Machine.Load(path, animator.Sprites[0]);
        animator.SetMachine(machine);
    }

    private void Restore()
    {
        animator.Restore(snapshot);
        events = [.. animator.Events.Select(Describe)];
    }

    private void Expect(JsonObject changes)
    {
        foreach (var (key, value) in changes) expected[key] = value!;
        foreach (var (key, wanted) in expected)
        {
            var found = JsonNode.Parse(JsonSerializer.Serialize(Answer(key)))!;
            True(Agree(found, wanted),
                $"at {changes.GetPath()}, {key} is {found.ToJsonString()}, and should be {wanted.ToJsonString()}");
        }
    }

    private static bool Agree(JsonNode found, JsonNode wanted) => wanted.GetValueKind() switch
    {
        JsonValueKind.Array => found.AsArray().Count == wanted.AsArray().Count
            && found.AsArray().Zip(wanted.AsArray()).All(pair => Agree(pair.First!, pair.Second!)),
        JsonValueKind.Number => Math.Abs((double)found - (double)wanted) <= 0.001,
        _ => $"{found}" == $"{wanted}",
    };

    private object? Answer(string key) => key switch
    {
        "clip" => animator.ClipName,
        "finished" => animator.IsFinished,
        "frame" => animator.Frame ?? -1,
        "time" => animator.Time.TotalSeconds,
        "state" => animator.State,
        "events" => events,
        "boxes" => animator.GetBoxes(place).ToArray().Select(Describe),
        "window" => animator.GetHitWindow(place).ToArray().Select(box => Describe(box).Append(box.Swing)),
        "points" => from name in Conformance.List(scenario["points"])
                    let point = animator.GetPoint($"{name}", place)
                    where point.HasValue
                    select new object[] { $"{name}", point.Value.X, point.Value.Y },
        "tags" => Conformance.List(scenario["tags"]).Select(name => $"{name}").Where(animator.InTag),
        "mounts" => from pair in Conformance.List(scenario["mounts"])
                    from mount in new[] { animator.GetMount($"{pair[0]}", $"{pair[1]}", place) }.OfType<Mount>()
                    select new object[] { $"{pair[0]}", mount.Position.X, mount.Position.Y, mount.Angle, mount.FlipX },
        "motion" => new[] { animator.Motion.X, animator.Motion.Y },
        "quads" => animator.GetQuads(place).ToArray().Select(quad =>
            Describe(quad.Target).Append(quad.FlipX).Append(quad.FlipY)),
        _ => throw new NotSupportedException($"the answer {key}"),
    };

    private static object[] Describe(RectangleF box) => [box.X, box.Y, box.Width, box.Height];

    private static object[] Describe(Hitbox box) => [box.Name, .. Describe(box.Bounds), box.UserData.Text ?? ""];

    private static string Describe(AnimationEvent happened) => happened.Kind switch
    {
        EventKind.Frame => $"frame {happened.Frame}",
        EventKind.TagEntered => $"tag {happened.Name} entered",
        EventKind.TagLeft => $"tag {happened.Name} left",
        EventKind.StateEntered => $"state {happened.Name} entered",
        EventKind.StateExited => $"state {happened.Name} left",
        var kind => $"{kind.ToString().ToLowerInvariant()} {happened.Name}",
    };
}
