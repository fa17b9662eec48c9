-- How an animator moves on: through its steps and its queue, and over to a sprite that was reloaded.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.callbacks"
local callbacks = require(ROOT .. "callbacks")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.play"
local plays = require(ROOT .. "play")
---@module "celplay.playhead"
local playhead = require(ROOT .. "playhead")
---@module "celplay.track"
local tracks = require(ROOT .. "track")

---@alias celplay.Phase
---| "starting" # The next update reports the start, and the first step.
---| "sought" # The next update reports only the start.
---| "playing"
---| "finished"
---| "stopped"
---| "shelved" # Stopped after it had finished, so its ending still shows.

--- What the shortcut of `update` does not need. In a crowd, each further table that it read would be a cache miss.
---@class celplay.Details
---@field phase celplay.Phase
---@field speed number
---@field backwards boolean The sign of the speed. A clip that stands still keeps the way that it had.
---@field shown celplay.Frame|false The last frame that showed, while swings go on. The shortcut leaves it stale.
---@field swings table<string, integer> How many each box has begun.
---@field paused? boolean
---@field frozen? integer Ticks.
---@field queue? celplay.Play[]
---@field pending? celplay.Log Interruptions that come with the next update.

local advance = {
  IS_PLAYING = { starting = true, sought = true, playing = true },
  IS_STARTING = { starting = true, sought = true },
  IS_STOPPED = { stopped = true, shelved = true },
  --- What a phase becomes when the playhead is moved off the clip's end.
  REVIVED = { finished = "playing", shelved = "stopped" },
}

local IS_PLAYING, IS_STARTING, REVIVED = advance.IS_PLAYING, advance.IS_STARTING, advance.REVIVED

--- Gives the details, to change. Call it before any move: it writes down what the shortcut leaves unsaid, and closes
--- that until the next update has had a look.
---@param self celplay.Animator
---@return celplay.Details
local function open(self)
  if self.rate > 0 then
    self.own.shown, self.rate = self.at.frame, 0
  end
  return self.own
end
advance.open = open

--- Has the next update report that the clip was cut off.
---@param self celplay.Animator
function advance.interrupt(self)
  if IS_PLAYING[self.own.phase] then
    local own = open(self)
    own.pending = tracks.extended(own.pending or false, {
      clip = self.current.clip, from = self.at.number, entered = 0, stride = 1,
      started = IS_STARTING[own.phase], ended = "interrupted", cut = true,
    })
  end
end

---@param self celplay.Animator
---@param play celplay.Play
function advance.start(self, play)
  local own = self.own
  self.current, own.phase, own.backwards = play, "starting", own.speed < 0
  playhead.enter(self, play.step or playhead.opening(self))
end

--- Stands where another version of the clip was left.
---@param self celplay.Animator
---@param play celplay.Play
---@param moment celplay.Moment
function advance.resume(self, play, moment)
  local own = self.own
  self.current = play
  playhead.seek(self, moment.ticks, moment.subticks, moment.isStepEnd)
  if REVIVED[own.phase] and playhead.isFinite(self) then
    playhead.finish(self)
  else
    own.phase = REVIVED[own.phase] or own.phase
  end
end

