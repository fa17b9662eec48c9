function love.conf(t)
  t.window = not os.getenv("CELPLAY_NO_WINDOW") and { width = 64, height = 64 }
  t.modules.audio, t.modules.sound = false, false
end
