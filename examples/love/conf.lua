---@param t table
function love.conf(t)
  t.window.title, t.window.width, t.window.height = "celplay", 800, 450
  t.modules.audio, t.modules.sound = false, false
  if arg[2] == "--test" then
    t.window = false
  end
end
