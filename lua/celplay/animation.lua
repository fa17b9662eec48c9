-- A clip that behaves as an anim8 animation.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.anim8"
local anim8 = require(ROOT .. "anim8")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")

local TICKS_PER_SECOND = clock.TICKS_PER_SECOND

--- An instance holds four fields, and others only once they are set. The rest are worked out when they are read.
---@class celplay.Animation
---@field position integer The present step, from 1.
---@field timer number Seconds from the clip's start. It can be set.
---@field status "playing"|"paused" A finite clip that has finished is paused. It can be set.
---@field frames love.Quad[] One for each step: of a finite clip's whole run, or of an endless one's cycle.
---@field durations number[]
---@field intervals number[]
---@field totalDuration number
---@field flippedH boolean
---@field flippedV boolean
---@field onLoop string|fun(animation: celplay.Animation, loops: integer) Also called when a finite clip finishes.
---@field update fun(animation: celplay.Animation, dt: number)
---@field clip celplay.Clip
---@field left number Ticks until the step ends. Infinite while it is paused, so that `update` needs no test for that.
---@field held? number While it is paused, the true `left`.
---@field finished? boolean
local Animation = { flippedH = false, flippedV = false, onLoop = function() end }

---@param self celplay.Animation
---@return number ticks
local function timeOf(self)
  return clock.start(self.clip, self.position + 1) - (rawget(self, "held") or self.left)
end

---@param self celplay.Animation
---@param step integer
---@param left number
local function stand(self, step, left)
  self.position = step
  if rawget(self, "finished") then
    rawset(self, "finished", nil)
    rawset(self, "held", nil)
  end
  rawset(self, rawget(self, "held") and "held" or "left", left)
end

--- Goes to a time: wrapped into an endless clip, or cut to a finite one's ends.
---@param self celplay.Animation
---@param ticks number
local function seek(self, ticks)
  local clip = self.clip
  local duration = clock.duration(clip, clip.passes)
  ticks = clip.passes == 0 and ticks % duration or math.max(0, math.min(ticks, duration))
  local step = math.min(clock.stepAt(clip, ticks), clock.count(clip, clip.passes))
  stand(self, step, clock.start(clip, step + 1) - ticks)
end

---@param self celplay.Animation
local function finish(self)
  self:pauseAtEnd()
  rawset(self, "finished", true)
end

--- The clip, after following any reload.
---@param self celplay.Animation
---@return celplay.Clip
local function current(self)
  local old = self.clip
  if old.art.successor then
    local art, time, wasFinished = old.art:latest(), timeOf(self), rawget(self, "finished")
    local clip = art.byName[old.name]
    self.clip = clip or art.clips[1]
    seek(self, clip and time or 0)
    if wasFinished and clip and clip.passes > 0 then
      finish(self)
    end
  end
  return self.clip
end

