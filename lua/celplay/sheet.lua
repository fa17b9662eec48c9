-- What `celplay.load` gives. It stays the same object through reloads, each of which brings it new art.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.animation"
local Animation = require(ROOT .. "animation")
---@module "celplay.animator"
local Animator = require(ROOT .. "animator")
---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")

--- A loaded sprite.
---@class celplay.Sheet
---@field anims table<string, celplay.Animation> One for each clip. Clone them for further entities.
---@field clips string[] The names of the clips, in the file's order.
---@field image love.Image? The first page. There is none without a window.
---@field images love.Image[] Every page.
---@field warnings string[]
---@field art celplay.Art
---@field private origin? {x: number, y: number} The game's own, which outlasts reloads.
---@field private lostAnims table<string, celplay.Animation> Those whose clips a reload took away.
local Sheet = {}
Sheet.__index = Sheet

---@param art celplay.Art
---@return celplay.Sheet
function Sheet.new(art)
  local sheet = setmetatable({ anims = {}, lostAnims = {} }, Sheet)
  sheet:show(art)
  return sheet
end

---@private
---@param art celplay.Art
function Sheet:show(art)
  self.art, self.image, self.warnings, self.clips, art.sheet = art, art.images[1], art.warnings, art:clipNames(), self
  self.images = { unpack(art.images, 1, #art.pages) }
  for _, clip in ipairs(art.clips) do
    self.anims[clip.name] = self.anims[clip.name] or self.lostAnims[clip.name] or Animation.new(clip)
  end
end

--- Takes a new version. Instances follow it when they are next used.
---@param art celplay.Art
---@return string[] lost A message for each clip that is gone.
function Sheet:replace(art)
  local lost, names = {}, art:clipNames()
  for _, name in ipairs(self.clips) do
    if not art.byName[name] then
      lost[#lost + 1] = art.path .. ": " .. errors.unknown("clip", name, names)
      self.lostAnims[name], self.anims[name] = self.anims[name], nil
    end
  end
  self.art:giveWayTo(art)
  self:show(art)
  if self.origin then
    self:setOrigin(self.origin.x, self.origin.y)
  end
  return lost
end

--- Takes a point of the untrimmed canvas as the origin of every frame, for all of this sheet's animators.
---@param x number
---@param y number
function Sheet:setOrigin(x, y)
  errors.expectNumber("an origin's x", x)
  errors.expectNumber("an origin's y", y)
  self.origin = { x = x, y = y }
  for _, frame in ipairs(self.art.frames) do
    Art.placeOrigin(frame, x, y)
  end
end

--- A new animator, for one entity. It plays nothing yet, and shows the first frame of the first clip.
---@return celplay.Animator
function Sheet:animator()
  return Animator.new(self.art)
end

--- The user text and typed properties of a clip's tag, or without a name of the sprite itself.
---@param clip? string
---@return string? text, table<string, any> properties
function Sheet:userData(clip)
  local found = clip and self.art:clip(clip) or self.art
  return found.data, found.properties or {}
end

--- The texture of the layers named `map:NAME`, which has the same layout as the page.
---@param name string
---@param page? integer The first if it is left out.
---@return love.Image?
function Sheet:map(name, page)
  local art = self.art
  art:expect("map", name)
  if not art.pages[page or 1] then
    errors.raise(art.path, ("it has pages 1 to %d, and no page %s"):format(#art.pages, tostring(page)))
  end
  for index, known in ipairs(art.maps) do
    if known == name then
      return art.images[index * #art.pages + (page or 1)]
    end
  end
end

--- The sprite's palette, as colours for `love.graphics.setColor` or a shader. An export has none.
---@return number[][]
function Sheet:palette()
  local colors = {}
  for index, bytes in ipairs(self.art.palette) do
    colors[index] = { bytes[1] / 255, bytes[2] / 255, bytes[3] / 255, bytes[4] / 255 }
  end
  return colors
end

return Sheet
