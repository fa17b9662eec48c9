-- A clip, and how to play it. A play is never changed, so animators share it.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.track"
local tracks = require(ROOT .. "track")

---@class celplay.PlayOptions
---@field speed? number Negative plays backwards from the far end.
---@field fit? number Sets the speed so that the run, or an endless clip's cycle, takes so many seconds.
---@field passes? integer One-way passes, in place of the tag's repeat. 0 is endless.
---@field ending? "hold_last"|"hold_first"|"hide"
---@field step? integer The step to start on, from 1.
---@field hold? string An inner tag to go round until `release`.

--- What a play is apart from its clip. It is plain data, and goes into snapshots.
---@class celplay.Manner
---@field rate integer Subticks in a tick.
---@field backwards? boolean
---@field passes? integer
---@field ending? "hold_last"|"hold_first"|"hide"
---@field step? integer
---@field hold? string
---@field isLastCycle? boolean
---@field fit? number With `speed`, what the rate was worked out from.
---@field speed? number

---@class celplay.Play: celplay.Manner
---@field clip celplay.Clip
---@field track celplay.Track

local MANNER = { "rate", "backwards", "passes", "ending", "step", "hold", "isLastCycle", "fit", "speed" }
local ENDINGS = { hold_last = true, hold_first = true, hide = true }
local TYPES = {
  speed = "number", fit = "number", passes = "number", ending = "string", step = "number", hold = "string",
}
local MOST_PASSES = 65535
local USUAL = { rate = tracks.SUBTICKS }

local plays = {}

---@param play celplay.Manner
---@return celplay.Manner
function plays.manner(play)
  local manner = {}
  for _, key in ipairs(MANNER) do
    manner[key] = play[key]
  end
  return manner
end

---@param clip celplay.Clip
---@param manner celplay.Manner
---@return celplay.Play
function plays.of(clip, manner)
  local play = plays.manner(manner) --[[@as celplay.Play]]
  play.clip, play.track = clip, tracks.of(clip, manner.passes or clip.passes)
  return play
end

--- A play that has not begun. Its `fit` goes by the length that the clip has now.
---@param clip celplay.Clip
---@param manner celplay.Manner
---@return celplay.Play
function plays.fitted(clip, manner)
  local play = plays.of(clip, manner)
  if play.fit then
    -- Rounding up ends it on time, and not one update late.
    local rate = math.ceil(clock.duration(clip, play.track.passes) * USUAL.rate / math.max(1, clock.ticks(play.fit)))
    play.rate = tracks.times(rate, play.speed or 1)
  end
  return play
end

--- A copy that differs in one thing.
---@param play celplay.Play
---@param key string
---@param value any
---@return celplay.Play
function plays.with(play, key, value)
  local copy = plays.of(play.clip, play)
  copy[key] = value
  return copy
end

---@param clip celplay.Clip
---@param name any
function plays.expectTag(clip, name)
  local known = {}
  if clip.art.isConverted then
    errors.raise(clip.art.path, "its pack is of format version 1, which cannot hold a tag", "pack it again")
  end
  for index, tag in ipairs(clip.tags) do
    if tag.name == name then
      return
    end
    known[index] = tag.name
  end
  local message = errors.unknown("inner tag", name, known, "the clip has none")
  errors.raise(clip.art.path, "clip " .. errors.quoted(clip.name) .. ": " .. message)
end

---@param clip celplay.Clip
---@param options celplay.PlayOptions
local function check(clip, options)
  if type(options) ~= "table" then
    errors.raise(nil, "play options are a table, such as { speed = 2 }, and not " .. tostring(options))
  end
  for key, value in pairs(options) do
    local isValid = type(value) == TYPES[key] and (key ~= "ending" or ENDINGS[value])
    if not isValid or ((key == "passes" or key == "step") and (value % 1 ~= 0 or value < 0)) then
      errors.raise(nil, ("%s = %s is no play option"):format(tostring(key), tostring(value)),
        "they are speed, fit, passes, step, hold, and ending (hold_last, hold_first or hide)")
    end
  end
  if (options.passes or 0) > MOST_PASSES then
    errors.raise(nil, ("a clip plays at most %d passes"):format(MOST_PASSES), "`passes = 0` is endless")
  elseif options.hold then
    plays.expectTag(clip, options.hold)
  end
end

---@param clip celplay.Clip
---@param options? celplay.PlayOptions
---@return celplay.Play
function plays.new(clip, options)
  if not options then
    clip.ownPlay = clip.ownPlay or plays.of(clip, USUAL)
    return clip.ownPlay
  end
  check(clip, options)
  local play, speed = plays.of(clip, options --[[@as any]]), options.speed or 1
  speed = speed - speed == 0 and speed or 1
  play.rate, play.backwards, play.speed = tracks.times(USUAL.rate, speed), speed < 0, play.fit and speed
  return play.fit and plays.fitted(clip, play) or play
end

return plays
