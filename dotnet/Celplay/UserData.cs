using System.Drawing;
using System.Text.Json;

namespace Celplay;

/// <summary>What an artist attached to a sprite, clip, layer, cel or box.</summary>
public sealed class UserData
{
    internal static readonly UserData Empty = new(null, null, """{"properties": {}}""");

    private readonly string json;
    /// <summary>Boxed, so that another thread never sees half of it.</summary>
    private object? properties;

    internal UserData(string? text, Color? color, string json) => (Text, Color, this.json) = (text, color, json);

    /// <summary>Its text.</summary>
    public string? Text { get; }

    /// <summary>Its colour in the editor.</summary>
    public Color? Color { get; }

    /// <summary>Its properties, as a JSON object that may hold lists and further objects.</summary>
    public JsonElement Properties => (JsonElement)(properties ??= ReadProperties(json));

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

    private static JsonElement ReadProperties(string json)
    {
        // The import has already limited the depth.
        using var data = JsonDocument.Parse(json, new JsonDocumentOptions { MaxDepth = int.MaxValue });
        return data.RootElement.GetProperty("properties").Clone();
    }

    private JsonElement Find(string property) => Properties.TryGetProperty(property, out var value) ? value : default;
}
