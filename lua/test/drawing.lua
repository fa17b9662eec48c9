-- What LÖVE really draws, against the frames that `celplay render` wrote to `frames/`.

local capture = require("capture")
local celplay = require("celplay")
local expect = require("expect")

local W, H, PIVOT_X, PIVOT_Y = 64, 48, 26, 44
local FILES = { "knight.aseprite", "knight.json", "conformance/knight/padded.json",
  "conformance/knight/split-layers-packed.json", "pages/knight.aseprite", "optimised/knight.aseprite" }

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
  expect.error("takes no image", celplay.load, first, "knight.aseprite")
end

tests["an image of the wrong size is refused"] = function()
  expect.error("but meta.size says", celplay.load, "frames/0.png", "knight.json")
end

tests["a page that is cut off is refused"] = function()
  if not celplay.useNative then
    expect.error("damaged/knight.celplay.png: ", celplay.load, "damaged/knight.aseprite")
  end
end

tests["loads of one file share its texture, unless the game has released that"] = function()
  local first = celplay.load("parts/knight.aseprite", { parts = { "weapon" } })
  assert(celplay.load("parts/knight.aseprite", { parts = { "weapon" } }).image == first.image)
  assert(celplay.load("parts/knight.aseprite").image ~= first.image)
  first.image:release()
  assert(celplay.load("parts/knight.aseprite", { parts = { "weapon" } }).image:getWidth() > 0)
end

tests["an export on smaller pages draws the same"] = function()
  local hero = celplay.load("small/knight.json"):animator()
  hero:play("attack", { step = 3 })
  assertShows(capture(function() hero:draw(PIVOT_X, PIVOT_Y) end), "frames/12.png")
end

tests["a stored pack of format 1 draws the same"] = function()
  local hero = celplay.load("old/stored.aseprite", { parts = { "weapon" } }):animator()
  hero:play("attack", { step = 3 })
  assertShows(capture(function() hero:draw(PIVOT_X, PIVOT_Y) end, "alpha"), "frames/12.png", false, true)
end

tests["a map fits the quads of its page, after a reload too"] = function()
  local sheet = celplay.load("duel/duelist.aseprite")
  local wanted = love.graphics.newImage("normals/0.png")
  sheet:replace(celplay.load("duel/duelist.aseprite").art)
  assert(capture(function() sheet.anims.idle:draw(sheet:map("normal"), 0, -30) end, "alpha"):getString()
    == capture(function() love.graphics.draw(wanted, 0, -30) end, "alpha"):getString())
end

tests["a nine-patch keeps its corners and stretches the rest"] = function()
  local panel, source = celplay.load("panel.json"):animator(), love.image.newImageData("panel.png")
  local got = capture(function() panel:drawNinePatch("panel", 3, 5, 40, 30, 2) end)
  -- The slice is 4 by 4 at 1, 1, with a centre of one pixel at 1, 2.
  local function inSource(at, size, before, after)
    return at < 2 * before and math.floor(at / 2) or at >= size - 2 * after and 4 - math.ceil((size - at) / 2) or before
  end
  for y = 0, 29 do
    for x = 0, 39 do
      expect.values(expect.joined(source:getPixel(1 + inSource(x, 40, 1, 2), 1 + inSource(y, 30, 2, 1))),
        got:getPixel(3 + x, 5 + y))
    end
  end
  expect.values("0 0", select(4, got:getPixel(43, 20)), select(4, got:getPixel(20, 35)))
end

tests["each spelling of a path shares one texture"] = function()
  local sheet = celplay.load("duel/duelist.aseprite")
  for _, path in ipairs({ "./duel/", "/duel/", "duel//", "duel\\", "parts/../duel/" }) do
    assert(celplay.load(path .. "duelist.aseprite").image == sheet.image, path)
  end
end

tests["an Image that LÖVE takes for one of double density draws the same"] = function()
  local hero = celplay.load(love.graphics.newImage("knight.png", { dpiscale = 2 }), "knight.json"):animator()
  hero:play("attack", { step = 3 })
  assertShows(capture(function() hero:draw(PIVOT_X, PIVOT_Y) end), "frames/12.png")
end

tests["what is neither a path nor an Image is refused as an image"] = function()
  expect.error("as a path or an Image", celplay.load, love.image.newImageData("knight.png"), "knight.json")
  expect.error("as a path or an Image", celplay.load, "knight.json", 5)
end

tests["the game's own origin places the picture and the boxes, through a reload too"] = function()
  local sheet = celplay.load("knight.json")
  local hero, batch = sheet:animator(), celplay.newBatch()
  hero:play("attack", { step = 3 })
  hero:setFlip(true)
  sheet:setOrigin(W / 2, 8)
  for _ = 1, 2 do
    expect.values("-24 8 21 24", hero:box("blade"))
    assertShows(capture(function() hero:draw(W / 2, 8) end), "frames/12.png", true)
    batch:clear()
    batch:add(hero, W / 2, 8)
    assertShows(capture(function() batch:draw() end), "frames/12.png", true)
    sheet:replace(celplay.load("knight.json").art)
  end
end

tests["a sprite with no paint plays, and draws nothing"] = function()
  local sheet = celplay.load("blank/knight.aseprite", { skip_layers = "*" })
  local hero, batch = sheet:animator(), celplay.newBatch()
  hero:play("attack", { step = 3 })
  batch:add(hero)
  expect.values("1 9 -28 21 24", #sheet.images, hero:box("blade"))
  assert(capture(function()
    hero:draw()
    batch:draw()
    love.graphics.draw(sheet.image, sheet.anims.idle:getFrameInfo())
  end):getString() == capture(function() end):getString())
end

return tests
