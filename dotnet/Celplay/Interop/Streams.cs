using System.Buffers;

namespace Celplay.Interop;

/// <summary>
/// Reads a stream to its end, or just past the limit on a file's size, where the import will refuse it.
/// </summary>
internal static class Streams
{
    private const long UsualLimit = 256 << 20;

    public static ReadOnlyMemory<byte> ReadAll(Stream stream, ImportOptions? options)
    {
        var (bytes, limit) = Prepare(stream, options);
        while (bytes.WrittenCount <= limit && stream.Read(bytes.GetSpan()) is > 0 and var count) bytes.Advance(count);
        return bytes.WrittenMemory;
    }

    public static async Task<ReadOnlyMemory<byte>> ReadAllAsync(
        Stream stream, ImportOptions? options, CancellationToken token)
    {
        var (bytes, limit) = Prepare(stream, options);
        while (bytes.WrittenCount <= limit)
        {
            var count = await stream.ReadAsync(bytes.GetMemory(), token).ConfigureAwait(false);
            if (count == 0) break;
            bytes.Advance(count);
        }
        return bytes.WrittenMemory;
    }

    private static (ArrayBufferWriter<byte> Bytes, long Limit) Prepare(Stream stream, ImportOptions? options)
    {
        ArgumentNullException.ThrowIfNull(stream);
        var expected = stream.CanSeek ? Math.Clamp(stream.Length - stream.Position, 0, UsualLimit) : 0;
        // One byte more leaves room for the read that finds the end.
        return (new((int)expected + 1), Limit(options));
    }

    private static long Limit(ImportOptions? options) =>
        long.TryParse(options?.Limits?["file_bytes"]?.ToString(), out var limit) ? limit : UsualLimit;
}
