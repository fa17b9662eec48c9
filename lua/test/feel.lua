-- What the shared scenarios do not cover: callbacks, rotation, and the other things that only the LÖVE library has.

local celplay = require("celplay")
local expect = require("expect")

local function playing(clip, options)
  local hero = celplay.load("knight.aseprite"):animator()
  hero:play(clip, options)
  return hero
end

local function hearing(hero, ...)
  local heard = {}
  for _, key in ipairs({ ... }) do
    hero:on(key, function(animator, name)
      assert(animator == hero)
      heard[#heard + 1] = name
    end)
  end
  return heard
end

local function rounded(...)
  local values = { ... }
  for index, value in ipairs(values) do
    values[index] = type(value) == "number" and math.floor(value * 1000 + 0.5) / 1000 or value
  end
  return unpack(values)
end

local tests = {}

tests["callbacks lose no event, however often a game updates"] = function()
  local hero = playing("run")
  local heard = hearing(hero, "footstep", "looped")
  for _ = 1, 60 do
    hero:update(1 / 120)
  end
  hero:update(0.48)
  expect.values("footstep footstep run footstep footstep run footstep", unpack(heard))
end

tests["a callback that throws leaves the animator whole, and the rest come with the next update"] = function()
  local hero = playing("attack")
  local thrower = hero:on("hit", function() error("ouch") end)
  local heard = hearing(hero, "hit", "frame")
  hero:update(0.31)
  expect.error("ouch", hero.update, hero, 0.06)
  expect.values("14 11 12 13", hero:getFrame(), unpack(heard))
  hero:update(0.001)
  expect.values("11 12 13 hit 14", unpack(heard))
  hero:off("hit", thrower)
  hero:restart("attack")
  hero:update(1)
  expect.values("11", #heard)
end

tests["a callback may play another clip, and even update"] = function()
  local hero = playing("attack")
  local heard = hearing(hero, "started", "finished", "marker")
  hero:on("hit", function()
    hero:play("run")
    hero:update(0.1)
  end)
  hero:update(1)
  expect.values("attack hit attack run footstep", unpack(heard))
  expect.values("run 2 6", hero:getClip(), hero:getStep())
end

tests["the hit window is of the last update, whatever has been played since"] = function()
  local function blades(hero)
    local count = 0
    for _ in hero:hitWindow("blade") do
      count = count + 1
    end
    return count
  end
  local striking, resting = playing("attack", { step = 3 }), playing("idle")
  for _ = 1, 2 do
    striking:update(0.01)
    resting:update(0.01)
  end
  striking:play("idle")
  resting:play("attack", { step = 3 })
  expect.values("1 0", blades(striking), blades(resting))
end

tests["boxes and points turn with the picture"] = function()
  local hero = playing("attack", { step = 3 })
  hero:update(0)
  expect.values("108 68 48 42", rounded(hero:box("blade", 100, 50, 2, 2, math.pi / 2)))
  for x, y, w, h, swing, text in hero:hitWindow("blade", 100, 50, 2, 2, math.pi / 2) do
    expect.values("108 68 48 42 1 sharp", rounded(x, y, w, h, swing, text))
  end
  local holder = celplay.load("conformance/slices/hash.json"):animator()
  expect.values("100 38", rounded(holder:point("hand", 100, 50, 2, 2, math.pi / 2)))
end

tests["hits sees a blow that an update jumped over, and the turned box and not its bounds"] = function()
  local hero = playing("attack")
  hero:update(1)
  local hits, swing, text = hero:hits("blade", 10, -27, 1, 1)
  expect.values("true 1 sharp", hits, swing, text)
  expect.values("false true", hero:hits("blade", 30, -27, 1, 1), (hero:hits("blade", 130, -27, 1, 1, 110)))
  hero = playing("attack", { step = 3 })
  local x, y, w, h = hero:box("blade", 0, 0, 1, 1, math.pi / 4)
  expect.values("false true", hero:hits("blade", x, y, 2, 2, 0, 0, 1, 1, math.pi / 4),
    (hero:hits("blade", x + w / 2, y + h / 2, 2, 2, 0, 0, 1, 1, math.pi / 4)))
  expect.values("sharp", (hero:boxData("blade")))
end

tests["a name that the sprite never has, or a value of the wrong sort, is an error at the caller's line"] = function()
  local hero = playing("idle")
  expect.values("", hero:box("blade"))
  for mistake, wanted in pairs({
    [function() hero:box("blad") end] = 'no box is named "blad"\nhelp: did you mean "blade"? the choices are "blade", ',
    [function() hero:hitWindow("blad") end] = "no box",
    [function() hero:hits("blad", 0, 0, 1, 1) end] = "no box",
    [function() hero:point("hnad") end] = "no point",
    [function() hero:inTag("cancel") end] = "no inner tag",
    [function() hero:on("hti", print) end] = 'did you mean "hit"',
    [function() hero:play("run", { hold = "up" }) end] = "no inner tag",
    [function() hero:off("hti") end] = 'did you mean "hit"',
    [function() hero:queue("rnu") end] = "no clip",
    [function() hero:isPlaying("rnu") end] = "no clip",
    [function() celplay.load("duel/effects.aseprite"):animator():box() end] = 'no box is named "hitbox"',
    [function() celplay.load("duel/duelist.aseprite"):map("normal", 2) end] = "pages 1 to 1, and no page 2",
    [function() hero:play("run", { passes = 65536 }) end] = "at most 65535 passes",
    [function() hero:freeze() end] = "the time of a freeze must be a number, and not a nil value",
    [function() hero:setSpeed("fast") end] = "a speed must be a number",
    [function() hero:gotoStep() end] = "a step must be a number",
    [function() hero:seek() end] = "a time must be a number",
    [function() hero:hits("blade", { 0, 0, 1, 1 }) end] = "a rectangle's x must be a number",
    [function() hero:drawNinePatch("head", 0, 0) end] = "a rectangle's width must be a number",
    [function() hero:addTo(celplay.newBatch()) end] = "addTo has no SpriteBatch for page 1",
    [function() hero:restore({}) end] = "no snapshot",
    [function() celplay.load("knight.json"):map("normal") end] = "no map",
    [function() celplay.load("nowhere.json") end] = "no such file",
  }) do
    expect.error(wanted, mistake)
    expect.error(("feel.lua:%d: "):format(debug.getinfo(mistake, "S").linedefined), mistake)
  end
end

tests["a step is of the clip, and a frame of the sprite"] = function()
  local hero = playing("attack")
  hero:gotoStep(3)
  expect.values("13 3 5", hero:getFrame(), hero:getStep())
end

tests["a fitted clip ends on time"] = function()
  local hero = playing("attack", { fit = 0.7 })
  for _ = 1, 41 do
    hero:update(1 / 60)
  end
  assert(not hero:isFinished())
  hero:update(1 / 60)
  assert(hero:isFinished())
end

tests["an endless clip can stop at its cycle's end"] = function()
  local hero = playing("run")
  hero:update(0.6)
  hero:stopAfterCycle()
  hero:update(5)
  expect.values("marker footstep, finished run 6", expect.told(hero), (hero:getStep()))
end

tests["a tag can be held after the clip has begun"] = function()
  local hero = celplay.load("duel/duelist.aseprite"):animator()
  hero:play("lunge")
  hero:hold("charged")
  hero:update(60)
  assert(hero:inTag("charged"))
  hero:release()
  hero:update(60)
  assert(hero:isFinished())
end

tests["a clip that starts at speed 0 faces forwards, and a stopped one is not moved by release"] = function()
  local hero = playing("idle")
  hero:setSpeed(-1)
  hero:setSpeed(0)
  hero:play("run")
  expect.values("1 6", hero:getStep())
  hero = celplay.load("conformance/subtags/subtags.aseprite"):animator()
  hero:play("three-deep", { hold = "core", step = 6 })
  hero:stop()
  hero:release()
  expect.values("6", (hero:getStep()))
end

tests["a stored snapshot goes on where it was"] = function()
  local hero = playing("idle")
  hero:restore(require("formats.2.love_snapshot"))
  expect.values("attack -30 -28 21 24", hero:getClip(), hero:box("blade"))
  expect.values("started attack, marker hit", expect.told(hero))
  hero:update(0.33)
  expect.values("finished attack, started run, marker footstep", expect.told(hero))
end

tests["the sprite's palette is there for shaders"] = function()
  expect.values("0.102 0.11 0.173 1", rounded(unpack(celplay.load("knight.aseprite"):palette()[1])))
end

tests["each spelling of its name gives the same library"] = function()
  for _, name in ipairs({ "lib/celplay/init", "lib.celplay", "lib/celplay", "lib.celplay.init" }) do
    local library = require(name)
    expect.values("7 true", #library.load("knight.aseprite").clips, library == require("lib.celplay"))
  end
end

tests["the native library is found through Lua's own search path too"] = function()
  local openLibrary = assert(loadfile("./lib/celplay/c_library.lua"))("celplay.c_library")
  expect.values("nil", (select(2, openLibrary())))
end

tests["a callback that is forgotten is not called again, even for the same event"] = function()
  local hero, heard = playing("run"), {}
  local function later() heard[#heard + 1] = "later" end
  local function once()
    heard[#heard + 1] = "once"
    hero:off("footstep", once)
    hero:off("footstep", later)
  end
  hero:on("footstep", once)
  hero:on("footstep", later)
  hero:on("footstep", function() heard[#heard + 1] = "kept" end)
  hero:update(0.47)
  expect.values("once kept kept", unpack(heard))
end

tests["a marker whose text is a kind of event is only a marker"] = function()
  local hero = celplay.load("edited/knight.json"):animator()
  local finishes, markers = hearing(hero, "finished"), hearing(hero, "marker")
  hero:play("attack")
  hero:update(1)
  expect.values("attack", unpack(finishes))
  expect.values("finished", unpack(markers))
end

tests["a clip that plays at speed 0 is not turned round"] = function()
  local hero = playing("run", { speed = 0 })
  hero:setSpeed(-1)
  expect.values("1 6", hero:getStep())
end

tests["a snapshot whose held tag is gone is refused, and nothing changes"] = function()
  local hero = celplay.load("duel/duelist.aseprite"):animator()
  hero:play("lunge", { hold = "charged" })
  local saved = hero:snapshot()
  saved.play.hold = "primed"
  hero:play("idle")
  expect.error('no inner tag is named "primed"', hero.restore, hero, saved)
  expect.values("idle", hero:getClip())
end

tests["a snapshot that has lost a field is refused and changes nothing, or else plays on"] = function()
  local hero = playing("run")
  hero:update(0.1)
  for key in pairs(hero:snapshot()) do
    local saved, other = hero:snapshot(), playing("idle")
    saved[key] = nil
    local isRestored, message = pcall(other.restore, other, saved)
    other:update(0.08)
    assert(isRestored or message:find("\nhelp: "), message)
    expect.values(key .. (isRestored and " run 3" or " idle 1"), key, other:getClip(), (other:getStep()))
  end
end

return tests
