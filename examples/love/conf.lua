---@param t table
function love.conf(t)
  t.window.title, t.window.width, t.window.height = "celplay", 800, 450
  t.modules.audio, t.modules.sound = false, false
  if arg[2] == "--test" or arg[2] == "--pack" then
    t.window = false
  end
end
