using System.Text.Json.Nodes;

namespace Celplay.Tests;

/// <summary>
/// One file of tests/conformance, with the frames that it leaves out and the clips that it must give.
/// </summary>
internal sealed record Conformance(string Path, bool IsAmbiguous, JsonNode[] Timeline, JsonNode[] Clips, int[] Missing)
{
    public static IEnumerable<Conformance> All() =>
        from folder in Directory.GetDirectories("tests/conformance").Order()
        let expected = JsonNode.Parse(File.ReadAllText($"{folder}/expected.json"))!
        let timeline = List(expected["frames"])
        from file in List(expected["cases"])
        let missing = List(file["without_frames"]).Select(frame => (int)frame).ToArray()
        let only = List(file["only_clips"]).Select(name => (string?)name).ToArray()
        let clips = List(expected["clips"]).Where(clip => only.Length == 0 || only.Contains((string?)clip["name"]))
            .ToArray()
        select new Conformance($"{folder}/{file["file"]}", file["ambiguous"] is not null, timeline, clips, missing);

    public static JsonNode[] List(JsonNode? array) => array?.AsArray().OfType<JsonNode>().ToArray() ?? [];

    /// <summary>The expected frame of each step of a clip.</summary>
    public JsonNode[] Steps(JsonNode clip) =>
        [.. List(clip["frames"]).Select(frame => (int)frame).Where(frame => !Missing.Contains(frame)).Select(frame =>
            Timeline[frame])];

    /// <summary>A canvas's size and CRC-32, as the expected values have them.</summary>
    public static string Picture(int width, int height, ReadOnlySpan<byte> rgba)
    {
        var crc = ~0u;
        for (var i = 0; i < rgba.Length; i++)
        {
            crc ^= rgba[i | 3] == 0 ? 0u : rgba[i];
            for (var bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (0xEDB88320 * (crc & 1));
        }
        return $"{width}x{height}:{~crc:x8}";
    }
}
