-- A game that is being made, with nothing but `celplay-love.zip`. It packs itself, for `shipped.lua`.

local celplay = require("celplay")
local expect = require("expect")

local tests = {}

tests["it loads sprites that have no pack, and packs all that it has loaded"] = function()
  expect.values("nil", love.filesystem.getInfo("art/knight.celplay.lua"))
  celplay.load("art/knight.aseprite", { parts = { "weapon" } })
  celplay.load("duel/duelist.aseprite", { origin = "root", palette = "duel/red.gpl" })
  celplay.load("knight.png", "knight.json")
  celplay.pack("art")
  expect.values("nil", love.filesystem.getInfo("knight.celplay.lua"))
  celplay.pack()
  assert(not love.filesystem.read("knight.celplay.lua"):find("others"))
  expect.error("nowhere", celplay.pack, "nowhere")
end

return tests
