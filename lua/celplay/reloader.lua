-- Hot reload. LÖVE has no notice of changes, so the files are looked at a few times a second.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.files"
local Files = require(ROOT .. "files")

local INTERVAL = 0.05
--- A failure is logged only if it still stands this much later. By then a save has ended, or its pack has come.
local GRACE = 0.5

---@class celplay.Watch
---@field request celplay.Request
---@field files celplay.Files
---@field failure? {message: string, since: number, isLogged?: boolean}

---@type table<celplay.Sheet, celplay.Watch>
local watches = setmetatable({}, { __mode = "k" })
local lastLook = -math.huge

local reloader = {}

---@param sheet celplay.Sheet
---@param request celplay.Request
---@param files celplay.Files
function reloader.add(sheet, request, files)
  watches[sheet] = { request = request, files = files }
end

---@param open fun(request: celplay.Request, files: celplay.Files): celplay.Art
---@param log fun(message: string)
---@return celplay.Sheet[] reloaded
function reloader.poll(open, log)
  local now, reloaded = love.timer.getTime(), {}
  if now - lastLook < INTERVAL then
    return reloaded
  end
  lastLook = now
  for sheet, watch in pairs(watches) do
    if watch.files:changed() then
      watch.files = Files.new()
      local opened, result = pcall(open, watch.request, watch.files)
      if opened then
        watch.failure, reloaded[#reloaded + 1] = nil, sheet
        for _, message in ipairs(sheet:replace(result)) do
          log(message)
        end
      elseif not watch.failure or watch.failure.message ~= tostring(result) then
        watch.failure = { message = tostring(result), since = now }
      end
    end
    local failure = watch.failure
    if failure and not failure.isLogged and now - failure.since >= GRACE then
      failure.isLogged = true
      log(failure.message)
    end
  end
  return reloaded
end

return reloader
