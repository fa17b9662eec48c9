-- The checksums that a pack records, as `docs/formats.md` describes them.
-- `love.data.hash` gives wrong results in some releases of LÖVE, but its zlib ends each stream with a checksum.

local checksum = {}

--- `love.data.unpack` would make it negative where Lua's integers have 32 bits.
---@param high integer
---@param upper integer
---@param lower integer
---@param low integer
---@return integer
function checksum.fromBytes(high, upper, lower, low)
  return ((high * 256 + upper) * 256 + lower) * 256 + low
end

---@param bytes string
---@return integer
function checksum.crc32(bytes)
  local stream = love.data.compress("string", "gzip", bytes, 0) --[[@as string]]
  local low, lower, upper, high = stream:byte(-8, -5)
  return checksum.fromBytes(high, upper, lower, low)
end

--- `gsub` would try its pattern at every byte, which takes several times as long.
---@param bytes string
---@return string
function checksum.withoutReturns(bytes)
  local lines, from = {}, 1
  repeat
    local to = bytes:find("\r", from, true) or #bytes + 1
    lines[#lines + 1], from = bytes:sub(from, to - 1), to + 1
  until from > #bytes
  return lines[2] and table.concat(lines) or lines[1]
end

---@param bytes string
---@return integer
function checksum.ofFile(bytes)
  if bytes:sub(1, 4) == "\137PNG" then
    local stream = love.data.compress("string", "zlib", bytes, 0) --[[@as string]]
    return checksum.fromBytes(stream:byte(-4, -1))
  end
  return checksum.crc32(bytes:find("\0", 1, true) and bytes or checksum.withoutReturns(bytes))
end

return checksum
