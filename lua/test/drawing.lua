-- What LÖVE really draws, against the frames that `celplay render` wrote to `frames/`.

local celplay = require("celplay")

local W, H, PIVOT_X, PIVOT_Y = 64, 48, 26, 44
local FILES = { "knight.aseprite", "knight.json", "conformance/knight/padded.json",
  "conformance/knight/split-layers-packed.json", "pages/knight.aseprite", "optimised/knight.aseprite" }

local canvas = love.graphics.newCanvas(W, H)

--- Draws without blending, so that what is read back is the texture's own RGBA.
local function capture(draw, blend)
  love.graphics.setCanvas(canvas)
  love.graphics.clear(0, 0, 0, 0)
  love.graphics.setBlendMode(blend or "replace", blend and "alphamultiply" or "premultiplied")
  draw()
  love.graphics.setCanvas()
  return canvas:newImageData()
end

local function assertShows(got, path, isMirrored, opaqueOnly)
  local wanted = love.image.newImageData(path)
  for y = 0, H - 1 do
    for x = 0, W - 1 do
      local ours, theirs = { got:getPixel(x, y) }, { wanted:getPixel(isMirrored and W - 1 - x or x, y) }
      local firstChannel = (theirs[4] == 0 or (opaqueOnly and theirs[4] < 1)) and 4 or 1
      for channel = firstChannel, 4 do
        assert(ours[channel] == theirs[channel], ("%s differs at %d, %d"):format(path, x, y))
      end
    end
  end
end

local function eachStep(sheet, check)
  for clip, first in pairs({ idle = 0, attack = 10, vanish = 20 }) do
    for step = 1, #sheet.anims[clip].frames do
      check(clip, step, ("frames/%d.png"):format(first + step - 1))
    end
  end
end

local tests = {}

for _, file in ipairs(FILES) do
  tests["an anim of " .. file .. " draws as if untrimmed, facing both ways"] = function()
    local sheet = celplay.load(file)
    assert(sheet.image:getFilter() == "nearest")
    eachStep(sheet, function(clip, step, path)
      local anim = sheet.anims[clip]:clone()
      anim:gotoFrame(step)
      assertShows(capture(function() anim:draw(sheet.image) end), path)
      assertShows(capture(function() anim:draw(sheet.image, W - 16, 32, 0, -1, 1, 16, 32) end), path, true)
      assertShows(capture(function() anim:flipH():draw(sheet.image, love.math.newTransform()) end), path, true)
    end)
  end

  tests["an animator of " .. file .. " keeps its pivot in place, also in a SpriteBatch"] = function()
    local sheet = celplay.load(file)
    eachStep(sheet, function(clip, step, path)
      local hero, batches = sheet:animator(), {}
      hero:play(clip, { step = step })
      assertShows(capture(function() hero:draw(PIVOT_X, PIVOT_Y) end), path)
      hero:setFlip(true)
      for page, image in ipairs(sheet.images) do
        batches[page] = love.graphics.newSpriteBatch(image)
      end
      hero:addTo(#batches == 1 and batches[1] or batches, W - PIVOT_X, PIVOT_Y)
      assertShows(capture(function()
        for _, batch in ipairs(batches) do
          love.graphics.draw(batch)
        end
      end), path, true)
    end)
  end
end

tests["one scale serves both ways, flipped or not"] = function()
  local sheet = celplay.load("knight.json")
  for _, anim in ipairs({ sheet.anims.idle, sheet.anims.idle:clone():flipH() }) do
    local function drawn(...)
      local scale = { ... }
      return capture(function() anim:draw(sheet.image, 0, 0, 0, unpack(scale)) end):getString()
    end
    assert(drawn(0.5) == drawn(0.5, 0.5) and drawn(0.5) ~= drawn(0.5, 1))
  end
end

tests["getFrameInfo allows for the trim"] = function()
  local sheet = celplay.load(love.graphics.newImage("knight.png"), "knight.json")
  sheet.anims.attack:gotoFrame(3)
  local drawn = capture(function() love.graphics.draw(sheet.image, sheet.anims.attack:getFrameInfo()) end)
  assertShows(drawn, "frames/12.png")
end

tests["each animator shows its own parts"] = function()
  local sheet = celplay.load("parts/knight.aseprite", { parts = { "weapon" } })
  for folder, isArmed in pairs({ frames = true, unarmed = false }) do
    local hero = sheet:animator()
    hero:play("attack", { step = 3 })
    hero:showPart("weapon", isArmed)
    assertShows(capture(function() hero:draw(PIVOT_X, PIVOT_Y) end, "alpha"), folder .. "/12.png", false, true)
  end
end

tests["a given image is the first page of an atlas, and an error with a native file"] = function()
  local first = love.graphics.newImage("atlas/all.png")
  local sheet = celplay.load("atlas/all.json", first)
  assert(sheet.image == first and #sheet.images > 1)
  require("expect").error("takes no image", celplay.load, first, "knight.aseprite")
end

tests["an image of the wrong size is refused"] = function()
  require("expect").error("but meta.size says", celplay.load, "frames/0.png", "knight.json")
end

return tests
