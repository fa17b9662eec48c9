std = "lua51+love"
-- LÖVE 11 has it, though its wiki does not list it.
read_globals = { love = { fields = { graphics = { fields = { "isCreated" } } } } }
max_line_length = 120
exclude_files = { "target", "examples/love/celplay", "examples/love/assets", "crates/celplay-cli/lua" }
files["lua/spec"] = { std = "+busted" }
files["lua/bench"] = { read_globals = { "jit" } }
