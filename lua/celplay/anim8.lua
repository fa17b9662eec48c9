-- A replacement for anim8 2.3, with the same calls, fields and errors. It needs no other file of celplay.

local floor = math.floor

local anim8 = { _VERSION = "anim8 v2.3.1", _DESCRIPTION = "celplay's replacement for anim8" }

--- A span such as 3, "1-4" or "4-1", as the bounds of a `for` loop.
---@param span integer|string
---@return integer first, integer last, integer direction
local function readSpan(span)
  if type(span) == "number" then
    return span, span, 1
  end
  local text = span:gsub("%s", "")
  local first, last = text:match("^(%d+)%-(%d+)$")
  if not first then
    error(("Could not parse interval from %q"):format(text), 0)
  end
  return first + 0, last + 0, first + 0 > last + 0 and -1 or 1
end

---@class celplay.anim8.Grid
---@field frameWidth integer
---@field frameHeight integer
---@field imageWidth integer
---@field imageHeight integer
---@field left integer
---@field top integer
---@field border integer
---@field width integer In frames.
---@field height integer In frames.
---@field quads table<integer, love.Quad> By cell, row after row.
---@overload fun(...: integer|string): love.Quad[]
local Grid = {}

--- Grids with the same measures give the very same quads.
---@type table<string, table<integer, love.Quad>>
local quadsByMeasures = {}

---@param grid celplay.anim8.Grid
---@param column integer
---@param row integer
---@return love.Quad
local function quadAt(grid, column, row)
  if column < 1 or column > grid.width or row < 1 or row > grid.height then
    error(("There is no frame for x=%d, y=%d"):format(column, row), 3)
  end
  local cell, w, h, border = (row - 1) * grid.width + column, grid.frameWidth, grid.frameHeight, grid.border
  if not grid.quads[cell] then
    local x, y = grid.left + column * (w + border) - w, grid.top + row * (h + border) - h
    grid.quads[cell] = love.graphics.newQuad(x, y, w, h, grid.imageWidth, grid.imageHeight)
  end
  return grid.quads[cell]
end

--- The quads for pairs of columns and rows, such as `("1-4", 1, 2, "3-1")`, row by row. Calling the grid does the same.
---@param ... integer|string
---@return love.Quad[]
function Grid:getFrames(...)
  local spans, quads = { ... }, {}
  for pair = 1, #spans, 2 do
    local firstColumn, lastColumn, across = readSpan(spans[pair])
    local firstRow, lastRow, down = readSpan(spans[pair + 1])
    for row = firstRow, lastRow, down do
      for column = firstColumn, lastColumn, across do
        table.insert(quads, quadAt(self, column, row))
      end
    end
  end
  return quads
end

local gridMetatable = { __index = Grid, __call = Grid.getFrames }

---@param name string
---@param measure any
---@return integer
local function checked(name, measure)
  local fault = type(measure) ~= "number" and ("should be a number, was %q"):format(tostring(measure))
    or measure < 1 and ("should be a positive number, was %d"):format(measure)
    or measure % 1 ~= 0 and ("should be an integer, was %f"):format(measure)
  if fault then
    error(name .. " " .. fault, 3)
  end
  return measure
end

---@param frameWidth integer
---@param frameHeight integer
---@param imageWidth integer
---@param imageHeight integer
---@param left? integer
---@param top? integer
---@param border? integer The gap before each column and row.
---@return celplay.anim8.Grid
function anim8.newGrid(frameWidth, frameHeight, imageWidth, imageHeight, left, top, border)
  local grid = { left = left or 0, top = top or 0, border = border or 0 }
  grid.frameWidth, grid.frameHeight = checked("frameWidth", frameWidth), checked("frameHeight", frameHeight)
  grid.imageWidth, grid.imageHeight = checked("imageWidth", imageWidth), checked("imageHeight", imageHeight)
  grid.width, grid.height = floor(imageWidth / frameWidth), floor(imageHeight / frameHeight)
  local measures =
    table.concat({ frameWidth, frameHeight, imageWidth, imageHeight, grid.left, grid.top, grid.border }, " ")
  grid.quads = quadsByMeasures[measures] or {}
  quadsByMeasures[measures] = grid.quads
  return setmetatable(grid, gridMetatable) --[[@as celplay.anim8.Grid]]
end

---@class celplay.anim8.Animation
---@field frames love.Quad[]
---@field durations number[]
---@field intervals number[] When each frame begins, and then when the last ends.
---@field totalDuration number
---@field onLoop string|fun(animation: celplay.anim8.Animation, loops: integer)
---@field timer number
---@field position integer
---@field status "playing"|"paused"
---@field flippedH boolean
---@field flippedV boolean
local Animation = {}
local animationMetatable = { __index = Animation }

local function doNothing() end

