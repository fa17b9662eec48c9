-- Draws the world: the fighters lit through their normal map, and all effects in one batch.

local celplay = require("celplay")
local Fighter = require("fighter")

local HELP = "Arrows run. Space slashes. Hold Z to lunge. S saves, R goes back. B shows the boxes.\nDamage: "

--- A map has the layout of its page, so one texture coordinate serves both. Flipping it is the game's business.
local LIGHTING = [[
uniform Image normals;
uniform vec2 light;
uniform float facing;

vec4 effect(vec4 color, Image page, vec2 uv, vec2 screen) {
  vec4 painted = Texel(normals, uv);
  vec3 normal = normalize((painted.rgb * 2.0 - 1.0) * vec3(facing, -1.0, 1.0));
  float lit = max(dot(normal, normalize(vec3(light - screen, 220.0))), 0.0);
  vec3 shade = mix(vec3(1.0), vec3(0.4, 0.42, 0.55) + vec3(1.0, 0.9, 0.7) * lit, painted.a);
  return Texel(page, uv) * color * vec4(shade, 1.0);
}
]]

---@class View
---@field world World
---@field shader love.Shader
---@field batch celplay.Batch
---@field light number[]
---@field showsBoxes boolean
local View = {}
View.__index = View

---@param world World
---@return View
function View.new(world)
  local shader = love.graphics.newShader(LIGHTING)
  local view = { world = world, shader = shader, batch = celplay.newBatch(), light = { 150, 90 }, showsBoxes = true }
  return setmetatable(view, View)
end

function View:drawFighters()
  love.graphics.setShader(self.shader)
  self.shader:send("light", self.light)
  for _, fighter in ipairs({ self.world.rival, self.world.player }) do
    self.shader:send("normals", fighter.sheet:map("normal"))
    self.shader:send("facing", fighter.facing)
    fighter.animator:draw(fighter.x, Fighter.GROUND, 0, Fighter.SCALE)
  end
  love.graphics.setShader()
end

function View:drawEffects()
  local world, batch = self.world, self.batch
  batch:clear()
  local x, y, r, flipX, flipY = world.player.animator:mount("hand", "aim", world.player:place())
  if x then
    world.flame:setFlip(flipX == true, flipY)
    batch:add(world.flame, x, y, r, Fighter.SCALE)
  end
  for _, spark in ipairs(world.sparks) do
    batch:add(spark.animator, spark.x, spark.y, spark.r, spark.scale)
  end
  batch:draw()
end

function View:draw()
  love.graphics.clear(0.14, 0.15, 0.2)
  love.graphics.setColor(0.22, 0.23, 0.3)
  love.graphics.rectangle("fill", 0, Fighter.GROUND, love.graphics.getDimensions())
  love.graphics.setColor(1, 0.9, 0.7)
  love.graphics.circle("fill", self.light[1], self.light[2], 8)
  love.graphics.setColor(1, 1, 1)
  self:drawFighters()
  self:drawEffects()
  love.graphics.print(HELP .. self.world.damage, 12, 12)
  love.graphics.setColor(0.3, 0.9, 0.5)
  for _, fighter in ipairs(self.showsBoxes and { self.world.rival, self.world.player } or {}) do
    for _, x, y, w, h in fighter.animator:boxes(fighter:place()) do
      love.graphics.rectangle("line", x, y, w, h)
    end
  end
end

return View
