# Runs everything that a change must pass.
name: CI

on: [push, pull_request]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  # Incremental builds would only swell the cache.
  CARGO_INCREMENTAL: 0

jobs:
  check:
    name: ${{ matrix.steps }}
    strategy:
      fail-fast: false
      matrix:
        # Together, these are all the steps of .ci/run.
        steps: [format lint scripts docs, tests data, features package, fuzz, web, signature gpu people]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          # scripts/signature looks through the history for the last bench signature.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          # target/ also holds the tools that the steps install.
          path: |
            ~/.cargo/registry
            target
          key: cargo-${{ matrix.steps }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('**/Cargo.lock', '.ci/**') }}
          restore-keys: cargo-${{ matrix.steps }}-${{ env.RUSTUP_TOOLCHAIN }}-
      - if: contains(matrix.steps, 'data')
        uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/tables
          key: syzygy-${{ hashFiles('.ci/syzygy.sha256') }}
      - if: contains(matrix.steps, 'data')
        run: .ci/tables "$RUNNER_TEMP/tables"
      - run: .ci/run ${{ matrix.steps }}
        env:
          PORTCULLIS_TABLES: ${{ runner.temp }}/tables

  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2022, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: cargo test --locked --workspace
