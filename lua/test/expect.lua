local expect = {}

--- Its values as one text.
function expect.joined(...)
  local texts = {}
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    texts[index] = tostring(value == 0 and 0 or value)
  end
  return table.concat(texts, " ")
end

function expect.values(wanted, ...)
  local got = expect.joined(...)
  if got ~= wanted then
    error(("wanted %q, got %q"):format(wanted, got), 2)
  end
end

function expect.error(part, action, ...)
  local passed, message = pcall(action, ...)
  if passed or not tostring(message):find(part, 1, true) then
    error(("wanted an error with %q, got %s"):format(part, tostring(message)), 2)
  end
end

--- The last update's events, but for frames.
function expect.told(animator)
  local told = {}
  for kind, name in animator:events() do
    told[#told + 1] = kind ~= "frame" and kind .. " " .. name or nil
  end
  return table.concat(told, ", ")
end

return expect
