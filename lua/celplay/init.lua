-- celplay for LÖVE: plays Aseprite's tags exactly as the artist saw them.
-- Every rule of import is in the Rust half. This library only plays the tables that it bakes.

local ROOT = (...):gsub("%.init$", "") .. "."
---@module "celplay.files"
local Files = require(ROOT .. "files")
---@module "celplay.reloader"
local reloader = require(ROOT .. "reloader")
---@module "celplay.request"
local requests = require(ROOT .. "request")
---@module "celplay.sheet"
local Sheet = require(ROOT .. "sheet")
---@module "celplay.sources"
local sources = require(ROOT .. "sources")

---@class celplay
local celplay = {
  --- Set it to false to use packs even where the native module is installed, as the shipped game will.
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
---@param files celplay.Files
---@return celplay.Art
local function open(request, files)
  local art = sources.open(request, files, celplay.useNative)
  for _, warning in ipairs(art.warnings) do
    log(request.path .. ": " .. warning)
  end
  return art
end

--- Loads an `.aseprite` file or a JSON export. Each call gives its own `anims`.
---@overload fun(path: string, options?: celplay.Options): celplay.Sheet
---@overload fun(path: string, image: string|love.Image, options?: celplay.Options): celplay.Sheet
---@param image string|love.Image|nil An export's image, in place of the one that it names.
---@param path string
---@param options? celplay.Options
---@return celplay.Sheet
function celplay.load(image, path, options)
  local request = requests.new(image, path, options)
  local files = Files.new()
  local sheet = Sheet.new(open(request, files))
  reloader.add(sheet, request, files)
  return sheet
end

--- Reloads each sheet whose files have changed. Call it from `love.update` while you develop.
--- Instances keep their clip and time. A broken file is logged once, and the old sprite stays until it is mended.
---@return celplay.Sheet[] reloaded
function celplay.reload()
  return reloader.poll(open, log)
end

return celplay
