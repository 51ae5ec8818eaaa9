name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  CARGO_PROFILE_DEV_DEBUG: "false"
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, system: ubuntu-latest }
          # The tests compile their C kits with MinGW's gcc, which this image has too.
          - { name: Windows, system: windows-latest }
          - { name: macOS, system: macos-latest }
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: cargo clippy --all-targets --locked -- -D warnings
      - run: cargo test --locked --no-fail-fast
      - name: Write, build and check a C kit with the system's own compiler
        run: |
          cargo run --locked --bin camkit -- kit new "$RUNNER_TEMP/drone" --lang c
          library=$(cargo run --locked --bin camkit -- kit build "$RUNNER_TEMP/drone")
          cargo run --locked --bin camkit -- kit check "$library"

  archive:
    name: Archives
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-pc-windows-gnu
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64 llvm zip libudev-dev
      - run: |
          mkdir archives
          for system in linux windows; do
            archive=$(scripts/archive --target "$system")
            mv "$archive" archives
          done
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: archives
