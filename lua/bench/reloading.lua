-- Times hot reload both ways, on real files in the game's folder.

local celplay = require("celplay")
local race = require("race")

local now = love.timer.getTime
--- Longer than `celplay.reload` waits between looks.
local PAUSE = 0.06
--- Past an `.aseprite` file's header, and 8 bytes into the first frame's.
local DURATION_AT = 128 + 8

local function save(path, bytes)
  local file = assert(io.open(love.filesystem.getSource() .. "/" .. path, "wb"))
  file:write(bytes)
  file:close()
end

local function retimeNative(bytes, ms)
  return bytes:sub(1, DURATION_AT) .. string.char(ms) .. bytes:sub(DURATION_AT + 2)
end

local function retimePack(text, ms)
  return (text:gsub("ms = %d+", "ms = " .. ms, 1))
end

--- The ways in which a sprite loads, each with the file that is saved and how to change its first duration.
local function ways(name)
  return {
    { name = "native library", useNative = true, path = name .. ".aseprite", file = name .. ".aseprite",
      retime = retimeNative },
    { name = "pack", useNative = false, path = "shipped/" .. name .. ".aseprite",
      file = "shipped/" .. name .. ".celplay.lua", retime = retimePack },
  }
end

--- How long after a save the sheet has changed, and how much of that is the call that reloads it.
local function afterSaves(way)
  celplay.useNative = way.useNative
  local sheet, bytes, waits, calls = celplay.load(way.path), love.filesystem.read(way.file), {}, {}
  for ms = 1, 15 do
    -- Each save then comes at another moment between two looks.
    love.timer.sleep(ms * 0.003)
    save(way.file, way.retime(bytes, ms))
    local saved = now()
    repeat
      assert(now() - saved < 5, "a save was not noticed")
      love.timer.sleep(0.001)
      local start = now()
      local reloaded = celplay.reload()
      waits[ms], calls[ms] = now() - saved, now() - start
    until reloaded[1] == sheet
  end
  return race.median(waits), race.median(calls)
end

--- How long a look takes for each sheet, when nothing has changed.
local function quietLook(way)
  celplay.useNative = way.useNative
  local sheets = {}
  for index = 1, 100 do
    sheets[index] = celplay.load(way.path)
  end
  local look = { run = function() return #celplay.reload() == 0 and #sheets or error("a sheet reloaded unsaved") end }
  return race.run({ look }, function() love.timer.sleep(PAUSE) end)[1]
end

--- Those of an earlier case would be looked at and reloaded too. A compiled trace can keep them alive.
local function dropSheets()
  jit.flush()
  collectgarbage()
end

return function(name)
  celplay.log = function() end
  for _, way in ipairs(ways(name)) do
    dropSheets()
    local look = quietLook(way)
    dropSheets()
    local labels = { { name = "a look, for each sheet" }, { name = "from a save" }, { name = "the call that reloads" } }
    race.print(("reload of %s: %s"):format(name, way.name), "µs", labels, { look, afterSaves(way) })
  end
end
