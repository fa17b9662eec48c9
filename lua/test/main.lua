-- Runs one suite in real LÖVE: `love GAME SUITE WAY`, where WAY is `native` or `pack`.
-- `crates/celplay-cli/tests/program/love.rs` sets the game's folder up.

local celplay = require("celplay")

local function run(suite, way)
  celplay.useNative, celplay.log = way == "native", function() end
  local names, failed = {}, 0
  local tests = require(suite)
  for name in pairs(tests) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local passed, message = xpcall(tests[name], debug.traceback)
    failed = failed + (passed and 0 or 1)
    io.stderr:write(passed and "" or ("FAILED %s: %s\n"):format(name, message))
  end
  return #names > 0 and failed == 0
end

function love.run()
  local ran, passed = xpcall(function() return run(arg[2], arg[3]) end, debug.traceback)
  io.stderr:write(ran and "" or passed .. "\n")
  return function() return ran and passed and 0 or 1 end
end
