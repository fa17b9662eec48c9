-- Draws many animators at once, in the order in which they were added, whatever their sheets, pages and parts.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.drawing"
local drawing = require(ROOT .. "drawing")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")

local eachPiece = drawing.eachPiece
local hasFfi, ffi = pcall(require, "ffi")

local FIRST_CAPACITY = 256
--- The two triangles of a quad, as LÖVE has them.
local CORNERS = { 0, 1, 2, 2, 1, 3 }

--- It holds quads, in runs that share a texture.
---@class celplay.Batch
---@field add fun(self: self, animator: celplay.Animator, x?: number, y?: number, r?: number, sx?: number, sy?: number)
---@field count integer
---@field capacity integer
---@field image love.Image|false The texture of the last run.
---@field runs integer
---@field images love.Image[] That of each run.
---@field starts integer[] How many quads come before each run.
---@field color number[]
---@field sprites? love.SpriteBatch Where the JIT is off, this holds the quads.
---@field mesh? love.Mesh And otherwise this.
---@field data love.ByteData The mesh's vertices.
---@field vertices any A pointer to those.
---@field rgba integer The colour, as a vertex has it.
---@field isUploaded boolean
local Batch = {}
Batch.__index = Batch

---@param self celplay.Batch
---@param image love.Image
local function beginRun(self, image)
  local run = self.runs + 1
  self.runs, self.image, self.images[run], self.starts[run] = run, image, image, self.count
end

---@param self celplay.Batch
---@param piece celplay.Piece
---@param x number
---@param y number
---@param r number
---@param sx number
---@param sy number
local function putSprite(self, piece, x, y, r, sx, sy)
  if piece.image ~= self.image then
    if not self.sprites then
      self.sprites = love.graphics.newSpriteBatch(piece.image, FIRST_CAPACITY, "stream")
      self:setColor(self.color)
    end
    beginRun(self, piece.image)
  end
  self.count = self.sprites:add(piece.quad, x, y, r, sx, sy, piece.ox, piece.oy)
end

local Vertices = hasFfi and ffi.typeof("struct { float x, y, u, v; int32_t rgba; } *")
local QUAD_BYTES = 4 * 20
---@type any
local scratch = hasFfi and ffi.new("float[1]")

--- LÖVE works in single floats. Rounding where it does keeps every pixel the same.
---@param number number
---@return number
local function single(number)
  scratch[0] = number
  return scratch[0]
end

