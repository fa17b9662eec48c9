-- The game of `developed.lua` as it ships: fused or in love.js, without the native library, and with few sources.

local capture = require("capture")
local celplay = require("celplay")
local expect = require("expect")

local tests = {}

tests["each set of options plays, and draws alike in a batch"] = function()
  for _, options in ipairs({ {}, { parts = { "weapon" } } }) do
    local hero, batch = celplay.load("art/knight.aseprite", options):animator(), celplay.newBatch()
    hero:play("attack")
    hero:update(0.33)
    expect.values("9 -28 21 24", hero:box("blade"))
    batch:add(hero, 26, 44)
    local drawn = capture(function() hero:draw(26, 44) end, "alpha")
    assert(select(4, drawn:getPixel(45, 20)) > 0, "the sword's trail shows")
    assert(capture(function() batch:draw() end, "alpha"):getString() == drawn:getString())
  end
end

tests["game feel, a palette and a map have come along"] = function()
  local sheet = celplay.load("duel/duelist.aseprite", { origin = "root", palette = "duel/red.gpl" })
  local hero = sheet:animator()
  hero:play("lunge", { hold = "charged" })
  hero:update(100)
  assert(hero:inTag("charged") and sheet:map("normal") ~= sheet.image)
end

tests["sources that ship too are held against their checksums"] = function()
  expect.values("7", #celplay.load("knight.json").clips)
  expect.values("7", #celplay.load("old/stored.aseprite", { parts = { "weapon" } }).clips)
end

tests["what is missing is an error that the game can catch"] = function()
  expect.error("there is no such file", celplay.load, "nowhere.aseprite")
  expect.error("celplay.pack needs the native library", celplay.pack)
  expect.values("0", #celplay.reload())
end

return tests
