-- One version of a sprite: the baked table, with its textures. A reload makes a new one.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.names"
local names = require(ROOT .. "names")

--- The numbers that begin a frame's text, and then those of each of its pieces.
local HEAD, PIECE = ("(%S+) "):rep(4) .. "(%S+)()", (" (%S+)"):rep(8) .. "()"
--- How many numbers a slice's key has.
local KEY = 7
--- Shared, and never written to.
local NONE = {}

---@class celplay.Slice
---@field name string
---@field point? true
---@field keys string
---@field numbers? any[] Its keys, once read. For each: timeline number, x, y, w, h, and the pivot's x and y or false.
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
---@field frames string[]
---@field markers (integer|string)[]
---@field clips celplay.Clip[]
---@field slices celplay.Slice[]
---@field parts celplay.Part[]
---@field hitbox? string
---@field warnings string[]
---@field path string
---@field images love.Image[] Empty where there is no window.
---@field byName table<string, celplay.Clip>
---@field known table<integer, celplay.Frame> The frames that have been read.
---@field texts? table<integer, string[]>
---@field sheet celplay.Sheet It keeps the sheet alive, and so reloading, while any instance lives.
---@field formerImages? table<any, true> The first page of each version before it.
---@field successor? celplay.Art The version that a reload put in its place.
local Art = { markers = NONE, slices = NONE, parts = NONE }
Art.__index = Art

Art.VERSION = 1

---@param baked table
---@param path string
---@param images love.Image[]
---@return celplay.Art
function Art.new(baked, path, images)
  baked.path, baked.images, baked.byName, baked.known, baked.warnings = path, images, {}, {}, baked.warnings or {}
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

--- Its pieces are at 1 and on, bottom first. A blank frame has an empty one at 0, for callers that need a quad.
---@class celplay.Frame
---@field [integer] celplay.Piece
---@field number integer Its place on the timeline.
---@field w integer Of the canvas.
---@field h integer
---@field ox integer The pivot, or else the canvas's top left corner.
---@field oy integer

--- A frame is read, and gets its quads, when it is first needed.
---@param index integer
---@return celplay.Frame
function Art:frame(index)
  local frame = self.known[index]
  if frame then
    return frame
  end
  local text = self.frames[index]
  local number, canvasW, canvasH, ox, oy, at = text:match(HEAD)
  frame = { number = number + 0, w = canvasW + 0, h = canvasH + 0, ox = tonumber(ox) or 0, oy = tonumber(oy) or 0 }
  while at < #text do
    local page, left, top, w, h, x, y, part, ends = text:match(PIECE, at)
    local quad = newQuad(self.images[page + 0], left + 0, top + 0, w + 0, h + 0)
    frame[#frame + 1] = { quad = quad, page = page + 0, x = x + 0, y = y + 0, part = self.parts[tonumber(part)] }
    at = ends
  end
  if not frame[1] then
    frame[0] = { quad = newQuad(self.images[1], 0, 0, 0, 0), page = 1, x = 0, y = 0 }
  end
  self.known[index] = frame
  return frame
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

--- The numbers in a text, with false for each `-`.
---@param row string
---@return any[]
local function numbersIn(row)
  local numbers = {}
  for word in row:gmatch("%S+") do
    numbers[#numbers + 1] = tonumber(word) or false
  end
  return numbers
end

--- A slice's rectangle and pivot on a frame, in canvas pixels. Nothing if it is absent there.
---@param slice celplay.Slice
---@param frame integer
---@return number? x, number y, number w, number h, number|false pivotX, number|false pivotY
function Art:key(slice, frame)
  local keys, number = slice.numbers or numbersIn(slice.keys), self:frame(frame).number
  slice.numbers = keys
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
