-- A duel with a sparring partner. README.md beside this file says how to start it.

local celplay = require("celplay")
local View = require("view")
local World = require("world")

---@type World, View, table?
local world, view, saved
---@type string?
local screenshotFile

---@param action function
local function runAndQuit(action)
  local passed, message = pcall(action)
  print(passed and "ok" or message)
  os.exit(passed and 0 or 1)
end

---@param arguments string[]
function love.load(arguments)
  if arguments[1] == "--test" then
    runAndQuit(require("test"))
  elseif arguments[1] == "--pack" then
    -- A world loads each sprite with its options, which tells `pack` what the game needs.
    runAndQuit(function() return World.new() and celplay.pack("assets") end)
  end
  world = World.new()
  view = View.new(world)
  if arguments[1] == "--screenshot" then
    screenshotFile = arguments[2]
    world:update(0.55, 1)
    world.player:slash()
    for _ = 1, 14 do
      world:update(1 / 60, 0)
    end
  end
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    world.player:slash()
  elseif key == "z" then
    world.player:charge()
  elseif key == "s" then
    saved = world:snapshot()
  elseif key == "r" and saved then
    world:restore(saved)
  elseif key == "b" then
    view.showsBoxes = not view.showsBoxes
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param key string
function love.keyreleased(key)
  if key == "z" then
    world.player.animator:release()
  end
end

---@param x number
---@param y number
function love.mousemoved(x, y)
  view.light[1], view.light[2] = x, y
end

---@param dt number
function love.update(dt)
  celplay.reload()
  local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  if not screenshotFile then
    world:update(dt, way)
  end
end

---@param picture love.ImageData
local function saveAndQuit(picture)
  local file = assert(io.open(screenshotFile or "", "wb"))
  file:write(picture:encode("png"):getString())
  file:close()
  love.event.quit()
end

function love.draw()
  view:draw()
  if screenshotFile then
    love.graphics.captureScreenshot(saveAndQuit)
  end
end
