function love.conf(t)
  t.window.width, t.window.height, t.window.vsync = 64, 64, 0
  t.modules.audio, t.modules.sound = false, false
end
