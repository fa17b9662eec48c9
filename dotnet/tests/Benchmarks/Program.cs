// Times celplay beside its peers. The argument is a folder of native files and exports.
using System.Diagnostics;
using System.Runtime;
using AsepriteDotNet.IO;
using AsepriteDotNet.Processors;
using Brine2D.Animation;
using Celplay;
using Sprite = Celplay.Sprite;

var files = Directory.GetFiles(args.FirstOrDefault() ?? "tests/conformance", "*", SearchOption.AllDirectories).Order()
    .ToArray();
var (ours, theirs) = (new Celplay.Brine2D.AsepriteClipLoader(), new AsepriteClipLoader());
Console.WriteLine($"{"",-58}{"celplay",12}{"peer",12}{"ratio",8}");

CompareLoads(
    "native to a packed sheet, AsepriteDotNet", files.Where(file => Path.GetExtension(file) is ".ase" or ".aseprite"),
    bytes =>
    {
        using var sprite = Sprite.Load(bytes);
        foreach (var page in sprite.Pages) page.ToArray();
        _ = sprite.Clips;
    },
    bytes => SpriteSheetProcessor.Process(
        AsepriteFileLoader.FromStream("sprite", new MemoryStream(bytes), false, false), true));
CompareLoads("export to clips, Brine2D", files.Where(file => file.EndsWith(".json", StringComparison.Ordinal)),
    bytes => ours.Load(bytes), bytes => theirs.Load(bytes));

// Brine2D throws on the repeat counts that Aseprite writes, so this knight has them as numbers.
const string Export = "tests/conformance/knight/repeat-number.json";
var export = File.ReadAllBytes(Export);
Compare("the knight's export from memory, Brine2D", () => ours.Load(export), () => theirs.Load(export));
Compare("the knight's export from its file, Brine2D", () => ours.Load(Export), () => theirs.Load(Export));
foreach (var count in new[] { 1, 100, 10_000 }) CompareAdvances(count);

void CompareAdvances(int count)
{
    using var knight = Sprite.Load(Export);
    using var crowd = new Crowd(knight);
    var (clips, random) = (theirs.Load(Export), new Random(1));
    var (animators, peers) = (new Animator[count], new SpriteAnimator[count]);
    for (var i = 0; i < count; i++)
    {
        var (clip, share) = (i % 2 == 0 ? "run" : "idle", random.NextSingle());
        crowd.Add(clip, new() { StartShare = share });
        (animators[i] = new Animator(knight)).Play(clip, new() { StartShare = share });
        theirs.ConfigureAnimator(peers[i] = new SpriteAnimator(), clips);
        peers[i].PlayFromNormalizedTime(clip, share);
    }
    const int Advances = 20_000;
    var ticks = Advances / count;
    void Animators()
    {
        for (var tick = 0; tick < ticks; tick++)
        {
            foreach (var animator in animators) animator.Advance(Tick);
        }
    }
    void Members()
    {
        for (var tick = 0; tick < ticks; tick++) crowd.Advance(Tick);
    }
    void Peers()
    {
        for (var tick = 0; tick < ticks; tick++)
        {
            foreach (var peer in peers) peer.Update(1f / 60);
        }
    }
    Compare($"advance each of {count} animators, Brine2D", Animators, Peers, Advances);
    if (count > 1) Compare($"advance each of a crowd of {count}, Brine2D", Members, Peers, Advances);
}

static void Compare(string name, Action ours, Action theirs, int advances = 0)
{
    Settle(() => Race(ours, theirs, 60));
    var time = Race(ours, theirs, 200);
    if (advances == 0) Print(name, "us", time);
    else Print(name, "ns", (time.Ours * 1000 / advances, time.Theirs * 1000 / advances));
}

// The runtime optimises hot code in stages, in the background. Until it has, a peer is several times slower.
static void Settle(Action work)
{
    for (long before = -1, round = 0; round < 8 && before != JitInfo.GetCompiledMethodCount(); round++)
    {
        before = JitInfo.GetCompiledMethodCount();
        work();
        Thread.Sleep(250);
    }
}

// The geometric means over the files that both load.
static void CompareLoads(string name, IEnumerable<string> paths, Action<byte[]> ours, Action<byte[]> theirs)
{
    var inputs = paths.Select(File.ReadAllBytes).Where(bytes => Loads(ours, bytes) && Loads(theirs, bytes)).ToArray();
    if (inputs.Length == 0) return;
    Settle(() =>
    {
        foreach (var bytes in inputs)
        {
            ours(bytes);
            theirs(bytes);
        }
    });
    var times = inputs.Select(bytes => Race(() => ours(bytes), () => theirs(bytes), 6)).ToArray();
    var means = (times.Average(time => Math.Log(time.Ours)), times.Average(time => Math.Log(time.Theirs)));
    Print($"{name} ({inputs.Length} files)", "us", (Math.Exp(means.Item1), Math.Exp(means.Item2)));
}

static bool Loads(Action<byte[]> load, byte[] bytes)
{
    try
    {
        load(bytes);
        return true;
    }
    catch (Exception)
    {
        return false;
    }
}

// Runs the two in turn for a while, and gives the median microseconds of each over the later half.
static (double Ours, double Theirs) Race(Action ours, Action theirs, double milliseconds)
{
    var (first, second) = (new List<double>(), new List<double>());
    for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalMilliseconds < milliseconds;)
    {
        first.Add(Time(ours));
        second.Add(Time(theirs));
    }
    static double Median(List<double> times) => times.Skip(times.Count / 2).Order().ElementAt(times.Count / 4);
    return (Median(first), Median(second));
}

static double Time(Action action)
{
    var start = Stopwatch.GetTimestamp();
    action();
    return (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
}

static void Print(string name, string unit, (double Ours, double Theirs) time) =>
    Console.WriteLine($"{name,-58}{time.Ours,9:F2} {unit}{time.Theirs,9:F2} {unit}{time.Theirs / time.Ours,8:F2}");
