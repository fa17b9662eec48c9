-- One version of a sprite: the baked table, with its textures. A reload makes a new one.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")

--- Shared, and never written to.
local NONE = {}
local WEAK_KEYS = { __mode = "k" }

---@alias celplay.Rectangle {x: number, y: number, w: number, h: number}

---@class celplay.UserData
---@field data? string
---@field properties? table<string, any>

---@class celplay.Key
---@field from integer The timeline number from which it holds.
---@field x integer
---@field y integer
---@field w integer
---@field h integer
---@field pivotX? integer
---@field pivotY? integer
---@field center? celplay.Rectangle From the key's corner.

---@class celplay.Slice: celplay.UserData
---@field name string
---@field point? true
---@field keys? celplay.Key[]
---@field cels? {number: integer, data?: string, properties?: table<string, any>}[]

--- A slice on one frame.
---@class celplay.Shape
---@field name string
---@field isPoint boolean
---@field key celplay.Key
---@field user celplay.UserData

---@class celplay.Part
---@field name string
---@field path string
---@field visible? boolean
---@field parent? integer

--- One rectangle of a frame.
---@class celplay.Piece
---@field page integer
---@field x integer
---@field y integer
---@field w integer
---@field h integer
---@field left integer Where it lies on the canvas.
---@field top integer
---@field part? integer
---@field image love.Image
---@field u number Its corners, as shares of its page.
---@field v number
---@field farU number
---@field farV number
---@field quad love.Quad
---@field ox number The frame's origin, from its corner.
---@field oy number

---@class celplay.Frame
---@field number integer Its place on the timeline, from 0.
---@field ms integer
---@field w integer Of the canvas.
---@field h integer
---@field ox number The origin, on the canvas.
---@field oy number
---@field markers? string[]
---@field pieces celplay.Piece[] Bottom first.
---@field index? integer Its place in the sheet. The frame of a clip that has hidden has none.
---@field shapes? celplay.Shape[]
---@field boxes? table<string, celplay.Shape> The first box of each name.

---@alias celplay.Noun "box"|"point"|"inner tag"|"marker"|"part"|"map"|"nine-patch"

--- The fields up to `warnings` come from Rust, as `docs/formats.md` describes.
---@class celplay.Art: celplay.UserData
---@field pages {w: integer, h: integer, exported?: boolean}[]
---@field maps string[]
---@field frames celplay.Frame[]
---@field clips celplay.Clip[]
---@field slices celplay.Slice[]
---@field hitbox? string
---@field parts celplay.Part[]
---@field palette integer[][]
---@field warnings string[]
---@field isConverted? true Whether it is from a pack of format version 1.
---@field path string
---@field images love.Image[] The pages, and then those of each map. Empty where there is no window.
---@field byName table<string, celplay.Clip>
---@field hidden celplay.Frame What shows once a clip has finished by hiding.
---@field steps table<celplay.Step, true> Those in use, whose shortcuts a reload has to close.
---@field emptyQuad? love.Quad
---@field names? table<celplay.Noun, table<string, true>>
---@field sheet celplay.Sheet It keeps the sheet alive, and so reloading, while any instance lives.
---@field formerImages? table<any, true> The pages of each version before it.
---@field successor? celplay.Art The version that a reload put in its place.
local Art = { maps = NONE, slices = NONE, parts = NONE, palette = NONE }
Art.__index = Art

--- Where there is no window, and so no image, it gives a stand-in.
---@param image? love.Image
---@param at celplay.Rectangle
---@return any
function Art.newQuad(image, at)
  if image then
    return love.graphics.newQuad(at.x, at.y, at.w, at.h, image:getPixelDimensions())
  end
  return { getViewport = function() return at.x, at.y, at.w, at.h end }
end

--- The pieces have it too, so that drawing need not look at the frame.
---@param frame celplay.Frame
---@param x number On the canvas.
---@param y number
function Art.placeOrigin(frame, x, y)
  frame.ox, frame.oy = x, y
  for _, piece in ipairs(frame.pieces) do
    piece.ox, piece.oy = x - piece.left, y - piece.top
  end
end

---@param baked table
---@param path string
---@param images love.Image[]
---@return celplay.Art
function Art.new(baked, path, images)
  baked.path, baked.images, baked.byName, baked.warnings = path, images, {}, baked.warnings or {}
  baked.hidden, baked.steps = { number = -1, pieces = NONE, shapes = NONE, boxes = NONE }, setmetatable({}, WEAK_KEYS)
  for index, frame in ipairs(baked.frames) do
    local pieces = frame.pieces or NONE
    for _, piece in ipairs(pieces) do
      local image, page = images[piece.page], baked.pages[piece.page]
      piece.image, piece.quad = image, Art.newQuad(image, piece)
      piece.u, piece.v = piece.x / page.w, piece.y / page.h
      piece.farU, piece.farV = (piece.x + piece.w) / page.w, (piece.y + piece.h) / page.h
    end
    frame.index, frame.pieces = index, pieces
    Art.placeOrigin(frame, frame.ox, frame.oy)
  end
  for _, clip in ipairs(baked.clips) do
    baked.byName[clip.name] = clock.prepare(clip, baked)
  end
  return setmetatable(baked, Art)
