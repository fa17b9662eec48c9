-- Reads the pack beside a sprite: it picks the sheet that the game asks for, and refuses one that is stale.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.checksum"
local checksum = require(ROOT .. "checksum")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.request"
local requests = require(ROOT .. "request")
---@module "celplay.version_1"
local fromVersion1 = require(ROOT .. "version_1")

local raise = errors.raise

local VERSION = 2
local MISSING = "cannot read it: there is no such file"
--- A pack is data, and gets no access to the game.
local SANDBOX = { __index = { ipairs = ipairs, pairs = pairs } }

--- One sheet of a pack, as `docs/formats.md` describes it. The pack itself is the first.
---@class celplay.Entry
---@field sources {file: string, checksum?: integer}[]
---@field image? string The image that an export was read with.
---@field options celplay.Options
---@field images? {file: string, mark: string|integer}[]
---@field sheet table

---@class celplay.Pack: celplay.Entry
---@field others? celplay.Entry[]
---@field defaults celplay.Options Every option, with false for none.
---@field checksumOf? fun(bytes: string, path: string): integer
---@field markOf? fun(png: string): integer?

local pack = {}

--- Runs the Lua that celplay wrote. It gives nothing if that is damaged.
---@param code string
---@return table?
function pack.run(code)
  code = code:sub(1, 3) == "\239\187\191" and code:sub(4) or code
  -- Bytecode, which begins with an escape, could crash the process.
  local chunk = code:byte() ~= 27 and loadstring(code, "=pack")
  local ran, content = pcall(setfenv(chunk or function() end, setmetatable({}, SANDBOX)))
  return ran and type(content) == "table" and content or nil
end

---@param request celplay.Request
---@param sheet table
function pack.checkVersion(request, sheet)
  if sheet.version ~= VERSION then
    local message = ("it has format version %s, and this library reads %d"):format(tostring(sheet.version), VERSION)
    raise(request.path, message, "put the LÖVE library of the celplay that made it in place of this one")
  end
end

--- Neither the order of patterns counts, nor a table of sizes.
---@param value any
---@return string
local function comparable(value)
  local words = type(value) == "table" and { unpack(value) } or { value and tostring(value) or nil }
  table.sort(words)
  return table.concat(words, "\0")
end

--- The request without the options that are at their default.
---@param request celplay.Request
---@param defaults celplay.Options
---@return celplay.Request
local function withoutDefaults(request, defaults)
  local options = {}
  for key, value in pairs(request.options) do
    if comparable(value) ~= comparable(defaults[key]) then
      options[key] = value
    end
  end
  return { path = request.path, image = request.image, options = options }
end

---@param request celplay.Request
---@param defaults celplay.Options
local function checkNames(request, defaults)
  for key in pairs(request.options) do
    if defaults[key] == nil then
      raise(request.path, errors.unknown("option", key, errors.keys(defaults)))
    end
  end
end

--- An option that has another value in the request than in the entry, if there is one.
---@param entry celplay.Entry
---@param request celplay.Request
---@param placed fun(file: string): string
---@return string?
local function differingOption(entry, request, placed)
  for key, packed in pairs(entry.options) do
    local given = request.options[key]
    -- A file's path starts from the pack there, and from the game's folder here.
    packed = key == "palette" and placed(packed) or packed
    if key ~= "image" and (given == nil or comparable(given) ~= comparable(packed)) then
      return key
    end
  end
  for key in pairs(request.options) do
    if entry.options[key] == nil then
      return key
    end
  end
end

