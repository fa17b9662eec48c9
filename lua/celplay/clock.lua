-- The step clock: which step of a clip shows at a time. Its twin is `Track` in celplay-core, and shared scenarios hold
-- the two equal.
--
-- Time is whole ticks. Steps count from 1, on through the repeats of the cycle, and below 1 before it.

local floor = math.floor

local clock = {}

clock.TICKS_PER_MS = 3600
clock.TICKS_PER_SECOND = 3600000

--- A baked clip. The fields from `art` on are added here.
---@class celplay.Clip
---@field name string
---@field passes integer How many one-way passes it plays. 0 is endless.
---@field cycle integer[] The frame of each step of one cycle.
---@field runs? integer[] The number of steps in one, two and three passes, unless each pass is one cycle.
---@field innerTags? (string|integer)[] The name, first and last timeline number of each tag within it.
---@field data? string The tag's user text.
---@field properties? table<string, any>
---@field art celplay.Art
---@field starts integer[] When each step of the cycle begins, and then when the cycle ends.
---@field duration integer Of its own run or cycle.
---@field lists? table<string, any> The lists that anim8 has, once a game has asked for one.
---@field ownPlay? celplay.Play How it plays with no options.
---@field links? table<integer, celplay.Links> By number of passes.

--- The nearest whole number of ticks. NaN and infinity are no time.
---@param seconds number
---@return integer
function clock.ticks(seconds)
  local ticks = floor(seconds * clock.TICKS_PER_SECOND + 0.5)
  return ticks - ticks == 0 and ticks or 0
end

---@param clip celplay.Clip
---@param step integer
---@return integer
function clock.frame(clip, step)
  local cycle = clip.cycle
  return cycle[(step - 1) % #cycle + 1]
end

---@param clip celplay.Clip
---@param step integer
---@return integer ticks
function clock.length(clip, step)
  return clip.art.durations[clock.frame(clip, step)] * clock.TICKS_PER_MS
end

--- The number of steps in a run of so many passes, or in one cycle if that is 0.
---@param clip celplay.Clip
---@param passes integer
---@return integer
function clock.count(clip, passes)
  local runs = clip.runs
  if passes == 0 or not runs then
    return #clip.cycle * math.max(passes, 1)
  end
  return runs[2 - passes % 2] + floor((passes - 1) / 2) * (runs[3] - runs[1])
end

--- Adds the times that the functions below need.
---@param clip celplay.Clip
---@return celplay.Clip
function clock.prepare(clip)
  local starts, cycle, durations = { 0 }, clip.cycle, clip.art.durations
  for step = 1, #cycle do
    starts[step + 1] = starts[step] + durations[cycle[step]] * clock.TICKS_PER_MS
  end
  clip.starts = starts
  clip.duration = clock.duration(clip, clip.passes)
  return clip
end

---@param clip celplay.Clip
---@param step integer
---@return integer ticks
function clock.start(clip, step)
  local starts, count = clip.starts, #clip.cycle
  return floor((step - 1) / count) * starts[count + 1] + starts[(step - 1) % count + 1]
end

--- How long a run of so many passes takes, or one cycle if that is 0.
---@param clip celplay.Clip
---@param passes integer
---@return integer ticks
function clock.duration(clip, passes)
  return clock.start(clip, clock.count(clip, passes) + 1)
end

--- The step that shows at a time. A step lasts from its start up to, not including, its end.
---@param clip celplay.Clip
---@param ticks number
---@return integer
function clock.stepAt(clip, ticks)
  local starts, count = clip.starts, #clip.cycle
  local within = ticks % starts[count + 1]
  local low, high = 1, count
  while low < high do
    local middle = high - floor((high - low) / 2)
    if starts[middle] <= within then
      low = middle
    else
      high = middle - 1
    end
  end
  return floor(ticks / starts[count + 1]) * count + low
end

return clock