end

--- Instances move over to the new version when they are next used.
---@param successor celplay.Art
function Art:giveWayTo(successor)
  -- Games keep `sheet.image` in locals of their own, and pass it to `draw`.
  successor.formerImages = self.formerImages or setmetatable({}, WEAK_KEYS)
  for page = 1, math.min(#self.pages, #self.images) do
    successor.formerImages[self.images[page]] = true
  end
  for step in pairs(self.steps) do
    step.only, step.staying, step.following = false, false, false
  end
  self.successor = successor
end

---@return string[]
function Art:clipNames()
  local names = {}
  for index, clip in ipairs(self.clips) do
    names[index] = clip.name
  end
  return names
end

---@param name string
---@return celplay.Clip
function Art:clip(name)
  return self.byName[name] or errors.raise(self.path, errors.unknown("clip", name, self:clipNames())) or NONE
end

--- The names of one sort that the sprite has anywhere.
---@param noun celplay.Noun
---@return table<string, true>
function Art:namesOf(noun)
  if not self.names then
    local boxes, points, patches, tags, markers, parts, maps = {}, {}, {}, {}, {}, {}, {}
    for _, slice in ipairs(self.slices) do
      (slice.point and points or boxes)[slice.name] = true
      for _, key in ipairs(slice.keys or NONE) do
        points[slice.name] = points[slice.name] or key.pivotX and true
        patches[slice.name] = patches[slice.name] or key.center and true
      end
    end
    for _, clip in ipairs(self.clips) do
      for _, tag in ipairs(clip.tags) do
        tags[tag.name] = true
      end
    end
    for _, frame in ipairs(self.frames) do
      for _, text in ipairs(frame.markers or NONE) do
        markers[text] = true
      end
    end
    for _, part in ipairs(self.parts) do
      parts[part.name], parts[part.path] = true, true
    end
    for _, name in ipairs(self.maps) do
      maps[name] = true
    end
    self.names = {
      box = boxes, point = points, ["nine-patch"] = patches, ["inner tag"] = tags, marker = markers, part = parts,
      map = maps,
    }
  end
  return self.names[noun]
end

--- Raises an error if the sprite has no such name anywhere.
---@param noun celplay.Noun
---@param name any
function Art:expect(noun, name)
  local known = self:namesOf(noun)
  if not known[name] then
    local ifNone = noun == "part" and "name the layer in the import option `parts`" or "the sprite has none"
    errors.raise(self.path, errors.unknown(noun, name, errors.keys(known), ifNone))
  end
end

--- Whether a piece shows: its part and every part that holds that, by `chosen` or else as the artist left them.
---@param piece celplay.Piece
---@param chosen? table<string, boolean>|false By path or name.
---@return boolean
function Art:shows(piece, chosen)
  local part = piece.part and self.parts[piece.part]
  chosen = chosen or NONE
  while part do
    local choice = chosen[part.path]
    if choice == nil then
      choice = chosen[part.name]
    end
    if choice == false or (choice == nil and not part.visible) then
      return false
    end
    part = part.parent and self.parts[part.parent]
  end
  return true
end

--- The last of a rising list whose `field` is at most `number`.
---@param list? table[]
---@param field string
---@param number integer
---@return table?
local function holding(list, field, number)
  local low, high = 0, list and #list or 0
  while list and low < high do
    local middle = high - math.floor((high - low) / 2)
    if list[middle][field] <= number then
      low = middle
    else
      high = middle - 1
    end
  end
  return list and list[low]
end

--- The slices that are present on a frame, and its first box of each name.
---@param frame celplay.Frame
---@return celplay.Shape[] shapes, table<string, celplay.Shape> boxes
function Art:shapesOn(frame)
  if not frame.shapes then
    local shapes, boxes = {}, {}
    for _, slice in ipairs(self.slices) do
      local key = holding(slice.keys, "from", frame.number)
      if key and key.w > 0 and key.h > 0 then
        local cel = holding(slice.cels, "number", frame.number)
        local user = cel and cel.number == frame.number and cel or slice
        shapes[#shapes + 1] = { name = slice.name, isPoint = slice.point == true, key = key, user = user }
        boxes[slice.name] = boxes[slice.name] or not slice.point and shapes[#shapes] or nil
      end
    end
    frame.shapes, frame.boxes = shapes, boxes
  end
  return frame.shapes, frame.boxes
end

return Art
