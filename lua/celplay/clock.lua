-- The step clock: which step of a clip shows at a time. Its twin is `Track` in celplay-core, and shared scenarios hold
-- the two equal.
--
-- Time is whole ticks. Steps count from 1, on through the repeats of the cycle, and below 1 before it.

local floor = math.floor

local NO_TAGS = {}
--- Ten years. Even at the highest speed, the steps of that time are a number that Lua counts exactly.
local MOST_TICKS = 2 ^ 50

local clock = {}

clock.TICKS_PER_MS = 3600
clock.TICKS_PER_SECOND = 3600000

--- A run of steps in which an inner tag shows, and how it goes round while it is held.
---@class celplay.Round
---@field tag string
---@field first integer A step of the cycle.
---@field last integer
---@field steps integer How many go round: the last ones going forwards, and the first going backwards.
---@field move? celplay.Move That of going back.
---@field clips? table<integer, celplay.Clip> Those steps as an endless clip, by stride.

--- How far the origin moves: x and y going forwards, and x and y going backwards.
---@alias celplay.Move number[]

--- A baked clip. The fields from `art` on are added here.
---@class celplay.Clip: celplay.UserData
---@field name string
---@field passes integer How many one-way passes it plays. 0 is endless.
---@field cycle integer[] The frame of each step of one cycle.
---@field runs? integer[] The number of steps in one, two and three passes, unless each pass is one cycle.
---@field tags {name: string, from: integer, to: integer}[] Its inner tags, by timeline number.
---@field rounds? celplay.Round[]
---@field moves? celplay.Move[] That of entering each step of the cycle.
---@field art celplay.Art
---@field starts integer[] When each step of the cycle begins, and then when the cycle ends.
---@field round? integer Which round of the clip of its name it stands for, if it is only that.
---@field lists? table<string, any> The lists that anim8 has, once a game has asked for one.
---@field ownPlay? celplay.Play How it plays with no options.
---@field tracks? table<integer, celplay.Track> By number of passes.

--- The nearest whole number of ticks. NaN and infinity are no time.
---@param seconds number
---@return integer
function clock.ticks(seconds)
  local ticks = floor(seconds * clock.TICKS_PER_SECOND + 0.5)
  return ticks - ticks == 0 and math.max(-MOST_TICKS, math.min(ticks, MOST_TICKS)) or 0
end

---@param clip celplay.Clip
---@param step integer
---@return celplay.Frame
function clock.frame(clip, step)
  local cycle = clip.cycle
  return clip.art.frames[cycle[(step - 1) % #cycle + 1]]
end

---@param clip celplay.Clip
---@param step integer
---@return integer ticks
function clock.length(clip, step)
  return clock.frame(clip, step).ms * clock.TICKS_PER_MS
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
---@param clip table
---@param art celplay.Art
---@return celplay.Clip
function clock.prepare(clip, art)
  local starts = { 0 }
  for step, frame in ipairs(clip.cycle) do
    starts[step + 1] = starts[step] + art.frames[frame].ms * clock.TICKS_PER_MS
  end
  clip.art, clip.starts, clip.tags = art, starts, clip.tags or NO_TAGS
  return clip
end

--- The steps that a hold goes round, as an endless clip.
---@param clip celplay.Clip
---@param index integer Among the clip's rounds.
---@param stride 1|-1
---@return celplay.Clip
function clock.round(clip, index, stride)
  local round = clip.rounds[index]
  round.clips = round.clips or {}
  if not round.clips[stride] then
    local before, cycle, moves = stride > 0 and round.last - round.steps or round.first - 1, {}, {}
    for step = 1, round.steps do
      cycle[step], moves[step] = clip.cycle[before + step], clip.moves and clip.moves[before + step]
    end
    moves[stride > 0 and 1 or round.steps] = round.move
    local own = { name = clip.name, passes = 0, cycle = cycle, tags = clip.tags, round = index }
    own.moves = clip.moves and moves
    round.clips[stride] = clock.prepare(own, clip.art)
  end
  return round.clips[stride]
end

---@param tag {from: integer, to: integer}
---@param frame? celplay.Frame
---@return boolean
function clock.isInTag(tag, frame)
  return frame ~= nil and tag.from <= frame.number and frame.number <= tag.to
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
