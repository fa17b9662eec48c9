-- A knight who runs, faces both ways and strikes a target. README.md beside this file says how to start it.

local celplay = require("celplay")
local World = require("world")

---@type World
local world
local showsBoxes = true
---@type string?
local screenshotFile

---@param arguments string[]
function love.load(arguments)
  if arguments[1] == "--test" then
    local passed, message = pcall(function() require("test")(celplay.load("assets/knight.aseprite")) end)
    print(passed and "ok" or message)
    os.exit(passed and 0 or 1)
  end
  world = World.new(celplay.load("assets/knight.aseprite"))
  if arguments[1] == "--screenshot" then
    screenshotFile = arguments[2]
    world:update(0.55, 1)
    world:attack()
    world:update(0.33, 0)
  end
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    world:attack()
  elseif key == "b" then
    showsBoxes = not showsBoxes
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param dt number
function love.update(dt)
  celplay.reload()
  local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  world:update(screenshotFile and 0 or dt, way)
end

---@param picture love.ImageData
local function saveAndQuit(picture)
  local file = assert(io.open(screenshotFile or "", "wb"))
  file:write(picture:encode("png"):getString())
  file:close()
  love.event.quit()
end

function love.draw()
  love.graphics.clear(0.17, 0.19, 0.23)
  for _, fighter in ipairs({ world.target, world.player }) do
    love.graphics.setColor(1, 1, 1)
    fighter.animator:draw(fighter.x, World.GROUND, 0, World.SCALE)
    love.graphics.setColor(0.3, 0.9, 0.5, showsBoxes and 1 or 0)
    for _, x, y, w, h in fighter.animator:boxes(fighter.x, World.GROUND, World.SCALE) do
      love.graphics.rectangle("line", x, y, w, h)
    end
  end
  love.graphics.setColor(1, 1, 1)
  love.graphics.print("Arrows run, space attacks, B shows the boxes.\nHits: " .. world.hits, 12, 12)
  if screenshotFile then
    love.graphics.captureScreenshot(saveAndQuit)
  end
end
