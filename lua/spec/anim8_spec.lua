-- The anim8 replacement needs only two functions of LÖVE, so these run in plain Lua 5.1 and LuaJIT.

local drawn
_G.love = {
  graphics = {
    newQuad = function(x, y, w, h)
      return { x = x, y = y, getViewport = function() return x, y, w, h end }
    end,
    draw = function(...) drawn = { ... } end,
  },
}

local anim8 = require("celplay.anim8")

local function corners(quads)
  local list = {}
  for index, quad in ipairs(quads) do
    list[index] = quad.x .. "," .. quad.y
  end
  return table.concat(list, " ")
end

describe("a grid", function()
  local grid = anim8.newGrid(10, 20, 100, 100, 3, 4, 1)

  it("gives spans row by row, either way, past its offset and border", function()
    assert.equal("15,5 4,5 15,26 4,26 26,5", corners(grid("2 - 1", "1-2", 3, 1)))
  end)

  it("shares its quads with a grid of the same measures", function()
    assert.equal(grid:getFrames(1, 1)[1], anim8.newGrid(10, 20, 100, 100, 3, 4, 1)(1, 1)[1])
  end)

  it("has anim8's errors", function()
    assert.error_matches(function() grid(11, 1) end, "There is no frame for x=11, y=1")
    assert.error_matches(function() grid("a-b", 1) end, 'Could not parse interval from "a%-b"')
    assert.error_matches(function() anim8.newGrid("1") end, 'frameWidth should be a number, was "1"')
    assert.error_matches(function() anim8.newGrid(1, 0) end, "frameHeight should be a positive number, was 0")
    assert.error_matches(function() anim8.newGrid(1, 1, 1.5) end, "imageWidth should be an integer, was 1.5")
  end)
end)

describe("an animation", function()
  local frames = anim8.newGrid(10, 20, 100, 100)("1-4", 1)

  it("takes durations by number, list or span", function()
    assert.same({ 0, 1, 2, 5, 7 }, anim8.newAnimation(frames, { ["1-2"] = 1, [3] = 3, [4] = 2 }).intervals)
    assert.error_matches(function() anim8.newAnimation(frames, 0) end, "durations must be a positive number. Was 0")
    assert.error_matches(function() anim8.newAnimation(frames, { 1 }) end, "length of 1, but it should be >= 4")
  end)

  it("counts its loops, backwards too", function()
    local loops = {}
    local animation = anim8.newAnimation(frames, 1, function(_, count) loops[#loops + 1] = count end)
    animation:update(9.5)
    assert.same({ 2, 1.5 }, { animation.position, animation.timer })
    animation:update(-2)
    assert.same({ 4, { 2, -1 } }, { animation.position, loops })
  end)

  it("calls a method by name when it loops", function()
    local animation = anim8.newAnimation(frames, 1, "pauseAtEnd")
    animation:update(4.5)
    assert.same({ 4, 4, "paused" }, { animation.position, animation.timer, animation.status })
  end)

  it("follows a timer that the game sets", function()
    local animation = anim8.newAnimation(frames, 1)
    animation:gotoFrame(4)
    animation.timer = 1.25
    animation:update(0)
    assert.equal(2, animation.position)
  end)

  it("takes one scale for both ways, flipped or not", function()
    anim8.newAnimation(frames, 1):flipH():draw("image", 0, 0, 0, 3)
    assert.same({ -3, 3 }, { drawn[6], drawn[7] })
  end)

  it("draws mirrored in place, and its clone starts afresh with the same flip", function()
    local animation = anim8.newAnimation(frames, 1):flipH()
    animation:update(1)
    animation:clone():draw("image", 5, 6, nil, 2, 3, 1, 1, 0.5)
    assert.same({ "image", frames[1], 5, 6, 0, -2, 3, 9, 1, -0.5, 0 }, drawn)
  end)
end)
