-- Plays the scenarios that Rust has played, and holds each line against the one that Rust wrote.

local celplay = require("celplay")
local expect = require("expect")

local function describe(animator)
  local parts = { animator:getClip(), tostring(animator:getFrame()), tostring(animator:isFinished()) }
  for kind, name, entered in animator:events() do
    parts[#parts + 1] = kind .. " " .. name .. (kind == "tag" and (entered and " entered" or " left") or "")
  end
  for name, x, y, w, h in animator:boxes() do
    parts[#parts + 1] = expect.joined(name, x, y, w, h)
  end
  for x, y, w, h in animator:hitWindow("blade") do
    parts[#parts + 1] = expect.joined("swept", x, y, w, h)
  end
  return table.concat(parts, "|")
end

local tests = {}
for _, sprite in ipairs(require("played")) do
  tests[sprite.file] = function()
    local sheet = celplay.load(sprite.file)
    for turn = 0, 2 * #sprite.scenarios - 1 do
      local calls, round, animator = sprite.scenarios[math.floor(turn / 2) + 1], turn % 2 + 1, sheet:animator()
      for index, call in ipairs(calls) do
        animator[call.method](animator, unpack(call.arguments))
        -- Some updates go unobserved, because an animator catches up only when it is looked at.
        if call.method == "update" and (round == 1 or index % 5 == 0) then
          expect.values(index .. " " .. call.line, index, describe(animator))
        end
      end
    end
    for _, clip in ipairs(sprite.clips) do
      local animation = sheet.anims[clip.name]
      expect.values(expect.joined(clip.name, clip.steps), clip.name, #animation.frames)
      for _, moment in ipairs(clip.moments) do
        animation:update(moment.dt)
        expect.values(clip.name .. " " .. moment.line, clip.name, animation.position, animation.status)
      end
    end
  end
end
return tests
