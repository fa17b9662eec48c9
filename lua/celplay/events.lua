-- Reads events from the steps that an update crossed, in the order that celplay-core gives them.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")

local yield = coroutine.yield

---@alias celplay.EventKind "started"|"marker"|"frame"|"tag"|"looped"|"finished"|"interrupted"

local events = {}

--- Reports the inner tags that hold the frame `inside` and not the frame `outside`. Leaving goes innermost first.
---@param clip celplay.Clip
---@param inside? integer
---@param outside? integer
---@param entered boolean
local function crossTags(clip, inside, outside, entered)
  local tags, art = clip.innerTags, clip.art
  if not tags or not inside then
    return
  end
  local here, there = art:frame(inside).number, outside and art:frame(outside).number or -1
  for at = entered and 1 or #tags - 2, entered and #tags or 1, entered and 3 or -3 do
    local from, to = tags[at + 1], tags[at + 2]
    if from <= here and here <= to and not (from <= there and there <= to) then
      yield("tag", tags[at], entered)
    end
  end
end

---@param clip celplay.Clip
---@param frame integer
---@param before? integer
local function enterFrame(clip, frame, before)
  crossTags(clip, before, frame, false)
  crossTags(clip, frame, before, true)
  yield("frame", frame)
  for _, text in ipairs(clip.art:textsOf(frame)) do
    yield("marker", text)
  end
end

---@param stretch celplay.Stretch
local function walk(stretch)
  local clip, isEndless = stretch.play.clip, stretch.play.passes == 0
  local step, frame = stretch.from, clock.frame(clip, stretch.from)
  if stretch.started then
    yield("started", clip.name)
  end
  if stretch.entering then
    enterFrame(clip, frame)
  elseif stretch.started and not stretch.cut then
    crossTags(clip, frame, nil, true)
  end
  for _ = 1, stretch.entered do
    if isEndless and step % #clip.cycle == (stretch.stride > 0 and 0 or 1 % #clip.cycle) then
      yield("looped", clip.name)
    end
    local before = frame
    step = step + stretch.stride
    frame = clock.frame(clip, step)
    enterFrame(clip, frame, before)
  end
  if stretch.ended then
    crossTags(clip, not (stretch.started and stretch.cut) and frame or nil, nil, false)
    yield((isEndless or stretch.cut) and "interrupted" or "finished", clip.name)
  end
end

local function nothing() end

--- An iterator over the events of some stretches. They cost nothing until they are read.
---@param stretches? celplay.Stretch[]
---@return fun(): celplay.EventKind?, string|integer, boolean?
function events.of(stretches)
  return not stretches and nothing or coroutine.wrap(function()
    for _, stretch in ipairs(stretches or {}) do
      walk(stretch)
    end
  end)
end

return events
