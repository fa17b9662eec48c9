-- Times the library beside anim8 and peachy, in real LÖVE. docs/performance.md says how to run it.
-- Its arguments are the folders that hold `anim8.lua` and `peachy/`, and then `loading`, `playing` or `reloading`.

--- LÖVE's own handler would wait in a window that nobody sees.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.load(arguments)
  package.path = ("%s/?.lua;%s/?.lua;%s/?/init.lua;"):format(arguments[1], arguments[2], arguments[2]) .. package.path
  local peachy = require("peachy")
  if arguments[3] == "playing" then
    require("playing")(require("anim8"), peachy)
  elseif arguments[3] == "reloading" then
    for _, name in ipairs({ "knight", love.filesystem.getInfo("largest.aseprite") and "largest" }) do
      require("reloading")(name)
    end
  else
    require("loading").nativeFile(peachy)
    for _, folder in ipairs({ "knight", love.filesystem.getInfo("yours") and "yours" }) do
      require("loading").exports(peachy, folder)
    end
  end
  love.event.quit()
end
