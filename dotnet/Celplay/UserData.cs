using System.Drawing;
using System.Runtime.InteropServices;
using System.Text.Json;

namespace Celplay;

/// <summary>What an artist attached to a sprite, clip, layer, cel or box.</summary>
public sealed class UserData
{
    internal static readonly UserData Empty = new("""{"text": null, "color": null, "properties": {}}"""u8);

    internal unsafe UserData(byte* json) : this(MemoryMarshal.CreateReadOnlySpanFromNullTerminated(json)) { }

    private UserData(ReadOnlySpan<byte> json)
    {
        // The import has already limited the depth.
        var reader = new Utf8JsonReader(json, new JsonReaderOptions { MaxDepth = int.MaxValue });
        var data = JsonElement.ParseValue(ref reader);
        (Text, Properties) = (data.GetProperty("text").GetString(), data.GetProperty("properties"));
        if (data.GetProperty("color") is { ValueKind: JsonValueKind.Array } rgba)
        {
            Color = System.Drawing.Color.FromArgb(
                rgba[3].GetByte(), rgba[0].GetByte(), rgba[1].GetByte(), rgba[2].GetByte());
        }
    }

    /// <summary>Its text.</summary>
    public string? Text { get; }

    /// <summary>Its colour in the editor.</summary>
    public Color? Color { get; }

    /// <summary>Its properties, as a JSON object that may hold lists and further objects.</summary>
    public JsonElement Properties { get; }

    /// <summary>The number in a property, with 1 and 0 for true and false.</summary>
    public double? GetNumber(string property) => Find(property) switch
    {
        { ValueKind: JsonValueKind.Number } number => number.GetDouble(),
        { ValueKind: JsonValueKind.True } => 1,
        { ValueKind: JsonValueKind.False } => 0,
        _ => null,
    };

    /// <summary>The text in a property.</summary>
    public string? GetText(string property) =>
        Find(property) is { ValueKind: JsonValueKind.String } text ? text.GetString() : null;

    private JsonElement Find(string property) => Properties.TryGetProperty(property, out var value) ? value : default;
}
