-- One version of a sprite: the baked table, with its textures. A reload makes a new one.

local ROOT = (...):match("^(.*[./])") or ""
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
---@field quads table<integer, love.Quad>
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
  baked.path, baked.images, baked.byName, baked.quads = path, images, {}, {}
  for _, clip in ipairs(baked.clips) do
    clip.art, clip.onward = baked, NONE
    baked.byName[clip.name] = clip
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

--- Stands in for a quad where there is no window.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return any
local function viewport(x, y, w, h)
  return {
    getViewport = function()
      return x, y, w, h
    end,
  }
end

--- A piece's quad, its page, and where it lies on the canvas. Piece 0 is empty, for blank frames.
---@param piece integer
---@return love.Quad quad, integer page, integer x, integer y
function Art:piece(piece)
  local pieces, at = self.pieces, (piece - 1) * PIECE
  local quad, page = self.quads[piece], pieces[at + 1] or 1
  if not quad then
    local x, y, w, h = pieces[at + 2] or 0, pieces[at + 3] or 0, pieces[at + 4] or 0, pieces[at + 5] or 0
    local image = self.images[page]
    quad = image and love.graphics.newQuad(x, y, w, h, image:getPixelWidth(), image:getPixelHeight())
      or viewport(x, y, w, h)
    self.quads[piece] = quad
  end
  return quad, page, pieces[at + 6] or 0, pieces[at + 7] or 0
end

--- Whether a piece shows: its part and every part that holds it, by `chosen` or else as the artist left them.
---@param piece integer
---@param chosen? table<string, boolean>
---@return boolean
function Art:shows(piece, chosen)
  local part = self.parts[self.pieces[piece * PIECE]]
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
