-- The game's rules. They draw nothing, so the test mode can run them without a window.

local celplay = require("celplay")
local Fighter = require("fighter")

local HIT_STOP = { light = 0.07, heavy = 0.16 }

---@class World
---@field player Fighter
---@field rival Fighter
---@field effects celplay.Sheet
---@field flame celplay.Animator
---@field sparks {animator: celplay.Animator, x: number, y: number, r: number, scale: number}[]
---@field damage integer
---@field lastSwing integer? The swing of the blade that has hit already.
local World = {}
World.__index = World

---@return World
function World.new()
  local blue = celplay.load("assets/duelist.aseprite", { origin = "root" })
  local red = celplay.load("assets/duelist.aseprite", { origin = "root", palette = "assets/red.gpl" })
  local effects = celplay.load("assets/effects.aseprite", { origin = "root" })
  local world = setmetatable({
    player = Fighter.new(blue, 220, 1), rival = Fighter.new(red, 520, -1),
    effects = effects, flame = effects:animator(), sparks = {}, damage = 0,
  }, World)
  world.flame:play("flame")
  world.player.animator:on("footstep", function() world:spark(world.player.x, Fighter.GROUND, 1) end)
  return world
end

---@param x number
---@param y number
---@param scale number
function World:spark(x, y, scale)
  local animator = self.effects:animator()
  animator:play("spark", { ending = "hide" })
  table.insert(self.sparks, { animator = animator, x = x, y = y, r = love.math.random() * 2 * math.pi, scale = scale })
end

function World:strike()
  local player, rival = self.player, self.rival
  local x, y, w, h = rival.animator:box("hurt", rival:place())
  if not (x and y and w and h) then
    return
  end
  -- This sees the blade of every frame that the update crossed, so a slow frame cannot skip it.
  local hits, swing, weight, properties = player.animator:hits("blade", x, y, w, h, player:place())
  if hits and properties and swing ~= self.lastSwing then
    self.damage, self.lastSwing = self.damage + properties.damage, swing
    rival.facing = -player.facing
    rival.animator:restart("hurt")
    player.animator:freeze(HIT_STOP[weight])
    rival.animator:freeze(HIT_STOP[weight])
    self:spark(x + w / 2, y + h / 3, Fighter.SCALE)
  end
end

---@param dt number
---@param way integer -1, 0 or 1.
function World:update(dt, way)
  self.player:update(dt, way)
  self.rival:update(dt, 0)
  self.flame:update(dt)
  for index = #self.sparks, 1, -1 do
    self.sparks[index].animator:update(dt)
    if self.sparks[index].animator:isFinished() then
      table.remove(self.sparks, index)
    end
  end
  self:strike()
end

---@return table
function World:snapshot()
  return { self.player:snapshot(), self.rival:snapshot(), damage = self.damage, lastSwing = self.lastSwing }
end

---@param saved table
function World:restore(saved)
  self.player:restore(saved[1])
  self.rival:restore(saved[2])
  self.damage, self.lastSwing = saved.damage, saved.lastSwing
end

return World