--- The entries that were made from the requested file. A shipped pack answers to any extension.
---@param content celplay.Pack
---@param request celplay.Request
---@param files celplay.Files
---@param placed fun(file: string): string
---@return celplay.Entry[]
local function entriesOf(content, request, files, placed)
  local all, own = { content, unpack(content.others or {}) }, {}
  for _, entry in ipairs(all) do
    for _, source in ipairs(entry.sources) do
      if source.checksum and placed(source.file) == request.path then
        own[#own + 1] = entry
      end
    end
  end
  if not own[1] and files:exists(request.path) then
    raise(request.path, "the pack beside it was made from another file", requests.advice(request))
  end
  return own[1] and own or all
end

---@param entries celplay.Entry[]
---@param request celplay.Request
---@param placed fun(file: string): string
---@return celplay.Entry entry, boolean hasImage Whether its first page is the image that the game asks for.
local function choose(entries, request, placed)
  local image, fault, alike = request.image, "", {}
  for _, entry in ipairs(entries) do
    local key = differingOption(entry, request, placed)
    fault = key and "it was packed with another value for the option " .. key or fault
    alike[#alike + 1] = not key and entry or nil
  end
  for _, entry in ipairs(alike) do
    local isItsImage = type(image) == "string" and entry.image and placed(entry.image) == image
    if isItsImage or not (image or entry.options.image) then
      return entry, true
    end
  end
  for _, entry in ipairs(image and alike or {}) do
    if entry.sheet.pages and entry.sheet.pages[1].exported then
      return entry, false
    end
  end
  if not alike[1] then
    raise(request.path, fault, requests.advice(request))
  elseif not image then
    raise(request.path, "it was packed with --image, and is loaded without one", requests.advice(request))
  elseif type(image) == "string" then
    raise(request.path, "its pack has a layout of its own, which another image cannot fill",
      requests.advice(request, image))
  end
  return alike[1], false
end

--- A PNG optimiser takes the comment away, and such a page is taken on trust.
---@param png string
---@return string?
local function markOf(png)
  return png:sub(38, 49) == "tEXtcelplay\0" and png:sub(50, 41 + checksum.fromBytes(png:byte(34, 37))) or nil
end

---@param path string
---@param bytes string
---@param mark? string|integer
---@param refuse? fun(path: string, message: string)
---@return celplay.Page
local function pageOf(path, bytes, mark, refuse)
  return {
    file = path,
    key = path .. " " .. (mark or checksum.ofFile(bytes)),
    refuse = refuse,
    decode = function()
      local isDecoded, pixels = pcall(love.image.newImageData, love.filesystem.newFileData(bytes, path))
      return isDecoded and pixels or (refuse or raise)(path, tostring(pixels))
    end,
  }
end

---@param request celplay.Request
---@param files celplay.Files
---@param withoutNative string Why the sprite itself is not read.
---@return celplay.Pack
local function read(request, files, withoutNative)
  local path = (request.path:match("^(.*)%.[^./\\]*$") or request.path) .. ".celplay.lua"
  local code = files:read(path)
  if not code and not files:exists(request.path) then
    raise(request.path, MISSING)
  elseif not code then
    raise(request.path, "it has no pack, and " .. withoutNative, requests.advice(request))
  end
  local content = pack.run(code --[[@as string]]) or {}
  if type(content.sheet) ~= "table" then
    raise(path, "the pack is cut off or damaged", requests.advice(request))
  elseif content.sheet.version == 1 then
    fromVersion1(content)
  end
  pack.checkVersion(request, content.sheet)
  return content
end

---@param request celplay.Request
---@param files celplay.Files
---@param withoutNative string
---@return table sheet, celplay.Pages pages
function pack.open(request, files, withoutNative)
  local content, folder = read(request, files, withoutNative), request.path:match("^(.*/)") or ""
  ---@param file string
  ---@return string
  local function placed(file)
    return files.normalise(folder .. file)
  end
  if not content.sheet.isConverted then
    checkNames(request, content.defaults)
  end
  request = withoutDefaults(request, content.defaults)
  local entry, hasImage = choose(entriesOf(content, request, files, placed), request, placed)
  ---@param path string
  ---@param message string
  local function refuse(path, message)
    raise(path, message, requests.advice(request, entry.options.image and placed(entry.options.image)))
  end

  for _, source in ipairs(entry.sources) do
    local bytes = files:read(placed(source.file))
    if bytes and (content.checksumOf or checksum.ofFile)(bytes, source.file) ~= source.checksum then
      refuse(placed(source.file), "it has changed since it was packed")
    end
  end
  local pages, own = {}, request.image
  for index, image in ipairs(entry.images or {}) do
    if index > 1 or hasImage then
      local bytes = files:read(placed(image.file)) or refuse(placed(image.file), MISSING) or ""
      local mark = markOf(bytes) or content.markOf and content.markOf(bytes)
      if mark and mark ~= image.mark then
        refuse(placed(image.file), "it is the page of another version of the pack")
      end
      pages[index] = pageOf(placed(image.file), bytes, mark, refuse)
    elseif type(own) == "string" then
      pages[index] = pageOf(own, files:read(own) or raise(own, MISSING) or "")
    end
  end
  return entry.sheet, pages
end

return pack
