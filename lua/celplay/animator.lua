-- One entity's playback: a clip, a queue and events. `drawing.lua`, `pose.lua` and `snapshot.lua` add methods.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.advance"
local advance = require(ROOT .. "advance")
---@module "celplay.callbacks"
local callbacks = require(ROOT .. "callbacks")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.drawing"
local drawing = require(ROOT .. "drawing")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.events"
local events = require(ROOT .. "events")
---@module "celplay.play"
local plays = require(ROOT .. "play")
---@module "celplay.playhead"
local playhead = require(ROOT .. "playhead")
---@module "celplay.rows"
local rows = require(ROOT .. "rows")

local follow, open = advance.follow, advance.open
local IS_PLAYING, REVIVED = advance.IS_PLAYING, advance.REVIVED

--- Eight fields, which is as many as fit the smaller size of table.
---@class celplay.Animator
---@field current celplay.Play
---@field at celplay.Step
---@field left number Subticks until the step ends.
---@field rate integer Subticks in a tick while `update` may take its shortcut, and otherwise 0.
---@field log celplay.Log|false What the last update crossed.
---@field look celplay.Look
---@field callbacks celplay.Callbacks|false
---@field own celplay.Details
local Animator = {}
Animator.__index = Animator

for _, methods in ipairs({ drawing.methods, (require(ROOT .. "pose")), (require(ROOT .. "snapshot")) }) do
  for name, method in pairs(methods) do
    Animator[name] = method
  end
end

---@param art celplay.Art
---@return celplay.Animator
function Animator.new(art)
  local animator = setmetatable({
    current = plays.new(art.clips[1]), at = false, left = 0, rate = 0, log = false, look = drawing.look(1, 1),
    callbacks = false, own = { phase = "stopped", speed = 1, backwards = false, shown = false, swings = {} },
  }, Animator)
  playhead.enter(animator, 1)
  return animator
end

--- Moves on by `dt` seconds, and then calls the callbacks.
---@type fun(animator: celplay.Animator, dt: number)
Animator.update = advance.update

--- Plays a clip from its start, whatever is playing, and empties the queue.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:restart(clip, options)
  local play = plays.new(follow(self):clip(clip), options)
  if IS_PLAYING[self.own.phase] then
    advance.interrupt(self)
    self.own.queue = nil
  else
    self.own.shown = false
  end
  advance.start(self, play)
end

--- Like `restart`, but if that clip is playing nothing changes.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:play(clip, options)
  if self:getClip() ~= clip or not IS_PLAYING[self.own.phase] then
    self:restart(clip, options)
  end
end

--- Like `play`, but a finished clip stays finished, so a game can call it on every update.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:set(clip, options)
  if self:getClip() ~= clip or advance.IS_STOPPED[self.own.phase] then
    self:restart(clip, options)
  end
end

--- Plays a clip after those before it, with the time that they leave over. An endless one gives way at its cycle's end.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:queue(clip, options)
  if not self:isPlaying() then
    self:restart(clip, options)
    return
  end
  local play, own = plays.new(follow(self):clip(clip), options), open(self)
  own.queue = own.queue or {}
  table.insert(own.queue, play)
end

--- Interrupts the clip and empties the queue. The frame stays on show.
function Animator:stop()
  follow(self)
  advance.interrupt(self)
  local own = open(self)
  own.phase, own.queue = REVIVED[own.phase] and "shelved" or "stopped", nil
end

--- Makes the present cycle the last. The clip then finishes like any finite one.
function Animator:stopAfterCycle()
  follow(self)
  open(self)
  self.current = plays.with(self.current, "isLastCycle", true)
end

--- Has an inner tag of the present clip go round until `release`, as the play option `hold` does.
---@param tag string
function Animator:hold(tag)
  follow(self)
  plays.expectTag(self.current.clip, tag)
  open(self)
  self.current = plays.with(self.current, "hold", tag)
end

--- Lets the held tag end its pass, and the clip go on.
function Animator:release()
  follow(self)
  if self.current.hold then
    open(self)
    if IS_PLAYING[self.own.phase] then
      playhead.skipToLastRound(self)
    end
    self.current = plays.with(self.current, "hold", nil)
  end
end

--- Hit-stop: the next so many seconds of updates are spent standing still. The longer of two freezes holds.
---@param seconds number
function Animator:freeze(seconds)
  errors.expectNumber("the time of a freeze", seconds)
  local own = open(self)
  local ticks = math.max(own.frozen or 0, clock.ticks(seconds))
  own.frozen = ticks > 0 and ticks or nil
end

--- The events of the last update: `for kind, name in hero:events() do`. A handler may play another clip.
--- A `frame` has its index in place of a name. A `tag` has a third value, which is true on entering.
---@return (fun(walk?: table): celplay.EventKind?, string|integer, boolean?) iterator, table? walk
function Animator:events()
  local log = self.log
  return rows.next, log and not log.isQuiet and events.walk(log) or nil
end

