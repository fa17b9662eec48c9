-- One entity's playback: a clip, a queue and events. `pose.lua` has its drawing and boxes.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.events"
local events = require(ROOT .. "events")
---@module "celplay.names"
local names = require(ROOT .. "names")
---@module "celplay.playhead"
local playhead = require(ROOT .. "playhead")

--- What most animators never change, so that they can share one.
---@class celplay.Settings
---@field speed number
---@field backwards boolean The sign of the last speed that was not 0.
---@field paused? boolean
---@field flipX? boolean
---@field flipY? boolean
---@field parts? table<string, boolean>
---@field queue? celplay.Play[]
---@field pending? celplay.Stretch[] Interruptions that come with the next update.
local DEFAULTS = { speed = 1, backwards = false }

---@alias celplay.Phase
---| "starting" # The next update reports the start, and the first step.
---| "sought" # The next update reports only the start.
---| "playing"
---| "finished"
---| "stopped"
---| "shelved" # Stopped after it had finished, so its ending still shows.

local IS_PLAYING = { starting = true, sought = true, playing = true }
local IS_STOPPED = { stopped = true, shelved = true }
--- What a phase becomes when the playhead is moved off the clip's end.
local REVIVED = { finished = "playing", shelved = "stopped" }

--- Eight fields, which is as many as fit the smaller size of table.
---@class celplay.Animator
---@field update fun(animator: celplay.Animator, dt: number) Moves on by `dt` seconds.
---@field current celplay.Play
---@field step integer The present step, from 1.
---@field left number Grains until the step ends. Updates may take it below 0, and `catchUp` then finds the step.
---@field rate integer Grains in a tick while `update` may take its shortcuts, and otherwise 0.
---@field phase celplay.Phase
--- What the last update crossed: its stretches; true for one step forwards; false for none; or only its grains.
---@field log celplay.Stretch[]|boolean|number
---@field settings celplay.Settings
local Animator = require(ROOT .. "pose")
Animator.__index = Animator

--- Finds the step that the updates since the last look have led to, and what the last of them crossed.
---@param self celplay.Animator
local function catchUp(self)
  local left, last = self.left, self.log
  if left > 0 or type(last) ~= "number" then
    return
  end
  local step, links = self.step, self.current.links
  local length = links.lengths[step]
  if length and left + length > 0 then
    self.left, self.step, self.log = left + length, step == links.wrap and 1 or step + 1, left + last > 0
    return
  end
  self.left, self.log = left + last, false
  local _, ended = playhead.travel(self, 0, false)
  if not ended then
    local from = self.step
    local entered
    entered, ended = playhead.travel(self, last, false)
    self.log = (entered > 0 or ended ~= nil)
      and { { play = self.current, from = from, entered = entered, stride = 1, ended = ended ~= nil } }
  end
  if ended then
    self.phase, self.rate = "finished", 0
  end
end

--- The settings, to change. That also closes the shortcut until the next update has had a look.
---@param self celplay.Animator
---@return celplay.Settings
local function own(self)
  catchUp(self)
  if self.settings == DEFAULTS then
    self.settings = { speed = 1, backwards = false }
  end
  self.rate = 0
  return self.settings
end

--- The stretches of the last update, if it had events. Call it before moving, while `step` still tells them.
---@return celplay.Stretch[]?
function Animator:stretches()
  catchUp(self)
  local log = self.log
  if log == true then
    log = { { play = self.current, from = self.step - 1, entered = 1, stride = 1 } }
  end
  self.log = type(log) == "table" and log
  return self.log --[[@as celplay.Stretch[]|false]] or nil
end

---@param self celplay.Animator
---@return boolean
local function isStarting(self)
  return self.phase == "starting" or self.phase == "sought"
end

---@param self celplay.Animator
local function interrupt(self)
  if IS_PLAYING[self.phase] then
    local settings = own(self)
    settings.pending = settings.pending or {}
    table.insert(settings.pending, {
      play = self.current, from = self.step, entered = 0, stride = 1,
      started = isStarting(self), ended = true, cut = true,
    })
  end
end

---@param self celplay.Animator
---@param play celplay.Play
local function start(self, play)
  self:stretches()
  self.current, self.phase, self.rate = play, "starting", 0
  playhead.enter(self, play.options and play.options.step or playhead.opening(self))
end

