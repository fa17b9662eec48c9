-- Turns pages into textures. Sheets whose pages have the same pixels share one.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.errors"
local errors = require(ROOT .. "errors")

---@class celplay.Page
---@field key string Equal only for equal pixels.
---@field file string
---@field decode fun(): love.ImageData It raises the error for a page that cannot be had.
---@field refuse? fun(file: string, message: string) Raises the error for a page of a pack.

---@class celplay.Pages
---@field [integer] celplay.Page The sheet's, and then those of each of its maps.
---@field release? fun() Frees what they are decoded from.

---@type table<string, love.Image>
local shared = setmetatable({}, { __mode = "v" })

---@type celplay.Page
local BLANK = { key = "", file = "", decode = function() return love.image.newImageData(1, 1) end }

local textures = {}

--- Without a window LÖVE still has `love.graphics`, but cannot make images or quads.
---@return boolean
local function canDraw()
  local graphics = love.graphics --[[@as table?]]
  return graphics ~= nil and (graphics.isCreated == nil or graphics.isCreated())
end

---@param page celplay.Page
---@return love.Image
local function textureOf(page)
  local image = shared[page.key]
  -- The game may have released it.
  if image and pcall(image.getWidth, image) then
    return image
  end
  local pixels = page.decode()
  local side, limit = math.max(pixels:getDimensions()), love.graphics.getSystemLimits().texturesize
  if side > limit then
    errors.raise(page.file, ("its page is %d pixels a side, and this graphics card takes %d"):format(side, limit),
      ("load a native file with `packing = { max_size = %d }`, or pack it with `--max-size %d`"):format(limit, limit))
  end
  image = love.graphics.newImage(pixels)
  pixels:release()
  image:setFilter("nearest", "nearest")
  shared[page.key] = image
  return image
end

--- A sprite with no paint has no page. It gets a blank one, so that a game can always use `sheet.image` and its maps.
---@param sheet table
---@param pages celplay.Pages
local function addBlankPage(sheet, pages)
  sheet.pages = { { w = 1, h = 1 } }
  for index = 1, 1 + #(sheet.maps or {}) do
    pages[index] = BLANK
  end
end

--- The sheet's pages, and then those of each of its maps. There are none without a window.
---@param request celplay.Request
---@param sheet table
---@param pages celplay.Pages
---@return love.Image[]
function textures.of(request, sheet, pages)
  local images, own = {}, request.image
  if not sheet.pages then
    addBlankPage(sheet, pages)
  end
  if type(own) == "userdata" then
    if not sheet.pages[1].exported then
      errors.raise(request.path, "celplay lays its pictures out anew, so another image cannot fill them",
        "leave the image out, or give its path")
    end
    images[1] = own
    images[1]:setFilter("nearest", "nearest")
  end
  for index = 1, canDraw() and #sheet.pages * (1 + #(sheet.maps or {})) or 0 do
    local page, size = pages[index], sheet.pages[(index - 1) % #sheet.pages + 1]
    local image = images[index] or textureOf(page)
    local w, h = image:getPixelDimensions()
    if size.w > 0 and (w ~= size.w or h ~= size.h) then
      if page and page.refuse then
        page.refuse(page.file, ("it is %dx%d, but its pack says %dx%d"):format(w, h, size.w, size.h))
      end
      errors.raise(request.path, ("its image is %dx%d, but meta.size says %dx%d"):format(w, h, size.w, size.h),
        "export the JSON and its image again, together")
    end
    images[index], size.w, size.h = image, w, h
  end
  if pages.release then
    pages.release()
  end
  return images
end

return textures
