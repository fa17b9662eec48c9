-- Finds and opens celplay's C library, which lies under `native/` beside this file. Only LuaJIT can.

local ROOT = (...):match("^(.*[./])") or ""
---@module "celplay.files"
local Files = require(ROOT .. "files")

local ABI_VERSION = 1
local FOLDER = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or ""
local SYSTEMS = { Linux = "linux", Windows = "windows", OSX = "macos" }
local PROCESSORS = { x64 = "x86_64", arm64 = "aarch64" }
local FILES = { Linux = "libcelplay.so", Windows = "celplay.dll", OSX = "libcelplay.dylib" }

--- From `celplay.h`. They name no type, since a game may declare that header too.
local DECLARATIONS = [[
uint32_t celplay_abi_version(void);
const char *celplay_error(void);
void *celplay_import_new(const char *path, const void *bytes, size_t size, const char *options);
const char *celplay_import_wanted(const void *import);
bool celplay_import_supply(void *import, const void *bytes, size_t size);
void *celplay_import_finish(void *import);
void celplay_import_free(void *import);
void celplay_sprite_free(void *sprite);
void *celplay_map(const void *sprite, const char *name);
bool celplay_page(const void *sprite, uint32_t index, void *page);
uint64_t celplay_page_hash(const void *sprite, uint32_t index);
const char *celplay_lua_sheet(const void *sprite);
const char *celplay_lua_pack(const char *path, const char *options, bool force);
]]

local hasFfi, ffi = pcall(require, "ffi")

--- LuaJIT would give Windows the path in the local code page, and LÖVE's paths are UTF-8. Once Windows has the
--- library, its name is enough.
---@param path string
---@return string
local function openedOnWindows(path)
  local UTF8 = 65001
  ffi.cdef([[
    int celplay_widen(unsigned page, unsigned flags, const char *text, int size, wchar_t *wide, int room)
      __asm__("MultiByteToWideChar");
    void *celplay_open_wide(const wchar_t *path) __asm__("LoadLibraryW");
  ]])
  local wide = ffi.new("wchar_t[?]", #path + 1)
  ffi.C.celplay_widen(UTF8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
  return ffi.C.celplay_open_wide(wide) ~= nil and path:match("[^/]*$") or path
end

--- Where the system can open a file of the game. One in an archive is copied to the save folder.
---@param path string
---@return string
local function realPath(path)
  local filesystem = love.filesystem
  local holder = filesystem.getRealDirectory(path)
  if holder == filesystem.getSource() and (filesystem.isFused() or holder:lower():find("%.love$")) then
    local copy, bytes = "celplay-" .. FILES[ffi.os], filesystem.read(path)
    if not filesystem.getInfo(copy) or filesystem.read(copy) ~= bytes then
      -- Another run of the game may have the old one open.
      filesystem.remove(copy)
      filesystem.write(copy, bytes)
    end
    return filesystem.getSaveDirectory() .. "/" .. copy
  end
  return holder .. "/" .. path
end

--- The library, or why there is none.
---@return any? library, string? fault
return function()
  if not hasFfi then
    return nil, "this Lua has no FFI to read it with"
  elseif not SYSTEMS[ffi.os] or not PROCESSORS[ffi.arch] then
    return nil, ("there is no native library for %s on %s"):format(ffi.os, ffi.arch)
  end
  local system = SYSTEMS[ffi.os] .. "-" .. PROCESSORS[ffi.arch]
  local path = Files.normalise(FOLDER .. "native/" .. system .. "/" .. FILES[ffi.os])
  if not love.filesystem.getInfo(path) then
    return nil, ("there is no %s, which comes in celplay-love.zip"):format(path)
  end
  local isOpen, library = pcall(function()
    ffi.cdef(DECLARATIONS)
    local opened = ffi.load(ffi.os == "Windows" and openedOnWindows(realPath(path)) or realPath(path))
    return opened.celplay_abi_version() == ABI_VERSION and opened or error("it is of another version of celplay", 0)
  end)
  return isOpen and library or nil, not isOpen and ("%s does not load: %s"):format(path, tostring(library)) or nil
end