--- The sprite's latest version. After a reload, this is where the animator moves over to it.
---@param self celplay.Animator
---@return celplay.Art
local function follow(self)
  catchUp(self)
  local old = self.current.clip.art
  if not old.successor then
    return old
  end
  local art, queue = old:latest(), {}
  for _, play in ipairs(self.settings.queue or {}) do
    local clip = art.byName[play.clip.name]
    queue[#queue + 1] = clip and playhead.newPlay(clip, play.options)
  end
  local clip, time, phase = art.byName[self.current.clip.name], playhead.time(self), self.phase
  if clip then
    self:stretches()
    self.current = playhead.newPlay(clip, self.current.options)
    self.phase = self.current.passes == 0 and REVIVED[phase] or phase
    local ending = select(2, playhead.speed(self)) and 0 or math.huge
    playhead.seek(self, REVIVED[self.phase] and ending or time)
  else
    interrupt(self)
    start(self, table.remove(queue, 1) or playhead.newPlay(art.clips[1]))
    self.phase = IS_STOPPED[phase] and "stopped" or self.phase
  end
  own(self).queue = queue[1] and queue
  return art
end

--- The general case of `update`: any distance, either way, through the queue.
---@param self celplay.Animator
---@param dt number
local function travel(self, dt)
  follow(self)
  local settings, ticks = self.settings, math.max(0, clock.ticks(dt))
  local log = settings.pending
  settings.pending = nil
  while IS_PLAYING[self.phase] do
    local from, entered, unused = self.step, 0, nil
    if not settings.paused then
      entered, unused = playhead.travel(self, ticks * playhead.speed(self), settings.queue ~= nil)
    end
    if entered > 0 or unused or isStarting(self) or log then
      log = log or {}
      log[#log + 1] = {
        play = self.current,
        from = from,
        entered = entered,
        stride = select(2, playhead.speed(self)) and -1 or 1,
        started = isStarting(self),
        entering = self.phase == "starting",
        ended = unused ~= nil,
      }
    end
    self.phase = unused and "finished" or "playing"
    if not unused or not settings.queue then
      break
    end
    start(self, table.remove(settings.queue, 1))
    ticks, settings.queue = unused, settings.queue[1] and settings.queue
  end
  local rate, backwards = playhead.speed(self)
  local isPlain = self.phase == "playing" and not (backwards or settings.paused or settings.queue)
  self.log, self.rate = log or false, isPlain and rate or 0
end

--- A plain update is one countdown, so an animator that is not looked at never looks for its step.
--- Adding and taking away 2^52 rounds to whole ticks, and below -2^50 grains would soon be inexact.
---@param self celplay.Animator
---@param dt number
local function update(self, dt)
  local grains = (dt * 3600000 + 2 ^ 52 - 2 ^ 52) * self.rate
  local left = self.left - grains
  if grains > 0 and left > -2 ^ 50 then
    self.left = left
    self.log = grains
  else
    travel(self, dt)
  end
end

---@param art celplay.Art
---@return celplay.Animator
function Animator.new(art)
  local current = playhead.newPlay(art.clips[1])
  local animator = setmetatable({
    update = update, current = current, step = 1, left = 0, rate = 0,
    phase = "stopped", log = false, settings = DEFAULTS,
  }, Animator)
  playhead.enter(animator, 1)
  return animator
end

--- Plays a clip from its start, whatever is playing, and empties the queue.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:restart(clip, options)
  local play = playhead.newPlay(follow(self):clip(clip), options)
  self:stop()
  start(self, play)
end

--- Like `restart`, but if that clip is playing nothing changes.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:play(clip, options)
  if not self:isPlaying(clip or false) then
    self:restart(clip, options)
  end
end

--- Like `play`, but a finished clip stays finished, so a game can call it on every update.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:set(clip, options)
  if self:getClip() ~= clip or IS_STOPPED[self.phase] then
    self:restart(clip, options)
  end
end

--- Plays a clip after those before it, with the time that they leave over. An endless one gives way at its cycle's end.
---@param clip string
---@param options? celplay.PlayOptions
function Animator:queue(clip, options)
  local play = playhead.newPlay(follow(self):clip(clip), options)
  if not self:isPlaying() then
    start(self, play)
    return
  end
  local settings = own(self)
  settings.queue = settings.queue or {}
  table.insert(settings.queue, play)
end

--- Interrupts the clip and empties the queue. The frame stays on show.
function Animator:stop()
  catchUp(self)
  interrupt(self)
  self.phase, self.rate = REVIVED[self.phase] and "shelved" or "stopped", 0
  if self.settings.queue then
    self.settings.queue = nil
  end
end

--- The events of the last update: `for kind, name in hero:events() do`. A handler may play another clip.
--- A `frame` has its index in place of a name. A `tag` has a third value, which is true on entering.
---@return fun(): celplay.EventKind?, string|integer, boolean?
function Animator:events()
  return events.of(self:stretches())
end

--- Sets the speed of this clip and those after it. Negative plays backwards. NaN and infinity are ignored.
---@param speed number
function Animator:setSpeed(speed)
  if speed - speed ~= 0 or speed == self.settings.speed then
    return
  end
  follow(self)
  self:stretches()
  local settings, untouched = own(self), self.phase == "starting" and self.step == playhead.opening(self)
  local turns = speed ~= 0 and (speed < 0) ~= settings.backwards
  settings.speed, settings.backwards = speed, settings.backwards ~= turns
  if turns and untouched then
    playhead.enter(self, playhead.opening(self))
  elseif turns then
    self.left = clock.length(self.current.clip, self.step) * playhead.GRAINS - self.left
    self.phase = REVIVED[self.phase] or self.phase
  end
end

---@return number
function Animator:getSpeed()
  return self.settings.speed
end

--- A pause lasts through changes of clip.
function Animator:pause()
  own(self).paused = true
end

function Animator:resume()
  self.settings.paused = nil
end

---@param self celplay.Animator
---@param move fun(animator: celplay.Animator, to: number)
---@param to number
local function seek(self, move, to)
  follow(self)
  self:stretches()
  move(self, to)
  self.rate = 0
  self.phase = isStarting(self) and "sought" or REVIVED[self.phase] or self.phase
end

--- Goes to the start of a step, counted from 1, without events. A clip that had finished plays again.
---@param step integer
function Animator:gotoFrame(step)
  seek(self, playhead.enter, step - step == 0 and math.floor(step) or self.step)
end

--- Goes to a time from the clip's start, without events.
---@param seconds number
function Animator:seek(seconds)
  seek(self, playhead.seek, math.max(0, clock.ticks(seconds)))
end

---@return string
function Animator:getClip()
  follow(self)
  return self.current.clip.name
end

--- Whether a clip, or the named one, has been started and has neither finished nor been stopped.
---@param clip? string|false
---@return boolean
function Animator:isPlaying(clip)
  return (self:getClip() == clip or clip == nil) and IS_PLAYING[self.phase] == true
end

--- Whether the last clip, with none queued behind it, has ended.
---@return boolean
function Animator:isFinished()
  return follow(self) and self.phase == "finished"
end

--- Seconds from the clip's start, and the seconds in its run or cycle.
---@return number time, number duration
function Animator:getTime()
  follow(self)
  local duration = clock.duration(self.current.clip, self.current.passes)
  return playhead.time(self) / clock.TICKS_PER_SECOND, duration / clock.TICKS_PER_SECOND
end

--- The frame on show, counted from 1 as in Aseprite. Nil once a clip has finished by hiding.
---@return integer?
function Animator:getFrame()
  local clip = self.current.clip
  if self.left <= 0 then
    catchUp(self)
  end
  if self.phase == "playing" and not clip.art.successor then
    return clip.cycle[self.step] or clock.frame(clip, self.step)
  end
  follow(self)
  local ending = REVIVED[self.phase] and self.current.ending
  local step = ending == "hold_first" and playhead.opening(self) or self.step
  return ending ~= "hide" and clock.frame(self.current.clip, step) or nil
end

--- Mirrors the picture, boxes and points about the origin, for this animator only.
---@param flipX boolean
---@param flipY? boolean
function Animator:setFlip(flipX, flipY)
  local settings = self.settings
  if not flipX ~= not settings.flipX or not flipY ~= not settings.flipY then
    settings = own(self)
    settings.flipX, settings.flipY = flipX or nil, flipY or nil
  end
end

--- Shows or hides, for this animator only, a layer that was kept apart with the option `parts`.
---@param part string
---@param visible boolean
function Animator:showPart(part, visible)
  local art, settings = self.current.clip.art:latest(), own(self)
  for _, known in ipairs(art.parts) do
    if known.name == part then
      settings.parts = settings.parts or {}
      settings.parts[part] = not not visible
      return
    end
  end
  error(art.path .. ": " .. names.unknown("part", part, art.parts, "name the layer in the import option `parts`"), 0)
end

return Animator
