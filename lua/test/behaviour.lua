-- What a game relies on, with no window.

local celplay = require("celplay")
local expect = require("expect")

local tests = {}

local function knight()
  return celplay.load("knight.png", "knight.json")
end

tests["tags and frame counts can be asserted without a window"] = function()
  local sheet = celplay.load("knight.aseprite")
  expect.values("4 6 5 nil nil", #sheet.anims.idle.frames, #sheet.anims.hurt.frames, #sheet.anims.jump.frames,
    sheet.anims.swim, sheet.image)
  expect.values("idle,run,attack,jump,hurt,vanish,appear", table.concat(sheet.clips, ","))
  local text, properties = sheet:userData("attack")
  expect.values("melee 12", text, properties.damage)
end

tests["each load has its own anims, and each entity its own flip"] = function()
  local one, other = knight(), knight()
  one.anims.run:flipH():update(0.1)
  local twin = one.anims.run:clone():flipH()
  expect.values("2 true 1 false false", one.anims.run.position, one.anims.run.flippedH, other.anims.run.position,
    other.anims.run.flippedH, twin.flippedH)
  local left, right = one:animator(), one:animator()
  left:setFlip(true)
  expect.values("-6 -5", left:box(), (right:box("hitbox")))
end

tests["a finite anim finishes once, and gotoFrame revives it"] = function()
  local attack, ends = knight().anims.attack, 0
  attack.onLoop = function(_, loops) ends = ends + loops end
  attack:update(9)
  attack:resume()
  attack:update(9)
  expect.values("5 paused 0.6 1", attack.position, attack.status, attack.timer, ends)
  attack:gotoFrame(1)
  attack:update(0.33)
  expect.values("3 playing", attack.position, attack.status)
  expect.error("has steps 1 to 5, and no step 6", attack.gotoFrame, attack, 6)
end

