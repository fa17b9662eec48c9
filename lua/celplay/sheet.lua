local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.animation"
local Animation = require(ROOT .. "animation")
---@module "celplay.animator"
local Animator = require(ROOT .. "animator")
---@module "celplay.names"
local names = require(ROOT .. "names")

--- A loaded sprite.
---@class celplay.Sheet
---@field anims table<string, celplay.Animation> One for each clip. Clone them for further entities.
---@field clips string[] The names of the clips, in the file's order.
---@field image love.Image? The first page. There is none without a window.
---@field images love.Image[] Every page.
---@field warnings string[]
---@field art celplay.Art
local Sheet = {}
Sheet.__index = Sheet

---@param art celplay.Art
---@return celplay.Sheet
function Sheet.new(art)
  local sheet = setmetatable({ anims = {} }, Sheet)
  sheet:show(art)
  return sheet
end

---@private
---@param art celplay.Art
function Sheet:show(art)
  self.art, self.image, self.images, self.warnings, self.clips = art, art.images[1], art.images, art.warnings, {}
  art.sheet = self
  for index, clip in ipairs(art.clips) do
    self.clips[index] = clip.name
    self.anims[clip.name] = self.anims[clip.name] or Animation.new(clip)
  end
end

--- Takes a new version. Instances follow it when they are next used. One whose clip is gone plays the first clip.
---@param art celplay.Art
---@return string[] lost A message for each clip that is gone.
function Sheet:replace(art)
  local lost = {}
  for _, clip in ipairs(self.art.clips) do
    if not art.byName[clip.name] then
      lost[#lost + 1] = art.path .. ": " .. names.unknown("clip", clip.name, art.clips)
    end
  end
  -- Games keep `sheet.image` in locals of their own, and pass it to `draw`.
  art.formerImages = self.art.formerImages or setmetatable({}, { __mode = "k" })
  art.formerImages[self.image or art] = true
  self.art.successor = art
  self:show(art)
  return lost
end

--- A new animator, for one entity. It plays nothing yet, and shows the first frame of the first clip.
---@return celplay.Animator
function Sheet:animator()
  return Animator.new(self.art)
end

--- The user text and typed properties of a clip's tag.
---@param clip string
---@return string? text, table<string, any> properties
function Sheet:userData(clip)
  local found = self.art:clip(clip)
  return found.data, found.properties or {}
end

return Sheet
