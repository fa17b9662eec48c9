std = "lua51+love"
max_line_length = 120
exclude_files = { "target", "examples/love/celplay", "examples/love/assets", "crates/celplay-cli/lua" }
files["lua/spec"] = { std = "+busted" }
