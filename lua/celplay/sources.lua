-- Gets a sprite's baked table and its textures: from the native module, or else from its pack.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.pack"
local pack = require(ROOT .. "pack")
---@module "celplay.request"
local requests = require(ROOT .. "request")

local fail = requests.fail

--- One page's pixels: decoded, as LZ4, an image file's bytes, or why there are none.
---@alias celplay.PageData {pixels?: love.ImageData, lz4?: string, file?: string, bytes?: string, missing?: string}

---@class celplay.Native
---@field load fun(path: string, options: table, image: string?, read: function, copy?: function): table?, string?

local sources = {}

---@type celplay.Native|false|nil
local native
--- Why a module that is there did not load.
---@type string?
local nativeFault

---@param w integer
---@param h integer
---@param address lightuserdata Of RGBA pixels that last only during this call.
---@return love.ImageData
local function copyPixels(w, h, address)
  local pixels = love.image.newImageData(w, h)
  require("ffi").copy(pixels:getPointer(), address, 4 * w * h)
  return pixels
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
    -- The game's image stands for the first page. An atlas numbers its further ones.
    local isNeeded = path == request.path or type(image) ~= "userdata" or path:find("%.%d+%.png$")
    return isNeeded and files:read(path) or nil
  end
  local imagePath = type(image) == "string" and image or nil
  local copy = Art.canDraw() and copyPixels or nil
  local loaded, message = module.load(request.path, request.options or {}, imagePath, read, copy)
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
    return love.graphics.newImage(data.pixels)
  elseif data.lz4 then
    -- As a string, so many bytes would set the garbage collector to work.
    local pixels = love.data.decompress("data", "lz4", data.lz4) --[[@as any]]
    local image = love.graphics.newImage(love.image.newImageData(size.w, size.h, "rgba8", pixels))
    pixels:release()
    return image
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
      local isPacked = name:find(".celplay.", 1, true)
      local help = isPacked and requests.repackCommand(request) or "export the JSON and its image again, together"
      fail(request.path, message, help)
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
  if useNative and native == nil then
    local found, module = pcall(require, "celplay_native")
    native = found and module
    nativeFault = not found and tostring(module):match("^error loading module.*") or nil
  end
  local baked, pages
  if useNative and native and files:exists(request.path) then
    baked, pages = fromNative(native, request, files)
  else
    baked, pages = pack.open(request, files, nativeFault)
  end
  if baked.version ~= Art.VERSION then
    local message = ("it has format version %s, and this library reads %d"):format(tostring(baked.version), Art.VERSION)
    fail(request.path, message, "run `celplay install-love` again, with the celplay that made the pack or module")
  end
  return Art.new(baked, request.path, newImages(request, baked, pages))
end

return sources
