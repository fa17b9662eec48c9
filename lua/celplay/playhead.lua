-- An animator's place in its clip, and how time moves it. Its twin is `Playhead` in celplay-core.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.track"
local tracks = require(ROOT .. "track")

local floor, abs, SUBTICKS = math.floor, math.abs, tracks.SUBTICKS

--- A time in a clip, as plain data.
---@class celplay.Moment
---@field ticks integer
---@field subticks integer
---@field isStepEnd boolean Whether it is the end of a step, and not yet the start of the next.

local playhead = {}

---@param self celplay.Animator
---@return integer subticks In a tick.
function playhead.rate(self)
  return tracks.times(self.current.rate, self.own.speed)
end

---@param self celplay.Animator
---@return 1|-1
function playhead.stride(self)
  return (self.current.backwards == true) ~= self.own.backwards and -1 or 1
end

--- The step that a play in its present direction begins with.
---@param self celplay.Animator
---@return integer
function playhead.opening(self)
  return playhead.stride(self) < 0 and self.current.track.count or 1
end

--- Whether it will finish by itself.
---@param self celplay.Animator
---@return boolean
function playhead.isFinite(self)
  return self.current.track.passes > 0 or self.current.isLastCycle == true
end

--- The first and last step that it may reach, if it is not to loop.
---@param self celplay.Animator
---@return integer first, integer last
local function bounds(self)
  local play, number = self.current, self.at.number
  if not play.isLastCycle then
    return 1, play.track.count
  end
  local first = number - (number - 1) % #play.clip.cycle
  return first, math.min(play.track.count, first + #play.clip.cycle - 1)
end

--- Stands on a step with all of its time ahead.
---@param self celplay.Animator
---@param number integer
function playhead.enter(self, number)
  self.at = tracks.step(self.current.track, number)
  self.left = self.at.length
end

--- Stands at the end of the play, and shows its ending.
---@param self celplay.Animator
function playhead.finish(self)
  local play = self.current
  local last = tracks.step(play.track, (select(playhead.stride(self) < 0 and 1 or 2, bounds(self))))
  local shown = play.ending == "hide" and play.clip.art.hidden
    or play.ending == "hold_first" and clock.frame(play.clip, playhead.opening(self))
  self.at, self.left = shown and tracks.newStep(play.clip, last.number, shown) or last, 0
end

---@param self celplay.Animator
---@return number subticks
local function intoStep(self)
  return playhead.stride(self) < 0 and self.left or self.at.length - self.left
end

--- From the clip's start, with any fraction.
---@param self celplay.Animator
---@return number ticks
function playhead.time(self)
  return clock.start(self.current.clip, self.at.number) + intoStep(self) / SUBTICKS
end

---@param self celplay.Animator
---@return celplay.Moment
function playhead.moment(self)
  local into = intoStep(self)
  local ticks = clock.start(self.current.clip, self.at.number) + floor(into / SUBTICKS)
  return { ticks = ticks, subticks = into % SUBTICKS, isStepEnd = into == self.at.length }
end

--- Goes to a time: wrapped into an endless clip, or cut to a finite one's end.
---@param self celplay.Animator
---@param ticks integer
---@param subticks? integer
---@param isStepEnd? boolean
function playhead.seek(self, ticks, subticks, isStepEnd)
  local clip, passes = self.current.clip, self.current.track.passes
  local duration, nudge = clock.duration(clip, passes), isStepEnd and 1 or 0
  -- One tick earlier finds the step that this time is the end of.
  ticks = passes == 0 and (ticks - nudge) % duration or math.min(ticks - nudge, duration)
  playhead.enter(self, clock.stepAt(clip, ticks))
  local into = math.min((ticks + nudge - clock.start(clip, self.at.number)) * SUBTICKS + (subticks or 0), self.left)
  self.left = playhead.stride(self) < 0 and into or self.left - into
end

--- When a step is left: its end going forwards, and its start going backwards.
---@param clip celplay.Clip
---@param step integer
---@param stride 1|-1
---@return integer ticks
local function farEdge(clip, step, stride)
  return clock.start(clip, stride > 0 and step + 1 or step)
end

--- Where a time beyond the far edge of a step leads.
---@param clip celplay.Clip
---@param from integer
---@param stride 1|-1
---@param beyond number Subticks.
---@return integer step, number left
local function reach(clip, from, stride, beyond)
  local now = farEdge(clip, from, stride) + stride * floor(beyond / SUBTICKS)
  local to = clock.stepAt(clip, stride > 0 and now or now - 1)
  return to, abs(farEdge(clip, to, stride) - now) * SUBTICKS - beyond % SUBTICKS
end

--- The held round that a step lies in. One that the play's end cuts short comes after the whole one.
---@param play celplay.Play
---@param step integer
---@param last number The last step that can play.
---@return integer? index, integer before How many steps come before its cycle.
local function roundAt(play, step, last)
  local before, rounds = step - (step - 1) % #play.clip.cycle - 1, play.clip.rounds or {}
  for index = 1, #rounds do
    local round = rounds[index]
    local ends = before + round.last
    if round.tag == play.hold and before + round.first <= step and step <= ends and ends <= last then
      return index, before
    end
  end
  return nil, before
end

--- Where a hold will next send it back, unless the play ends before that.
---@param self celplay.Animator
---@param mayEnd boolean
---@return integer? step, integer round
local function nextTurn(self, mayEnd)
  local play, from, stride = self.current, self.at.number, playhead.stride(self)
  local first, last = -math.huge, math.huge
  if mayEnd then
    first, last = bounds(self)
  end
  for ahead = 0, play.hold and #play.clip.cycle - 1 or -1 do
    local step = from + ahead * stride
    local index, before = roundAt(play, step, last)
    if index and step >= first then
      local round = play.clip.rounds[index]
      return before + (stride > 0 and round.last or round.first), index
    end
  end
  return nil, 0
end

--- Within a held tag that repeats, skips to the same step of its last round, so that this pass is the last.
---@param self celplay.Animator
function playhead.skipToLastRound(self)
  local turn, index = nextTurn(self, playhead.isFinite(self))
  local round = turn and self.current.clip.rounds[index]
  local ahead = turn and abs(turn - self.at.number)
  if round and ahead <= round.last - round.first then
    -- Ping-pong begins and ends on the same frame, and at the beginning it has a whole round to go.
    local isAtStart = round.steps > 1 and ahead == round.last - round.first
    ahead = isAtStart and ahead % round.steps == 0 and round.steps or ahead % round.steps
    self.at = tracks.step(self.current.track, turn - ahead * playhead.stride(self))
  end
end

--- Moves on by some subticks. With `mayEnd`, an endless play goes no further than its cycle's end.
---@param self celplay.Animator
---@param distance number
---@param mayEnd boolean
---@return integer entered How many steps it entered, up to any turn.
---@return integer? unused If it reached its end, the ticks that it had no use for.
---@return celplay.Log? turned The steps that it then went round.
function playhead.travel(self, distance, mayEnd)
  local beyond, rate = distance - self.left, playhead.rate(self)
  if beyond < 0 or rate == 0 then
    self.left = -beyond
    return 0
  end
  local clip, track, from, stride = self.current.clip, self.current.track, self.at.number, playhead.stride(self)
  mayEnd = mayEnd or playhead.isFinite(self)
  local turn, index = nextTurn(self, mayEnd)
  local last = turn or mayEnd and (select(stride < 0 and 1 or 2, bounds(self)))
  local past = last and beyond - abs(farEdge(clip, last, stride) - farEdge(clip, from, stride)) * SUBTICKS or -1
  if past < 0 then
    local to, left = reach(clip, from, stride, beyond)
    self.at, self.left = tracks.step(track, to), left
    return abs(to - from)
  elseif not turn then
    self.at, self.left = tracks.step(track, last --[[@as integer]]), 0
    return abs(last - from), floor(past / rate)
  end
  local round = tracks.of(clock.round(clip, index, stride), 0)
  local edge = stride > 0 and round.count or 1
  local to, left = reach(round.clip, edge, stride, past)
  self.at, self.left = tracks.step(track, turn - edge + (to - 1) % round.count + 1), left
  return abs(turn - from), nil, tracks.log(round, edge, abs(to - edge), stride)
end

return playhead
