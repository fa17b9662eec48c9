using System.Text.Json;
using System.Text.Json.Nodes;

namespace Celplay;

/// <summary>
/// The choices of an import. One that is null keeps its default. In a pattern, * stands for any text and ? for one
/// character.
/// </summary>
public sealed partial class ImportOptions
{
    private readonly JsonObject values;

    /// <summary>The defaults.</summary>
    public ImportOptions() => values = [];

    private ImportOptions(JsonObject values) => this.values = values;

    /// <summary>Options from a JSON object, such as <c>{"pivot": "feet"}</c>. They are checked at the load.</summary>
    public static ImportOptions FromJson(string json)
    {
        try
        {
            return new(JsonNode.Parse(json) as JsonObject ?? throw new JsonException("they are not a JSON object"));
        }
        catch (JsonException cause)
        {
            throw new CelplayException(ErrorKind.Invalid, $"the import options are wrong: {cause.Message}");
        }
    }

    /// <summary>A copy that changes on its own.</summary>
    public ImportOptions Clone() => new(values.DeepClone().AsObject());

    /// <summary>The options that are set, as JSON.</summary>
    public override string ToString() => values.ToJsonString();

    private bool? Flag(string name) =>
        values[name] is JsonValue value && value.TryGetValue(out bool flag) ? flag : null;

    private string? Text(string name) => values[name]?.ToString();

    private JsonObject? Table(string name) => values[name] as JsonObject;

    private string[]? Patterns(string name) => values[name] switch
    {
        JsonArray patterns => [.. patterns.Select(pattern => $"{pattern}")],
        { } pattern => [pattern.ToString()],
        null => null,
    };

    private void Set(string name, IReadOnlyList<string>? patterns) =>
        Set(name, patterns is null ? null : new JsonArray([.. patterns.Select(pattern => (JsonNode?)pattern)]));

    private void Set(string name, JsonNode? value)
    {
        if (value is null) values.Remove(name);
        else values[name] = value.Parent is null ? value : value.DeepClone();
    }
}
