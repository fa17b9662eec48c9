# Turns celplay.h into a test that calls each function with nothing but zeros. Each that takes a pointer must refuse.
BEGIN { print "#include \"check.h\"\nint main(void) {" }
/^\/\// { next }
/celplay_[a-z_]+\(/ || declaration != "" { declaration = declaration $0 }
declaration ~ /\);$/ {
    match(declaration, /celplay_[a-z_]+/)
    name = substr(declaration, RSTART, RLENGTH)
    zeros = ""
    for (commas = gsub(/,/, ",", declaration); commas > 0; commas--) zeros = zeros ", 0"
    if (name ~ /_free$/) {
        print name "(0);"
    } else if (declaration !~ /\(void\)/) {
        check = declaration ~ /^int32_t/ ? " == -1" : declaration ~ /^(bool|[A-Za-z ]*\*)/ ? " == 0" : ", true"
        kind = name == "celplay_load_memory" ? "INVALID, \"empty\"" : "ARGUMENT, \"\""
        print "REFUSED((" name "(0" zeros ")" check "), " kind ");"
        count++
    }
    declaration = ""
}
END { print "CHECK(" count " > 100);\nputs(\"nulls: " count " passed, 0 failed\");\n}" }
