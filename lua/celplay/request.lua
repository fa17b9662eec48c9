-- What a game asks `celplay.load` for, and the errors that tell it what to do.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.names"
local names = require(ROOT .. "names")

--- Each has a flag of `celplay pack`, and a pack must have been made with those that the game gives.
---@class celplay.Options
---@field default_clip? string
---@field hitbox? string
---@field pivot? string
---@field inner_tags? boolean
---@field skip_tags? string[]
---@field skip_layers? string[]
---@field parts? string[]
---@field slice? string
---@field sprite? string

---@class celplay.Request
---@field path string
---@field image? string|love.Image
---@field options? celplay.Options

local FLAGS = {
  default_clip = "--default-clip", hitbox = "--hitbox", pivot = "--pivot", inner_tags = "--no-inner-tags",
  skip_tags = "--skip-tags", skip_layers = "--skip-layers", parts = "--part", slice = "--slice", sprite = "--sprite",
}

local LISTS = { skip_tags = true, skip_layers = true, parts = true }

local requests = {}

---@param path string
---@param message string
---@param help string
function requests.fail(path, message, help)
  error(("%s: %s\nhelp: %s"):format(path, message, help), 0)
end

---@param word string
---@return string
local function shellWord(word)
  return word:find("^[%w_./-]+$") and word or names.quoted(word)
end

---@param request celplay.Request
---@return string
function requests.packCommand(request)
  local flags = {}
  for key, value in pairs(request.options or {}) do
    for _, each in ipairs(type(value) == "table" and value or { value }) do
      flags[#flags + 1] = each == false and FLAGS[key] or each ~= true and FLAGS[key] .. " " .. shellWord(each) or nil
    end
  end
  table.sort(flags)
  table.insert(flags, 1, "run `celplay pack --lua " .. shellWord(request.path))
  return table.concat(flags, " ") .. "` in the game's folder"
end

---@param request celplay.Request
function requests.checkOptions(request)
  for key, value in pairs(request.options or {}) do
    if not FLAGS[key] then
      requests.fail(request.path, "there is no option " .. names.quoted(key), "see the guide for LÖVE")
    elseif LISTS[key] and type(value) ~= "table" then
      requests.fail(request.path, "the option " .. key .. " is a list of patterns", "put it in braces")
    end
  end
end

return requests
