-- The message for a name that does not exist. It reads as the one from Rust does, also where there is only a pack.

local names = {}

local LISTED, LONGEST_SUGGESTION = 40, 100
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ["\0"] = "\\0" }

---@param name any
---@return string
function names.quoted(name)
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

---@param noun string
---@param name any
---@param known {name: string}[]
---@param ifNone? string The help for when nothing is known. A sprite always has a clip.
---@return string
function names.unknown(noun, name, known, ifNone)
  local wanted, listed = characters(tostring(name)), {}
  local nearest, least = nil, math.ceil(#wanted / 3) + 1
  for index, each in ipairs(known) do
    listed[index] = index <= LISTED and names.quoted(each.name) or nil
    local apart = math.max(#each.name, #wanted) <= LONGEST_SUGGESTION and distance(wanted, characters(each.name))
    if apart and apart < least then
      nearest, least = each.name, apart
    end
  end
  local suggestion = nearest and "did you mean " .. names.quoted(nearest) .. "? " or ""
  local choices = #known == 0 and ifNone or "the choices are " .. table.concat(listed, ", ")
  local more = #known > LISTED and (" and %d more"):format(#known - LISTED) or ""
  return "no " .. noun .. " is named " .. names.quoted(name) .. "\nhelp: " .. suggestion .. choices .. more
end

return names