---@param self celplay.Animation
---@param dt number
local function travel(self, dt)
  local clip, ticks = current(self), clock.ticks(dt)
  if rawget(self, "held") then
    return
  end
  if clip.onward[0] == nil then
    -- Index 0 is never a position. It marks the table as built.
    clip.onward = { [0] = 0 }
    for step = 1, math.min(#clip.cycle, clock.count(clip, clip.passes) - 1) do
      clip.onward[step] = clock.length(clip, step + 1)
    end
  end
  local time, duration = timeOf(self) + ticks, clock.duration(clip, clip.passes)
  local loops = math.floor(time / duration)
  if clip.passes > 0 and loops > 0 then
    finish(self)
    loops = 1
  else
    seek(self, time)
    loops = clip.passes == 0 and loops or 0
  end
  local onLoop = rawget(self, "onLoop")
  if onLoop and loops ~= 0 then
    (type(onLoop) == "function" and onLoop or self[onLoop])(self, loops)
  end
end

--- Nearly every update stays on its step or reaches the next. Adding and taking away 2^52 rounds to whole ticks.
---@param self celplay.Animation
---@param dt number
local function update(self, dt)
  local left = self.left - (dt * 3600000 + 2 ^ 52 - 2 ^ 52)
  if dt >= 0 then
    if left > 0 then
      self.left = left
      return
    end
    local position = self.position
    left = left + (self.clip.onward[position] or 0)
    if left > 0 then
      self.left, self.position = left, position + 1
      return
    end
  end
  travel(self, dt)
end

---@param clip celplay.Clip
---@return table<string, any>
local function listsOf(clip)
  if not clip.lists then
    local frames, durations, intervals, firstPieces = {}, {}, { 0 }, clip.art.firstPieces
    for step = 1, clock.count(clip, clip.passes) do
      local frame = clock.frame(clip, step)
      frames[step] = clip.art:piece(firstPieces[frame] < firstPieces[frame + 1] and firstPieces[frame] or 0)
      durations[step] = clock.length(clip, step) / TICKS_PER_SECOND
      intervals[step + 1] = clock.start(clip, step + 1) / TICKS_PER_SECOND
    end
    clip.lists = { frames = frames, durations = durations, intervals = intervals }
  end
  return clip.lists
end

local metatable = {}

---@param self celplay.Animation
---@param key any
---@return any
function metatable.__index(self, key)
  local known = Animation[key]
  if known ~= nil then
    return known
  elseif key == "status" then
    return rawget(self, "held") and "paused" or "playing"
  elseif key == "timer" then
    return current(self) and timeOf(self) / TICKS_PER_SECOND
  elseif key == "totalDuration" then
    return clock.duration(current(self), self.clip.passes) / TICKS_PER_SECOND
  elseif key == "frames" or key == "durations" or key == "intervals" then
    return listsOf(current(self))[key]
  end
end

---@param self celplay.Animation
---@param key any
---@param value any
function metatable.__newindex(self, key, value)
  if key == "timer" then
    current(self)
    seek(self, clock.ticks(value))
  elseif key == "status" then
    (value == "playing" and self.resume or self.pause)(self)
  else
    rawset(self, key, value)
  end
end

---@param clip celplay.Clip
---@return celplay.Animation
function Animation.new(clip)
  return setmetatable({ update = update, left = clock.length(clip, 1), position = 1, clip = clip }, metatable)
end

--- Another instance, at the start, with the same flips and `onLoop`.
---@return celplay.Animation
function Animation:clone()
  local twin = Animation.new(current(self))
  for _, key in ipairs({ "onLoop", "flippedH", "flippedV" }) do
    rawset(twin, key, rawget(self, key) or nil)
  end
  return twin
end

--- Goes to the start of a step. A clip that had finished plays again.
---@param position integer
function Animation:gotoFrame(position)
  local clip = current(self)
  local count = clock.count(clip, clip.passes)
  if type(position) ~= "number" or position % 1 ~= 0 or position < 1 or position > count then
    error(("%s: clip %q has steps 1 to %d, and no step %s"):format(clip.art.path, clip.name, count, tostring(position)), 2)
  end
  stand(self, position, clock.length(clip, position))
end

function Animation:pause()
  if not rawget(self, "held") then
    rawset(self, "held", self.left)
    self.left = math.huge
  end
end

--- A clip that has finished stays so, until `gotoFrame`.
function Animation:resume()
  if rawget(self, "held") and not rawget(self, "finished") then
    self.left = rawget(self, "held")
    rawset(self, "held", nil)
  end
end

function Animation:pauseAtStart()
  self:gotoFrame(1)
  self:pause()
end

function Animation:pauseAtEnd()
  local clip = current(self)
  if not rawget(self, "finished") then
    stand(self, clock.count(clip, clip.passes), 0)
    self:pause()
  end
end

--- Mirrors it within its canvas, or back again.
---@return celplay.Animation
function Animation:flipH()
  self.flippedH = not self.flippedH
  return self
end

---@return celplay.Animation
function Animation:flipV()
  self.flippedV = not self.flippedV
  return self
end

--- The size of the untrimmed canvas.
---@return integer w, integer h
function Animation:getDimensions()
  local clip = current(self)
  local frame = clock.frame(clip, self.position)
  return clip.art.widths[frame], clip.art.heights[frame]
end

--- The arguments for `love.graphics.draw` or `SpriteBatch:add`. Where a frame has several parts, those of the first.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number On the untrimmed canvas.
---@param oy? number
---@param kx? number
---@param ky? number
---@return love.Quad quad, number x, number y, number r, number sx, number sy, number ox, number oy, number kx, number ky
function Animation:getFrameInfo(x, y, r, sx, sy, ox, oy, kx, ky)
  local clip = current(self)
  local art, frame = clip.art, clock.frame(clip, self.position)
  local piece = art.firstPieces[frame]
  local quad, _, left, top = art:piece(piece < art.firstPieces[frame + 1] and piece or 0)
  sx, sy, ox, oy, kx, ky = anim8.mirror(self, art.widths[frame], art.heights[frame], sx, sy or sx, ox, oy, kx, ky)
  return quad, x or 0, y or 0, r or 0, sx, sy, ox - left, oy - top, kx, ky
end

--- Draws as if the frame were untrimmed, from whichever page holds it.
---@param image? love.Image `sheet.image`, or another with the same layout as an export's.
---@param x? number|love.Transform
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number On the untrimmed canvas.
---@param oy? number
---@param kx? number
---@param ky? number
function Animation:draw(image, x, y, r, sx, sy, ox, oy, kx, ky)
  if type(x) == "userdata" then
    love.graphics.push()
    love.graphics.applyTransform(x --[[@as love.Transform]])
    self:draw(image)
    return love.graphics.pop()
  end
  local clip = current(self)
  local art, frame = clip.art, clock.frame(clip, self.position)
  local own = not (art.formerImages and art.formerImages[image]) and image
  sx, sy, ox, oy, kx, ky = anim8.mirror(self, art.widths[frame], art.heights[frame], sx, sy or sx, ox, oy, kx, ky)
  for piece = art.firstPieces[frame], art.firstPieces[frame + 1] - 1 do
    if art:shows(piece) then
      local quad, page, left, top = art:piece(piece)
      local texture = page == 1 and own or art.images[page]
      love.graphics.draw(texture, quad, x --[[@as number?]] or 0, y or 0, r or 0, sx, sy, ox - left, oy - top, kx, ky)
    end
  end
end

return Animation
