-- The steps of a clip that plays so many passes, and the stretches that updates cross on it. Both are made once, when
-- they are first needed, and then shared, so that an update makes no garbage.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")

--- A tick at speed 1 moves this many subticks, so that no remainder of a slower speed is rounded away.
local SUBTICKS = 360000
local FASTEST = 2 ^ 32 - 1
--- A stretch of more steps than this is made anew each time.
local MOST_SHARED = 8

---@class celplay.Track
---@field clip celplay.Clip
---@field passes integer
---@field count integer The steps in its run, or in an endless one's cycle.
---@field steps table<integer, celplay.Step>
---@field logs table<integer, celplay.Log>

--- It has all that the shortcuts of `update` and `draw` need. A reload takes `only`, `staying` and `following` away.
---@class celplay.Step
---@field number integer From 1.
---@field frame celplay.Frame
---@field length number In subticks.
---@field only celplay.Piece|false The frame's one piece, if that always shows.
---@field staying celplay.Log|false That of an update which stays on it.
---@field following celplay.Step|false The next one forwards, once it is linked, unless the run ends here.
---@field crossing celplay.Log|false That of going there.
---@field isEventful boolean Whether that may have other events than `frame`.
---@field beginsSwing boolean Whether a box appears there.

--- The steps that one clip crossed in an update.
---@class celplay.Stretch
---@field clip celplay.Clip
---@field from integer
---@field entered integer How many steps it entered after that one.
---@field stride 1|-1
---@field loops? boolean Whether the start of a cycle is an event.
---@field started? boolean
---@field entering? boolean Whether the step that it began on is reported too.
---@field ended? "finished"|"interrupted"
---@field cut? boolean Whether it only reports that the game stopped or replaced the clip.
---@field resumes? boolean Whether it goes on from the last step of the stretch before it.

--- What one update crossed, in order.
---@class celplay.Log
---@field [integer] celplay.Stretch
---@field isShared? true
---@field isQuiet? boolean Whether it is known to hold no event.

local tracks = { SUBTICKS = SUBTICKS }

--- A rate at a speed, whatever its sign.
---@param rate number
---@param speed number
---@return integer
function tracks.times(rate, speed)
  return math.min(math.floor(math.min(rate, FASTEST) * math.abs(speed) + 0.5), FASTEST)
end

---@param clip celplay.Clip
---@param passes integer
---@return celplay.Track
function tracks.of(clip, passes)
  clip.tracks = clip.tracks or {}
  clip.tracks[passes] = clip.tracks[passes]
    or { clip = clip, passes = passes, count = clock.count(clip, passes), steps = {}, logs = {} }
  return clip.tracks[passes]
end

---@param clip celplay.Clip
---@param number integer
---@param frame celplay.Frame
---@return celplay.Step
function tracks.newStep(clip, number, frame)
  local step = {
    number = number, frame = frame, length = clock.length(clip, number) * SUBTICKS,
    only = #frame.pieces == 1 and not frame.pieces[1].part and frame.pieces[1],
    staying = false, following = false, crossing = false, isEventful = true, beginsSwing = false,
  }
  clip.art.steps[step] = true
  return step
end

--- Past the ends, an endless track wraps and a finite one stops.
---@param track celplay.Track
---@param number integer
---@return celplay.Step
function tracks.step(track, number)
  number = track.passes == 0 and (number - 1) % track.count + 1 or math.max(1, math.min(number, track.count))
  local step = track.steps[number]
  if not step then
    step = tracks.newStep(track.clip, number, clock.frame(track.clip, number))
    track.steps[number], step.staying = step, tracks.log(track, number, 0, 1)
  end
  return step
end

--- The log of an update that only moved along a track. It is shared, unless it is a long one.
---@param track celplay.Track
---@param from integer
---@param entered integer
---@param stride 1|-1
---@return celplay.Log
function tracks.log(track, from, entered, stride)
  local key = entered <= MOST_SHARED and from + track.count * entered * stride
  local log = key and track.logs[key] or nil
  if not log then
    local loops = track.passes == 0 and not track.clip.round
    local stretch = { clip = track.clip, from = from, entered = entered, stride = stride, loops = loops }
    log = { stretch, isShared = true, isQuiet = entered == 0 }
    if key then
      track.logs[key] = log
    end
  end
  return log
end

--- A log with one more stretch.
---@param log celplay.Log|false
---@param stretch celplay.Stretch
---@return celplay.Log
function tracks.extended(log, stretch)
  log = log and (log.isShared and { log[1] } or log) or {}
  log[#log + 1] = stretch
  return log
end

--- Opens the shortcut from a step to the next.
---@param track celplay.Track
---@param step celplay.Step
function tracks.link(track, step)
  if step.following or (track.passes > 0 and step.number == track.count) then
    return
  end
  local art, following = track.clip.art, tracks.step(track, step.number + 1)
  local _, had = art:shapesOn(step.frame)
  for name in pairs((select(2, art:shapesOn(following.frame)))) do
    step.beginsSwing = step.beginsSwing or not had[name]
  end
  step.following, step.crossing = following, tracks.log(track, step.number, 1, 1)
  step.isEventful = following.frame.markers ~= nil or track.clip.tags[1] ~= nil or following.number == 1
end

return tracks
