-- Reads through `love.filesystem`, and notes what it saw, so that a change can be told later.

--- LÖVE gives times in whole seconds, so a file this young can change again and keep its time.
local YOUNG_SECONDS = 2

--- While a file is young its bytes are kept, and they decide.
---@alias celplay.Stamp {type?: string, size?: number, modtime?: number, bytes?: string}

---@class celplay.Files
---@field seen table<string, celplay.Stamp>
local Files = {}
Files.__index = Files

---@return celplay.Files
function Files.new()
  return setmetatable({ seen = {} }, Files)
end

--- The one spelling of a path in the game. LÖVE refuses `.`, `..` and backslashes, and passes over spare slashes.
---@param path string
---@return string
function Files.normalise(path)
  -- A load spells each path several times, and most are right already.
  local framed = "/" .. path .. "/"
  if not (framed:find("./", 1, true) or framed:find("//", 1, true) or framed:find("\\", 1, true)) then
    return path
  end
  local parts = {}
  for part in path:gmatch("[^/\\]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

--- What tells one version of a file from the next. It is empty if there is no such file.
---@param path string
---@return celplay.Stamp
local function stampOf(path)
  local info = love.filesystem.getInfo(path) --[[@as celplay.Stamp?]]
  return info and info.type ~= "directory" and info or {}
end

---@param stamp celplay.Stamp
---@return boolean
local function isYoung(stamp)
  return os.time() - (stamp.modtime or 0) <= YOUNG_SECONDS
end

---@param path string
---@return boolean
function Files:exists(path)
  path = Files.normalise(path)
  self.seen[path] = self.seen[path] or stampOf(path)
  return self.seen[path].type ~= nil
end

--- In love.js a read of a missing file ends the game, so it asks first.
---@param path string
---@return string? bytes
function Files:read(path)
  path = Files.normalise(path)
  local bytes = self:exists(path) and love.filesystem.read(path) or nil --[[@as string?]]
  self.seen[path].bytes = isYoung(self.seen[path]) and bytes or nil
  return bytes
end

--- Whether any file differs from when it was read or sought.
---@return boolean
function Files:changed()
  for path, seen in pairs(self.seen) do
    local now = stampOf(path)
    if seen.bytes then
      -- Asked first, so that a save just after the read cannot pass as old.
      self.seen[path], now.bytes = now, isYoung(now) and seen.bytes or nil
      if love.filesystem.read(path) ~= seen.bytes then
        return true
      end
    elseif now.size ~= seen.size or now.modtime ~= seen.modtime or now.type ~= seen.type then
      return true
    end
  end
  return false
end

return Files
