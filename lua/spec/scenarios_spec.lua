-- Replays `tests/scenarios` in plain Lua 5.1 and LuaJIT, from packs that the program in `CELPLAY` writes.

local json = require("dkjson")
local lfs = require("lfs")

local folder = io.popen("mktemp -d"):read("*l")

local function read(path)
  local file = io.open(path, "rb")
  return file and file:read("*a"), file and file:close()
end

--- A shipped game that has no window needs only these.
_G.love = {
  filesystem = {
    getInfo = function(path) return lfs.attributes(folder .. "/" .. path) and { type = "file" } end,
    read = function(path) return read(folder .. "/" .. path) end,
  },
}

local celplay = require("celplay")
celplay.log = function() end

local function load(path, options)
  local flags = require("celplay.request").advice({ path = path, options = options }):match("celplay(.*)`")
  os.execute(("rm -rf %s/* && cp --parents %s* %s"):format(folder, path:match("^(.*%.)"), folder))
  if options.palette then
    os.execute(("cp --parents %s %s"):format(options.palette, folder))
  end
  os.execute(("cd %s && '%s' %s >/dev/null 2>&1"):format(folder, os.getenv("CELPLAY"), flags))
  os.execute(("find %s -type f ! -name '*.celplay.*' -delete"):format(folder))
  return celplay.load(path, options)
end

local function cue(method)
  return function(run, clip, given)
    local options = { speed = given.speed, passes = given["repeat"], ending = given.ending, hold = given.hold }
    options.step = given.start_step and given.start_step + 1
    run.hero[method](run.hero, clip, next(options) and options)
  end
end

local function plain(method)
  return function(run, ...) run.hero[method](run.hero, ...) end
end

local CALLS = {
  play = cue("play"), set = cue("set"), restart = cue("restart"), queue = cue("queue"),
  advance = plain("update"), seek_time = plain("seek"), freeze = plain("freeze"), stop = plain("stop"),
  release = plain("release"), speed = plain("setSpeed"), flip = plain("setFlip"), show_part = plain("showPart"),
  pause = function(run, isPaused) run.hero[isPaused and "pause" or "resume"](run.hero) end,
  seek_step = function(run, step) run.hero:gotoStep(step + 1) end,
  place = function(run, ...) run.place = { ... } end,
  reload = function(run, path) run.sheet:replace(load(path, run.scenario.options).art) end,
  snapshot = function(run) run.saved = json.encode(run.hero:snapshot()) end,
  restore = function(run) run.hero:restore((json.decode(run.saved))) end,
}

--- Rust answers that a name is absent where Lua raises an error, if the sprite never has it.
local function has(run, noun, name)
  return run.sheet.art:namesOf(noun)[name]
end

local ANSWERS = {
  clip = function(run) return run.hero:getClip() end,
  finished = function(run) return run.hero:isFinished() end,
  frame = function(run) return (run.hero:getFrame() or 0) - 1 end,
  time = function(run) return (run.hero:getTime()) end,
  motion = function(run) return { run.hero:motion() } end,
}

function ANSWERS.events(run, list)
  for kind, name, entered in run.hero:events() do
    local crossing = kind == "tag" and (entered and " entered" or " left") or ""
    list[#list + 1] = kind .. " " .. (kind == "frame" and name - 1 or name) .. crossing
  end
  return list
end

function ANSWERS.boxes(run, list)
  for name, x, y, w, h, text in run.hero:boxes(unpack(run.place)) do
    list[#list + 1] = { name, x, y, w, h, text or "" }
  end
  return list
end

--- Lua asks for one name at a time, so this takes the order of the names from what is expected.
function ANSWERS.window(run, list, expected)
  local byName = {}
  for name in pairs(run.sheet.art:namesOf("box")) do
    byName[name] = {}
    for x, y, w, h, swing, text in run.hero:hitWindow(name, unpack(run.place)) do
      table.insert(byName[name], { name, x, y, w, h, text or "", swing })
    end
  end
  for _, box in ipairs(expected) do
    list[#list + 1] = table.remove(byName[box[1]], 1)
  end
  for _, further in pairs(byName) do
    list[#list + 1] = further[1]
  end
  return list
end

function ANSWERS.points(run, list)
  for _, name in ipairs(run.scenario.points) do
    local point = has(run, "point", name) and { name, run.hero:point(name, unpack(run.place)) }
    list[#list + 1] = point and point[2] and point
  end
  return list
end

function ANSWERS.tags(run, list)
  for _, name in ipairs(run.scenario.tags) do
    list[#list + 1] = has(run, "inner tag", name) and run.hero:inTag(name) and name or nil
  end
  return list
end

function ANSWERS.mounts(run, list)
  for _, names in ipairs(run.scenario.mounts) do
    local x, y, r, flipX = run.hero:mount(names[1], names[2], unpack(run.place))
    list[#list + 1] = x and { names[1], x, y, r, flipX }
  end
  return list
end

function ANSWERS.quads(run, list)
  _G.love.graphics = {
    draw = function(_, quad, x, y, _, sx, sy, ox, oy)
      local _, _, w, h = quad:getViewport()
      local left, top = x - ox * sx + math.min(w * sx, 0), y - oy * sy + math.min(h * sy, 0)
      list[#list + 1] = { left, top, w * math.abs(sx), h * math.abs(sy), sx < 0, sy < 0 }
    end,
  }
  run.hero:draw(run.place[1], run.place[2], 0, run.place[3], run.place[4])
  _G.love.graphics = nil
  return list
end

local function isNear(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b or type(a) == "number" and type(b) == "number" and math.abs(a - b) <= 0.001
  end
  for index = 1, math.max(#a, #b) do
    if not isNear(a[index], b[index]) then
      return false
    end
  end
  return true
end

--- `between` may stand for what must change nothing.
local function replay(scenario, between)
  local sheet, expected = load(scenario.sprite, scenario.options), {}
  local run = { scenario = scenario, sheet = sheet, hero = sheet:animator(), place = { 0, 0, 1, 1 } }
  for line, call in ipairs(scenario.calls) do
    if call[1] == "expect" then
      between(run)
      for key, value in pairs(call[2]) do
        expected[key] = value
      end
      for key, value in pairs(expected) do
        local got = ANSWERS[key](run, {}, value)
        if not isNear(got, value) then
          error(("line %d, %s: wanted %s, got %s"):format(line + 1, key, json.encode(value), json.encode(got)))
        end
      end
    else
      CALLS[call[1]](run, unpack(call, 2))
    end
  end
end

describe("the scenario", function()
  teardown(function() os.execute("rm -r " .. folder) end)

  for name in lfs.dir("tests/scenarios") do
    local scenario = name:find("%.json$") and json.decode((read("tests/scenarios/" .. name)))
    if scenario and not table.concat(scenario.needs, " "):find("machine") then
      it(name, function() replay(scenario, function() end) end)

      it(name .. ", on a new animator from a snapshot at every turn", function()
        replay(scenario, function(run)
          local saved = json.encode(run.hero:snapshot())
          run.hero = run.sheet:animator()
          run.hero:restore((json.decode(saved)))
        end)
      end)
    end
  end
end)
