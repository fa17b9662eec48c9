function love.conf(t)
  t.window = os.getenv("CELPLAY_WINDOW") and { width = 64, height = 64 } or false
  t.modules.audio, t.modules.sound = false, false
end