tests["an anim has anim8's fields, loop counts and negative time"] = function()
  local run, loops = knight().anims.run, {}
  run.onLoop = function(_, count) loops[#loops + 1] = count end
  run:update(1)
  run:update(-0.05)
  expect.values("6 0.47 2,-1", run.position, run.timer, table.concat(loops, ","))
  expect.values("0.48 0.08 0.16 64 48", run.totalDuration, run.durations[1], run.intervals[3], run:getDimensions())
  run.timer, run.status = 0.2, "paused"
  run:gotoFrame(run.position + 1)
  run:update(1)
  expect.values("4 paused", run.position, run.status)
  run.onLoop, run.status = "pauseAtStart", "playing"
  run:update(1)
  expect.values("1 paused", run.position, run.status)
end

tests["NaN and infinity change nothing"] = function()
  local sheet = knight()
  local run, hero = sheet.anims.run, sheet:animator()
  hero:play("run")
  for _, dt in ipairs({ 0.1, 0 / 0, 1 / 0, -1 / 0 }) do
    run:update(dt)
    hero:update(dt)
    hero:setSpeed(dt == 0.1 and 1 or dt)
  end
  expect.values("0.1 0.1 0.48", run.timer, hero:getTime())
end

tests["a handler can play another clip, and still gets the rest of the events"] = function()
  local hero, heard = knight():animator(), {}
  hero:play("attack")
  hero:update(1)
  for kind, name in hero:events() do
    heard[#heard + 1] = kind
    if name == "hit" then
      hero:play("run")
    end
  end
  hero:update(0)
  expect.values("finished started run, marker footstep", heard[#heard], expect.told(hero))
end

tests["a slice's pivot is a point, mirrored with the picture"] = function()
  local hero = celplay.load("conformance/slices/hash.json"):animator()
  hero:setFlip(true)
  expect.values("112 50", hero:point("hand", 100, 50, 2))
end

tests["names and texts stay text"] = function()
  local sheet, name = celplay.load("odd.json"), '"]]\n--\\\0é'
  local hero = sheet:animator()
  hero:play(name)
  hero:update(0)
  expect.values("started " .. name .. ", marker " .. name .. " " .. name, expect.told(hero), (sheet:userData(name)))
  local _, properties = sheet:userData(name)
  expect.values("1 2 3", properties[name], properties["end"], properties[""])
  expect.values(name, require("odd_names").clips.U00E9)
  expect.error("IDLE is not among this sprite's clips", function() return require("odd_names").clips.IDLE end)
end

tests["a sprite with more names than LuaJIT has constants loads"] = function()
  local sheet = celplay.load("huge.json")
  expect.values("40000 1", #sheet.clips, #sheet.anims["clip 39999"].frames)
end

tests["errors read as they do in Rust"] = function()
  local hero = knight():animator()
  for clip, message in love.filesystem.read("mistakes.txt"):gmatch("(.-)|(.-)|") do
    expect.error(message, hero.play, hero, clip)
  end
  expect.error("nowhere.json: cannot read it: there is no such file", celplay.load, "nowhere.json")
  expect.error("nowhere.png: cannot read it: there is no such file", celplay.load, "nowhere.png", "knight.json")
  expect.error("crlf: cannot read it: there is no such file", celplay.load, "crlf", "knight.json")
  expect.error('no option is named "part"', celplay.load, "knight.json", { part = {} })
  expect.error("help: name the layer in the import option `parts`", hero.showPart, hero, "weapon", false)
  expect.error("ending = stay is no play option", hero.play, hero, "run", { ending = "stay" })
end

tests["the result never depends on how a pack was made"] = function()
  local defaults = { default_clip = "default", hitbox = "hitbox", inner_tags = true, parts = {} }
  assert(#celplay.load("knight.json", defaults).clips == 7)
  assert(#celplay.load("fewer/knight.aseprite", { skip_tags = { "run", "idle" } }).clips == 5)
  if celplay.useNative then
    assert(#celplay.load("fewer/knight.aseprite").clips == 7)
  else
    expect.error("another value for the option skip_tags", celplay.load, "fewer/knight.aseprite")
    expect.error("another value for the option inner_tags", celplay.load, "knight.json", { inner_tags = false })
  end
end

tests["the image may come after the path, as it does in peachy"] = function()
  expect.values("7", #celplay.load("knight.json", "knight.png").clips)
  expect.values("7", #celplay.load("crlf\\knight.json", "crlf\\knight.png").clips)
  expect.error("takes its options as a table", celplay.load, "knight.png", "knight.json", "idle")
end

tests["a pack that was made with another image is not played in place of the export's own"] = function()
  expect.values("7", #celplay.load("knight.png", "skinned/knight.json").clips)
  if not celplay.useNative then
    expect.error("packed with --image", celplay.load, "skinned/knight.json")
  end
end

local function opensWhole(version)
  local sheet = celplay.load("formats/" .. version .. "/stored.aseprite", { parts = { "weapon" } })
  local hero = sheet:animator()
  hero:showPart("weapon", false)
  hero:play("attack")
  hero:update(0.33)
  assert(table.concat({ hero:box("blade", 0, 0) }, " ") == "9 -28 21 24")
  assert(#sheet.clips == 7 and #sheet.anims.jump.frames == 5 and sheet:userData("attack") == "melee")
  expect.values("started attack, marker hit", expect.told(hero))
end

tests["a stored pack of each format opens whole"] = function()
  opensWhole(1)
  opensWhole(2)
end

tests["an anim shows what an animator does, on every conformance clip"] = function()
  local random, count = love.math.newRandomGenerator(9), 0
  for file in love.filesystem.lines("cases.txt") do
    local sheet = celplay.load(file)
    for name, anim in pairs(sheet.anims) do
      local hero = sheet:animator()
      hero:play(name)
      for _ = 1, 40 do
        local dt = random:random(8) == 1 and random:random() or random:random(0, 6) / 100
        anim:update(dt)
        hero:update(dt)
        expect.values(expect.joined(file, name, hero:isFinished() and "paused" or "playing", hero:getStep()),
          file, name, anim.status, anim.position, #anim.frames)
      end
    end
    count = count + 1
  end
  assert(count >= 69)
end

tests["a bad export gives Rust's message, or without the native library the command to run"] = function()
  local message = celplay.useNative and "unpacked.json: the JSON is cut off" or "run `celplay pack --lua unpacked.json`"
  expect.error(message, celplay.load, "unpacked.json")
end

tests["a pack plays without its source, and never when the source has changed"] = function()
  expect.values("7", #celplay.load("shipped/knight.aseprite").clips)
  expect.values("7", #celplay.load("crlf/knight.json").clips)
  if not celplay.useNative then
    expect.error("stale/knight.png: it has changed since it was packed", celplay.load, "stale/knight.json")
    expect.error("mixed/knight.celplay.png: it is the page of another version", celplay.load, "mixed/knight.aseprite")
    expect.error("--lua knight.json --part cape`", celplay.load, "knight.json", { parts = { "cape" } })
  end
end

tests["of anim8's 944 bytes, a clone takes under a third and a playing animator under three quarters"] = function()
  local sheet, kept = knight(), {}
  local function bytesOf(make)
    for index = 1, 5000 do
      kept[index] = false
    end
    collectgarbage()
    local before = collectgarbage("count")
    for index = 1, 5000 do
      kept[index] = make()
    end
    collectgarbage()
    return (collectgarbage("count") - before) * 1024 / #kept
  end
  assert(bytesOf(function() return sheet.anims.run:clone():flipH() end) < 944 / 3)
  assert(bytesOf(function()
    local hero = sheet:animator()
    hero:play("run")
    hero:update(0.1)
    hero:update(0.1)
    return hero
  end) < 944 * 3 / 4)
end

tests["an absurd time leaves a step of the clip"] = function()
  local sheet = knight()
  local run, hero = sheet.anims.run, sheet:animator()
  hero:play("run")
  for _, dt in ipairs({ 1e300, 1e20, -1e300, 0.1 }) do
    run:update(dt)
    hero:update(dt)
    assert(run.frames[run.position] and run.frames[hero:getStep()])
  end
end

return tests
