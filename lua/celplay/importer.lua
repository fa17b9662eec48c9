-- Reads sprites and writes packs through the C library. It gives the same table as a pack holds.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.c_library"
local openLibrary = require(ROOT .. "c_library")
---@module "celplay.pack"
local pack = require(ROOT .. "pack")
---@module "celplay.request"
local requests = require(ROOT .. "request")

local hasFfi, ffi = pcall(require, "ffi")
---@type any
local Page = hasFfi and ffi.typeof("struct { const uint8_t *pixels; uint32_t width, height; }")

---@type any, string?
local C, fault

local importer = {}

--- Why the library cannot be used, if it cannot. The first call opens it.
---@return string?
function importer.fault()
  if not C and not fault then
    C, fault = openLibrary()
  end
  return fault
end

--- Raises the library's error if a call has failed.
---@generic T
---@param result T
---@return T
local function checked(result)
  if result == nil or result == false then
    errors.raise(nil, ffi.string(C.celplay_error()))
  end
  return result
end

--- Frees a handle now, and not when the garbage collector, which cannot know its size, gets to it.
---@param handle any
---@param free function
local function release(handle, free)
  free(ffi.gc(handle, nil))
end

---@param request celplay.Request
---@param files celplay.Files
---@return any sprite
local function import(request, files)
  local bytes = files:read(request.path) or ""
  local handle = C.celplay_import_new(request.path, bytes, #bytes, requests.json(request))
  handle = ffi.gc(checked(handle), C.celplay_import_free)
  while C.celplay_import_wanted(handle) ~= nil do
    local found = files:read(ffi.string(C.celplay_import_wanted(handle)))
    checked(C.celplay_import_supply(handle, found, found and #found or 0))
  end
  local sprite = ffi.gc(checked(C.celplay_import_finish(handle)), C.celplay_sprite_free)
  release(handle, C.celplay_import_free)
  return sprite
end

---@param request celplay.Request
---@param sprite any
---@param index integer From 0.
---@return celplay.Page
local function pageOf(request, sprite, index)
  return {
    file = request.path,
    key = request.path .. " " .. tostring(C.celplay_page_hash(sprite, index)),
    decode = function()
      local page = Page()
      checked(C.celplay_page(sprite, index, page))
      local pixels = love.image.newImageData(page.width, page.height)
      ffi.copy(pixels:getPointer(), page.pixels, pixels:getSize())
      return pixels
    end,
  }
end

---@param request celplay.Request
---@param files celplay.Files
---@return table sheet, celplay.Pages pages
function importer.open(request, files)
  local sprites, pages = { import(request, files) }, {}
  local sheet = pack.run(ffi.string(checked(C.celplay_lua_sheet(sprites[1])))) or {}
  pack.checkVersion(request, sheet)
  for index, name in ipairs(sheet.maps or {}) do
    sprites[index + 1] = ffi.gc(checked(C.celplay_map(sprites[1], name)), C.celplay_sprite_free)
  end
  for _, sprite in ipairs(sprites) do
    for index = 0, #(sheet.pages or {}) - 1 do
      pages[#pages + 1] = pageOf(request, sprite, index)
    end
  end
  function pages.release()
    for _, sprite in ipairs(sprites) do
      release(sprite, C.celplay_sprite_free)
    end
  end
  return sheet, pages
end

--- Writes the packs of a sprite or folder of the game, with a request's options too.
---@param path string
---@param request? celplay.Request
---@return string warnings A line for each.
function importer.pack(path, request)
  local game = love.filesystem.getSource() .. "/"
  if love.filesystem.isFused() or game:lower():find("%.love/$") then
    errors.raise(nil, "celplay.pack cannot write into an archive", "run the game from its folder")
  end
  return ffi.string(checked(C.celplay_lua_pack(game .. path, request and requests.json(request, game), false)))
end

return importer
