-- An animator's boxes, points and motion. They go through the same transform as its picture, so they cannot drift
-- apart. Each method ends with where the sprite is: `x, y, sx, sy, r`, all of which may be left out.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.advance"
local advance = require(ROOT .. "advance")
---@module "celplay.clock"
local clock = require(ROOT .. "clock")
---@module "celplay.errors"
local errors = require(ROOT .. "errors")
---@module "celplay.rows"
local rows = require(ROOT .. "rows")

local abs, follow = math.abs, advance.follow

--- Beyond two cycles, a hit window lists at most this many more steps, so that reading one always ends soon.
local MOST_LAPPED_STEPS = 4096
local NONE = {}
local NO_PROPERTIES = setmetatable({}, { __newindex = function() error("a box's properties cannot be changed", 2) end })

--- The transform of the call in progress.
local atX, atY, across, down, cos, sin = 0, 0, 1, 1, 1, 0

--- Sets the transform, and gives the sprite's latest version.
---@param animator celplay.Animator
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return celplay.Art
local function stand(animator, x, y, sx, sy, r)
  atX, atY, across, down = x or 0, y or 0, (sx or 1) * animator.look.across, (sy or sx or 1) * animator.look.down
  cos, sin = r and math.cos(r) or 1, r and math.sin(r) or 0
  return follow(animator)
end

---@param x number From the origin, on the canvas.
---@param y number
---@return number x, number y
local function place(x, y)
  x, y = x * across, y * down
  return atX + x * cos - y * sin, atY + x * sin + y * cos
end

--- A box's centre, and half of its size along its own axes.
---@param key celplay.Key
---@param frame celplay.Frame
---@return number x, number y, number halfW, number halfH
local function placeCentre(key, frame)
  local x, y = place(key.x + key.w / 2 - frame.ox, key.y + key.h / 2 - frame.oy)
  return x, y, abs(key.w * across) / 2, abs(key.h * down) / 2
end

--- The upright rectangle that holds a box.
---@param key celplay.Key
---@param frame celplay.Frame
---@return number x, number y, number w, number h
local function placeBox(key, frame)
  local x, y = place(key.x - frame.ox, key.y - frame.oy)
  local wx, wy, hx, hy = key.w * across * cos, key.w * across * sin, -key.h * down * sin, key.h * down * cos
  return x + math.min(wx, 0) + math.min(hx, 0), y + math.min(wy, 0) + math.min(hy, 0),
    abs(wx) + abs(hx), abs(wy) + abs(hy)
end

--- Whether a box, turned as it is, overlaps a rectangle. It does unless an axis of one of them parts the two.
---@param key celplay.Key
---@param frame celplay.Frame
---@param x number
---@param y number
---@param w number
---@param h number
---@return boolean
local function overlaps(key, frame, x, y, w, h)
  local centreX, centreY, halfW, halfH = placeCentre(key, frame)
  local dx, dy, c, s = x + w / 2 - centreX, y + h / 2 - centreY, abs(cos), abs(sin)
  return abs(dx) < w / 2 + halfW * c + halfH * s and abs(dy) < h / 2 + halfW * s + halfH * c
    and abs(dx * cos + dy * sin) < halfW + (w * c + h * s) / 2
    and abs(dy * cos - dx * sin) < halfH + (w * s + h * c) / 2
end

---@param art celplay.Art
---@param name? string
---@return string
local function boxName(art, name)
  name = name or art.hitbox or ""
  art:expect("box", name)
  return name
end

--- The frames that showed during the last update. It is overwritten by the next call.
---@type celplay.Frame[]
local shown = {}

