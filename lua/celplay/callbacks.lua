-- Calls a game's functions for the events of each update.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.events"
local events = require(ROOT .. "events")
---@module "celplay.rows"
local rows = require(ROOT .. "rows")

--- It gets the animator, the event's name, and for a `tag` whether it was entered.
---@alias celplay.Callback fun(animator: celplay.Animator, name: string|integer, entered?: boolean)

---@class celplay.Callbacks
---@field lists table<string, celplay.Callback[]> By kind or marker.
---@field unheard celplay.Walk[] The events still to come, oldest first.
---@field due celplay.Rows|false The calls still to be made for one event.

local callbacks = {}

---@return celplay.Callbacks
function callbacks.new()
  return { lists = {}, unheard = {}, due = false }
end

---@param own celplay.Callbacks
---@param key any
---@param name string|integer
---@param entered? boolean
local function addDue(own, key, name, entered)
  local list = own.lists[key]
  for index = 1, list and #list or 0 do
    own.due = own.due or rows.new()
    rows.add(own.due, list[index], list, name, entered)
  end
end

---@param list celplay.Callback[]
---@param callback celplay.Callback
---@return boolean
local function isListed(list, callback)
  for index = 1, #list do
    if list[index] == callback then
      return true
    end
  end
  return false
end

--- Each call is struck off before it is made. So if a callback throws, the rest come with the next update, and if it
--- updates the animator again, they come in order.
---@param animator celplay.Animator
---@param open fun(animator: celplay.Animator) Makes sure that the next update comes here again.
function callbacks.call(animator, open)
  local own, log = animator.callbacks --[[@as celplay.Callbacks]], animator.log
  if log and not log.isQuiet then
    own.unheard[#own.unheard + 1] = events.walk(log)
  end
  while own.due or own.unheard[1] do
    if own.due then
      local callback, list, name, entered = rows.next(own.due --[[@as celplay.Rows]])
      if not callback then
        own.due = false
      elseif isListed(list --[[@as table]], callback) then
        open(animator)
        callback(animator, name, entered)
      end
    else
      local kind, name, entered = rows.next(own.unheard[1])
      if kind then
        -- An artist's text must not pass for an event of that kind.
        addDue(own, kind == "marker" and not events.KINDS[name] and name, name)
        addDue(own, kind, name, entered)
      else
        table.remove(own.unheard, 1)
      end
    end
  end
end

return callbacks
