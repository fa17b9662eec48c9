-- The two ways to get a sprite's baked table: from the native module, or from a pack beside the source.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.names"
local names = require(ROOT .. "names")

--- Each has a flag of `celplay pack`, and a pack must have been made with those that the game gives.
---@class celplay.Options
---@field default_clip? string
---@field hitbox? string
---@field pivot? string
---@field inner_tags? boolean
---@field skip_tags? string[]
---@field skip_layers? string[]
---@field parts? string[]
---@field slice? string
---@field sprite? string

---@class celplay.Request
---@field path string
---@field image? string|love.Image
---@field options? celplay.Options

--- One page's pixels: an image file's bytes, raw RGBA, or why there are none.
---@alias celplay.PageData {file?: string, bytes?: string, pixels?: string, missing?: string}

---@class celplay.Native
---@field load fun(path: string, options: table, image: string?, read: function, decode: boolean): table?, string?

local FLAGS = {
  default_clip = "--default-clip", hitbox = "--hitbox", pivot = "--pivot", inner_tags = "--no-inner-tags",
  skip_tags = "--skip-tags", skip_layers = "--skip-layers", parts = "--part", slice = "--slice", sprite = "--sprite",
}

local LISTS = { skip_tags = true, skip_layers = true, parts = true }
--- Equal to no value of an option.
local UNSET = {}

local MISSING = ": cannot read it: there is no such file"

local sources = {}

---@type celplay.Native|false|nil
local native
--- Why a module that is there did not load.
---@type string?
local nativeFault

---@param path string
---@param message string
---@param help string
local function fail(path, message, help)
  error(("%s: %s\nhelp: %s"):format(path, message, help), 0)
end

---@param word string
---@return string
local function shellWord(word)
  return word:find("^[%w_./-]+$") and word or names.quoted(word)
end

