-- Reads events from the steps that an update crossed, in the order that celplay-core gives them.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.rows"
local rows = require(ROOT .. "rows")

local add, isInTag = rows.add, clock.isInTag

---@alias celplay.EventKind "started"|"marker"|"frame"|"tag"|"looped"|"finished"|"interrupted"

--- The events of a log, worked out a step at a time.
---@class celplay.Walk: celplay.Rows
---@field log? celplay.Log
---@field stretch integer
---@field crossed integer How many steps of that stretch are done.

local events = {
  KINDS = {
    started = true, marker = true, frame = true, tag = true, looped = true, finished = true, interrupted = true,
  },
}

--- Reports the inner tags that hold the frame `inside` and not the frame `outside`. Leaving goes innermost first.
---@param walk celplay.Walk
---@param clip celplay.Clip
---@param inside? celplay.Frame
---@param outside? celplay.Frame
---@param entered boolean
local function crossTags(walk, clip, inside, outside, entered)
  local tags = clip.tags
  for index = 1, #tags do
    local tag = tags[entered and index or #tags + 1 - index]
    if isInTag(tag, inside) and not isInTag(tag, outside) then
      add(walk, "tag", tag.name, entered)
    end
  end
end

---@param walk celplay.Walk
---@param clip celplay.Clip
---@param frame celplay.Frame
---@param before? celplay.Frame
local function enterFrame(walk, clip, frame, before)
  crossTags(walk, clip, before, frame, false)
  crossTags(walk, clip, frame, before, true)
  add(walk, "frame", frame.index)
  for index = 1, frame.markers and #frame.markers or 0 do
    add(walk, "marker", frame.markers[index])
  end
end

---@param walk celplay.Walk
---@return boolean
local function refill(walk)
  local stretch = walk.log[walk.stretch]
  if not stretch then
    walk.log = nil
    return false
  end
  local clip, crossed = stretch.clip, walk.crossed
  local step = stretch.from + crossed * stretch.stride
  local frame = clock.frame(clip, step)
  if crossed == 0 and stretch.started then
    add(walk, "started", clip.name)
    if stretch.entering then
      enterFrame(walk, clip, frame)
    elseif not stretch.cut then
      crossTags(walk, clip, frame, nil, true)
    end
  end
  if crossed < stretch.entered then
    if stretch.loops and (stretch.stride > 0 and step or step - 1) % #clip.cycle == 0 then
      add(walk, "looped", clip.name)
    end
    enterFrame(walk, clip, clock.frame(clip, step + stretch.stride), frame)
    walk.crossed = crossed + 1
    return true
  end
  if stretch.ended then
    crossTags(walk, clip, not (stretch.started and stretch.cut) and frame or nil, nil, false)
    add(walk, stretch.ended, clip.name)
  end
  walk.stretch, walk.crossed = walk.stretch + 1, 0
  return true
end

--- For `rows.next`. The events cost nothing until they are read.
---@param log celplay.Log
---@return celplay.Walk
function events.walk(log)
  local walk = rows.new() --[[@as celplay.Walk]]
  walk.log, walk.stretch, walk.crossed, walk.refill = log, 1, 0, refill
  return walk
end

return events
