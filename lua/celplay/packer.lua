-- Has the C library write the packs that a game needs, going by what the game has loaded.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.files"
local Files = require(ROOT .. "files")
---@module "celplay.importer"
local importer = require(ROOT .. "importer")
---@module "celplay.pack"
local pack = require(ROOT .. "pack")
---@module "celplay.request"
local requests = require(ROOT .. "request")

---@type table<string, celplay.Request>
local loaded = {}

local packer = {}

--- Remembers a load, for `pack` to make sure of.
---@param request celplay.Request
function packer.note(request)
  -- An Image cannot be packed, and must not be kept alive.
  local named = type(request.image) == "string" and request.image or nil
  loaded[request.path .. requests.json(request)] = { path = request.path, image = named, options = request.options }
end

---@param request celplay.Request
local function makeSureOf(request)
  -- A sprite may need its options to load at all.
  pcall(importer.pack, request.path, { path = request.path, options = {} })
  -- A pack opens whatever the size of its pages, so that cannot be tried.
  if request.options.packing or not pcall(pack.open, request, Files.new(), "") then
    importer.pack(request.path, request)
  end
end

---@param folder string
---@return string warnings A line for each.
function packer.pack(folder)
  local fault, within = importer.fault(), (Files.normalise(folder) .. "/"):gsub("^/", "")
  if fault then
    errors.raise(nil, "celplay.pack needs the native library, and " .. fault)
  end
  for _, key in ipairs(errors.keys(loaded)) do
    local path = loaded[key].path
    -- A sprite in the save folder or a mounted archive does not ship with the game.
    if path:sub(1, #within) == within and love.filesystem.getRealDirectory(path) == love.filesystem.getSource() then
      makeSureOf(loaded[key])
    end
  end
  return importer.pack(within)
end

return packer
