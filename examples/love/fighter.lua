-- One duelist. The artist set all of his timing and distances in Aseprite, and this refers to them by name.

local NEXT_BLOW = { slash = "backslash", backslash = "smash" }
local IS_FREE = { idle = true, run = true }

---@class Fighter
---@field sheet celplay.Sheet
---@field animator celplay.Animator
---@field x number
---@field facing integer
---@field wantsBlow boolean
local Fighter = { SCALE = 4, GROUND = 360 }
Fighter.__index = Fighter

---@param sheet celplay.Sheet
---@param x number
---@param facing integer
---@return Fighter
function Fighter.new(sheet, x, facing)
  local fighter = { sheet = sheet, animator = sheet:animator(), x = x, facing = facing, wantsBlow = false }
  fighter.animator:play("idle")
  fighter.animator:on("finished", function(animator) animator:play("idle") end)
  return setmetatable(fighter, Fighter)
end

--- The arguments with which the animator's queries end.
---@return number x, number y, number scale
function Fighter:place()
  return self.x, Fighter.GROUND, Fighter.SCALE
end

--- During a blow, the wish is kept until the artist's `cancel` window opens.
function Fighter:slash()
  if IS_FREE[self.animator:getClip()] then
    self.animator:play("slash")
  else
    self.wantsBlow = NEXT_BLOW[self.animator:getClip()] ~= nil
  end
end

function Fighter:charge()
  if IS_FREE[self.animator:getClip()] then
    self.animator:play("lunge", { hold = "charged" })
  end
end

---@param dt number
---@param way integer -1, 0 or 1.
function Fighter:update(dt, way)
  local animator = self.animator
  if IS_FREE[animator:getClip()] then
    animator:set(way == 0 and "idle" or "run")
    self.facing, self.wantsBlow = way == 0 and self.facing or way, false
  elseif self.wantsBlow and animator:inTag("cancel") then
    animator:play(NEXT_BLOW[animator:getClip()])
    self.wantsBlow = false
  end
  animator:setFlip(self.facing < 0)
  animator:update(dt)
  self.x = math.max(40, math.min(self.x + animator:motion(Fighter.SCALE), 760))
end

---@return table
function Fighter:snapshot()
  return { x = self.x, facing = self.facing, animator = self.animator:snapshot() }
end

---@param saved table
function Fighter:restore(saved)
  self.x, self.facing, self.wantsBlow = saved.x, saved.facing, false
  self.animator:restore(saved.animator)
end

return Fighter
