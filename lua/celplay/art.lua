-- One version of a sprite: the baked table, with its textures. A reload makes a new one.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.names"
local names = require(ROOT .. "names")

--- Numbers in each entry of `pieces`, and of a slice's `keys`.
local PIECE, KEY = 8, 7
--- Shared, and never written to.
local NONE = {}

---@class celplay.Slice
---@field name string
---@field point boolean
---@field keys any[] For each: timeline number, x, y, w, h, and the pivot's x and y or false.
---@field data? string
---@field properties? table<string, any>

---@class celplay.Part
---@field name string
---@field visible boolean
---@field parent integer|false

--- The fields up to `warnings` come from Rust, as `docs/formats.md` describes.
---@class celplay.Art
---@field version integer
---@field pages {w: integer, h: integer, exported: boolean}[]
---@field durations integer[]
---@field numbers integer[]
---@field widths integer[]
---@field heights integer[]
---@field pivotXs (integer|false)[]
---@field pivotYs (integer|false)[]
---@field firstPieces integer[]
---@field pieces integer[]
---@field markers (integer|string)[]
---@field clips celplay.Clip[]
---@field slices celplay.Slice[]
---@field parts celplay.Part[]
---@field hitbox string
---@field warnings string[]
---@field path string
---@field images love.Image[] Empty where there is no window.
---@field byName table<string, celplay.Clip>
---@field pieceLists table<integer, celplay.Piece[]> By frame, made when first needed.
---@field texts? table<integer, string[]>
---@field sheet celplay.Sheet It keeps the sheet alive, and so reloading, while any instance lives.
---@field formerImages? table<any, true> The first page of each version before it.
---@field successor? celplay.Art The version that a reload put in its place.
local Art = {}
Art.__index = Art

Art.VERSION = 1

---@param baked table
---@param path string
---@param images love.Image[]
---@return celplay.Art
function Art.new(baked, path, images)
  baked.path, baked.images, baked.byName, baked.pieceLists = path, images, {}, {}
  for _, clip in ipairs(baked.clips) do
    clip.art = baked
    baked.byName[clip.name] = clock.prepare(clip)
  end
  return setmetatable(baked, Art)
end

--- Without a window LÖVE still has `love.graphics`, but cannot make images or quads.
---@return boolean
function Art.canDraw()
  local graphics = love.graphics --[[@as table?]]
  return graphics ~= nil and (graphics.isCreated == nil or graphics.isCreated())
end

---@return celplay.Art
function Art:latest()
  local art = self
  while art.successor do
    art = art.successor --[[@as celplay.Art]]
  end
  return art
end

---@param name string
---@return celplay.Clip
function Art:clip(name)
  return self.byName[name] or error(self.path .. ": " .. names.unknown("clip", name, self.clips), 0)
end

--- A frame's texts, each of which fires as a marker.
---@param frame integer
---@return string[]
function Art:textsOf(frame)
  local texts = self.texts
  if not texts then
    texts = {}
    for index = 1, #self.markers, 2 do
      local own = texts[self.markers[index]] or {}
      own[#own + 1] = self.markers[index + 1]
      texts[self.markers[index]] = own
    end
    self.texts = texts
  end
  return texts[frame] or NONE
end

--- Where there is no window, and so no image, it gives a stand-in.
---@param image? love.Image
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return any
local function newQuad(image, x, y, w, h)
  if image then
    return love.graphics.newQuad(x, y, w, h, image:getPixelDimensions())
  end
  return { getViewport = function() return x, y, w, h end }
end

--- One rectangle of a frame.
---@class celplay.Piece
---@field quad love.Quad
---@field page integer
---@field x integer Where it lies on the canvas.
---@field y integer
---@field part? celplay.Part

--- A frame's pieces, bottom first. A blank frame has an empty one at index 0, for callers that need a quad.
---@param frame integer
---@return celplay.Piece[]
function Art:piecesOf(frame)
  local list, numbers = self.pieceLists[frame], self.pieces
  if list then
    return list
  end
  list = {}
  for piece = self.firstPieces[frame], self.firstPieces[frame + 1] - 1 do
    local page, left, top, w, h, x, y, part = unpack(numbers, (piece - 1) * PIECE + 1, piece * PIECE)
    local quad = newQuad(self.images[page], left, top, w, h)
    list[#list + 1] = { quad = quad, page = page, x = x, y = y, part = self.parts[part] }
  end
  list[0] = not list[1] and { quad = newQuad(self.images[1], 0, 0, 0, 0), page = 1, x = 0, y = 0 } or nil
  self.pieceLists[frame] = list
  return list
end

--- Whether a part shows: it and every part that holds it, by `chosen` or else as the artist left them.
---@param part? celplay.Part
---@param chosen? table<string, boolean>
---@return boolean
function Art:shows(part, chosen)
  while part do
    local choice = chosen and chosen[part.name]
    if choice == false or (choice == nil and not part.visible) then
      return false
    end
    part = self.parts[part.parent]
  end
  return true
end

--- A slice's rectangle and pivot on a frame, in canvas pixels. Nothing if it is absent there.
---@param slice celplay.Slice
---@param frame integer
---@return number? x, number y, number w, number h, number|false pivotX, number|false pivotY
function Art:key(slice, frame)
  local keys, number = slice.keys, self.numbers[frame]
  local begun, most = 0, #keys / KEY
  while begun < most do
    local middle = most - math.floor((most - begun) / 2)
    if keys[(middle - 1) * KEY + 1] <= number then
      begun = middle
    else
      most = middle - 1
    end
  end
  local at = (begun - 1) * KEY
  if begun == 0 or keys[at + 4] == 0 or keys[at + 5] == 0 then
    return nil, 0, 0, 0, false, false
  end
  return keys[at + 2], keys[at + 3], keys[at + 4], keys[at + 5], keys[at + 6], keys[at + 7]
end

return Art
