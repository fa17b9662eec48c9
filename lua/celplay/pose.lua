-- An animator's picture, boxes and points. All go through one transform, so they cannot drift apart: the origin is the
-- frame's pivot, or else the canvas's top left corner, and flips mirror about it.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")

--- The origin on the canvas, and the scale with flips applied.
---@param animator celplay.Animator
---@param frame celplay.Frame
---@param sx? number
---@param sy? number
---@return number ox, number oy, number sx, number sy
local function transform(animator, frame, sx, sy)
  local settings = animator.settings
  sx, sy = sx or 1, sy or sx or 1
  return frame.ox, frame.oy, settings.flipX and -sx or sx, settings.flipY and -sy or sy
end

--- A rectangle of the canvas, with the origin put at `x, y`.
---@param animator celplay.Animator
---@param art celplay.Art
---@param frame integer
---@param left number
---@param top number
---@param w number
---@param h number
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@return number x, number y, number w, number h
local function place(animator, art, frame, left, top, w, h, x, y, sx, sy)
  local ox, oy, across, down = transform(animator, art:frame(frame), sx, sy)
  w, h = w * across, h * down
  return (x or 0) + (left - ox) * across + math.min(w, 0), (y or 0) + (top - oy) * down + math.min(h, 0),
    math.abs(w), math.abs(h)
end

--- The first box of this name on a frame, in canvas pixels.
---@param art celplay.Art
---@param frame integer
---@param name? string
---@return number? x, number y, number w, number h
local function findBox(art, frame, name)
  for _, slice in ipairs(art.slices) do
    if slice.name == name and not slice.point then
      local x, y, w, h = art:key(slice, frame)
      if x then
        return x, y, w, h
      end
    end
  end
  return nil, 0, 0, 0
end

--- `animator.lua` adds the rest of the methods.
---@class celplay.Animator
local Animator = {}

---@param self celplay.Animator
---@param batches love.SpriteBatch|love.SpriteBatch[]|nil
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
local function emit(self, batches, x, y, r, sx, sy)
  local frame, art = self:getFrame(), self.current.clip.art
  if not frame then
    return
  end
  local pieces = art.known[frame] or art:frame(frame)
  local ox, oy, across, down = transform(self, pieces, sx, sy)
  for index = 1, #pieces do
    local piece = pieces[index]
    if not piece.part or art:shows(piece.part, self.settings.parts) then
      local quad, page, left, top = piece.quad, piece.page, piece.x, piece.y
      if not batches then
        love.graphics.draw(art.images[page], quad, x or 0, y or 0, r or 0, across, down, ox - left, oy - top)
      else
        local batch = type(batches) == "table" and batches[page] or page == 1 and batches
          or error(art.path .. " has several pages, so give a list with a SpriteBatch for each of sheet.images", 3)
        if art.formerImages and art.formerImages[batch:getTexture()] then
          batch:setTexture(art.images[page])
        end
        batch:add(quad, x or 0, y or 0, r or 0, across, down, ox - left, oy - top)
      end
    end
  end
end

--- Draws it with its origin at `x, y`.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
function Animator:draw(x, y, r, sx, sy)
  emit(self, nil, x, y, r, sx, sy)
end

--- Like `draw`, into a SpriteBatch of `sheet.image`, or a list with one for each of `sheet.images`.
---@param batches love.SpriteBatch|love.SpriteBatch[]
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
function Animator:addTo(batches, x, y, r, sx, sy)
  emit(self, batches, x, y, r, sx, sy)
end

--- A box on the present frame, with the origin at `x, y`. Nothing if it is absent.
---@param name? string The primary box if it is left out.
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@return number? x, number? y, number? w, number? h
function Animator:box(name, x, y, sx, sy)
  local frame, art = self:getFrame(), self.current.clip.art
  if frame then
    local left, top, w, h = findBox(art, frame, name or art.hitbox)
    if left then
      return place(self, art, frame, left, top, w, h, x, y, sx, sy)
    end
  end
end

--- Every box on the present frame: `for name, x, y, w, h in hero:boxes(hero.x, hero.y) do`.
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@return fun(): string?, number?, number?, number?, number?
function Animator:boxes(x, y, sx, sy)
  local frame, art, index = self:getFrame(), self.current.clip.art, 0
  return function()
    while frame and index < #art.slices do
      index = index + 1
      local left, top, w, h = art:key(art.slices[index], frame)
      if left and not art.slices[index].point then
        return art.slices[index].name, place(self, art, frame, left, top, w, h, x, y, sx, sy)
      end
    end
  end
end

--- A place to attach things: the painted point of this name, or else the pivot of the slice of this name.
---@param name string
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@return number? x, number? y
function Animator:point(name, x, y, sx, sy)
  local frame, art = self:getFrame(), self.current.clip.art
  local foundX, foundY
  for _, slice in ipairs(frame and art.slices or {}) do
    if slice.name == name and frame then
      local left, top, w, h, pivotX, pivotY = art:key(slice, frame)
      if left and slice.point then
        foundX, foundY = left + w / 2, top + h / 2
      elseif pivotX and not foundX then
        foundX, foundY = pivotX, pivotY
      end
    end
  end
  if frame and foundX and foundY then
    local placedX, placedY = place(self, art, frame, foundX, foundY, 0, 0, x, y, sx, sy)
    return placedX, placedY
  end
end

--- Gives the boxes of a list one by one. It is no closure, because LuaJIT compiles no loop that makes one.
---@param boxes? {[integer]: number, count: integer, read: integer}
---@return number? x, number? y, number? w, number? h
local function nextBox(boxes)
  if boxes then
    local at = boxes.read
    boxes.read = at + 4
    return boxes[at + 1], boxes[at + 2], boxes[at + 3], boxes[at + 4]
  end
end

--- A box on every step that showed during the last update, even those that `dt` jumped over, so that a short blow
--- still lands: `for x, y, w, h in hero:hitWindow("blade", hero.x, hero.y) do`.
---@param name string
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@return (fun(boxes?: table): number?, number?, number?, number?) iterator, table? boxes
function Animator:hitWindow(name, x, y, sx, sy)
  local isPlaying, stretches, boxes = self:isPlaying(), self:stretches(), nil
  stretches = stretches or isPlaying and { { play = self.current, from = self.step, entered = 0, stride = 1 } } or {}
  for index = 1, #stretches do
    local stretch = stretches[index]
    local clip = stretch.play.clip
    for shown = 0, stretch.cut and -1 or math.min(stretch.entered, #clip.cycle - 1) do
      local frame = clock.frame(clip, stretch.from + shown * stretch.stride)
      local left, top, w, h = findBox(clip.art, frame, name)
      if left then
        boxes = boxes or { 0, 0, 0, 0, count = 0, read = 0 }
        local at = boxes.count
        boxes.count = at + 4
        boxes[at + 1], boxes[at + 2], boxes[at + 3], boxes[at + 4] =
          place(self, clip.art, frame, left, top, w, h, x, y, sx, sy)
      end
    end
  end
  return nextBox, boxes
end

return Animator
