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
  return { name = name, isPeer = name == "peachy", load = load, run = function()
    load()
    return 1
  end }
end

--- Releasing the texture keeps the next load from sharing it.
local function ours(useNative, ...)
  celplay.useNative = useNative
  local image = celplay.load(...).image
  return image ~= ... and image:release()
end

local function cases(peachy, json)
  local png, shipped = json:gsub("json$", "png"), "shipped/" .. json
  local image = love.graphics.newImage(png)
  return {
    contestant("peachy", function() peachy.new(json, image) end),
    contestant("pack", function() ours(false, image, shipped) end),
    contestant("pack, beside its source", function() ours(false, image, json) end),
    contestant("native library", function() ours(true, image, json) end),
  }, {
    contestant("peachy", function() peachy.new(json, love.graphics.newImage(png)).image:release() end),
    contestant("pack", function() ours(false, shipped) end),
    contestant("pack, beside its source", function() ours(false, json) end),
    contestant("native library", function() ours(true, json) end),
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

--- Otherwise one contestant would pay for the garbage that another had left.
local function raceLoads(contestants)
  return race.run(contestants, collectgarbage)
end

--- `files` has the contestants of each file.
local function geometricMeans(files)
  local means = {}
  for _, contestants in ipairs(files) do
    for index, time in ipairs(raceLoads(contestants)) do
      means[index] = (means[index] or 1) * time ^ (1 / #files)
    end
  end
  return means
end

--- Each contestant loads every file once, as a game does when it starts.
local function totals(files)
  local all = {}
  for index in ipairs(files[1]) do
    all[index] = { run = function()
      for _, contestants in ipairs(files) do
        contestants[index].load()
      end
      return 1
    end }
  end
  return raceLoads(all)
end

--- peachy reads no native file, so it gets the export.
local function nativeFile(peachy)
  local contestants = {
    select(2, cases(peachy, "knight/knight.json"))[1],
    contestant("native library, .aseprite", function() ours(true, "knight.aseprite") end),
  }
  race.print("load, with its texture: the knight's native file", "µs", contestants, raceLoads(contestants))
end

local function exports(peachy, folder)
  celplay.log = function() end
  for kind, title in ipairs({ "with the image given", "with its texture" }) do
    local files = {}
    for _, json in ipairs(exportsIn(folder, {})) do
      local contestants = select(kind, cases(peachy, json))
      files[#files + 1] = allRun(contestants) and contestants or nil
    end
    local heading = ("load, %s: %%s of %d in %s"):format(title, #files, folder)
    race.print(heading:format("geometric mean"), "µs", files[1] or {}, geometricMeans(files))
    if #files > 1 then
      race.print(heading:format("all"), "µs", files[1], totals(files))
    end
  end
end

return { nativeFile = nativeFile, exports = exports }
