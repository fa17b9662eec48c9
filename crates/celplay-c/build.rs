//! Gives the shared library a name of its own, so that a program does not record the path that it was linked by.

fn main() {
    let arguments: &[&str] = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => &["-Wl,-soname,libcelplay.so"],
        // Both Apple's compiler and a bare linker take this spelling.
        Ok("macos") => &["-install_name", "@rpath/libcelplay.dylib"],
        _ => &[],
    };
    arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-cdylib={argument}"));
    println!("cargo::rerun-if-changed=build.rs");
}
