-- What a game asks `celplay.load` for. The options are Rust's, and only their paths are read here.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.files"
local Files = require(ROOT .. "files")

--- The import options of `docs/importing.md`, such as `{ parts = { "cape" }, palette = "red.gpl" }`.
---@alias celplay.Options table<string, any>

--- Each of its paths has been through `Files.normalise`.
---@class celplay.Request
---@field path string
---@field image? string|love.Image
---@field options celplay.Options All but `image`.

--- Each other option has the flag of its own name.
local ODD_FLAGS = { parts = "--part", inner_tags = "--no-inner-tags" }

local requests = {}

---@param value any
---@return string
local function json(value)
  if type(value) == "boolean" then
    return tostring(value)
  elseif type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return '"' .. tostring(value):gsub('[%z\1-\31"\\]', function(raw) return ("\\u%04x"):format(raw:byte()) end) .. '"'
  end
  local entries, isList = {}, value[1] ~= nil or next(value) == nil
  for key, each in pairs(value) do
    entries[#entries + 1] = (isList and "" or json(key) .. ":") .. json(each)
  end
  table.sort(entries)
  return (isList and "[%s]" or "{%s}"):format(table.concat(entries, ","))
end

--- The options, and an image that is given by its path, as a JSON object. Equal ones give equal text.
---@param request celplay.Request
---@param folder? string It goes before each path.
---@return string
function requests.json(request, folder)
  local options = { image = type(request.image) == "string" and (folder or "") .. request.image or nil }
  for key, value in pairs(request.options) do
    options[key] = folder and key == "palette" and folder .. value or value
  end
  return next(options) and json(options) or "{}"
end

---@param word any
---@return string
local function shellWord(word)
  return tostring(word):find("^[%w_./][%w_./-]*$") and tostring(word) or errors.quoted(word)
end

--- The advice to pack what the game asks for.
---@param request celplay.Request
---@param image? string|love.Image|false
---@return string
function requests.advice(request, image)
  local flags = { type(image) == "string" and "--image " .. shellWord(image) or nil }
  for key, value in pairs(request.options) do
    local flag = ODD_FLAGS[key] or ("--" .. tostring(key):gsub("_", "-"))
    for _, each in ipairs(type(value) == "table" and value or { value }) do
      if type(each) ~= "boolean" then
        flags[#flags + 1] = flag .. " " .. shellWord(each)
      elseif each ~= (flag:sub(1, 5) == "--no-") then
        flags[#flags + 1] = flag
      end
    end
  end
  table.sort(flags)
  table.insert(flags, 1, "run `celplay pack --lua " .. shellWord(request.path))
  return table.concat(flags, " ") .. "` in the game's folder, or call celplay.pack() after a native load of it"
end

---@param path any
---@return string?
local function extensionOf(path)
  return type(path) == "string" and path:lower():match("%.(%w+)$") or nil
end

local IS_NATIVE = { ase = true, aseprite = true }

--- A request outlives its `load`, and the game may go on to change its own tables.
---@param value any
---@return any
local function copyOf(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, each in pairs(value) do
    copy[key] = copyOf(each)
  end
  return copy
end

---@param value any
---@return any
local function normalisedIfPath(value)
  return type(value) == "string" and Files.normalise(value) or value
end

--- Takes `load`'s arguments: a path, with perhaps an image before or after it, and then perhaps options.
---@param first any
---@param second any
---@param given any
---@return celplay.Request
function requests.new(first, second, given)
  local path, image = second, first
  if type(second) == "table" or second == nil then
    path, image, given = first, nil, second or given
  elseif extensionOf(first) == "json" or IS_NATIVE[extensionOf(first)] or type(second) == "userdata" then
    path, image = first, second
  end
  if type(path) ~= "string" then
    errors.raise(nil, "celplay.load needs the path of a sprite, and was given " .. tostring(path))
  elseif given ~= nil and type(given) ~= "table" then
    errors.raise(nil, "celplay.load takes its options as a table, and was given " .. tostring(given))
  end
  local options = copyOf(given or {})
  image, options.image, options.palette = image or options.image, nil, normalisedIfPath(options.palette)
  if image and type(image) ~= "string" and not (type(image) == "userdata" and image:typeOf("Texture")) then
    errors.raise(nil, "celplay.load takes an image as a path or an Image, and was given " .. tostring(image))
  elseif image and IS_NATIVE[extensionOf(path)] then
    errors.raise(path, "it holds its own pixels, so it takes no image",
      "leave the image out; for other colours, use the option `palette`")
  end
  return { path = Files.normalise(path), image = normalisedIfPath(image), options = options }
end

return requests
