-- Reads the pack that `celplay pack --lua` wrote beside a sprite, and refuses one that is stale.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.request"
local requests = require(ROOT .. "request")

local endsIn, fail = requests.endsIn, requests.fail

local MISSING = ": cannot read it: there is no such file"
--- Equal to no value of an option.
local UNSET = {}
--- A pack is data, and gets no access to the game.
local SANDBOX = { __index = { ipairs = ipairs, pairs = pairs } }
--- Where the content of a PNG's first chunk after the header begins. Its length and name come just before.
local CHUNK = 42

local pack = {}

--- As `docs/formats.md` describes it. LÖVE has no call for a CRC-32, but ends gzip data with one.
---@param path string
---@param bytes string
---@return integer
local function checksum(path, bytes)
  if not endsIn(path, ".json") then
    bytes = bytes:reverse()
  elseif bytes:find("\r", 1, true) then
    bytes = bytes:gsub("\r", "")
  end
  local stored = love.data.compress("string", "gzip", bytes, 0) --[[@as string]]
  return (love.data.unpack("<I4", stored, #stored - 7)) --[[@as integer]]
end

---@param value any
---@return any
local function comparable(value)
  if type(value) ~= "table" then
    return value
  end
  local patterns = {}
  for index, pattern in ipairs(value) do
    patterns[index] = pattern
  end
  table.sort(patterns)
  return table.concat(patterns, "\0")
end

---@param content table
---@param request celplay.Request
local function checkOptions(content, request)
  if content.needsImage and not request.image and endsIn(request.path, ".json") then
    fail(request.path, "it was packed with --image, and is loaded without one", requests.packCommand(request))
  end
  local asked = {}
  for _, key in ipairs(content.changedOptions) do
    asked[key] = UNSET
  end
  for key, value in pairs(request.options or {}) do
    asked[key] = comparable(value)
  end
  for key, value in pairs(asked) do
    if value ~= comparable(content.options[key]) then
      fail(request.path, "it was packed with another value for the option " .. key, requests.packCommand(request))
    end
  end
end

--- Raises an error unless the pack was made from the files that lie beside it now.
---@param content table
---@param request celplay.Request
---@param files celplay.Files
---@param folder string
---@return table<string, true> sources
local function checkSources(content, request, files, folder)
  local recorded = {}
  for at = 1, #content.sources, 2 do
    local path = files.normalise(folder .. content.sources[at])
    local bytes = files:read(path)
    if bytes and checksum(path, bytes) ~= content.sources[at + 1] then
      fail(path, "it has changed since it was packed", requests.repackCommand(request))
    end
    recorded[path] = true
  end
  if not recorded[files.normalise(request.path)] and files:exists(request.path) then
    fail(request.path, "the pack beside it was made from another file", requests.repackCommand(request))
  end
  return recorded
end

--- A page that is just as it was packed has its pixels as LZ4 too. That has no check of its own against damage.
---@param file string
---@param files celplay.Files
---@param recorded? integer
---@return celplay.PageData
local function readPage(file, files, recorded)
  local bytes = files:read(file) or error(file .. MISSING, 0)
  local isQuick = bytes:sub(CHUNK - 4, CHUNK - 1) == "cpLZ" and checksum(file, bytes) == recorded
  local lz4 = isQuick and bytes:sub(CHUNK, CHUNK - 1 + love.data.unpack(">I4", bytes, CHUNK - 8)) or nil
  return { file = file, bytes = bytes, lz4 = lz4 }
end

---@param request celplay.Request
---@param files celplay.Files
---@param nativeFault? string Why the native module did not load, for when there is no pack either.
---@return table baked, celplay.PageData[] pages
function pack.open(request, files, nativeFault)
  local path = request.path:gsub("%.[^./]*$", "") .. ".celplay.lua"
  local code, folder = files:read(path), files.normalise(request.path):match("^(.*/)") or ""
  if not code then
    if not files:exists(request.path) then
      error(request.path .. MISSING, 0)
    end
    local message = "it has no pack, and the native module celplay_native is not in use"
    fail(request.path, nativeFault and message .. ": " .. nativeFault or message, requests.packCommand(request))
  end
  -- Bytecode, which begins with an escape, could crash the process.
  local chunk = code and code:byte() ~= 27 and loadstring(code, "@" .. path)
  local ran, content = pcall(setfenv(chunk or function() end, setmetatable({}, SANDBOX)))
  if not ran or type(content) ~= "table" or type(content.sheet) ~= "table" then
    fail(path, "the pack is cut off or damaged", requests.packCommand(request))
  end
  local baked, pages = content.sheet, {}
  if baked.version ~= Art.VERSION then
    return baked, pages
  end
  local recorded = checkSources(content, request, files, folder)
  checkOptions(content, request)
  for page, size in ipairs(baked.pages) do
    local own = page == 1 and request.image
    if type(own) == "string" and recorded[files.normalise(own)] then
      own = false
    elseif own and not size.exported then
      local message = "its pack has a layout of its own, which another image cannot fill"
      fail(request.path, message, requests.packCommand(request, own))
    end
    local file = own or folder .. content.images[2 * page - 1]
    pages[page] = type(file) == "string" and readPage(file, files, content.images[2 * page]) or nil
  end
  return baked, pages
end

return pack
