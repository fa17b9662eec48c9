local canvas

--- What a function draws. By default it does not blend, so that what is read back is the texture's own RGBA.
return function(draw, blend)
  canvas = canvas or love.graphics.newCanvas(64, 48)
  love.graphics.push("all")
  love.graphics.setCanvas(canvas)
  love.graphics.clear(0, 0, 0, 0)
  love.graphics.setBlendMode(blend or "replace", blend and "alphamultiply" or "premultiplied")
  draw()
  love.graphics.pop()
  return canvas:newImageData()
end