--- The sprite's latest version. After a reload, this is where the animator moves over to it.
---@param self celplay.Animator
---@return celplay.Art
function advance.follow(self)
  local art = self.current.clip.art
  while art.successor do
    art = art.successor --[[@as celplay.Art]]
    local own, queue, clip = open(self), {}, art.byName[self.current.clip.name]
    for _, play in ipairs(own.queue or queue) do
      queue[#queue + 1] = art.byName[play.clip.name] and plays.fitted(art.byName[play.clip.name], play)
    end
    if clip then
      advance.resume(self, plays.of(clip, self.current), playhead.moment(self))
    else
      local isStopped = advance.IS_STOPPED[own.phase]
      advance.interrupt(self)
      advance.start(self, table.remove(queue, 1) or plays.new(art.clips[1]))
      own.shown = false
      if isStopped then
        own.phase = "stopped"
        playhead.seek(self, 0)
      end
    end
    self.log, own.queue = false, queue[1] and queue
  end
  return art
end

--- Counts the swings that begin where one frame follows another.
---@param own celplay.Details
---@param art celplay.Art
---@param before celplay.Frame|false
---@param frame celplay.Frame
---@param times integer
local function beginSwings(own, art, before, frame, times)
  if before ~= frame then
    local had, shapes = before and select(2, art:shapesOn(before)), art:shapesOn(frame)
    for index = 1, #shapes do
      local name = shapes[index].name
      if frame.boxes[name] == shapes[index] and not (had and had[name]) then
        own.swings[name] = (own.swings[name] or 0) + times
      end
    end
  end
end

---@param own celplay.Details
---@param stretch celplay.Stretch
local function countSwings(own, stretch)
  local clip, entered = stretch.clip, stretch.entered
  local frame = clock.frame(clip, stretch.from)
  beginSwings(own, clip.art, own.shown, frame, 1)
  for crossed = 1, math.min(entered, #clip.cycle) do
    local before = frame
    frame = clock.frame(clip, stretch.from + crossed * stretch.stride)
    beginSwings(own, clip.art, before, frame, math.floor((entered - crossed) / #clip.cycle) + 1)
  end
  own.shown = clock.frame(clip, stretch.from + entered * stretch.stride)
end

--- Plays the present clip for some ticks, and adds that to the log.
---@param self celplay.Animator
---@param ticks integer
---@return integer? unused If it reached its end.
local function run(self, ticks)
  local own, track, from, stride = self.own, self.current.track, self.at.number, playhead.stride(self)
  local log, entered, unused, turned = self.log, 0, nil, nil
  tracks.link(track, self.at)
  if not own.paused then
    entered, unused, turned = playhead.travel(self, ticks * playhead.rate(self), own.queue ~= nil)
  end
  if log or unused or IS_STARTING[own.phase] or (turned and entered > 0) then
    log = tracks.extended(log, {
      clip = track.clip, from = from, entered = entered, stride = stride, loops = track.passes == 0,
      started = IS_STARTING[own.phase], entering = own.phase == "starting",
      ended = unused and (playhead.isFinite(self) and "finished" or "interrupted"),
    })
    countSwings(own, log[#log])
    if turned then
      local round = turned[1]
      log[#log + 1] = { clip = round.clip, from = round.from, entered = round.entered, stride = stride, resumes = true }
      countSwings(own, round)
    end
  else
    log = turned or tracks.log(track, from, entered, stride)
    countSwings(own, log[1])
  end
  self.log, own.phase = log, unused and "finished" or "playing"
  return unused
end

--- The general case of an update: any distance, either way, through the queue.
---@param self celplay.Animator
---@param dt number
local function travel(self, dt)
  advance.follow(self)
  local own, ticks = open(self), math.max(0, clock.ticks(dt))
  if own.frozen then
    ticks, own.frozen = math.max(0, ticks - own.frozen), own.frozen > ticks and own.frozen - ticks or nil
  end
  self.log, own.pending = own.pending or false, nil
  while IS_PLAYING[own.phase] do
    local unused = run(self, ticks)
    if not unused then
      break
    elseif own.queue then
      advance.start(self, table.remove(own.queue, 1))
      ticks, own.queue = unused, own.queue[1] and own.queue
    else
      playhead.finish(self)
    end
  end
  local play = self.current
  local isPlain = not (own.paused or own.frozen or own.queue or play.hold or play.isLastCycle)
  if own.phase == "playing" and isPlain and playhead.stride(self) > 0 then
    self.rate = playhead.rate(self)
  end
  if self.callbacks then
    callbacks.call(self, open)
  end
end

--- Nearly every update stays on its step or reaches the next. Adding and taking away 2^52 rounds to whole ticks.
---@param self celplay.Animator
---@param dt number
function advance.update(self, dt)
  local distance, at = (dt * 3600000 + 2 ^ 52 - 2 ^ 52) * self.rate, self.at
  if distance > 0 and at.staying then
    local left = self.left - distance
    if left > 0 then
      self.left, self.log = left, at.staying
      return
    end
    local following = at.following
    if following and left + following.length > 0 then
      self.left, self.at, self.log = left + following.length, following, at.crossing
      if at.beginsSwing then
        beginSwings(self.own, self.current.clip.art, at.frame, following.frame, 1)
      end
      if self.callbacks and (at.isEventful or self.callbacks.lists.frame) then
        callbacks.call(self, open)
      end
      return
    end
  end
  travel(self, dt)
end

return advance
