-- Times whole frames: a crowd at random phases is updated and drawn. It stands beside the window, because the time to
-- fill pixels is the graphics card's, and the same for all.

local celplay = require("celplay")
local race = require("race")

local CLIPS, DT, WARMING_FRAMES = { "idle", "run" }, 1 / 60, 10

--- Each contestant gets a frame of its own, so that the JIT compiles it as it would a game's.
local function frameOf(draw, isBatched)
  return assert(loadstring(([[
    local entities, dt, image, batch = ...
    for index = 1, #entities do entities[index].sprite:update(dt) end
    %s
    for index = 1, #entities do
      local entity = entities[index]
      local sprite, x, y = entity.sprite, entity.x, entity.y
      %s
    end
    %s
    love.graphics.flushBatch()]]):format(isBatched and "batch:clear()" or "", draw, isBatched or "")))
end

--- How each library makes one playing instance, and draws it.
local function libraries(anim8, peachy, sheet)
  local function fromGrid(library)
    local prototypes = {}
    for _, clip in ipairs(CLIPS) do
      prototypes[clip] = library.newAnimation(sheet.anims[clip].frames, sheet.anims[clip].durations)
    end
    return function(clip) return prototypes[clip]:clone() end
  end
  local json = require("peachy.lib.json").decode(love.filesystem.read("knight/knight.json"))
  local function animator(clip)
    local made = sheet:animator()
    made:play(clip)
    return made
  end
  local function spriteBatch(count) return love.graphics.newSpriteBatch(sheet.image, count, "stream") end
  return {
    { name = "anim8", isPeer = true, make = fromGrid(anim8), draw = "sprite:draw(image, x, y)" },
    { name = "anim8 in a SpriteBatch", isPeer = true, make = fromGrid(anim8), newBatch = spriteBatch,
      draw = "batch:add(sprite:getFrameInfo(x, y))", finish = "love.graphics.draw(batch)" },
    { name = "peachy", isPeer = true, make = function(clip) return peachy.new(json, sheet.image, clip) end,
      draw = "sprite:draw(x, y)" },
    { name = "celplay batch", make = animator, newBatch = celplay.newBatch, draw = "batch:add(sprite, x, y)",
      finish = "batch:draw()" },
    { name = "celplay batch, turned", make = animator, newBatch = celplay.newBatch,
      draw = "batch:add(sprite, x, y, y, 2)", finish = "batch:draw()" },
    { name = "celplay animator:draw", make = animator, draw = "sprite:draw(x, y)" },
    { name = "celplay anims", make = function(clip) return sheet.anims[clip]:clone() end,
      draw = "sprite:draw(image, x, y)" },
    { name = "celplay.anim8", make = fromGrid(require("celplay.anim8")), draw = "sprite:draw(image, x, y)" },
    { name = "only love.graphics.draw", draw = "love.graphics.draw(image, sprite.quad, x, y)",
      make = function(clip) return { update = function() end, quad = sheet.anims[clip].frames[1] } end },
  }
end

local function populate(library, count)
  local random, entities = love.math.newRandomGenerator(1), {}
  for index = 1, count do
    local sprite = library.make(CLIPS[random:random(#CLIPS)])
    entities[index] = { sprite = sprite, x = -200 - random:random(800), y = random:random(600) }
    sprite:update(random:random() * 5)
    sprite:update(DT)
  end
  return entities
end

local function sizes(all)
  print("an entity, with its instance")
  for _, library in ipairs(all) do
    collectgarbage()
    collectgarbage()
    local before, entities = collectgarbage("count"), populate(library, 4096)
    collectgarbage()
    print(("  %-26s %8.0f bytes"):format(library.name, (collectgarbage("count") - before) * 1024 / #entities))
  end
end

local function contestants(all, count, image)
  local list, frames = {}, math.ceil(100000 / count)
  -- Otherwise each library's instances would be scattered through the holes that the one before it left.
  collectgarbage("stop")
  for index, library in ipairs(all) do
    local entities, frame = populate(library, count), frameOf(library.draw, library.finish)
    local batch = library.newBatch and library.newBatch(count)
    for _ = 1, WARMING_FRAMES do
      frame(entities, DT, image, batch)
    end
    list[index] = { name = library.name, isPeer = library.isPeer, run = function()
      for _ = 1, frames do
        frame(entities, DT, image, batch)
      end
      return frames * count
    end }
  end
  collectgarbage("restart")
  collectgarbage()
  return list
end

--- What the peers do not have.
local function features(animator)
  local function listening(clip)
    local made = animator.make(clip)
    made:on("footstep", function() end)
    return made
  end
  return {
    { name = "nothing else", make = animator.make, draw = "" },
    { name = "a callback", make = listening, draw = "" },
    { name = "reading all events", make = animator.make, draw = "for _ in sprite:events() do end" },
    { name = "one box", make = animator.make, draw = "sprite:box(nil, x, y)" },
    { name = "hits", make = animator.make, draw = "sprite:hits('hitbox', 0, 0, 9, 9, x, y)" },
  }
end

return function(anim8, peachy)
  local sheet = celplay.load("knight/knight.json")
  local all = libraries(anim8, peachy, sheet)
  local function time(title, cases, count, mode)
    jit[mode]()
    jit.flush()
    local list = contestants(cases, count, sheet.image)
    race.print(("%s, each of %d, JIT %s"):format(title, count, mode), "ns", list, race.run(list))
  end
  for _, mode in ipairs({ "on", "off" }) do
    time("a whole frame", all, 2000, mode)
    time("a whole frame", all, 20000, mode)
  end
  time("an animator's update, and", features(all[4]), 2000, "on")
  jit.off()
  sizes(all)
end
