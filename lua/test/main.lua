-- Runs one suite in real LÖVE: `love GAME SUITE WAY`, where WAY is `native` or `pack`. A shipped game gets none.
-- `crates/celplay-cli/tests/program/love.rs` sets the game's folder up.

local celplay = require("celplay")

local function run(suite, way)
  celplay.useNative, celplay.log = way ~= "pack", function() end
  assert(way ~= "native" or not require("celplay.importer").fault())
  local names, failed = {}, 0
  local tests = require(suite or "shipped")
  for name in pairs(tests) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local passed, message = xpcall(tests[name], debug.traceback)
    if not passed then
      failed = failed + 1
      print(("%s: %s"):format(name, message))
    end
  end
  return #names > 0 and failed == 0
end

function love.run()
  local ran, passed = xpcall(function() return run(arg[2], arg[3]) end, debug.traceback)
  print(ran and "" or passed)
  print(ran and passed and "The suite has passed." or "The suite has failed.")
  return function() return ran and passed and 0 or 1 end
end
