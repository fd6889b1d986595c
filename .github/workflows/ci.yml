name: CI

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

jobs:
  linux:
    # Debian, because `.ci/run` installs its chromium, which on Ubuntu is only a snap.
    runs-on: ubuntu-24.04
    container: rust:1-trixie
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo test --locked

  binaries-and-wheels:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, other-systems]
    strategy:
      matrix:
        include:
          # With zig as the linker, the binary runs on systems with a C library older than the runner's.
          - { os: ubuntu-24.04, flags: --zig --compatibility manylinux_2_28 }
          - { os: macos-latest, flags: "" }
          - { os: windows-latest, flags: "" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable
      - run: pip install 'maturin[zig]'
      - run: maturin build --out dist ${{ matrix.flags }}
      - run: pip install --no-index --find-links dist fourscan
      - run: fourscan audit fixtures/boards --quiet
      - name: Put the wheel's binary beside the licences
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          mkdir dist/fourscan
          cp unpacked/*.data/scripts/* LICENSE-* README.md dist/fourscan
          chmod +x dist/fourscan/fourscan*
          tar -czf dist/fourscan.tar.gz -C dist fourscan
      - uses: actions/upload-artifact@v7
        with:
          name: fourscan-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.whl
            dist/*.tar.gz
