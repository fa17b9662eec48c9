-- Hot reload, on real files. Without the native library, each save is followed by a real `celplay pack --lua`.

local celplay = require("celplay")
local expect = require("expect")

local PATH = love.filesystem.getSource() .. "/live.json"
local ORIGINAL = love.filesystem.read("knight.json")

local function save(text)
  local file = assert(io.open(PATH, "wb"))
  file:write(text)
  file:close()
  if not celplay.useNative then
    os.execute(("'%s' pack --lua '%s' >/dev/null 2>&1"):format(os.getenv("CELPLAY"), PATH))
  end
end

--- Polls as a game would, and gives the number of reloads and what was logged.
local function poll(seconds, isDone)
  local reloads, logged, deadline = 0, {}, love.timer.getTime() + seconds
  celplay.log = function(message) logged[#logged + 1] = message end
  while love.timer.getTime() < deadline and not (isDone and isDone(reloads, logged)) do
    reloads = reloads + #celplay.reload()
    love.timer.sleep(0.005)
  end
  return reloads, logged
end

local function reloaded(text)
  save(text)
  local reloads, logged = poll(20, function(count) return count > 0 end)
  assert(reloads > 0, "the reload never came")
  return table.concat(logged, "\n")
end

local function start()
  collectgarbage()
  save(ORIGINAL)
  local sheet = celplay.load("live.json")
  local hero = sheet:animator()
  hero:play("run")
  hero:update(0.25)
  sheet.anims.run:update(0.25)
  return sheet, hero, sheet.anims.run
end

local tests = {}

tests["instances keep their clip and time through saves within one second and of one size"] = function()
  local _, hero, run = start()
  for _, case in ipairs({ { "90", "0.25 0.54 0.25 3" }, { "50", "0.25 0.3 0.25 6" } }) do
    reloaded((ORIGINAL:gsub('"duration": 80', '"duration": ' .. case[1])))
    local time, duration = hero:getTime()
    expect.values(case[2], time, duration, run.timer, run.position)
  end
end

tests["only a change of content reloads, even one that comes before the first look and has an old date"] = function()
  local function backdate()
    os.execute(("touch -d 2020-01-01 '%s'*"):format(PATH:sub(1, -#"json" - 1)))
  end
  start()
  expect.values("0", (poll(0.2)))
  local sheet = start()
  save((ORIGINAL:gsub('"idle"', '"rest"')))
  backdate()
  poll(20, function() return sheet.anims.rest end)
  expect.values("rest 0", sheet.clips[1], (poll(0.2)))
end

tests["a broken file keeps the old sprite, is logged once, and recovers"] = function()
  local sheet, hero = start()
  save(ORIGINAL:sub(1, 500))
  local _, first = poll(20, function(_, logged) return #logged > 0 end)
  local reloads, later = poll(1)
  expect.values("1 0 0 run", #first, reloads, #later, hero:getClip())
  reloaded((ORIGINAL:gsub('"idle"', '"rest"')))
  expect.values("4", #sheet.anims.rest.frames)
end

tests["a deleted clip is interrupted, and the first clip plays"] = function()
  local _, hero, run = start()
  assert(reloaded((ORIGINAL:gsub('"run"', '"dash"'))):find('no clip is named "run"', 1, true))
  hero:update(0.001)
  expect.values("interrupted run, started idle 4", expect.told(hero), #run.frames)
end

tests["a name in anims never plays another clip"] = function()
  local sheet, _, run = start()
  reloaded((ORIGINAL:gsub('"run"', '"dash"')))
  run:update(0.1)
  expect.values("nil 6", sheet.anims.run, #sheet.anims.dash.frames)
  reloaded(ORIGINAL)
  expect.values("true 6 nil", sheet.anims.run == run, #run.frames, sheet.anims.dash)
end

tests["a queued clip is fitted by its new length"] = function()
  local sheet, hero = start()
  hero:restart("attack")
  hero:queue("run", { fit = 1 })
  local restored, saved = sheet:animator(), hero:snapshot()
  reloaded((ORIGINAL:gsub('"duration": 80', '"duration": 50')))
  restored:restore(saved)
  for _, each in ipairs({ hero, restored }) do
    each:update(select(2, each:getTime()) + 0.5)
    expect.values("run 0.15 0.3", each:getClip(), each:getTime())
  end
end

tests["a stopped animator whose clip is deleted shows the first step of the first clip"] = function()
  local _, hero = start()
  hero:setSpeed(-1)
  hero:stop()
  reloaded((ORIGINAL:gsub('"run"', '"dash"')))
  expect.values("idle false 1 4", hero:getClip(), hero:isPlaying(), hero:getStep())
end

return tests
