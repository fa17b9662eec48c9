-- Turns a pack of format version 1 into one of today's.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.checksum"
local checksum = require(ROOT .. "checksum")

local DEFAULTS = {
  default_clip = "default", hitbox = "hitbox", pivot = "hitbox", inner_tags = true,
  skip_tags = false, skip_layers = false, parts = false, slice = false, sprite = false,
}
local SPRITE_EXTENSIONS = { json = true, ase = true, aseprite = true }

--- Cuts a flat list, or a text of numbers with `-` for none, into records with these keys.
---@param flat? any[]|string
---@param keys string[]
---@param first? integer
---@return table[]
local function records(flat, keys, first)
  local values, list = type(flat) == "table" and flat or {}, {}
  for word in (type(flat) == "string" and flat or ""):gmatch("%S+") do
    values[#values + 1] = tonumber(word) or false
  end
  for at = (first or 1) - 1, #values - #keys, #keys do
    list[#list + 1] = {}
    for offset, key in ipairs(keys) do
      list[#list][key] = values[at + offset] or nil
    end
  end
  return list
end

---@param sheet table
local function convertSheet(sheet)
  for index, row in ipairs(sheet.frames) do
    local frame = records(row, { "number", "w", "h", "ox", "oy" })[1]
    frame.ms, frame.ox, frame.oy, frame.markers = sheet.durations[index], frame.ox or 0, frame.oy or 0, {}
    frame.pieces = records(row, { "page", "x", "y", "w", "h", "left", "top", "part" }, 6)
    sheet.frames[index] = frame
  end
  for _, marker in ipairs(records(sheet.markers, { "frame", "text" })) do
    table.insert(sheet.frames[marker.frame].markers, marker.text)
  end
  for _, clip in ipairs(sheet.clips) do
    clip.tags = records(clip.innerTags, { "name", "from", "to" })
  end
  for _, slice in ipairs(sheet.slices or {}) do
    slice.keys = records(slice.keys, { "from", "x", "y", "w", "h", "pivotX", "pivotY" })
  end
  for _, part in ipairs(sheet.parts or {}) do
    part.path = part.name
  end
  sheet.version, sheet.isConverted = 2, true
end

---@param bytes string
---@param path string
---@return integer
local function checksumOf(bytes, path)
  return checksum.crc32(path:lower():find("%.json$") and checksum.withoutReturns(bytes) or bytes:reverse())
end

--- A page was known by the last four bytes of its chunk `cpLZ`.
---@param png string
---@return integer?
local function markOf(png)
  local ends = png:sub(38, 41) == "cpLZ" and 41 + checksum.fromBytes(png:byte(34, 37))
  return ends and ends <= #png and checksum.fromBytes(png:byte(ends - 3, ends)) or nil
end

---@param pack table
return function(pack)
  convertSheet(pack.sheet)
  pack.sources, pack.images = records(pack.sources, { "file", "checksum" }), records(pack.images, { "file", "mark" })
  pack.options, pack.defaults, pack.checksumOf, pack.markOf = pack.options or {}, DEFAULTS, checksumOf, markOf
  for _, source in ipairs(pack.sources) do
    local extension = source.file:lower():match("%.(%w+)$")
    pack.image = pack.image or not SPRITE_EXTENSIONS[extension] and source.file or nil
  end
  pack.options.image = pack.needsImage and pack.image
end
