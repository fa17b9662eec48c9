// Arrows run, space attacks, up jumps, and B shows the boxes. Strike the other knight.
// `--watch FOLDER` reloads FOLDER/assets/knight.aseprite when it is saved. `--screenshot FILE` plays by itself.
using Celplay;
using Celplay.MonoGame;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

string? Flag(string name) => args.SkipWhile(argument => argument != name).ElementAtOrDefault(1);

using var game = new KnightGame(Flag("--watch"), Flag("--screenshot"));
game.Run();

internal sealed class KnightGame : Game
{
    private const string Knight = "assets/knight.aseprite";
    private const int Floor = 360;
    private const float RunSpeed = 280;
    private static readonly Vector2 Scale = new(5);
    private static readonly Vector2 RivalPosition = new(520, Floor);

    private readonly string? watchFolder;
    private readonly string? screenshot;
    private SpriteContent content = null!;
    private SpriteBatch batch = null!;
    private Texture2D pixel = null!;
    private Animator hero = null!;
    private Animator rival = null!;
    private Vector2 position = new(200, Floor);
    private KeyboardState keys;
    private bool showsBoxes = true;
    private long lastSwing = -1;

    public KnightGame(string? watchFolder, string? screenshot)
    {
        (this.watchFolder, this.screenshot) = (watchFolder, screenshot);
        _ = new GraphicsDeviceManager(this) { PreferredBackBufferWidth = 800, PreferredBackBufferHeight = 450 };
    }

    protected override void LoadContent()
    {
        batch = new SpriteBatch(GraphicsDevice);
        pixel = new Texture2D(GraphicsDevice, 1, 1);
        pixel.SetData([Color.White]);

        content = new SpriteContent(GraphicsDevice, watchFolder);
        using var toml = new StreamReader(TitleContainer.OpenStream("assets/knight.machine.toml"));
        using var machine = Machine.Parse(toml.ReadToEnd(), content.Load(Knight));
        (hero, rival) = (content.CreateAnimator(Knight), content.CreateAnimator(Knight));
        hero.SetMachine(machine);
        rival.SetMachine(machine);
        rival.FlipX = true;
    }

    protected override void UnloadContent() => content.Dispose();

    protected override void Update(GameTime gameTime)
    {
        content.Update();
        Steer(gameTime.ElapsedGameTime);
        hero.Advance(gameTime.ElapsedGameTime);
        rival.Advance(gameTime.ElapsedGameTime);

        // The window has every blade of this update, however short, and each swing strikes once.
        var body = rival.GetRectangle("hitbox", RivalPosition, Scale);
        foreach (var box in hero.GetHitWindow(position.ToPlace(Scale)))
        {
            if (box.Name != "blade" || box.Swing == lastSwing || body?.Intersects(box.Bounds.ToXna()) != true) continue;
            lastSwing = box.Swing;
            rival.Trigger("hurt");
            hero.Freeze(TimeSpan.FromMilliseconds(90));
        }
    }

    protected override void Draw(GameTime gameTime)
    {
        GraphicsDevice.Clear(new Color(44, 48, 66));
        batch.Begin(SpriteSortMode.Deferred, null, SamplerState.PointClamp, null, null);
        batch.Draw(pixel, new Rectangle(0, Floor, 800, 90), new Color(66, 74, 92));
        DrawKnight(rival, RivalPosition, Color.LightSalmon);
        DrawKnight(hero, position, Color.White);
        batch.End();
        if (screenshot is not null && rival.State == "hurt") SaveAndExit(screenshot);
    }

    private void Steer(TimeSpan elapsed)
    {
        var before = keys;
        keys = screenshot is null ? Keyboard.GetState() : new KeyboardState(position.X < 390 ? Keys.Right : Keys.Space);
        bool Pressed(Keys key) => keys.IsKeyDown(key) && before.IsKeyUp(key);
        if (Pressed(Keys.Escape)) Exit();
        if (Pressed(Keys.B)) showsBoxes = !showsBoxes;
        if (Pressed(Keys.Space)) hero.Trigger("attack");
        if (Pressed(Keys.Up)) hero.Trigger("jump");

        var way = (keys.IsKeyDown(Keys.Right) ? 1 : 0) - (keys.IsKeyDown(Keys.Left) ? 1 : 0);
        hero.SetNumber("speed", Math.Abs(way));
        if (way == 0 || hero.State == "attack") return;
        hero.FlipX = way < 0;
        position.X = Math.Clamp(position.X + way * RunSpeed * (float)elapsed.TotalSeconds, 40, 760);
    }

    private void DrawKnight(Animator knight, Vector2 at, Color tint)
    {
        batch.Draw(knight, at, tint, scale: Scale);
        if (!showsBoxes) return;
        foreach (var box in knight.GetBoxes(at.ToPlace(Scale)))
        {
            var (bounds, color) = (box.Bounds.ToXna(), box.Name == "blade" ? Color.Red : Color.Lime);
            batch.Draw(pixel, bounds with { Height = 1 }, color);
            batch.Draw(pixel, bounds with { Width = 1 }, color);
            batch.Draw(pixel, bounds with { Y = bounds.Bottom - 1, Height = 1 }, color);
            batch.Draw(pixel, bounds with { X = bounds.Right - 1, Width = 1 }, color);
        }
    }

    private void SaveAndExit(string path)
    {
        var (width, height) = (GraphicsDevice.Viewport.Width, GraphicsDevice.Viewport.Height);
        var pixels = new Color[width * height];
        GraphicsDevice.GetBackBufferData(pixels);
        using var picture = new Texture2D(GraphicsDevice, width, height);
        picture.SetData(pixels);
        using var file = File.Create(path);
        picture.SaveAsPng(file, width, height);
        Exit();
    }
}
