-- A game that is being made, with nothing but `celplay-love.zip`. It packs itself, for `shipped.lua`.

local celplay = require("celplay")
local expect = require("expect")

local tests = {}

-- Tests run in the order of their names, and this one must find no pack.
tests["a game loads sprites that have no pack, and packs all that it has loaded"] = function()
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

--- Loads each request, packs its folder, and gives the sheets that the packs then hold.
local function throughPacks(folder, requests)
  local sheets = {}
  for _, request in ipairs(requests) do
    celplay.load(unpack(request))
  end
  celplay.pack(folder)
  celplay.useNative = false
  for index, request in ipairs(requests) do
    sheets[index] = select(2, pcall(celplay.load, unpack(request)))
  end
  celplay.useNative = true
  for _, sheet in ipairs(sheets) do
    assert(type(sheet) == "table", sheet)
  end
  return unpack(sheets)
end

tests["paths are packed however they are spelt, and a name is never taken for one"] = function()
  throughPacks("duel", {
    { "duel/duelist.aseprite", { palette = "./duel/red.gpl" } },
    { "duel\\duelist.aseprite", { palette = "duel\\red.gpl", hitbox = "hurt" } },
    { "/duel/effects.aseprite", { origin = "root" } },
    { "duel/effects.aseprite", { default_clip = "main.lua" } },
  })
end

tests["options are packed as they were when they were loaded"] = function()
  local options = { skip_tags = { "run" } }
  celplay.load("art/knight.aseprite", options)
  options.skip_tags[1] = "idle"
  celplay.pack("art")
  assert(love.filesystem.read("art/knight.celplay.lua"):find('skip_tags = { "run" }', 1, true))
end

tests["the size of pages that a load asks for is that of its pack"] = function()
  local request = { "small/knight.aseprite", { packing = { max_size = 70 } } }
  expect.values("6 6", #celplay.load(unpack(request)).images, #throughPacks("small", { request }).images)
end

tests["a sprite in the save folder is passed over"] = function()
  love.filesystem.createDirectory("art")
  love.filesystem.write("art/modded.aseprite", love.filesystem.read("art/knight.aseprite"))
  celplay.load("art/modded.aseprite", { hitbox = "head" })
  celplay.pack("art")
  expect.values("nil", love.filesystem.getInfo("art/modded.celplay.lua"))
end

return tests
