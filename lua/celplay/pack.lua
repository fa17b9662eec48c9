-- Reads the pack that `celplay pack --lua` wrote beside a sprite, and refuses one that is stale.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.request"
local requests = require(ROOT .. "request")

local endsIn, fail = requests.endsIn, requests.fail

local MISSING = ": cannot read it: there is no such file"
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

---@param content table
---@param request celplay.Request
local function checkOptions(content, request)
  if content.needsImage and not request.image and endsIn(request.path, ".json") then
    fail(request.path, "it was packed with --image, and is loaded without one", requests.packCommand(request))
  end
  local key = requests.differingOption(request, content.options)
  if key then
    fail(request.path, "it was packed with another value for the option " .. key, requests.packCommand(request))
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
    local bytes = files:exists(path) and files:read(path)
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

--- A page that celplay wrote has its pixels as LZ4 too. Where an optimiser or damage has taken those, the PNG serves.
---@param request celplay.Request
---@param file string
---@param files celplay.Files
---@param recorded? integer The checksum of its LZ4, unless it is the game's own image.
---@return celplay.PageData
local function readPage(request, file, files, recorded)
  local bytes = files:read(file) or error(file .. MISSING, 0)
  if recorded and bytes:sub(CHUNK - 4, CHUNK - 1) == "cpLZ" then
    local wrapped = bytes:sub(CHUNK, CHUNK - 1 + love.data.unpack(">I4", bytes, CHUNK - 8))
    local isWhole, lz4 = pcall(love.data.decompress, "string", "zlib", wrapped)
    if isWhole then
      if love.data.unpack(">I4", wrapped, #wrapped - 3) ~= recorded then
        fail(file, "it is the page of another version of the pack", requests.repackCommand(request))
      end
      return { file = file, lz4 = lz4 }
    end
  end
  return { file = file, bytes = bytes }
end

---@param request celplay.Request
---@param files celplay.Files
---@param nativeFault? string Why the native module did not load, for when there is no pack either.
---@return table baked, celplay.PageData[] pages
function pack.open(request, files, nativeFault)
  local path = (request.path:match("^(.*)%.[^./]*$") or request.path) .. ".celplay.lua"
  local code, folder = files:read(path), files.normalise(request.path):match("^(.*/)") or ""
  if not code then
    if not files:exists(request.path) then
      error(request.path .. MISSING, 0)
    end
    local message = "it has no pack, and the native module celplay_native is not in use"
    fail(request.path, nativeFault and message .. ": " .. nativeFault or message, requests.packCommand(request))
  end
  -- Bytecode, which begins with an escape, could crash the process.
  local chunk = code and code:byte() ~= 27 and loadstring(code, "=pack")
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
    if not own then
      pages[page] = readPage(request, folder .. content.images[2 * page - 1], files, content.images[2 * page])
    elseif type(own) == "string" then
      pages[page] = readPage(request, own, files)
    end
  end
  return baked, pages
end

return pack
