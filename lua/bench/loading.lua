-- Times loading, over every export in a folder that peachy loads too. `shipped/` has the same folders with packs alone.

local celplay = require("celplay")
local race = require("race")

local function exportsIn(folder, found)
  for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
    local path = folder .. "/" .. name
    if love.filesystem.getInfo(path, "directory") then
      exportsIn(path, found)
    elseif name:find("%.json$") and love.filesystem.getInfo((path:gsub("json$", "png"))) then
      found[#found + 1] = path
    end
  end
  return found
end

local function contestant(name, load)
  return { name = name, isPeer = name == "peachy", run = function()
    for _ = 1, 10 do
      load()
    end
    return 10
  end }
end

local function ours(useNative, ...)
  celplay.useNative = useNative
  return celplay.load(...)
end

--- A frame is read when it first shows, so this is the most that a load leaves for later.
local function useEveryFrame(sheet)
  for _, anim in pairs(sheet.anims) do
    assert(anim.frames)
  end
end

local function cases(peachy, json)
  local png, shipped = json:gsub("json$", "png"), "shipped/" .. json
  local image = love.graphics.newImage(png)
  return {
    contestant("peachy", function() peachy.new(json, image) end),
    contestant("pack", function() ours(false, image, shipped) end),
    contestant("pack, using every frame", function() useEveryFrame(ours(false, image, shipped)) end),
    contestant("pack, beside its source", function() ours(false, image, json) end),
    contestant("native module", function() ours(true, image, json) end),
    contestant("only reading the JSON", function() love.filesystem.read(json) end),
  }, {
    contestant("peachy", function() peachy.new(json, love.graphics.newImage(png)) end),
    contestant("pack", function() ours(false, shipped) end),
    contestant("pack, using every frame", function() useEveryFrame(ours(false, shipped)) end),
    contestant("pack, beside its source", function() ours(false, json) end),
    contestant("native module", function() ours(true, json) end),
  }
end

local function allRun(contestants)
  for _, each in ipairs(contestants) do
    if not pcall(each.run) then
      return false
    end
  end
  return true
end

return function(peachy, folder)
  celplay.log = function() end
  for kind, title in ipairs({ "with the image given", "with its texture" }) do
    local logs, count, names = {}, 0, {}
    for _, json in ipairs(exportsIn(folder, {})) do
      local contestants = select(kind, cases(peachy, json))
      if allRun(contestants) then
        count, names = count + 1, contestants
        -- Otherwise one contestant would reuse the textures that another had just left, or pay for freeing them.
        for index, time in ipairs(race.run(contestants, collectgarbage)) do
          logs[index] = (logs[index] or 0) + math.log(time)
        end
      end
    end
    for index, sum in ipairs(logs) do
      logs[index] = math.exp(sum / count)
    end
    race.print(("load, %s: geometric mean of %d in %s"):format(title, count, folder), "µs", names, logs)
  end
end
