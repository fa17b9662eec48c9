# Builds the downloads, runs them on each real system, and attaches them to a tagged release.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  downloads:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: |
            8.0.x
            10.0.x
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the cross compilers and the other packages' tools
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal \
            --target x86_64-pc-windows-gnu,aarch64-apple-darwin,x86_64-apple-darwin,wasm32-unknown-unknown
          sudo apt-get update
          sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
          pipx install cargo-zigbuild==0.24.1
          micromamba create --yes --prefix ~/.cache/celplay-tools/cross --channel conda-forge zig=0.14.1
          micromamba create --yes --prefix ~/.cache/celplay-tools/wasm --channel conda-forge binaryen
          bindgen=$(cargo pkgid wasm-bindgen)
          cargo install --locked "wasm-bindgen-cli@${bindgen##*@}"
      - run: cargo xtask release downloads
      - run: cd downloads && sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: downloads

  test:
    needs: downloads
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-22.04 }
          - { system: windows-x86_64, runner: windows-2022 }
          - { system: macos-aarch64, runner: macos-14 }
          - { system: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: downloads
          path: downloads
      - name: Run the download
        env:
          SYSTEM: ${{ matrix.system }}
        run: |
          mkdir unpacked
          if [ "$RUNNER_OS" = Windows ]; then
            unzip "downloads/celplay-$SYSTEM.zip" -d unpacked
            libraries=()
          else
            tar -xzf "downloads/celplay-$SYSTEM.tar.gz" -C unpacked
            libraries=(-lm "-Wl,-rpath,$PWD/unpacked/lib")
          fi
          if [ "$RUNNER_OS" = macOS ]; then codesign --verify unpacked/bin/celplay unpacked/lib/libcelplay.dylib; fi
          unpacked/bin/celplay inspect assets/knight.aseprite
          for source in examples/c/first.c crates/celplay-c/tests/calls.c; do
            gcc "$source" -Iunpacked/include -Lunpacked/lib -lcelplay "${libraries[@]}" -o "unpacked/lib/$(basename "$source" .c)"
          done
          unpacked/lib/first assets/knight.aseprite | grep "hit on frame 12"
          unpacked/lib/calls scratch
      - name: Build and test from source
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          cargo test --locked
          cargo xtask release built --host --only native

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
