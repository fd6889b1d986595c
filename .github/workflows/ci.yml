name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked

  # The wheel's build also makes the plain binary, so both are kept with the tag's run.
  binaries-and-wheels:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, other-systems]
    strategy:
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable
      - run: pip install maturin
      - run: maturin build --release --out dist
      - run: pip install --no-index --find-links dist fourscan
      - run: fourscan audit fixtures/boards --quiet
      - uses: actions/upload-artifact@v4
        with:
          name: fourscan-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.whl
            target/release/fourscan
            target/release/fourscan.exe
