-- The batch against `draw`, with the JIT, which has it write a mesh, and without.

local capture = require("capture")
local celplay = require("celplay")

local jit = require("jit")

--- Animators of several sheets, pages and parts, each with where it goes.
local function crowd(count)
  local random, members = love.math.newRandomGenerator(count), {}
  local sheets = {
    celplay.load("knight.json"), celplay.load("pages/knight.aseprite", { packing = { max_size = 70 } }),
    celplay.load("parts/knight.aseprite", { parts = { "weapon" } }), celplay.load("duel/duelist.aseprite"),
  }
  for index = 1, count do
    local sheet = sheets[random:random(#sheets)]
    local hero = sheet:animator()
    hero:play(sheet.clips[random:random(#sheet.clips)], { ending = "hide" })
    hero:update(random:random() / 2)
    hero:setFlip(random:random(2) == 1, random:random(4) == 1)
    if sheet == sheets[3] then
      hero:showPart("weapon", random:random(2) == 1)
    end
    local r = random:random(2) == 1 and random:random() * 7 or nil
    local sx = random:random(2) == 1 and random:random() * 3 - 1
    members[index] = { hero, random:random() * 64, random:random() * 60, r, sx or nil, sx and random:random() or nil }
  end
  return members
end

local function drawn(members, before)
  return capture(function()
    before()
    for _, member in ipairs(members) do
      if member.color then
        love.graphics.setColor(member.color)
      end
      member[1]:draw(unpack(member, 2, 6))
    end
  end, "alpha"):getString()
end

local function batched(batch, members, before)
  batch:clear()
  for _, member in ipairs(members) do
    batch:setColor(member.color)
    batch:add(unpack(member, 1, 6))
  end
  return capture(function()
    before()
    batch:draw()
  end, "alpha"):getString()
end

local function asUsual() end

local tests = {}

for _, mode in ipairs({ "on", "off" }) do
  local function test(name, check)
    tests[name .. ", JIT " .. mode] = function()
      jit[mode]()
      check(celplay.newBatch())
      jit.on()
    end
  end

  test("it has the pixels of draw, as it grows and shrinks", function(batch)
    for _, count in ipairs({ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 30, 700, 13, 14, 15, 16 }) do
      local members = crowd(count)
      assert(batched(batch, members, asUsual) == drawn(members, asUsual), count .. " differ")
    end
    assert(drawn(crowd(5), asUsual) ~= drawn(crowd(0), asUsual))
  end)

  test("it keeps more quads than 16-bit indexes reach", function(batch)
    local members, hero = {}, celplay.load("knight.json"):animator()
    for index = 1, 17000 do
      members[index] = { hero, index < 17000 and -99 or 30, 44 }
    end
    assert(batched(batch, members, asUsual) == drawn({ members[17000] }, asUsual))
  end)

  test("it follows the colour and the transform, and tints of its own", function(batch)
    local members = crowd(9)
    local function tinted()
      love.graphics.setColor(0.3, 0.61, 0.9, 0.77)
      love.graphics.translate(-8, 3)
      love.graphics.scale(2)
    end
    assert(batched(batch, members, tinted) == drawn(members, tinted))
    for index, member in ipairs(members) do
      member.color = { index / 9, 0.5, 1 - index / 10, 0.9 }
    end
    assert(batched(batch, members, asUsual) == drawn(members, asUsual))
  end)

  test("it follows a reload", function(batch)
    local sheet = celplay.load("knight.json")
    local members = { { sheet:animator(), 30, 44 } }
    local before = batched(batch, members, asUsual)
    sheet:replace(celplay.load("duel/duelist.aseprite").art)
    local after = batched(batch, members, asUsual)
    assert(after ~= before and after == drawn(members, asUsual))
  end)
end

tests["it stays right when the JIT is switched, and refuses what is no animator"] = function()
  local batch, members = celplay.newBatch(), crowd(9)
  for _, mode in ipairs({ "on", "off", "on" }) do
    jit[mode]()
    assert(batched(batch, members, asUsual) == drawn(members, asUsual))
  end
  require("expect").error("takes an animator", batch.add, batch, celplay.load("knight.json").anims.run)
end

tests["a steady frame makes no garbage"] = function()
  local sheet, heroes, batch = celplay.load("knight.aseprite"), {}, celplay.newBatch()
  for index = 1, 60 do
    heroes[index] = sheet:animator()
    heroes[index]:play(index % 2 == 0 and "run" or "idle", { speed = index % 7 - 2.5 })
    heroes[index]:on("footstep", asUsual)
  end
  local function garbage(frames)
    local before = collectgarbage("count")
    for _ = 1, frames do
      batch:clear()
      for index = 1, #heroes do
        local hero = heroes[index]
        hero:update(1 / 60)
        for _ in hero:events() do
          hero:hits("blade", 0, 0, 9, 9)
        end
        hero:draw(-99, 0)
        batch:add(hero, -99, 0)
      end
      batch:draw()
    end
    return collectgarbage("count") - before
  end
  -- The JIT's own traces count as memory too, so it takes the best of some tries.
  collectgarbage("stop")
  local least = math.huge
  for _ = 1, 40 do
    least = least > 0 and math.min(least, garbage(120)) or 0
  end
  collectgarbage("restart")
  assert(least == 0, least .. " KiB")
end

return tests
