local now = love.timer.getTime

local race = {}

function race.median(times)
  table.sort(times)
  return times[math.ceil(#times / 2)]
end

--- Runs the contestants in turn, round after round, and gives each one's median time for a call.
--- `between` runs before each turn, and is not timed.
function race.run(contestants, between)
  local times = {}
  for _ = 1, 15 do
    for index, contestant in ipairs(contestants) do
      love.graphics.present()
      if between then
        between()
      end
      local start = now()
      local calls = contestant.run()
      times[index] = times[index] or {}
      table.insert(times[index], (now() - start) / calls)
    end
  end
  for index in ipairs(contestants) do
    times[index] = race.median(times[index])
  end
  return times
end

--- Prints each time against the best peer's.
function race.print(title, unit, contestants, times)
  local best = math.huge
  for index, contestant in ipairs(contestants) do
    best = contestant.isPeer and math.min(best, times[index]) or best
  end
  print(title)
  for index, contestant in ipairs(contestants) do
    local shown = times[index] * (unit == "ns" and 1e9 or 1e6)
    local ratio = best < math.huge and ("  %6.2fx"):format(best / times[index]) or ""
    print(("  %-26s %8.1f %s%s"):format(contestant.name, shown, unit, ratio))
  end
end

return race