---@param request celplay.Request
---@return string
local function packCommand(request)
  local flags = {}
  for key, value in pairs(request.options or {}) do
    for _, each in ipairs(type(value) == "table" and value or { value }) do
      flags[#flags + 1] = each == false and FLAGS[key] or each ~= true and FLAGS[key] .. " " .. shellWord(each) or nil
    end
  end
  table.sort(flags)
  table.insert(flags, 1, "run `celplay pack --lua " .. shellWord(request.path))
  return table.concat(flags, " ") .. "` in the game's folder"
end

--- Carriage returns in JSON do not count, since a checkout may add or remove them.
---@param path string
---@param bytes string
---@return string
local function digest(path, bytes)
  if path:lower():find("%.json$") and bytes:find("\r", 1, true) then
    bytes = bytes:gsub("\r", "")
  end
  return love.data.encode("string", "hex", love.data.hash("sha256", bytes)) --[[@as string]]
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

--- Raises an error unless the pack was made from the files that lie beside it now, with the options that are asked for.
---@param pack table
---@param request celplay.Request
---@param files celplay.Files
---@param folder string
---@return table<string, true> sources
local function checkFresh(pack, request, files, folder)
  local recorded = {}
  for _, source in ipairs(pack.sources) do
    local path = files.normalise(folder .. source.file)
    local bytes = files:read(path)
    if bytes and digest(path, bytes) ~= source.sha256 then
      fail(path, "it has changed since it was packed", packCommand(request))
    end
    recorded[path] = true
  end
  if not recorded[files.normalise(request.path)] and files:exists(request.path) then
    fail(request.path, "the pack beside it was made from another file", packCommand(request))
  end
  local asked = {}
  for _, key in ipairs(pack.changedOptions) do
    asked[key] = UNSET
  end
  for key, value in pairs(request.options or {}) do
    asked[key] = comparable(value)
  end
  for key, value in pairs(asked) do
    if value ~= comparable(pack.options[key]) then
      fail(request.path, "it was packed with another value for the option " .. key, packCommand(request))
    end
  end
  return recorded
end

---@param request celplay.Request
---@param files celplay.Files
---@return table baked, celplay.PageData[] pages
local function fromPack(request, files)
  local path = request.path:gsub("%.[^./]*$", "") .. ".celplay.lua"
  local code, folder = files:read(path), request.path:match("^(.*/)") or ""
  if not code then
    if not files:exists(request.path) then
      error(request.path .. MISSING, 0)
    end
    local message = "it has no pack, and the native module celplay_native is not in use"
    fail(request.path, nativeFault and message .. ": " .. nativeFault or message, packCommand(request))
  end
  -- A pack is data. It gets no access to the game, and is never bytecode.
  local chunk = code and code:byte() ~= 27 and loadstring(code, "@" .. path)
  local ran, pack = pcall(setfenv(chunk or function() end, { ipairs = ipairs, pairs = pairs }))
  if not ran or type(pack) ~= "table" or type(pack.sheet) ~= "table" then
    fail(path, "the pack is cut off or damaged", packCommand(request))
  end
  if pack.sheet.version ~= Art.VERSION then
    return pack.sheet, {}
  end
  local recorded, pages = checkFresh(pack, request, files, folder), {}
  local isExport = request.path:lower():find("%.json$")
  for page, name in ipairs(pack.images) do
    local own = page == 1 and request.image
    local isCopy = type(own) == "string" and recorded[files.normalise(own)]
    local isOwnLayout = pack.sheet.pages[page].exported
    if own and isExport and not isCopy and not isOwnLayout then
      fail(request.path, "its pack has a layout of its own, which another image cannot fill", packCommand(request))
    end
    local file = isOwnLayout and not isCopy and own or folder .. name
    if type(file) == "string" then
      pages[page] = { file = file, bytes = files:read(file) or error(file .. MISSING, 0) }
    end
  end
  return pack.sheet, pages
end

---@param module celplay.Native
---@param request celplay.Request
---@param files celplay.Files
---@return table baked, celplay.PageData[] pages
local function fromNative(module, request, files)
  local image = request.image
  ---@param path string
  ---@return string?
  local function read(path)
    return (path == request.path or type(image) ~= "userdata") and files:read(path) or nil
  end
  local imagePath = type(image) == "string" and image or nil
  local loaded, message = module.load(request.path, request.options or {}, imagePath, read, Art.canDraw())
  if not loaded then
    error(message, 0)
  end
  return loaded.sheet, loaded.images
end

---@param data celplay.PageData
---@param size {w: integer, h: integer}
---@return love.Image
local function newImage(data, size)
  if data.missing then
    error(data.missing, 0)
  elseif data.pixels then
    return love.graphics.newImage(love.image.newImageData(size.w, size.h, "rgba8", data.pixels))
  end
  local decoded, pixels = pcall(love.image.newImageData, love.filesystem.newFileData(data.bytes, data.file))
  return decoded and love.graphics.newImage(pixels) or error(data.file .. ": " .. tostring(pixels), 0)
end

---@param request celplay.Request
---@param baked table
---@param pages celplay.PageData[]
---@return love.Image[]
local function newImages(request, baked, pages)
  local images = {}
  for page, size in ipairs(Art.canDraw() and baked.pages or {}) do
    local own = page == 1 and size.exported and type(request.image) == "userdata" and request.image
    local image = own --[[@as love.Image]] or newImage(pages[page], size)
    local w, h = image:getPixelDimensions()
    if size.w > 0 and (w ~= size.w or h ~= size.h) then
      local name = pages[page] and pages[page].file and pages[page].file .. " " or ""
      local message = ("its image %sis %dx%d, but meta.size says %dx%d"):format(name, w, h, size.w, size.h)
      fail(request.path, message, "export the JSON and its image again, together")
    end
    image:setFilter("nearest", "nearest")
    images[page] = image
  end
  return images
end

---@param request celplay.Request
---@param files celplay.Files Notes each file that is read or sought, for reloading.
---@param useNative boolean
---@return celplay.Art
function sources.open(request, files, useNative)
  for key, value in pairs(request.options or {}) do
    if not FLAGS[key] then
      fail(request.path, "there is no option " .. names.quoted(key), "see the guide for LÖVE")
    elseif LISTS[key] and type(value) ~= "table" then
      fail(request.path, "the option " .. key .. " is a list of patterns", "put it in braces")
    end
  end
  if useNative and native == nil then
    local found, module = pcall(require, "celplay_native")
    native = found and module
    nativeFault = not found and tostring(module):match("^error loading module.*") or nil
  end
  local baked, pages
  if useNative and native and files:exists(request.path) then
    baked, pages = fromNative(native, request, files)
  else
    baked, pages = fromPack(request, files)
  end
  if baked.version ~= Art.VERSION then
    local message = ("it has format version %s, and this library reads %d"):format(tostring(baked.version), Art.VERSION)
    fail(request.path, message, "run `celplay install-love` again, with the celplay that made the pack or module")
  end
  return Art.new(baked, request.path, newImages(request, baked, pages))
end

return sources