--- Fills `shown`.
---@param animator celplay.Animator
---@param art celplay.Art
---@param name string
---@return integer count, integer swing That of the box before the first of them begins any.
local function listShown(animator, art, name)
  local log, count = animator.log or NONE, 0
  for index = 1, #log do
    local stretch = log[index]
    local skipped = math.max(stretch.resumes and 1 or 0, stretch.entered - 2 * #stretch.clip.cycle - MOST_LAPPED_STEPS)
    for crossed = skipped, stretch.cut and -1 or stretch.entered do
      count = count + 1
      shown[count] = clock.frame(stretch.clip, stretch.from + crossed * stretch.stride)
    end
  end
  local swing, had = animator.own.swings[name] or 0, false
  for index = 1, count do
    local _, boxes = art:shapesOn(shown[index])
    swing, had = swing - (boxes[name] and not had and 1 or 0), boxes[name] ~= nil
  end
  return count, swing
end

--- Each box of a name in the last update, as rows of its shape, frame and swing.
---@param animator celplay.Animator
---@param art celplay.Art
---@param name string
---@return celplay.Rows
local function window(animator, art, name)
  local found, had, count, swing = rows.new(), false, listShown(animator, art, name)
  for index = 1, count do
    local shapes, boxes = art:shapesOn(shown[index])
    swing, had = swing + (boxes[name] and not had and 1 or 0), boxes[name] ~= nil
    for each = 1, had and #shapes or 0 do
      if shapes[each].name == name and not shapes[each].isPoint then
        rows.add(found, shapes[each], shown[index], swing)
      end
    end
  end
  return found
end

---@param art celplay.Art
---@param frame celplay.Frame
---@param name string
---@return number? x, number y On the canvas, from the origin.
local function findPoint(art, frame, name)
  art:expect("point", name)
  local shapes, pivot = art:shapesOn(frame), nil
  for index = 1, #shapes do
    local key = shapes[index].name == name and shapes[index].key
    if key and shapes[index].isPoint then
      return key.x + key.w / 2 - frame.ox, key.y + key.h / 2 - frame.oy
    end
    pivot = pivot or key and key.pivotX and key
  end
  return pivot and pivot.pivotX - frame.ox or nil, pivot and pivot.pivotY - frame.oy or 0
end

---@class celplay.Animator
local Animator = {}

--- The first box of a name on the present frame, or nothing if it is absent. If it is turned, its upright bounds.
---@param name? string The primary box if it is left out.
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return number? x, number? y, number? w, number? h
function Animator:box(name, x, y, sx, sy, r)
  local art = stand(self, x, y, sx, sy, r)
  local _, boxes = art:shapesOn(self.at.frame)
  local shape = boxes[boxName(art, name)]
  if shape then
    return placeBox(shape.key, self.at.frame)
  end
end

--- The user text and properties of that box, or nothing if it is absent.
---@param name? string
---@return string? text, table<string, any>? properties
function Animator:boxData(name)
  local art = follow(self)
  local _, boxes = art:shapesOn(self.at.frame)
  local shape = boxes[boxName(art, name)]
  if shape then
    return shape.user.data, shape.user.properties or NO_PROPERTIES
  end
end

--- Every box on the present frame: `for name, x, y, w, h, text, properties in hero:boxes(hero.x, hero.y) do`.
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return (fun(boxes: table): string?, number, number, number, number, string?, table) iterator, table boxes
function Animator:boxes(x, y, sx, sy, r)
  local art, found = stand(self, x, y, sx, sy, r), rows.new()
  local shapes = art:shapesOn(self.at.frame)
  for index = 1, #shapes do
    local shape = shapes[index]
    if not shape.isPoint then
      local left, top, w, h = placeBox(shape.key, self.at.frame)
      rows.add(found, shape.name, left, top, w, h, shape.user.data, shape.user.properties or NO_PROPERTIES)
    end
  end
  return rows.next, found
end

--- The boxes of a name on every step that showed during the last update, even those that `dt` jumped over, so that a
--- short blow still lands: `for x, y, w, h, swing, text, properties in hero:hitWindow("blade", hero.x, hero.y) do`.
---@param name? string
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return (fun(boxes: table): number?, number, number, number, integer, string?, table) iterator, table boxes
function Animator:hitWindow(name, x, y, sx, sy, r)
  local art = stand(self, x, y, sx, sy, r)
  local boxes, found = window(self, art, boxName(art, name)), rows.new()
  for shape, frame, swing in rows.next, boxes do
    local left, top, w, h = placeBox(shape.key, frame)
    rows.add(found, left, top, w, h, swing, shape.user.data, shape.user.properties or NO_PROPERTIES)
  end
  return rows.next, found
end

--- Whether a box of the hit window overlaps a rectangle, and the swing, text and properties of the last that does.
---@param name? string
---@param left number
---@param top number
---@param w number
---@param h number
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return boolean hits, integer? swing, string? text, table<string, any>? properties
function Animator:hits(name, left, top, w, h, x, y, sx, sy, r)
  local art = stand(self, x, y, sx, sy, r)
  name = boxName(art, name)
  errors.expectRectangle(left, top, w, h)
  local boxes, user, lastSwing = window(self, art, name), nil, nil
  if advance.IS_STARTING[self.own.phase] then
    -- A clip that has not been updated yet is in no window. It has the swing that its first update will give it.
    local shapes, own = art:shapesOn(self.at.frame), self.own
    local goesOn = own.shown and select(2, art:shapesOn(own.shown))[name]
    for _, shape in ipairs(shapes) do
      if shape.name == name and not shape.isPoint then
        rows.add(boxes, shape, self.at.frame, (own.swings[name] or 0) + (goesOn and 0 or 1))
      end
    end
  end
  for shape, frame, swing in rows.next, boxes do
    if overlaps(shape.key, frame, left, top, w, h) then
      user, lastSwing = shape.user, swing
    end
  end
  if not user then
    return false
  end
  return true, lastSwing, user.data, user.properties or NO_PROPERTIES
end

--- A place to attach things: the first painted point of this name, or else the pivot of the slice of this name.
---@param name string
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return number? x, number? y
function Animator:point(name, x, y, sx, sy, r)
  local art = stand(self, x, y, sx, sy, r)
  local pointX, pointY = findPoint(art, self.at.frame, name)
  if pointX then
    return place(pointX, pointY)
  end
end

--- Where to draw a sprite that a point carries and a second point aims. That sprite is drawn pointing right.
---@param point string
---@param aim? string Without it, or where it is absent, the sprite only turns with this one.
---@param x? number
---@param y? number
---@param sx? number
---@param sy? number
---@param r? number
---@return number? x, number? y, number? r, boolean? flipX, boolean? flipY
function Animator:mount(point, aim, x, y, sx, sy, r)
  local art = stand(self, x, y, sx, sy, r)
  local fromX, fromY = findPoint(art, self.at.frame, point)
  local toX, toY = findPoint(art, self.at.frame, aim or point)
  if fromX then
    -- A mirrored sprite points left before it is turned.
    local dx, dy = ((toX or fromX) - fromX) * abs(across), (toY - fromY) * (across < 0 and -down or down)
    local placedX, placedY = place(fromX, fromY)
    return placedX, placedY, (r or 0) + (toX and math.atan2(dy + 0, dx) or 0), across < 0, down < 0
  end
end

--- How far the point that the import option `origin` names moved in the last update.
---@param sx? number
---@param sy? number
---@param r? number
---@return number x, number y
function Animator:motion(sx, sy, r)
  stand(self, 0, 0, sx, sy, r)
  local log, x, y = self.log or NONE, 0, 0
  for index = 1, #log do
    local stretch = log[index]
    local moves, way = stretch.clip.moves or NONE, stretch.stride > 0 and 0 or 2
    for crossed = 1, math.min(stretch.entered, #moves) do
      local move = moves[(stretch.from + crossed * stretch.stride - 1) % #moves + 1]
      local times = math.floor((stretch.entered - crossed) / #moves) + 1
      x, y = x + move[way + 1] * times, y + move[way + 2] * times
    end
  end
  return place(x, y)
end

return Animator
