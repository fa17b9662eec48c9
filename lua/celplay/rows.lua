-- Lists that a `for` loop reads row by row. One that is read to its end is used again, so that it makes no garbage, and
-- LuaJIT compiles the loop, which it does not where a closure is made.

local WIDTH = 7

---@class celplay.Rows
---@field [integer] any
---@field count integer How many values it holds.
---@field read integer
---@field isSpare boolean
---@field refill? fun(rows: celplay.Rows): boolean Adds more, if there may be any.

---@type celplay.Rows[]
local spare = {}

local rows = {}

---@return celplay.Rows
function rows.new()
  local list = table.remove(spare) or { count = 0, read = 0, isSpare = false }
  list.isSpare = false
  return list
end

---@param list celplay.Rows
---@param a any
---@param b? any
---@param c? any
---@param d? any
---@param e? any
---@param f? any
---@param g? any
function rows.add(list, a, b, c, d, e, f, g)
  local at = list.count
  list.count = at + WIDTH
  list[at + 1], list[at + 2], list[at + 3], list[at + 4], list[at + 5], list[at + 6], list[at + 7] = a, b, c, d, e, f, g
end

--- The next row, or nil after the last.
---@param list? celplay.Rows
---@return any, any?, any?, any?, any?, any?, any?
function rows.next(list)
  if not list or list.isSpare then
    return nil
  end
  while list.read == list.count do
    list.read, list.count = 0, 0
    if not (list.refill and list.refill(list)) then
      list.refill, list.isSpare, spare[#spare + 1] = nil, true, list
      return nil
    end
  end
  local at = list.read
  list.read = at + WIDTH
  return list[at + 1], list[at + 2], list[at + 3], list[at + 4], list[at + 5], list[at + 6], list[at + 7]
end

return rows