--- One duration for each frame, from a number or from a table whose keys are spans.
---@param durations number|table<integer|string, number>
---@param count integer
---@return number[]
local function spread(durations, count)
  local each = {}
  if type(durations) == "number" and durations > 0 then
    for frame = 1, count do
      each[frame] = durations
    end
    return each
  elseif type(durations) ~= "table" then
    error("durations must be a positive number. Was " .. tostring(durations), 3)
  end
  for span, seconds in pairs(durations) do
    if type(seconds) ~= "number" then
      error(("The value [%s] should be a number"):format(tostring(seconds)), 3)
    end
    local first, last, direction = readSpan(span)
    for frame = first, last, direction do
      each[frame] = seconds
    end
  end
  if #each < count then
    error(("The durations table has length of %d, but it should be >= %d"):format(#each, count), 3)
  end
  return each
end

---@param frames love.Quad[]
---@param durations number|table<integer|string, number> In seconds.
---@param onLoop? string|fun(animation: celplay.anim8.Animation, loops: integer) A function, or a method's name.
---@return celplay.anim8.Animation
function anim8.newAnimation(frames, durations, onLoop)
  local animation = { timer = 0, position = 1, status = "playing", flippedH = false, flippedV = false }
  animation.onLoop, animation.durations = onLoop or doNothing, spread(durations, #frames)
  animation.frames, animation.intervals = {}, { 0 }
  for frame, seconds in ipairs(animation.durations) do
    animation.frames[frame] = frames[frame]
    animation.intervals[frame + 1] = animation.intervals[frame] + seconds
  end
  animation.totalDuration = animation.intervals[#animation.intervals]
  return setmetatable(animation, animationMetatable)
end

--- Another animation, at the start, with the same flips and `onLoop`.
---@return celplay.anim8.Animation
function Animation:clone()
  local twin = anim8.newAnimation(self.frames, self.durations, self.onLoop)
  twin.flippedH, twin.flippedV = self.flippedH, self.flippedV
  return twin
end

---@param dt number Negative plays backwards.
function Animation:update(dt)
  if self.status ~= "playing" then
    return
  end
  local timer, position, intervals = self.timer + dt, self.position, self.intervals
  self.timer = timer
  -- Games set `timer` and `position` themselves, so nothing is remembered between updates.
  local ends = intervals[position + 1]
  if ends and timer < ends and timer >= (intervals[position] or ends) then
    return
  end
  local loops = floor(timer / self.totalDuration)
  if loops ~= 0 then
    self.timer = timer - loops * self.totalDuration
    local onLoop = self.onLoop;
    (type(onLoop) == "function" and onLoop or self[onLoop])(self, loops)
    timer, intervals, position = self.timer, self.intervals, 1
  elseif not ends or timer < ends then
    position = 1
  end
  -- The next frame is nearly always the one, so a walk beats a binary search.
  local last = #intervals - 1
  while position < last and timer >= intervals[position + 1] do
    position = position + 1
  end
  self.position = position
end

---@param position integer
function Animation:gotoFrame(position)
  self.position, self.timer = position, self.intervals[position]
end

function Animation:pause()
  self.status = "paused"
end

function Animation:resume()
  self.status = "playing"
end

function Animation:pauseAtStart()
  self.position, self.timer = 1, 0
  self:pause()
end

function Animation:pauseAtEnd()
  self.position, self.timer = #self.frames, self.totalDuration
  self:pause()
end

---@return celplay.anim8.Animation
function Animation:flipH()
  self.flippedH = not self.flippedH
  return self
end

---@return celplay.anim8.Animation
function Animation:flipV()
  self.flippedV = not self.flippedV
  return self
end

---@return number w, number h
function Animation:getDimensions()
  local _, _, w, h = self.frames[self.position]:getViewport()
  return w, h
end

--- The scale, origin and shear that draw a frame of this size mirrored in place. celplay's own animations use it too.
---@param flips {flippedH: boolean, flippedV: boolean}
---@param w number
---@param h number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return number sx, number sy, number ox, number oy, number kx, number ky
function anim8.mirror(flips, w, h, sx, sy, ox, oy, kx, ky)
  local across, down = rawget(flips, "flippedH") and -1 or 1, rawget(flips, "flippedV") and -1 or 1
  ox, oy = ox or 0, oy or 0
  return (sx or 1) * across, (sy or sx or 1) * down, across < 0 and w - ox or ox, down < 0 and h - oy or oy,
    (kx or 0) * across * down, (ky or 0) * across * down
end

--- The arguments for `love.graphics.draw` or `SpriteBatch:add`. Unless it is flipped, they are passed on as they came.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return love.Quad quad, number? x, number? y, number? r
---@return number? sx, number? sy, number? ox, number? oy, number? kx, number? ky
function Animation:getFrameInfo(x, y, r, sx, sy, ox, oy, kx, ky)
  local quad = self.frames[self.position]
  if not self.flippedH and not self.flippedV then
    return quad, x, y, r, sx, sy, ox, oy, kx, ky
  end
  local w, h = self:getDimensions()
  return quad, x, y, r or 0, anim8.mirror(self, w, h, sx, sy, ox, oy, kx, ky)
end

---@param image love.Texture
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
function Animation:draw(image, x, y, r, sx, sy, ox, oy, kx, ky)
  love.graphics.draw(image, self:getFrameInfo(x, y, r, sx, sy, ox, oy, kx, ky))
end

return anim8