---@param self celplay.Batch
local function grow(self)
  local capacity = math.max(FIRST_CAPACITY, 2 * self.capacity)
  local data, order = love.data.newByteData(capacity * QUAD_BYTES), love.data.newByteData(capacity * #CORNERS * 4)
  local vertices, indexes = ffi.cast(Vertices, data:getPointer()), ffi.cast("uint32_t *", order:getPointer())
  for index = 0, capacity * #CORNERS - 1 do
    indexes[index] = 4 * math.floor(index / #CORNERS) + CORNERS[index % #CORNERS + 1]
  end
  if self.mesh then
    ffi.copy(vertices, self.vertices, self.count * QUAD_BYTES)
    self.mesh:release()
    self.data:release()
  end
  self.mesh = love.graphics.newMesh(4 * capacity, "triangles", "stream")
  self.mesh:setVertexMap(order, "uint32")
  order:release()
  self.capacity, self.data, self.vertices = capacity, data, vertices
end

---@param self celplay.Batch
---@param piece celplay.Piece
---@param x number
---@param y number
---@param r number
---@param sx number
---@param sy number
local function putVertices(self, piece, x, y, r, sx, sy)
  local count = self.count
  if piece.image ~= self.image then
    beginRun(self, piece.image)
  end
  if count == self.capacity then
    grow(self)
  end
  self.count, self.isUploaded = count + 1, false
  local a, b, c, d = self.vertices[4 * count], self.vertices[4 * count + 1], self.vertices[4 * count + 2],
    self.vertices[4 * count + 3]
  x, y, sx, sy = single(x), single(y), single(sx), single(sy)
  if r == 0 then
    local left, top = single(x - single(piece.ox * sx)), single(y - single(piece.oy * sy))
    local right, bottom = single(piece.w * sx) + left, single(piece.h * sy) + top
    a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y = left, top, left, bottom, right, top, right, bottom
  else
    local cos, sin = single(math.cos(single(r))), single(math.sin(single(r)))
    local xx, xy, yx, yy = single(cos * sx), single(sin * sx), single(-sin * sy), single(cos * sy)
    local left = single(single(x - single(piece.ox * xx)) - single(piece.oy * yx))
    local top = single(single(y - single(piece.ox * xy)) - single(piece.oy * yy))
    xx, xy, yx, yy = single(xx * piece.w), single(xy * piece.w), single(yx * piece.h), single(yy * piece.h)
    a.x, a.y, b.x, b.y, c.x, c.y = left, top, yx + left, yy + top, xx + left, xy + top
    d.x, d.y = single(xx + yx) + left, single(xy + yy) + top
  end
  local u, v, farU, farV, rgba = piece.u, piece.v, piece.farU, piece.farV, self.rgba
  a.u, a.v, b.u, b.v, c.u, c.v, d.u, d.v = u, v, u, farV, farU, v, farU, farV
  a.rgba, b.rgba, c.rgba, d.rgba = rgba, rgba, rgba, rgba
end

---@param put fun(batch: celplay.Batch, piece: celplay.Piece, x: number, y: number, r: number, sx: number, sy: number)
---@return function
local function adding(put)
  return function(self, animator, x, y, r, sx, sy)
    if not (animator and animator.at) then
      errors.raise(nil, "a batch takes an animator", "make one with sheet:animator()")
    end
    local piece = animator.at.only
    if not piece then
      return eachPiece(animator, put, self, x, y, r, sx, sy)
    end
    local look = animator.look
    sx = sx or 1
    return put(self, piece, x or 0, y or 0, r or 0, sx * look.across, (sy or sx) * look.down)
  end
end

local addVertices, addSprite = adding(putVertices), adding(putSprite)

--- Writing through the FFI is quick only where the JIT compiles it.
---@return function
local function quickestAdd()
  return hasFfi and package.loaded.jit and package.loaded.jit.status() and addVertices or addSprite
end

---@return celplay.Batch
function Batch.new()
  return setmetatable({
    add = quickestAdd(), count = 0, capacity = 0, image = false, runs = 0, images = {},
    starts = {}, color = { 1, 1, 1, 1 }, rgba = -1, isUploaded = false,
  }, Batch)
end

--- Empties it, and keeps its memory and its colour.
function Batch:clear()
  for run = 1, self.runs do
    self.images[run] = nil
  end
  self.add, self.count, self.runs, self.image = quickestAdd(), 0, 0, false
  if self.sprites then
    self.sprites:clear()
  end
end

--- A share of full colour, as the byte that LÖVE puts in a vertex.
---@param share number
---@return integer
local function byteOf(share)
  return math.floor(math.max(0, math.min(share, 1)) * 255 + 1e-5)
end

--- Tints those that are added from now on, as `SpriteBatch:setColor` does. Without a colour it is white.
---@param red? number|number[]
---@param green? number
---@param blue? number
---@param alpha? number
function Batch:setColor(red, green, blue, alpha)
  if type(red) == "table" then
    red, green, blue, alpha = red[1], red[2], red[3], red[4]
  end
  local color = self.color
  color[1], color[2], color[3], color[4] = red or 1, green or 1, blue or 1, alpha or 1
  self.rgba = (byteOf(color[1]) + 2 ^ 8 * byteOf(color[2]) + 2 ^ 16 * byteOf(color[3]) + 2 ^ 24 * byteOf(color[4])
    + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
  if self.sprites then
    self.sprites:setColor(color[1], color[2], color[3], color[4])
  end
end

--- Draws what it holds, with the present transform, colour, shader and blend mode.
function Batch:draw()
  local isMesh = self.add == addVertices
  if self.count == 0 then
    return
  elseif isMesh and not self.isUploaded then
    self.mesh:setVertices(self.data, 1, 4 * self.count)
    self.isUploaded = true
  end
  local drawable, unit = isMesh and self.mesh or self.sprites --[[@as love.Mesh]], isMesh and #CORNERS or 1
  -- `love.graphics.draw` puts an image's colour into bytes, and a mesh would get it unrounded.
  local red, green, blue, alpha = love.graphics.getColor()
  love.graphics.setColor(byteOf(red) / 255, byteOf(green) / 255, byteOf(blue) / 255, byteOf(alpha) / 255)
  for run = 1, self.runs do
    local start, ends = self.starts[run], run < self.runs and self.starts[run + 1] or self.count
    drawable:setTexture(self.images[run])
    drawable:setDrawRange(start * unit + 1, (ends - start) * unit)
    love.graphics.draw(drawable)
  end
  love.graphics.setColor(red, green, blue, alpha)
end

return Batch
