-- Each refusal of a pack advises a command, or else a call. After either, the same load works.

local celplay = require("celplay")
local expect = require("expect")

local function shell(command)
  os.execute(("cd '%s' && { %s; } >/dev/null 2>&1"):format(love.filesystem.getSource(),
    (command:gsub("celplay pack", "'" .. os.getenv("CELPLAY") .. "' pack"))))
end

local RENAME = [[sed -i 's/"idle"/"rest"/' @/knight.json]]

--- How to spoil a folder `@` that holds the knight, what that leads to, and the arguments of `load`.
local CASES = {
  { "true", "it has no pack", "@/knight.aseprite" },
  { "true", "it has no pack", "@/knight.aseprite", { inner_tags = true, premultiply = false, parts = {} } },
  { "celplay pack --lua @; " .. RENAME, "it has changed", "@/knight.json" },
  { RENAME .. "; celplay pack --lua @/knight.aseprite", "made from another file", "@/knight.json" },
  { "celplay pack --lua @/knight.json --image knight.png", "packed with --image", "@/knight.json" },
  { "rm @/knight.png; celplay pack --lua @/knight.json --image knight.png; " .. RENAME, "it has changed",
    "knight.png", "@/knight.json" },
  { "celplay pack --lua @ --max-size 70", "a layout of its own", "knight.png", "@/knight.json" },
  { "celplay pack --lua @; rm @/knight.celplay.png", "no such file", "@/knight.json" },
  { "celplay pack --lua @; truncate -s 900 @/knight.celplay.lua", "cut off", "@/knight.json" },
  { "celplay pack --lua @ --part weapon", "another value for the option parts", "@/knight.aseprite" },
  { "celplay pack --lua @", "another value for the option", "@/knight.aseprite", {
    default_clip = "a b", hitbox = "head", pivot = "head", origin = "head", inner_tags = false, premultiply = true,
    palette = "duel/red.gpl", skip_tags = "id*", skip_layers = { "shadow" }, only_layers = { "weapon", "body" },
    parts = { "weapon" }, slice = "hitbox", packing = { max_size = 512 },
  } },
}

local CURES = {
  command = function(message) shell(message:match("run `(.-)`")) end,
  call = function(message, folder, arguments)
    assert(message:find("or call celplay.pack()", 1, true), message)
    celplay.useNative = true
    celplay.load(unpack(arguments))
    celplay.useNative = false
    celplay.pack(folder)
  end,
}

local tests = {}

for index, case in ipairs(CASES) do
  for way, cure in pairs(CURES) do
    tests[index .. ": " .. case[2] .. ", by the " .. way] = function()
      local folder, arguments = way .. index, {}
      shell((("mkdir @; cp knight.aseprite knight.json knight.png @; " .. case[1]):gsub("@", folder)))
      for at = 3, #case do
        arguments[at - 2] = type(case[at]) == "string" and case[at]:gsub("@", folder) or case[at]
      end
      expect.error(case[2], celplay.load, unpack(arguments))
      cure(select(2, pcall(celplay.load, unpack(arguments))), folder, arguments)
      celplay.load(unpack(arguments))
    end
  end
end

return tests
