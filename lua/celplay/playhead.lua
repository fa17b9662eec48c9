-- An animator's place in its clip, and how time moves it. Its twin is `Playhead` in celplay-core.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")

local floor, abs = math.floor, math.abs

--- A tick at speed 1 moves this many grains, so that no remainder of a slower speed is rounded away.
local GRAINS = 360000

local playhead = { GRAINS = GRAINS }

--- The shortcut from one step to the next, for plays that go forwards.
---@class celplay.Links
---@field lengths number[] The grains of the step after each that it may simply leave.
---@field wrap integer The step that the first follows, in an endless play.

--- A clip, and how to play it. It is never changed, so animators share it.
---@class celplay.Play
---@field clip celplay.Clip
---@field passes integer
---@field speed number
---@field ending "hold_last"|"hold_first"|"hide"
---@field links celplay.Links
---@field options? celplay.PlayOptions

---@class celplay.PlayOptions
---@field speed? number Negative plays backwards from the far end.
---@field passes? integer One-way passes, in place of the tag's repeat. 0 is endless.
---@field ending? "hold_last"|"hold_first"|"hide"
---@field step? integer The step to start on, from 1.

--- The steps that one clip crossed in an update.
---@class celplay.Stretch
---@field play celplay.Play
---@field from integer
---@field entered integer
---@field stride 1|-1
---@field started? boolean
---@field entering? boolean Whether the step that it began on is reported too.
---@field ended? boolean
---@field cut? boolean Whether it ended because the game stopped or replaced it.

local ENDINGS = { hold_last = true, hold_first = true, hide = true }
local OPTIONS = { speed = "number", passes = "number", ending = "string", step = "number" }

---@param clip celplay.Clip
---@param passes integer
---@return celplay.Links
local function linksOf(clip, passes)
  clip.links = clip.links or {}
  if not clip.links[passes] then
    local lengths = {}
    for step = 1, passes == 0 and #clip.cycle or math.min(#clip.cycle, clock.count(clip, passes) - 1) do
      lengths[step] = clock.length(clip, step + 1) * GRAINS
    end
    clip.links[passes] = { lengths = lengths, wrap = passes == 0 and #clip.cycle or 0 }
  end
  return clip.links[passes]
end

---@param options celplay.PlayOptions
---@return celplay.PlayOptions copy
local function checked(options)
  local copy = {}
  for key, value in pairs(options) do
    local isValid = type(value) == OPTIONS[key] and (key ~= "ending" or ENDINGS[value])
    if not isValid or ((key == "passes" or key == "step") and (value % 1 ~= 0 or value < 0)) then
      error(("%s = %s is no play option: they are speed, passes, step, and ending (hold_last, hold_first or hide)")
        :format(tostring(key), tostring(value)), 0)
    end
    copy[key] = value
  end
  return copy
end

---@param clip celplay.Clip
---@param options? celplay.PlayOptions
---@return celplay.Play
function playhead.newPlay(clip, options)
  if not options and clip.ownPlay then
    return clip.ownPlay
  end
  local given = options and checked(options) or {}
  local passes, speed = given.passes or clip.passes, given.speed or 1
  ---@type celplay.Play
  local play = {
    clip = clip,
    passes = passes,
    speed = speed - speed == 0 and speed or 1,
    ending = given.ending or "hold_last",
    links = linksOf(clip, passes),
    options = options and given,
  }
  clip.ownPlay = clip.ownPlay or not options and play or nil
  return play
end

--- Grains in a tick, and whether they run backwards.
---@param self celplay.Animator
---@return integer rate, boolean backwards
function playhead.speed(self)
  local own, settings = self.current.speed, self.settings
  return floor(floor(abs(own) * GRAINS + 0.5) * abs(settings.speed) + 0.5), (own < 0) ~= settings.backwards
end

---@param self celplay.Animator
---@return integer
function playhead.count(self)
  return clock.count(self.current.clip, self.current.passes)
end

--- The step that a play in its present direction begins with.
---@param self celplay.Animator
---@return integer
function playhead.opening(self)
  return select(2, playhead.speed(self)) and playhead.count(self) or 1
end

--- Stands on a step with all of its time ahead. Past the ends, an endless play wraps and a finite one stops.
---@param self celplay.Animator
---@param step integer
function playhead.enter(self, step)
  local count = playhead.count(self)
  self.step = self.current.passes == 0 and (step - 1) % count + 1 or math.max(1, math.min(step, count))
  self.left = clock.length(self.current.clip, self.step) * GRAINS
end

--- Ticks from the clip's start, with any fraction.
---@param self celplay.Animator
---@return number
function playhead.time(self)
  local clip = self.current.clip
  if select(2, playhead.speed(self)) then
    return clock.start(clip, self.step) + self.left / GRAINS
  end
  return clock.start(clip, self.step + 1) - self.left / GRAINS
end

---@param self celplay.Animator
---@param ticks number
function playhead.seek(self, ticks)
  local clip, passes = self.current.clip, self.current.passes
  local duration = clock.duration(clip, passes)
  ticks = passes == 0 and ticks % duration or math.max(0, math.min(ticks, duration))
  playhead.enter(self, clock.stepAt(clip, ticks))
  local into = floor((ticks - clock.start(clip, self.step)) * GRAINS + 0.5)
  self.left = select(2, playhead.speed(self)) and into or self.left - into
end

--- Moves on by `grains`. With `stopAtCycleEnd`, an endless play goes no further than its cycle's end.
---@param self celplay.Animator
---@param grains number
---@param stopAtCycleEnd boolean
---@return integer entered How many steps it entered.
---@return integer? unused If it reached its end, the ticks that it had no use for.
function playhead.travel(self, grains, stopAtCycleEnd)
  local rate, backwards = playhead.speed(self)
  local beyond = grains - self.left
  if beyond < 0 or rate == 0 then
    self.left = -beyond
    return 0
  end
  local clip, from, count = self.current.clip, self.step, playhead.count(self)
  -- A step's far edge is its end going forwards, and its start going backwards.
  local far = backwards and 0 or 1
  local edge = clock.start(clip, from + far)
  if self.current.passes > 0 or stopAtCycleEnd then
    local last = backwards and 1 or count
    local room = abs(clock.start(clip, last + far) - edge) * GRAINS
    if beyond >= room then
      self.step, self.left = last, 0
      return abs(last - from), floor((beyond - room) / rate)
    end
  end
  local whole = floor(beyond / GRAINS)
  local now = backwards and edge - whole or edge + whole
  local to = clock.stepAt(clip, backwards and now - 1 or now)
  self.step = (to - 1) % count + 1
  self.left = abs(clock.start(clip, to + far) - now) * GRAINS - beyond % GRAINS
  return abs(to - from)
end

return playhead
