-- An animator's picture. Its origin goes at `x, y`, and flips, scale and rotation are about that.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.advance"
local advance = require(ROOT .. "advance")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")

local follow = advance.follow

--- An animator's flips and parts.
---@class celplay.Look
---@field across 1|-1
---@field down 1|-1
---@field parts table<string, boolean>|false By path or name.

---@type table<integer, celplay.Look>
local plainLooks = {}

---@class celplay.Animator
local Animator = {}

local drawing = { methods = Animator }

--- Those without parts are shared.
---@param across 1|-1
---@param down 1|-1
---@param parts? table<string, boolean>|false
---@return celplay.Look
function drawing.look(across, down, parts)
  local key = across + 2 * down
  plainLooks[key] = plainLooks[key] or { across = across, down = down, parts = false }
  return parts and { across = across, down = down, parts = parts } or plainLooks[key]
end

--- Calls `put(target, piece, x, y, r, sx, sy)` for each piece that shows, bottom first.
---@generic T
---@param animator celplay.Animator
---@param put fun(target: T, piece: celplay.Piece, x: number, y: number, r: number, sx: number, sy: number)
---@param target T
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
local function eachPiece(animator, put, target, x, y, r, sx, sy)
  local art = follow(animator)
  local look, pieces = animator.look, animator.at.frame.pieces
  for index = 1, #pieces do
    if art:shows(pieces[index], look.parts) then
      put(target, pieces[index], x or 0, y or 0, r or 0, (sx or 1) * look.across, (sy or sx or 1) * look.down)
    end
  end
end
drawing.eachPiece = eachPiece

---@param _ nil
---@param piece celplay.Piece
---@param x number
---@param y number
---@param r number
---@param sx number
---@param sy number
local function drawPiece(_, piece, x, y, r, sx, sy)
  love.graphics.draw(piece.image, piece.quad, x, y, r, sx, sy, piece.ox, piece.oy)
end

--- Draws it with its origin at `x, y`.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number As `sx` if it is left out.
---@return nil
function Animator:draw(x, y, r, sx, sy)
  local piece, look = self.at.only, self.look
  if not piece then
    return eachPiece(self, drawPiece, nil, x, y, r, sx, sy)
  end
  sx, sy = (sx or 1) * look.across, (sy or sx or 1) * look.down
  -- As a tail call, it spares the JIT a way back through this function.
  return love.graphics.draw(piece.image, piece.quad, x, y, r, sx, sy, piece.ox, piece.oy)
end

--- Like `draw`, into a SpriteBatch of `sheet.image`, or a list with one for each of `sheet.images`.
---@param batches love.SpriteBatch|love.SpriteBatch[]
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
function Animator:addTo(batches, x, y, r, sx, sy)
  local art = follow(self)
  local look, pieces = self.look, self.at.frame.pieces
  for index = 1, #pieces do
    local piece = pieces[index]
    local batch = type(batches) == "table" and batches[piece.page] or piece.page == 1 and batches --[[@as any]]
    if type(batch) ~= "userdata" then
      errors.raise(art.path, "addTo has no SpriteBatch for page " .. piece.page,
        "give a list with one for each page, or use celplay.newBatch() and its `add`")
    elseif art:shows(piece, look.parts) then
      if art.formerImages and batch:getTexture() ~= piece.image and art.formerImages[batch:getTexture()] then
        batch:setTexture(piece.image)
      end
      batch:add(piece.quad, x or 0, y or 0, r, (sx or 1) * look.across, (sy or sx or 1) * look.down, piece.ox, piece.oy)
    end
  end
end

--- Where one of a nine-patch's three bands lies along an axis. Edges that do not fit shrink together.
---@param band integer
---@param size number Of the slice.
---@param start number Of its centre.
---@param length number Of its centre.
---@param wanted number
---@param scale number
---@return number from, number to, number placed, number stretch
local function bandOf(band, size, start, length, wanted, scale)
  local edges = size - length
  scale = math.min(scale, edges > 0 and wanted / edges or scale)
  if band == 2 then
    return start, start + length, start * scale, (wanted - edges * scale) / length
  end
  local from = band == 1 and 0 or start + length
  return from, band == 1 and start or size, band == 1 and 0 or wanted - (size - from) * scale, scale
end

---@type love.Quad?
local scratchQuad

--- Draws the part of a piece that lies in one cell of a nine-patch.
---@param piece celplay.Piece
---@param key celplay.Key
---@param cell integer From 0 to 8.
---@param x number
---@param y number
---@param w number
---@param h number
---@param scale number
local function drawCell(piece, key, cell, x, y, w, h, scale)
  local center = key.center --[[@as celplay.Rectangle]]
  local fromX, toX, placedX, sx = bandOf(cell % 3 + 1, key.w, center.x, center.w, w, scale)
  local fromY, toY, placedY, sy = bandOf(math.floor(cell / 3) + 1, key.h, center.y, center.h, h, scale)
  local pieceX, pieceY = piece.left - key.x, piece.top - key.y
  local left, top = math.max(fromX, pieceX), math.max(fromY, pieceY)
  local width, height = math.min(toX, pieceX + piece.w) - left, math.min(toY, pieceY + piece.h) - top
  if width > 0 and height > 0 then
    scratchQuad = scratchQuad or love.graphics.newQuad(0, 0, 1, 1, 1, 1)
    scratchQuad:setViewport(piece.x + left - pieceX, piece.y + top - pieceY, width, height,
      piece.image:getPixelDimensions())
    love.graphics.draw(piece.image, scratchQuad, x + placedX + (left - fromX) * sx, y + placedY + (top - fromY) * sy,
      0, sx, sy)
  end
end

--- Stretches a slice that has a nine-patch centre over a rectangle. Its corners keep their size, times `scale`.
---@param slice string
---@param x number
---@param y number
---@param w number
---@param h number
---@param scale? number
function Animator:drawNinePatch(slice, x, y, w, h, scale)
  local art = follow(self)
  errors.expectRectangle(x, y, w, h)
  art:expect("nine-patch", slice)
  local _, boxes = art:shapesOn(self.at.frame)
  local key = boxes[slice] and boxes[slice].key
  for _, piece in ipairs(self.at.frame.pieces) do
    for cell = 0, key and key.center and art:shows(piece, self.look.parts) and 8 or -1 do
      drawCell(piece, key, cell, x, y, math.max(w, 0), math.max(h, 0), scale or 1)
    end
  end
end

--- Mirrors the picture, boxes, points and motion about the origin, for this animator only.
---@param flipX boolean
---@param flipY? boolean
function Animator:setFlip(flipX, flipY)
  local look, across, down = self.look, flipX and -1 or 1, flipY and -1 or 1
  if across ~= look.across or down ~= look.down then
    self.look = drawing.look(across, down, look.parts)
  end
end

--- Shows or hides, for this animator only, a layer that was kept apart with the option `parts`.
---@param name string Its name or its path.
---@param visible boolean
function Animator:showPart(name, visible)
  local art, look = follow(self), self.look
  art:expect("part", name)
  if not look.parts then
    self.look = drawing.look(look.across, look.down, {})
  end
  for _, part in ipairs(art.parts) do
    if part.name == name or part.path == name then
      self.look.parts[name], self.look.parts[part.path] = not not visible, not not visible
    end
  end
end

return drawing
