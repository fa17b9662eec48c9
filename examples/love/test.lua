-- `love . --test` runs this without a window.

local World = require("world")

---@param sheet celplay.Sheet
return function(sheet)
  assert(#sheet.anims.idle.frames == 4 and #sheet.anims.attack.frames == 5, "the tags have changed")

  local world = World.new(sheet)
  world:attack()
  world:update(1, 0)
  assert(world.hits == 0, "the target is out of reach")

  world:update(0.6, 1)
  world:attack()
  world:update(1, 0)
  assert(world.hits == 1, "the blade lands, even in one long update")

  world:update(0, -1)
  world:attack()
  world:update(1, 0)
  assert(world.hits == 1, "facing away, the blade misses")
end
