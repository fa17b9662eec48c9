-- Errors that point at the game's line, and read as those from Rust do.

local errors = {}

--- How the name of each of the library's chunks begins.
local FOLDER = debug.getinfo(1, "S").source:match("^(.*[/\\])") or "@errors.lua"
local LISTED, LONGEST_SUGGESTION = 40, 100
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ["\0"] = "\\0" }

--- Raises an error at the line that called into the library.
---@param path? string The file that it is about.
---@param message string
---@param help? string
function errors.raise(path, message, help)
  local level = 1
  repeat
    level = level + 1
    local caller = debug.getinfo(level, "S")
  until not caller or (caller.what ~= "tail" and caller.source:sub(1, #FOLDER) ~= FOLDER)
  error((path and path .. ": " or "") .. message .. (help and "\nhelp: " .. help or ""), level)
end

--- Raises an error unless a value is a number.
---@param what string
---@param value any
function errors.expectNumber(what, value)
  if type(value) ~= "number" then
    errors.raise(nil, ("%s must be a number, and not a %s value"):format(what, type(value)))
  end
end

---@param x any
---@param y any
---@param w any
---@param h any
function errors.expectRectangle(x, y, w, h)
  errors.expectNumber("a rectangle's x", x)
  errors.expectNumber("a rectangle's y", y)
  errors.expectNumber("a rectangle's width", w)
  errors.expectNumber("a rectangle's height", h)
end

---@param name any
---@return string
function errors.quoted(name)
  local escaped = tostring(name):gsub('[%z\1-\31\127"\\]', function(character)
    return ESCAPES[character] or ("\\u{%x}"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param text string
---@return string[]
local function characters(text)
  local list = {}
  for character in text:lower():gmatch("[^\128-\191][\128-\191]*") do
    list[#list + 1] = character
  end
  return list
end

--- How many characters must be added, removed, changed or swapped.
---@param a string[]
---@param b string[]
---@return integer
local function distance(a, b)
  local rows = {}
  for i = 0, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local above = rows[i - 1]
      row[j] = above and math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i] == b[j] and 0 or 1)) or j
      if i > 1 and j > 1 and a[i] == b[j - 1] and a[i - 1] == b[j] then
        row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
      end
    end
    rows[i] = row
  end
  return rows[#a][#b]
end

--- A table's keys, in order.
---@param set table<string, any>
---@return string[]
function errors.keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

--- The message for a name that does not exist.
---@param noun string
---@param name any
---@param known string[]
---@param ifNone? string The help for when nothing is known. A sprite always has a clip.
---@return string
function errors.unknown(noun, name, known, ifNone)
  local wanted, listed = characters(tostring(name)), {}
  local nearest, least = nil, math.ceil(#wanted / 3) + 1
  for index, each in ipairs(known) do
    listed[index] = index <= LISTED and errors.quoted(each) or nil
    local apart = math.max(#each, #wanted) <= LONGEST_SUGGESTION and distance(wanted, characters(each))
    if apart and apart < least then
      nearest, least = each, apart
    end
  end
  local suggestion = nearest and "did you mean " .. errors.quoted(nearest) .. "? " or ""
  local choices = #known == 0 and ifNone or "the choices are " .. table.concat(listed, ", ")
  local more = #known > LISTED and (" and %d more"):format(#known - LISTED) or ""
  return "no " .. noun .. " is named " .. errors.quoted(name) .. "\nhelp: " .. suggestion .. choices .. more
end

return errors
