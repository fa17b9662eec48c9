-- `love . --test` runs this without a window.

local World = require("world")

---@param world World
---@param seconds number
---@return table<string, true> clips Those that the player went through.
local function wait(world, seconds)
  local clips = {}
  for _ = 1, seconds * 60 do
    world:update(1 / 60, 0)
    clips[world.player.animator:getClip()] = true
  end
  return clips
end

return function()
  local world = World.new()
  world.player:slash()
  world.player:slash()
  assert(wait(world, 2).backslash, "a second press waits for the cancel window")
  assert(world.player.x > 220, "the blows carry him forwards")

  world.player.x, world.damage = world.rival.x - 110, 0
  local before = world:snapshot()
  world.player:slash()
  wait(world, 2)
  local damage = world.damage
  assert(damage > 0, "the blade lands")

  world:restore(before)
  world.player:slash()
  world:update(2, 0)
  assert(world.damage == damage, "it lands once, even in one long update")

  world.player:charge()
  assert(not wait(world, 5).idle, "he stays charged")
  world.player.animator:release()
  assert(wait(world, 2).idle, "until he is released")
end
