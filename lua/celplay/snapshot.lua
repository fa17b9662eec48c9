-- An animator's state as a plain table, for a save or a rollback. It goes by name and time, so it outlives changes to
-- the art.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.advance"
local advance = require(ROOT .. "advance")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.drawing"
local drawing = require(ROOT .. "drawing")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.play"
local plays = require(ROOT .. "play")
---@module "celplay.playhead"
local playhead = require(ROOT .. "playhead")

local VERSION = 1

--- It holds only strings, numbers, booleans and tables of those.
---@alias celplay.Snapshot table<string, any>

---@param original? table|false
---@return table?
local function copyOf(original)
  local copy = original and {} or nil
  for key, value in pairs(original or {}) do
    copy[key] = value
  end
  return copy
end

---@param list? table|false
---@param convert fun(item: any, art: celplay.Art): table?
---@param art celplay.Art
---@return table[]?
local function converted(list, convert, art)
  local result = {}
  for _, item in ipairs(list or result) do
    result[#result + 1] = convert(item, art)
  end
  return result[1] and result
end

---@param play celplay.Play
---@return table
local function savePlay(play)
  local saved = plays.manner(play) --[[@as table]]
  saved.clip = play.clip.name
  return saved
end

---@param saved table
---@param art celplay.Art
---@return celplay.Play
local function restorePlay(saved, art)
  local clip = art:clip(saved.clip)
  if saved.hold then
    plays.expectTag(clip, saved.hold)
  end
  return plays.of(clip, saved)
end

---@param saved table
---@param art celplay.Art
---@return celplay.Play
local function restoreQueued(saved, art)
  local play = restorePlay(saved, art)
  return plays.fitted(play.clip, play)
end

---@param stretch celplay.Stretch
---@return table
local function saveStretch(stretch)
  local saved = copyOf(stretch) --[[@as table]]
  saved.clip, saved.round = stretch.clip.name, stretch.clip.round
  saved.from, saved.fromTicks = nil, clock.start(stretch.clip, stretch.from)
  return saved
end

--- One whose clip or round is gone is left out, unless it only tells that the clip was cut off.
---@param saved table
---@param art celplay.Art
---@return celplay.Stretch?
local function restoreStretch(saved, art)
  local clip, stretch = art.byName[saved.clip], copyOf(saved) --[[@as table]]
  if not clip and saved.cut then
    clip = clock.prepare({ name = saved.clip, cycle = { 1 } }, art)
  end
  if clip and (not saved.round or clip.rounds and clip.rounds[saved.round]) then
    stretch.clip = saved.round and clock.round(clip, saved.round, saved.stride) or clip
    stretch.from = clock.stepAt(stretch.clip, saved.fromTicks)
    return stretch
  end
end

---@param saved any
---@return boolean
local function isPlay(saved)
  return type(saved) == "table" and type(saved.rate) == "number"
end

--- Whether it has all that `restore` cannot do without.
---@param saved table
---@return boolean
local function isWhole(saved)
  local moment, phase = saved.moment, saved.phase
  for _, play in ipairs(saved.queue or {}) do
    if not isPlay(play) then
      return false
    end
  end
  return isPlay(saved.play) and type(saved.speed) == "number"
    and type(moment) == "table" and type(moment.ticks) == "number"
    and (advance.IS_PLAYING[phase] or advance.IS_STOPPED[phase] or phase == "finished")
end

---@class celplay.Animator
local Animator = {}

--- Its whole state, but its callbacks.
---@return celplay.Snapshot
function Animator:snapshot()
  local art = advance.follow(self)
  local own, look = advance.open(self), self.look
  return {
    version = VERSION,
    play = savePlay(self.current),
    moment = playhead.moment(self),
    phase = own.phase,
    queue = converted(own.queue, savePlay, art),
    log = converted(self.log, saveStretch, art),
    pending = converted(own.pending, saveStretch, art),
    speed = own.speed,
    backwards = own.backwards,
    paused = own.paused,
    frozen = own.frozen,
    swings = next(own.swings) and copyOf(own.swings),
    swinging = own.shown and errors.keys((select(2, art:shapesOn(own.shown)))) or nil,
    flipX = look.across < 0,
    flipY = look.down < 0,
    parts = copyOf(look.parts),
  }
end

--- Goes back to a snapshot. If one of its clips or held tags is gone, that is an error, and nothing changes.
---@param saved celplay.Snapshot
function Animator:restore(saved)
  local art = advance.follow(self)
  if type(saved) ~= "table" or saved.version == nil then
    errors.raise(nil, "it is no snapshot", "give a table that `snapshot` made")
  elseif saved.version ~= VERSION then
    errors.raise(nil, ("the snapshot has format version %s, and this library reads %d")
      :format(tostring(saved.version), VERSION), "restore it with the celplay that saved it, or a later one")
  elseif not isWhole(saved) then
    errors.raise(nil, "the snapshot is damaged", "save all of the table that `snapshot` made")
  end
  local play, queue = restorePlay(saved.play, art), converted(saved.queue, restoreQueued, art)
  -- All that swings ask of the last frame is which boxes it had.
  local shown = { shapes = {}, boxes = {} }
  for _, name in ipairs(saved.swinging or {}) do
    shown.boxes[name] = true
  end
  self.own = {
    phase = saved.phase,
    speed = saved.speed,
    backwards = saved.backwards == true,
    shown = shown --[[@as any]],
    swings = copyOf(saved.swings) or {},
    paused = saved.paused,
    frozen = saved.frozen,
    queue = queue,
    pending = converted(saved.pending, restoreStretch, art),
  }
  self.rate, self.log = 0, converted(saved.log, restoreStretch, art) or false
  self.look = drawing.look(saved.flipX and -1 or 1, saved.flipY and -1 or 1, copyOf(saved.parts))
  advance.resume(self, play, saved.moment)
end

return Animator