---@param art celplay.Art
---@param name any
local function expectEvent(art, name)
  if not events.KINDS[name] and not art:namesOf("marker")[name] then
    local known = errors.keys(art:namesOf("marker"))
    for _, kind in ipairs(errors.keys(events.KINDS)) do
      known[#known + 1] = kind
    end
    errors.raise(art.path, errors.unknown("marker or kind of event", name, known))
  end
end

--- Calls a function for each marker with this text, or each event of this kind, at the end of its update.
---@param name celplay.EventKind|string
---@param callback celplay.Callback
---@return celplay.Callback callback
function Animator:on(name, callback)
  expectEvent(follow(self), name)
  if type(callback) ~= "function" then
    errors.raise(nil, "a callback is a function, and not " .. tostring(callback))
  end
  open(self)
  self.callbacks = self.callbacks or callbacks.new()
  self.callbacks.lists[name] = self.callbacks.lists[name] or {}
  table.insert(self.callbacks.lists[name], callback)
  return callback
end

--- Forgets one callback of this name, or all of them.
---@param name string
---@param callback? celplay.Callback
function Animator:off(name, callback)
  local list = self.callbacks and self.callbacks.lists[name]
  -- A name that has a list stays right, even once a reload has taken its marker away.
  if not list then
    expectEvent(follow(self), name)
    return
  end
  for index = #list, 1, -1 do
    if list[index] == (callback or list[index]) then
      table.remove(list, index)
    end
  end
end

--- Sets the speed of this clip and those after it. Negative plays backwards. NaN and infinity are ignored.
---@param speed number
function Animator:setSpeed(speed)
  errors.expectNumber("a speed", speed)
  if speed - speed ~= 0 or speed == self.own.speed then
    return
  end
  follow(self)
  local own = open(self)
  local isUntouched = own.phase == "starting" and self.at.number == playhead.opening(self)
  own.speed = speed
  if playhead.rate(self) > 0 and (speed < 0) ~= own.backwards then
    own.backwards = speed < 0
    local spent = isUntouched and 0 or self.left
    playhead.enter(self, isUntouched and playhead.opening(self) or self.at.number)
    self.left, own.phase = self.left - spent, REVIVED[own.phase] or own.phase
  end
end

---@return number
function Animator:getSpeed()
  return self.own.speed
end

--- A pause lasts through changes of clip.
function Animator:pause()
  open(self).paused = true
end

function Animator:resume()
  self.own.paused = nil
end

---@param self celplay.Animator
---@param move fun(animator: celplay.Animator, to: integer)
---@param to integer
local function seek(self, move, to)
  local own = open(self)
  move(self, to)
  own.phase = advance.IS_STARTING[own.phase] and "sought" or REVIVED[own.phase] or own.phase
end

--- Goes to the start of a step of the clip, counted from 1, without events. A clip that had finished plays again.
---@param step integer
function Animator:gotoStep(step)
  errors.expectNumber("a step", step)
  follow(self)
  seek(self, playhead.enter, step - step == 0 and math.floor(step) or self.at.number)
end

--- anim8's name for `gotoStep`.
Animator.gotoFrame = Animator.gotoStep

--- Goes to a time from the clip's start, without events.
---@param seconds number
function Animator:seek(seconds)
  errors.expectNumber("a time", seconds)
  follow(self)
  seek(self, playhead.seek, math.max(0, clock.ticks(seconds)))
end

---@return string
function Animator:getClip()
  follow(self)
  return self.current.clip.name
end

--- Whether a clip, or the named one, has been started and has neither finished nor been stopped.
---@param clip? string
---@return boolean
function Animator:isPlaying(clip)
  local art = follow(self)
  return (clip == nil or art:clip(clip) == self.current.clip) and IS_PLAYING[self.own.phase] == true
end

--- Whether the last clip, with none queued behind it, has ended.
---@return boolean
function Animator:isFinished()
  follow(self)
  return self.own.phase == "finished"
end

--- Whether an inner tag of this name shows, as in a window in which an attack may be cancelled.
---@param name string
---@return boolean
function Animator:inTag(name)
  follow(self):expect("inner tag", name)
  local tags = self.current.clip.tags
  for index = 1, IS_PLAYING[self.own.phase] and #tags or 0 do
    if tags[index].name == name and clock.isInTag(tags[index], self.at.frame) then
      return true
    end
  end
  return false
end

--- Seconds from the clip's start, and the seconds in its run or cycle.
---@return number time, number duration
function Animator:getTime()
  follow(self)
  local duration = clock.duration(self.current.clip, self.current.track.passes)
  return playhead.time(self) / clock.TICKS_PER_SECOND, duration / clock.TICKS_PER_SECOND
end

--- The step of the clip that it is on, counted from 1, and the number of steps in its run or cycle.
---@return integer step, integer count
function Animator:getStep()
  follow(self)
  return self.at.number, self.current.track.count
end

--- The frame of the sprite that is on show, counted from 1 as in Aseprite. Nil once a clip has finished by hiding.
---@return integer?
function Animator:getFrame()
  follow(self)
  return self.at.frame.index
end

return Animator
