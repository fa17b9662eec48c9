-- celplay for LÖVE: plays Aseprite's tags exactly as the artist saw them.
-- Every rule of import is in the Rust half. This library only plays the tables that it bakes.

local ROOT = (...):gsub("[./]init$", ""):gsub("/", ".") .. "."
-- Lua runs this file once for each spelling of its name, and a game must get the same library from all of them.
if ... ~= ROOT .. "init" then
  ---@module "celplay.init"
  local library = require(ROOT .. "init")
  return library
end

---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.batch"
local Batch = require(ROOT .. "batch")
---@module "celplay.files"
local Files = require(ROOT .. "files")
---@module "celplay.importer"
local importer = require(ROOT .. "importer")
---@module "celplay.pack"
local pack = require(ROOT .. "pack")
---@module "celplay.packer"
local packer = require(ROOT .. "packer")
---@module "celplay.reloader"
local reloader = require(ROOT .. "reloader")
---@module "celplay.request"
local requests = require(ROOT .. "request")
---@module "celplay.sheet"
local Sheet = require(ROOT .. "sheet")
---@module "celplay.textures"
local textures = require(ROOT .. "textures")

---@class celplay
local celplay = {
  --- Set it to false to use packs even where the native library is there, as the shipped game will.
  useNative = true,
  --- Gets warnings, and the errors of reloads.
  ---@type fun(message: string)
  log = print,
}

---@param message string
local function log(message)
  celplay.log("celplay: " .. message:gsub("[%z\1-\9\11-\31\127]", "?"))
end

---@param request celplay.Request
---@param files celplay.Files Notes each file that is read or sought, for reloading.
---@return celplay.Art
local function open(request, files)
  local isSource = celplay.useNative and files:exists(request.path)
  local fault = not isSource and "celplay.useNative is false" or importer.fault()
  local baked, pages = (fault and pack or importer).open(request, files, fault or "")
  local art = Art.new(baked, request.path, textures.of(request, baked, pages))
  for _, warning in ipairs(art.warnings) do
    log(request.path .. ": " .. warning)
  end
  return art
end

--- Loads an `.aseprite` file or a JSON export. Each call gives its own `anims`, and shares the textures.
---@overload fun(path: string, options?: celplay.Options): celplay.Sheet
---@overload fun(path: string, image: string|love.Image, options?: celplay.Options): celplay.Sheet
---@param image string|love.Image|nil An export's image, in place of the one that it names.
---@param path string
---@param options? celplay.Options
---@return celplay.Sheet
function celplay.load(image, path, options)
  local request, files = requests.new(image, path, options), Files.new()
  local sheet = Sheet.new(open(request, files))
  reloader.add(sheet, request, files)
  packer.note(request)
  return sheet
end

--- Reloads each sheet whose files have changed. Call it from `love.update` while you develop.
--- Instances keep their clip and time. A broken file is logged once, and the old sprite stays until it is mended.
---@return celplay.Sheet[] reloaded
function celplay.reload()
  return reloader.poll(open, log)
end

--- Writes the packs of the sprites in a folder of the game, for shipping. Each gets the default options, keeps those
--- that it has, and gains those that the game has loaded it with so far.
---@param folder? string The whole game if it is left out.
function celplay.pack(folder)
  for warning in packer.pack(tostring(folder or "")):gmatch("[^\n]+") do
    log(warning)
  end
end

--- A batch, which draws many animators several times as fast as `draw` does.
---@return celplay.Batch
function celplay.newBatch()
  return Batch.new()
end

return celplay
