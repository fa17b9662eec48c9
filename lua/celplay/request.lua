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

--- A pack names only the options that differ from these.
local DEFAULTS = {
  default_clip = "default", hitbox = "hitbox", pivot = "hitbox", inner_tags = true,
  skip_tags = {}, skip_layers = {}, parts = {},
}

local requests = {}

---@param path string
---@param message string
---@param help string
function requests.fail(path, message, help)
  error(("%s: %s\nhelp: %s"):format(path, message, help), 0)
end

---@param path any
---@param extension string In lower case, with its dot.
---@return boolean
function requests.endsIn(path, extension)
  return type(path) == "string" and path:sub(-#extension):lower() == extension
end

---@param word string
---@return string
local function shellWord(word)
  return word:find("^[%w_./-]+$") and word or names.quoted(word)
end

---@param request celplay.Request
---@param image? string|love.Image
---@return string
function requests.packCommand(request, image)
  local flags = { type(image) == "string" and "--image " .. shellWord(image) or nil }
  for key, value in pairs(request.options or {}) do
    for _, each in ipairs(type(value) == "table" and value or { value }) do
      flags[#flags + 1] = each == false and FLAGS[key] or each ~= true and FLAGS[key] .. " " .. shellWord(each) or nil
    end
  end
  table.sort(flags)
  table.insert(flags, 1, "run `celplay pack --lua " .. shellWord(request.path))
  return table.concat(flags, " ") .. "` in the game's folder"
end

--- For a pack that is only out of date. Given a folder, `pack` keeps each pack's options and both of its sources.
---@param request celplay.Request
---@return string
function requests.repackCommand(request)
  return requests.packCommand({ path = request.path:match("^(.*)[/\\]") or "." })
end

---@param request celplay.Request
local function checkOptions(request)
  for key, value in pairs(request.options or {}) do
    if not FLAGS[key] then
      requests.fail(request.path, "there is no option " .. names.quoted(key), "see the guide for LÖVE")
    elseif type(DEFAULTS[key]) == "table" and type(value) ~= "table" then
      requests.fail(request.path, "the option " .. key .. " is a list of patterns", "put it in braces")
    end
  end
end

---@param options? celplay.Options
---@param key string
---@return any
local function comparable(options, key)
  local value = (options and options[key] ~= nil and options or DEFAULTS)[key]
  if type(value) ~= "table" then
    return value
  end
  local patterns = { unpack(value) }
  table.sort(patterns)
  return table.concat(patterns, "\0")
end

--- An option that the request gives another value than `packed` does, if there is one.
---@param request celplay.Request
---@param packed? celplay.Options
---@return string?
function requests.differingOption(request, packed)
  if request.options or packed then
    for key in pairs(FLAGS) do
      if comparable(request.options, key) ~= comparable(packed, key) then
        return key
      end
    end
  end
end

--- Takes `load`'s arguments: a path, with perhaps an image before or after it, and then perhaps options.
---@param first any
---@param second any
---@param options any
---@return celplay.Request
function requests.new(first, second, options)
  local path, image = second, first
  if type(second) == "table" or second == nil then
    path, image, options = first, nil, second or options
  elseif requests.endsIn(first, ".json") or type(second) == "userdata" then
    path, image = first, second
  end
  if type(path) ~= "string" then
    error("celplay.load needs the path of a sprite, and was given " .. tostring(path), 3)
  elseif options ~= nil and type(options) ~= "table" then
    error("celplay.load takes its options as a table, and was given " .. tostring(options), 3)
  end
  local isNative = image and (requests.endsIn(path, ".ase") or requests.endsIn(path, ".aseprite"))
  local request = { path = path, image = not isNative and image or nil, options = options }
  checkOptions(request)
  return request
end

return requests
