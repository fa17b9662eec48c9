-- Reads through `love.filesystem`, and notes what it saw, so that a change can be told later.

--- LÖVE gives times in whole seconds, so a file this young can change again and keep its time.
local YOUNG_SECONDS = 2

---@class celplay.Files
---@field seen table<string, {stamp: string, bytes?: string}> The bytes are kept only while a file is young.
local Files = {}
Files.__index = Files

---@return celplay.Files
function Files.new()
  return setmetatable({ seen = {} }, Files)
end

--- LÖVE refuses `.`, `..` and backslashes in a path.
---@param path string
---@return string
function Files.normalise(path)
  if not path:find("%.[/\\]") and not path:find("\\", 1, true) then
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

--- A text that changes with the file's size and time. It is empty if there is no such file.
---@param path string
---@return string stamp, boolean isYoung
local function stampOf(path)
  local info = love.filesystem.getInfo(path)
  if not info or info.type == "directory" then
    return "", false
  end
  return tostring(info.size) .. " " .. tostring(info.modtime), os.time() - (info.modtime or 0) <= YOUNG_SECONDS
end

---@param path string
---@return boolean
function Files:exists(path)
  path = Files.normalise(path)
  self.seen[path] = self.seen[path] or { stamp = stampOf(path) }
  return self.seen[path].stamp ~= ""
end

---@param path string
---@return string? bytes
function Files:read(path)
  path = Files.normalise(path)
  local stamp, isYoung = stampOf(path)
  local bytes = stamp ~= "" and love.filesystem.read(path) or nil
  self.seen[path] = { stamp = stamp, bytes = isYoung and bytes or nil }
  return bytes
end

--- Whether any file differs from when it was read or sought.
---@return boolean
function Files:changed()
  for path, seen in pairs(self.seen) do
    local stamp, isYoung = stampOf(path)
    if stamp ~= seen.stamp or (seen.bytes and love.filesystem.read(path) ~= seen.bytes) then
      return true
    end
    seen.bytes = isYoung and seen.bytes or nil
  end
  return false
end

return Files
