-- Written by `celplay pack --lua`. Do not edit it: pack the sprite again.
-- notes {"sheets":[{"images":[["stored.celplay.png",32490119]],"options":{"parts":["weapon"]},"sources":[["stored.aseprite",2206759084]]},{"images":[["stored.celplay.png",32490119]],"options":{"parts":["weapon"],"skip_tags":["idle"]},"sources":[["stored.aseprite",2206759084]]}],"version":2}
return {
  sources = { { file = "stored.aseprite", checksum = 2206759084 } },
  options = { parts = { "weapon" } },
  images = { { file = "stored.celplay.png", mark = "pack fe415aa7281d0dca" } },
  sheet = {
    version = 2,
    pages = { { w = 181, h = 128 } },
    frames = {
      {
        number = 0, ms = 240, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 143, y = 1, w = 17, h = 32, left = 18, top = 15 },
          { page = 1, x = 16, y = 102, w = 11, h = 15, left = 29, top = 20, part = 1 }
        }
      },
      {
        number = 1, ms = 160, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 162, y = 36, w = 18, h = 31, left = 17, top = 16 },
          { page = 1, x = 1, y = 102, w = 12, h = 15, left = 29, top = 21, part = 1 }
        }
      },
      {
        number = 2, ms = 240, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 162, y = 36, w = 18, h = 31, left = 17, top = 16 },
          { page = 1, x = 131, y = 103, w = 12, h = 14, left = 29, top = 22, part = 1 }
        }
      },
      {
        number = 3, ms = 160, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 143, y = 1, w = 17, h = 32, left = 18, top = 15 },
          { page = 1, x = 16, y = 102, w = 11, h = 15, left = 29, top = 20, part = 1 }
        }
      },
      {
        number = 4, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
        markers = { "footstep" },
        pieces = {
          { page = 1, x = 112, y = 36, w = 22, h = 31, left = 15, top = 16 },
          { page = 1, x = 111, y = 104, w = 16, h = 11, left = 30, top = 26, part = 1 }
        }
      },
      {
        number = 5, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 93, y = 1, w = 22, h = 32, left = 14, top = 15 },
          { page = 1, x = 75, y = 116, w = 15, h = 11, left = 30, top = 24, part = 1 }
        }
      },
      {
        number = 6, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 41, y = 1, w = 23, h = 33, left = 13, top = 14 },
          { page = 1, x = 159, y = 103, w = 15, h = 12, left = 30, top = 22, part = 1 }
        }
      },
      {
        number = 7, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
        markers = { "footstep" },
        pieces = {
          { page = 1, x = 137, y = 36, w = 22, h = 31, left = 15, top = 16 },
          { page = 1, x = 111, y = 104, w = 16, h = 11, left = 30, top = 26, part = 1 }
        }
      },
      {
        number = 8, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 118, y = 1, w = 22, h = 32, left = 14, top = 15 },
          { page = 1, x = 75, y = 116, w = 15, h = 11, left = 30, top = 24, part = 1 }
        }
      },
      {
        number = 9, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 67, y = 1, w = 23, h = 33, left = 13, top = 14 },
          { page = 1, x = 159, y = 103, w = 15, h = 12, left = 30, top = 22, part = 1 }
        }
      },
      {
        number = 10, ms = 120, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 1, y = 48, w = 17, h = 31, left = 17, top = 16 },
          { page = 1, x = 28, y = 82, w = 8, h = 17, left = 26, top = 19, part = 1 }
        }
      },
      {
        number = 11, ms = 200, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 155, y = 70, w = 18, h = 30, left = 15, top = 17 },
          { page = 1, x = 58, y = 103, w = 14, h = 14, left = 17, top = 23, part = 1 }
        }
      },
      {
        number = 12, ms = 40, w = 64, h = 48, ox = 26, oy = 44,
        markers = { "hit" },
        pieces = {
          { page = 1, x = 41, y = 37, w = 22, h = 31, left = 16, top = 16 },
          { page = 1, x = 80, y = 71, w = 24, h = 22, left = 32, top = 16, part = 1 }
        }
      },
      {
        number = 13, ms = 60, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 131, y = 70, w = 21, h = 30, left = 18, top = 17 },
          { page = 1, x = 1, y = 82, w = 24, h = 17, left = 33, top = 27, part = 1 }
        }
      },
      {
        number = 14, ms = 180, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 66, y = 37, w = 18, h = 31, left = 19, top = 16 },
          { page = 1, x = 93, y = 118, w = 18, h = 8, left = 31, top = 31, part = 1 }
        }
      },
      {
        number = 15, ms = 90, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 41, y = 71, w = 17, h = 29, left = 18, top = 18 },
          { page = 1, x = 111, y = 104, w = 16, h = 11, left = 29, top = 28, part = 1 }
        }
      },
      {
        number = 16, ms = 90, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 24, y = 1, w = 14, h = 39, left = 19, top = 8 },
          { page = 1, x = 80, y = 96, w = 8, h = 17, left = 29, top = 11, part = 1 }
        }
      },
      {
        number = 17, ms = 140, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 1, y = 1, w = 20, h = 44, left = 13, top = 3 },
          { page = 1, x = 131, y = 103, w = 12, h = 14, left = 29, top = 9, part = 1 }
        }
      },
      {
        number = 18, ms = 60, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 163, y = 1, w = 17, h = 32, left = 16, top = 15 },
          { page = 1, x = 91, y = 96, w = 7, h = 17, left = 26, top = 18, part = 1 }
        }
      },
      {
        number = 19, ms = 90, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 21, y = 48, w = 17, h = 31, left = 15, top = 16 },
          { page = 1, x = 101, y = 96, w = 7, h = 17, left = 25, top = 19, part = 1 }
        }
      },
      {
        number = 20, ms = 100, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 93, y = 36, w = 16, h = 32, left = 18, top = 15 },
          { page = 1, x = 30, y = 103, w = 11, h = 15, left = 29, top = 20, part = 1 }
        }
      },
      {
        number = 21, ms = 100, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 112, y = 70, w = 16, h = 31, left = 18, top = 16 },
          { page = 1, x = 44, y = 103, w = 11, h = 15, left = 29, top = 20, part = 1 }
        }
      },
      {
        number = 22, ms = 100, w = 64, h = 48, ox = 26, oy = 44,
        pieces = {
          { page = 1, x = 61, y = 71, w = 16, h = 29, left = 18, top = 18 },
          { page = 1, x = 146, y = 103, w = 10, h = 14, left = 30, top = 21, part = 1 }
        }
      },
      { number = 23, ms = 400, w = 64, h = 48, ox = 26, oy = 44 }
    },
    clips = {
      { name = "idle", passes = 0, cycle = { 1, 2, 3, 4 } },
      { name = "run", passes = 0, cycle = { 5, 6, 7, 8, 9, 10 } },
      { name = "attack", passes = 1, cycle = { 11, 12, 13, 14, 15 }, data = "melee", properties = { damage = 12 } },
      { name = "jump", passes = 2, cycle = { 16, 17, 18, 17 }, runs = { 3, 5, 7 } },
      { name = "hurt", passes = 3, cycle = { 19, 20 } },
      { name = "vanish", passes = 1, cycle = { 21, 22, 23, 24 } },
      { name = "appear", passes = 1, cycle = { 24, 23, 22, 21 } }
    },
    slices = {
      {
        name = "blade",
        keys = {
          { from = 12, x = 35, y = 16, w = 21, h = 24 },
          { from = 13, x = 36, y = 29, w = 21, h = 16 },
          { from = 14, x = 0, y = 0, w = 0, h = 0 }
        },
        data = "sharp"
      },
      {
        name = "head",
        keys = {
          { from = 0, x = 22, y = 20, w = 10, h = 9 },
          { from = 16, x = 22, y = 13, w = 10, h = 9 },
          { from = 17, x = 22, y = 8, w = 10, h = 9 },
          { from = 18, x = 20, y = 20, w = 10, h = 9 },
          { from = 20, x = 0, y = 0, w = 0, h = 0 }
        }
      },
      {
        name = "hitbox",
        keys = {
          { from = 0, x = 21, y = 20, w = 11, h = 24, pivotX = 26, pivotY = 44 },
          { from = 16, x = 21, y = 13, w = 11, h = 24, pivotX = 26, pivotY = 44 },
          { from = 17, x = 21, y = 8, w = 11, h = 24, pivotX = 26, pivotY = 44 },
          { from = 18, x = 21, y = 20, w = 11, h = 24, pivotX = 26, pivotY = 44 }
        }
      }
    },
    hitbox = "hitbox",
    parts = { { name = "weapon", path = "weapon", visible = true } },
    palette = {
      { 26, 28, 44, 255 },
      { 148, 176, 194, 255 },
      { 244, 244, 244, 255 },
      { 86, 108, 134, 255 },
      { 225, 72, 72, 255 },
      { 150, 44, 78, 255 },
      { 255, 205, 117, 255 },
      { 59, 93, 201, 255 },
      { 115, 239, 247, 255 }
    }
  },
  others = {
    {
      sources = { { file = "stored.aseprite", checksum = 2206759084 } },
      options = { parts = { "weapon" }, skip_tags = { "idle" } },
      images = { { file = "stored.celplay.png", mark = "pack fe415aa7281d0dca" } },
      sheet = {
        version = 2,
        pages = { { w = 181, h = 128 } },
        frames = {
          {
            number = 0, ms = 240, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 143, y = 1, w = 17, h = 32, left = 18, top = 15 },
              { page = 1, x = 16, y = 102, w = 11, h = 15, left = 29, top = 20, part = 1 }
            }
          },
          {
            number = 1, ms = 160, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 162, y = 36, w = 18, h = 31, left = 17, top = 16 },
              { page = 1, x = 1, y = 102, w = 12, h = 15, left = 29, top = 21, part = 1 }
            }
          },
          {
            number = 2, ms = 240, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 162, y = 36, w = 18, h = 31, left = 17, top = 16 },
              { page = 1, x = 131, y = 103, w = 12, h = 14, left = 29, top = 22, part = 1 }
            }
          },
          {
            number = 3, ms = 160, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 143, y = 1, w = 17, h = 32, left = 18, top = 15 },
              { page = 1, x = 16, y = 102, w = 11, h = 15, left = 29, top = 20, part = 1 }
            }
          },
          {
            number = 4, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
            markers = { "footstep" },
            pieces = {
              { page = 1, x = 112, y = 36, w = 22, h = 31, left = 15, top = 16 },
              { page = 1, x = 111, y = 104, w = 16, h = 11, left = 30, top = 26, part = 1 }
            }
          },
          {
            number = 5, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 93, y = 1, w = 22, h = 32, left = 14, top = 15 },
              { page = 1, x = 75, y = 116, w = 15, h = 11, left = 30, top = 24, part = 1 }
            }
          },
          {
            number = 6, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 41, y = 1, w = 23, h = 33, left = 13, top = 14 },
              { page = 1, x = 159, y = 103, w = 15, h = 12, left = 30, top = 22, part = 1 }
            }
          },
          {
            number = 7, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
            markers = { "footstep" },
            pieces = {
              { page = 1, x = 137, y = 36, w = 22, h = 31, left = 15, top = 16 },
              { page = 1, x = 111, y = 104, w = 16, h = 11, left = 30, top = 26, part = 1 }
            }
          },
          {
            number = 8, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 118, y = 1, w = 22, h = 32, left = 14, top = 15 },
              { page = 1, x = 75, y = 116, w = 15, h = 11, left = 30, top = 24, part = 1 }
            }
          },
          {
            number = 9, ms = 80, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 67, y = 1, w = 23, h = 33, left = 13, top = 14 },
              { page = 1, x = 159, y = 103, w = 15, h = 12, left = 30, top = 22, part = 1 }
            }
          },
          {
            number = 10, ms = 120, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 1, y = 48, w = 17, h = 31, left = 17, top = 16 },
              { page = 1, x = 28, y = 82, w = 8, h = 17, left = 26, top = 19, part = 1 }
            }
          },
          {
            number = 11, ms = 200, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 155, y = 70, w = 18, h = 30, left = 15, top = 17 },
              { page = 1, x = 58, y = 103, w = 14, h = 14, left = 17, top = 23, part = 1 }
            }
          },
          {
            number = 12, ms = 40, w = 64, h = 48, ox = 26, oy = 44,
            markers = { "hit" },
            pieces = {
              { page = 1, x = 41, y = 37, w = 22, h = 31, left = 16, top = 16 },
              { page = 1, x = 80, y = 71, w = 24, h = 22, left = 32, top = 16, part = 1 }
            }
          },
          {
            number = 13, ms = 60, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 131, y = 70, w = 21, h = 30, left = 18, top = 17 },
              { page = 1, x = 1, y = 82, w = 24, h = 17, left = 33, top = 27, part = 1 }
            }
          },
          {
            number = 14, ms = 180, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 66, y = 37, w = 18, h = 31, left = 19, top = 16 },
              { page = 1, x = 93, y = 118, w = 18, h = 8, left = 31, top = 31, part = 1 }
            }
          },
          {
            number = 15, ms = 90, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 41, y = 71, w = 17, h = 29, left = 18, top = 18 },
              { page = 1, x = 111, y = 104, w = 16, h = 11, left = 29, top = 28, part = 1 }
            }
          },
          {
            number = 16, ms = 90, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 24, y = 1, w = 14, h = 39, left = 19, top = 8 },
              { page = 1, x = 80, y = 96, w = 8, h = 17, left = 29, top = 11, part = 1 }
            }
          },
          {
            number = 17, ms = 140, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 1, y = 1, w = 20, h = 44, left = 13, top = 3 },
              { page = 1, x = 131, y = 103, w = 12, h = 14, left = 29, top = 9, part = 1 }
            }
          },
          {
            number = 18, ms = 60, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 163, y = 1, w = 17, h = 32, left = 16, top = 15 },
              { page = 1, x = 91, y = 96, w = 7, h = 17, left = 26, top = 18, part = 1 }
            }
          },
          {
            number = 19, ms = 90, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 21, y = 48, w = 17, h = 31, left = 15, top = 16 },
              { page = 1, x = 101, y = 96, w = 7, h = 17, left = 25, top = 19, part = 1 }
            }
          },
          {
            number = 20, ms = 100, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 93, y = 36, w = 16, h = 32, left = 18, top = 15 },
              { page = 1, x = 30, y = 103, w = 11, h = 15, left = 29, top = 20, part = 1 }
            }
          },
          {
            number = 21, ms = 100, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 112, y = 70, w = 16, h = 31, left = 18, top = 16 },
              { page = 1, x = 44, y = 103, w = 11, h = 15, left = 29, top = 20, part = 1 }
            }
          },
          {
            number = 22, ms = 100, w = 64, h = 48, ox = 26, oy = 44,
            pieces = {
              { page = 1, x = 61, y = 71, w = 16, h = 29, left = 18, top = 18 },
              { page = 1, x = 146, y = 103, w = 10, h = 14, left = 30, top = 21, part = 1 }
            }
          },
          { number = 23, ms = 400, w = 64, h = 48, ox = 26, oy = 44 }
        },
        clips = {
          { name = "run", passes = 0, cycle = { 5, 6, 7, 8, 9, 10 } },
          { name = "attack", passes = 1, cycle = { 11, 12, 13, 14, 15 }, data = "melee", properties = { damage = 12 } },
          { name = "jump", passes = 2, cycle = { 16, 17, 18, 17 }, runs = { 3, 5, 7 } },
          { name = "hurt", passes = 3, cycle = { 19, 20 } },
          { name = "vanish", passes = 1, cycle = { 21, 22, 23, 24 } },
          { name = "appear", passes = 1, cycle = { 24, 23, 22, 21 } }
        },
        slices = {
          {
            name = "blade",
            keys = {
              { from = 12, x = 35, y = 16, w = 21, h = 24 },
              { from = 13, x = 36, y = 29, w = 21, h = 16 },
              { from = 14, x = 0, y = 0, w = 0, h = 0 }
            },
            data = "sharp"
          },
          {
            name = "head",
            keys = {
              { from = 0, x = 22, y = 20, w = 10, h = 9 },
              { from = 16, x = 22, y = 13, w = 10, h = 9 },
              { from = 17, x = 22, y = 8, w = 10, h = 9 },
              { from = 18, x = 20, y = 20, w = 10, h = 9 },
              { from = 20, x = 0, y = 0, w = 0, h = 0 }
            }
          },
          {
            name = "hitbox",
            keys = {
              { from = 0, x = 21, y = 20, w = 11, h = 24, pivotX = 26, pivotY = 44 },
              { from = 16, x = 21, y = 13, w = 11, h = 24, pivotX = 26, pivotY = 44 },
              { from = 17, x = 21, y = 8, w = 11, h = 24, pivotX = 26, pivotY = 44 },
              { from = 18, x = 21, y = 20, w = 11, h = 24, pivotX = 26, pivotY = 44 }
            }
          }
        },
        hitbox = "hitbox",
        parts = { { name = "weapon", path = "weapon", visible = true } },
        palette = {
          { 26, 28, 44, 255 },
          { 148, 176, 194, 255 },
          { 244, 244, 244, 255 },
          { 86, 108, 134, 255 },
          { 225, 72, 72, 255 },
          { 150, 44, 78, 255 },
          { 255, 205, 117, 255 },
          { 59, 93, 201, 255 },
          { 115, 239, 247, 255 }
        }
      }
    }
  },
  defaults = { default_clip = "default", hitbox = "hitbox", pivot = false, origin = false, inner_tags = true, image = false, palette = false, skip_tags = {}, skip_layers = {}, only_layers = {}, parts = {}, slice = false, sprite = false, premultiply = false, limits = false, packing = false }
}
-- The end.
