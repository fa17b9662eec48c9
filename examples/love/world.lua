-- The game's rules. They draw nothing, so the test mode can run them without a window.

local SCALE, GROUND, RUN_SPEED = 5, 340, 300

---@class Fighter
---@field x number
---@field facing 1|-1
---@field animator celplay.Animator

---@class World
---@field player Fighter
---@field target Fighter
---@field hits integer
---@field hasLanded boolean Whether the present attack has hit already.
local World = { SCALE = SCALE, GROUND = GROUND }
World.__index = World

---@param sheet celplay.Sheet
---@return World
function World.new(sheet)
  local player = { x = 260, facing = 1, animator = sheet:animator() }
  local target = { x = 560, facing = -1, animator = sheet:animator() }
  target.animator:setFlip(true)
  target.animator:play("idle")
  return setmetatable({ player = player, target = target, hits = 0, hasLanded = false }, World)
end

function World:attack()
  if not self.player.animator:isPlaying("attack") then
    self.player.animator:play("attack")
    self.hasLanded = false
  end
end

---@return boolean
function World:bladeTouchesTarget()
  local left, top, width, height = self.target.animator:box("hitbox", self.target.x, GROUND, SCALE)
  -- The hit window has the blade of every frame that this update crossed, so a slow frame cannot skip it.
  for x, y, w, h in self.player.animator:hitWindow("blade", self.player.x, GROUND, SCALE) do
    if left and x < left + width and left < x + w and y < top + height and top < y + h then
      return true
    end
  end
  return false
end

---@param dt number
---@param way -1|0|1
function World:update(dt, way)
  local player, target = self.player, self.target
  if not player.animator:isPlaying("attack") then
    player.animator:set(way == 0 and "idle" or "run")
    player.x, player.facing = player.x + way * RUN_SPEED * dt, way == 0 and player.facing or way --[[@as 1|-1]]
    player.animator:setFlip(player.facing < 0)
  end
  player.animator:update(dt)
  target.animator:update(dt)
  if not self.hasLanded and self:bladeTouchesTarget() then
    self.hits, self.hasLanded = self.hits + 1, true
    target.animator:restart("hurt")
    target.animator:queue("idle")
  end
end

return World
