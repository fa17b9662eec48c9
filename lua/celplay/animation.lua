-- A clip that behaves as an anim8 animation.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.anim8"
local anim8 = require(ROOT .. "anim8")
---@module "celplay.art"
local Art = require(ROOT .. "art")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")

local TICKS_PER_SECOND, mirror = clock.TICKS_PER_SECOND, anim8.mirror
local huge, rawget, type = math.huge, rawget, type
local CLONED = { "onLoop", "flippedH", "flippedV", "wanted" }
local NOWHERE = { x = 0, y = 0, w = 0, h = 0, left = 0, top = 0 }

--- An instance holds five fields, and others only once they are set. anim8's are worked out when they are read.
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
---@field step integer
---@field frame celplay.Frame
---@field left number Ticks until the step ends. While paused it is infinite, which saves `update` a test.
---@field held? number While it is paused, the true `left`.
---@field finished? boolean
---@field wanted? string Its own clip, while a reload has taken that away.
local Animation = { flippedH = false, flippedV = false, onLoop = function() end }

---@param clip celplay.Clip
---@return integer ticks
local function durationOf(clip)
  return clock.duration(clip, clip.passes)
end

---@param self celplay.Animation
---@return number ticks
local function timeOf(self)
  return clock.start(self.clip, self.step + 1) - (rawget(self, "held") or self.left)
end

--- Goes to a time within the run or cycle, or to its end.
---@param self celplay.Animation
---@param ticks number
local function place(self, ticks)
  local clip = self.clip
  local step = math.min(clock.stepAt(clip, ticks), clock.count(clip, clip.passes))
  self.step, self.frame = step, clock.frame(clip, step)
  self[rawget(self, "held") and "held" or "left"] = clock.start(clip, step + 1) - ticks
end

--- Goes to a time: wrapped into an endless clip, or cut to a finite one's ends. A finished clip plays again.
---@param self celplay.Animation
---@param ticks number
local function seek(self, ticks)
  local duration = durationOf(self.clip)
  if rawget(self, "finished") then
    self.finished, self.held = nil, nil
  end
  place(self, self.clip.passes == 0 and ticks % duration or math.max(0, math.min(ticks, duration)))
end

---@param self celplay.Animation
local function finish(self)
  self:pauseAtEnd()
  rawset(self, "finished", true)
end

--- The clip, after following any reload. While its own is gone it plays the first.
---@param self celplay.Animation
---@return celplay.Clip
local function current(self)
  local old = self.clip
  if old.art.successor then
    local art, name, wasFinished = old.art.sheet.art, rawget(self, "wanted") or old.name, rawget(self, "finished")
    local clip, time = art.byName[name] or art.clips[1], timeOf(self)
    self.clip = clip
    rawset(self, "wanted", clip.name ~= name and name or nil)
    seek(self, clip.name == old.name and time or 0)
    if wasFinished and clip.name == old.name and clip.passes > 0 then
      finish(self)
    end
  end
  return self.clip
end

--- The general case of `update`: over several steps, at either end, or backwards.
---@param self celplay.Animation
---@param dt number
local function travel(self, dt)
  local clip = current(self)
  if self.left == huge then
    return
  end
  local time, duration = timeOf(self) + clock.ticks(dt), durationOf(clip)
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
  if left > 0 and dt >= 0 then
    self.left = left
    return
  end
  local clip, step = self.clip, self.step + 1
  local frame = not clip.runs and clip.art.frames[clip.cycle[step]]
  if frame and dt >= 0 and not clip.art.successor and left + frame.ms * clock.TICKS_PER_MS > 0 then
    self.left, self.step, self.frame = left + frame.ms * clock.TICKS_PER_MS, step, frame
  else
    travel(self, dt)
  end
end

--- A frame's first piece. A blank frame gives an empty one.
---@param clip celplay.Clip
---@param frame celplay.Frame
---@return {left: integer, top: integer} piece, love.Quad quad
local function firstPiece(clip, frame)
  local art, piece = clip.art, frame.pieces[1]
  art.emptyQuad = art.emptyQuad or Art.newQuad(art.images[1], NOWHERE)
  return piece or NOWHERE, piece and piece.quad or art.emptyQuad
end

---@param clip celplay.Clip
---@return table<string, any>
local function listsOf(clip)
  if not clip.lists then
    local frames, durations, intervals = {}, {}, { 0 }
    for step = 1, clock.count(clip, clip.passes) do
      frames[step] = select(2, firstPiece(clip, clock.frame(clip, step)))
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
    return current(self) and self.step
  elseif key == "status" then
    return rawget(self, "held") and "paused" or "playing"
  elseif key == "timer" then
    return current(self) and timeOf(self) / TICKS_PER_SECOND
  elseif key == "totalDuration" then
    return durationOf(current(self)) / TICKS_PER_SECOND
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
  local fields = { update = update, clip = clip, step = 1, frame = clock.frame(clip, 1), left = clip.starts[2] }
  return setmetatable(fields, metatable)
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
    local message = "clip %s has steps 1 to %d, and no step %s"
    errors.raise(clip.art.path, message:format(errors.quoted(clip.name), count, tostring(position)))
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
  local clip = current(self)
  self:pause()
  place(self, durationOf(clip))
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
  current(self)
  return self.frame.w, self.frame.h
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
  local clip = current(self)
  local piece, quad = firstPiece(clip, self.frame)
  sx, sy, ox, oy, kx, ky = mirror(self, self.frame.w, self.frame.h, sx, sy, ox, oy, kx, ky)
  return quad, x or 0, y or 0, r or 0, sx, sy, ox - piece.left, oy - piece.top, kx, ky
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
  local art = current(self).art
  local frame, own = self.frame, not (art.formerImages and art.formerImages[image]) and image
  if rawget(self, "flippedH") or rawget(self, "flippedV") then
    sx, sy, ox, oy, kx, ky = mirror(self, frame.w, frame.h, sx, sy, ox, oy, kx, ky)
  end
  for index = 1, #frame.pieces do
    local piece = frame.pieces[index]
    if not piece.part or art:shows(piece) then
      local texture, left = piece.page == 1 and own or piece.image, x --[[@as number?]] or 0
      love.graphics.draw(texture, piece.quad, left, y or 0, r, sx, sy,
        (ox or 0) - piece.left, (oy or 0) - piece.top, kx, ky)
    end
  end
end

return Animation
