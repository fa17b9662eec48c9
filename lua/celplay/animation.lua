-- A clip that behaves as an anim8 animation.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.anim8"
local anim8 = require(ROOT .. "anim8")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")

local TICKS_PER_SECOND, mirror = clock.TICKS_PER_SECOND, anim8.mirror
local huge, rawget, type = math.huge, rawget, type
local CLONED = { "onLoop", "flippedH", "flippedV" }

--- An instance holds four fields, and others only once they are set. The rest are worked out when they are read, so an
--- update is one countdown, and a sprite that is not drawn never looks for its step.
---@class celplay.Animation
---@field position integer The present step, from 1. It can be set.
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
---@field left number Ticks until the run or cycle ends. While paused it is infinite, which saves `update` a test.
---@field lastStep integer The step that it was on when it last looked.
---@field held? number While it is paused, the true `left`.
---@field finished? boolean
local Animation = { flippedH = false, flippedV = false, onLoop = function() end }

---@param self celplay.Animation
---@return number ticks
local function timeOf(self)
  local left = self.left
  return self.clip.duration - (left < huge and left or self.held)
end

--- Goes to a time: wrapped into an endless clip, or cut to a finite one's ends. A finished clip plays again.
---@param self celplay.Animation
---@param ticks number
local function seek(self, ticks)
  local duration = self.clip.duration
  if rawget(self, "finished") then
    self.finished, self.held = nil, nil
  end
  ticks = self.clip.passes == 0 and ticks % duration or math.max(0, math.min(ticks, duration))
  self[rawget(self, "held") and "held" or "left"] = duration - ticks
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

--- The clip and the present step.
---@param self celplay.Animation
---@return celplay.Clip, integer
local function locate(self)
  local clip, step = self.clip, self.lastStep
  clip = clip.art.successor and current(self) or clip
  local time, starts = timeOf(self), clip.starts
  local ends = starts[step + 1]
  if ends and time < ends and time >= starts[step] then
    return clip, step
  elseif ends and time >= ends and time < (starts[step + 2] or 0) then
    step = step + 1
  else
    step = time < starts[2] and 1 or clock.stepAt(clip, time)
  end
  self.lastStep = time < clip.duration and step or clock.count(clip, clip.passes)
  return clip, self.lastStep
end

--- The general case of `update`: at either end, or backwards.
---@param self celplay.Animation
---@param dt number
local function travel(self, dt)
  local clip = current(self)
  if self.left == huge then
    return
  end
  local time = timeOf(self) + clock.ticks(dt)
  local loops = math.floor(time / clip.duration)
  if clip.passes == 0 then
    self.left = clip.duration - time % clip.duration
  elseif loops > 0 then
    finish(self)
    loops = 1
  else
    seek(self, time)
    loops = 0
  end
  local onLoop = rawget(self, "onLoop")
  if onLoop and loops ~= 0 then
    (type(onLoop) == "function" and onLoop or self[onLoop])(self, loops)
  end
end

--- Adding and taking away 2^52 rounds to whole ticks.
---@param self celplay.Animation
---@param dt number
local function update(self, dt)
  local left = self.left - (dt * 3600000 + 2 ^ 52 - 2 ^ 52)
  if left > 0 and dt >= 0 then
    self.left = left
  else
    travel(self, dt)
  end
end

---@param clip celplay.Clip
---@return table<string, any>
local function listsOf(clip)
  if not clip.lists then
    local frames, durations, intervals = {}, {}, { 0 }
    for step = 1, clock.count(clip, clip.passes) do
      local frame = clip.art:frame(clock.frame(clip, step))
      frames[step] = (frame[1] or frame[0]).quad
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
  elseif key == "position" then
    return (select(2, locate(self)))
  elseif key == "status" then
    return rawget(self, "held") and "paused" or "playing"
  elseif key == "timer" then
    return current(self) and timeOf(self) / TICKS_PER_SECOND
  elseif key == "totalDuration" then
    return current(self).duration / TICKS_PER_SECOND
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
  elseif key == "position" then
    self:gotoFrame(value)
  elseif key == "status" then
    (value == "playing" and self.resume or self.pause)(self)
  else
    rawset(self, key, value)
  end
end

---@param clip celplay.Clip
---@return celplay.Animation
function Animation.new(clip)
  return setmetatable({ update = update, left = clip.duration, lastStep = 1, clip = clip }, metatable)
end

--- Another instance, at the start, with the same flips and `onLoop`.
---@return celplay.Animation
function Animation:clone()
  local twin = Animation.new(current(self))
  for _, key in ipairs(CLONED) do
    if rawget(self, key) then
      rawset(twin, key, self[key])
    end
  end
  return twin
end

--- Goes to the start of a step. A clip that had finished plays again.
---@param position integer
function Animation:gotoFrame(position)
  local clip = current(self)
  local count = clock.count(clip, clip.passes)
  if type(position) ~= "number" or position % 1 ~= 0 or position < 1 or position > count then
    local message = "%s: clip %q has steps 1 to %d, and no step %s"
    error(message:format(clip.art.path, clip.name, count, tostring(position)), 2)
  end
  seek(self, clock.start(clip, position))
end

function Animation:pause()
  if not rawget(self, "held") then
    rawset(self, "held", self.left)
    self.left = huge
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
  current(self)
  self:pause()
  self.held = 0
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
  local clip, step = locate(self)
  local frame = clip.art:frame(clock.frame(clip, step))
  return frame.w, frame.h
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
---@return love.Quad quad, number x, number y, number r
---@return number sx, number sy, number ox, number oy, number kx, number ky
function Animation:getFrameInfo(x, y, r, sx, sy, ox, oy, kx, ky)
  local clip, step = locate(self)
  local frame = clip.art:frame(clock.frame(clip, step))
  local piece = frame[1] or frame[0]
  sx, sy, ox, oy, kx, ky = mirror(self, frame.w, frame.h, sx, sy or sx, ox, oy, kx, ky)
  return piece.quad, x or 0, y or 0, r or 0, sx, sy, ox - piece.x, oy - piece.y, kx, ky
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
    love.graphics.pop()
    return
  end
  local clip, step = locate(self)
  local art = clip.art
  local frame = art.known[clip.cycle[step]] or art:frame(clock.frame(clip, step))
  local own = not (art.formerImages and art.formerImages[image]) and image
  if rawget(self, "flippedH") or rawget(self, "flippedV") then
    sx, sy, ox, oy, kx, ky = mirror(self, frame.w, frame.h, sx, sy or sx, ox, oy, kx, ky)
  end
  for index = 1, #frame do
    local piece = frame[index]
    if not piece.part or art:shows(piece.part) then
      local texture, left = piece.page == 1 and own or art.images[piece.page], x --[[@as number?]] or 0
      love.graphics.draw(texture, piece.quad, left, y or 0, r, sx, sy,
        (ox or 0) - piece.x, (oy or 0) - piece.y, kx, ky)
    end
  end
end

return Animation
