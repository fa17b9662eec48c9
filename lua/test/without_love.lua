-- Loads the knight through the Lua library and the C library, with LuaJIT alone. That tries a system that has no LÖVE.
-- Run it in a folder that holds `celplay/` and `knight.aseprite`. Its argument may be that folder's whole path as
-- UTF-8, in hexadecimal, since Windows would change it on the way.

local game = (arg[1] or "2e"):gsub("%x%x", function(digits) return string.char(tonumber(digits, 16)) end)

local function read(path)
  local file = io.open(path, "rb")
  return file and file:read("*a"), file and file:close()
end

_G.love = {
  filesystem = {
    read = read,
    getInfo = function(path) return read(path) and { type = "file" } end,
    getRealDirectory = function() return game end,
    getSource = function() return game end,
    isFused = function() return false end,
  },
}
package.path = "?.lua;?/init.lua"

local celplay = require("celplay")
local hero, hitFrame = celplay.load("knight.aseprite"):animator(), nil
hero:on("hit", function() hitFrame = hero:getFrame() - 1 end)
hero:play("attack")
while not hitFrame and not hero:isFinished() do
  hero:update(1 / 60)
end
assert(table.concat({ hero:box("blade") }, " ") == "9 -28 21 24")
print("hit on frame " .. hitFrame)
