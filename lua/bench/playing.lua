-- Times updating and drawing, and weighs an instance.

local race = require("race")

local CLIPS, DT = { "idle", "run" }, 1 / 60

--- The floor: the least that any instance can do in an update.
local function countDown(self, dt)
  self.left = self.left - dt
end

--- How each library makes one playing instance, and draws it.
local function makers(anim8, peachy, sheet)
  local function fromGrid(library)
    local prototypes, grid = {}, library.newGrid(1, 1, 9, 1)
    for _, clip in ipairs(CLIPS) do
      prototypes[clip] = library.newAnimation(grid("1-" .. #sheet.anims[clip].frames, 1), sheet.anims[clip].durations)
    end
    return function(clip) return prototypes[clip]:clone() end
  end
  local json = require("peachy.lib.json").decode(love.filesystem.read("knight/knight.json"))
  local function animator(clip)
    local made = sheet:animator()
    made:play(clip)
    return made
  end
  return {
    { name = "anim8", isPeer = true, make = fromGrid(anim8), takesImage = true },
    { name = "peachy", isPeer = true, make = function(clip) return peachy.new(json, sheet.image, clip) end },
    { name = "celplay anims", make = function(clip) return sheet.anims[clip]:clone() end, takesImage = true },
    { name = "celplay animator", make = animator },
    { name = "celplay.anim8", make = fromGrid(require("celplay.anim8")), takesImage = true },
    { name = "a bare countdown", make = function() return { left = 0, update = countDown } end },
  }
end

--- Each contestant gets a loop of its own, so that the JIT compiles it as it would a game's.
local function loop(call)
  return assert(loadstring(([[
    local instances, passes, dt, image = ...
    for _ = 1, passes do
      for index = 1, #instances do instances[index]:%s end
    end
    return passes * #instances]]):format(call)))
end

local function populate(library, count)
  local random, instances = love.math.newRandomGenerator(1), {}
  for each = 1, count do
    instances[each] = library.make(CLIPS[random:random(#CLIPS)])
  end
  for _, instance in ipairs(instances) do
    instance:update(random:random() * 5)
    instance:update(DT)
  end
  return instances
end

local function sizes(libraries)
  print("an instance")
  for _, library in ipairs(libraries) do
    collectgarbage()
    collectgarbage()
    local before, instances = collectgarbage("count"), populate(library, 4096)
    collectgarbage()
    print(("  %-24s %8.0f bytes"):format(library.name, (collectgarbage("count") - before) * 1024 / #instances))
  end
end

local function crowds(libraries, count, image)
  local updates, draws = {}, {}
  -- Otherwise each library's instances would be scattered through the holes that the one before it left.
  collectgarbage("stop")
  for index, library in ipairs(libraries) do
    local instances = populate(library, count)
    local drawing = library.takesImage and "draw(image, -99, 9)" or "draw(-99, 9)"
    local update, draw = loop("update(dt)"), loop("update(dt) instances[index]:" .. drawing)
    local passes = math.ceil(300000 / count)
    updates[index] = { name = library.name, isPeer = library.isPeer }
    updates[index].run = function() return update(instances, passes, DT) end
    draws[index] = instances[1].draw and { name = library.name, isPeer = library.isPeer, run = function()
      return draw(instances, 1, DT, image)
    end }
  end
  collectgarbage("restart")
  collectgarbage()
  return updates, draws
end

--- What the peers do not have. Each follows an update.
local function features(animators, image)
  local batch, contestants = love.graphics.newSpriteBatch(image, 1000), {}
  for index, case in ipairs({
    { "reading all events", "for _ in instances[index]:events() do end" },
    { "one box", "instances[index]:box()" },
    { "a hit window", "for _ in instances[index]:hitWindow('hitbox') do end" },
    { "adding to a SpriteBatch", "instances[index]:addTo(image)" },
  }) do
    local instances, call = populate(animators, 1000), loop("update(dt) " .. case[2])
    contestants[index] = { name = case[1], run = function()
      batch:clear()
      return call(instances, 1, DT, batch)
    end }
  end
  race.print("an animator's update, each of 1000, JIT on, and", "ns", contestants, race.run(contestants))
end

return function(anim8, peachy)
  local sheet = require("celplay").load("knight/knight.json")
  local libraries = makers(anim8, peachy, sheet)
  jit.off()
  sizes(libraries)
  for _, case in ipairs({ { 1000, "on" }, { 1000, "off" }, { 100000, "on" } }) do
    jit[case[2]]()
    jit.flush()
    local updates, draws = crowds(libraries, case[1], sheet.image)
    race.print(("update, each of %d, JIT %s"):format(case[1], case[2]), "ns", updates, race.run(updates))
    if case[1] == 1000 then
      race.print(("update and draw, each of %d, JIT %s"):format(case[1], case[2]), "ns", draws, race.run(draws))
    end
  end
  features(libraries[4], sheet.image)
end
