# Builds an archive for each system. For a version tag, it attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  # The oldest glibc that the Linux builds run on, as docs/reference/development.md promises.
  OLDEST_GLIBC: "2.35"

jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary may need the glibc that it was linked with, so Linux builds in an older system.
          - { runner: ubuntu-24.04, system: linux-x86_64, container: "rust:1.95.0-bookworm" }
          - { runner: ubuntu-24.04-arm, system: linux-aarch64, container: "rust:1.95.0-bookworm" }
          - { runner: ubuntu-24.04, system: linux-x86_64-static, static: x86_64 }
          - { runner: ubuntu-24.04-arm, system: linux-aarch64-static, static: aarch64 }
          - { runner: windows-2022, system: windows-x86_64, suffix: .exe }
          - { runner: macos-15, system: macos-aarch64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      FOLDER: portcullis-${{ matrix.system }}
      BINARY: portcullis-${{ matrix.system }}/portcullis${{ matrix.suffix }}
      TARGET: ${{ matrix.static && format('{0}-unknown-linux-musl', matrix.static) || 'host-tuple' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Prepare the container
        if: matrix.container
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update && apt-get install --yes python3
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component llvm-tools
      - name: Build
        if: ${{ !matrix.static }}
        run: mkdir "$FOLDER" && scripts/pgo "$BINARY"
      - name: Build statically, and check it in a root folder that holds nothing else
        if: matrix.static
        run: |
          mkdir "$FOLDER" && scripts/static ${{ matrix.static }} "$BINARY"
          scripts/signature sudo chroot "$FOLDER" /portcullis
      - name: Check that it searches as every other build does
        run: scripts/signature "$BINARY"
      - name: Check that it needs no newer glibc than is promised
        if: matrix.container
        run: |
          needed=$(objdump -T "$BINARY" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1)
          echo "It needs glibc $needed"
          printf '%s\n' "$needed" "$OLDEST_GLIBC" | sort -V --check
      - name: Pack
        run: |
          cp -R README.md CHANGELOG.md LICENSE-* .github/LICENSE-GPL docs "$FOLDER"
          python3 scripts/notices.py --target "$TARGET" "$FOLDER/THIRD-PARTY-NOTICES.txt"
          mkdir archives
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: archives

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - name: Pack the whole source, which the GPL requires beside the binaries
        run: |
          git archive --prefix=portcullis-source/ HEAD | tar x
          (cd portcullis-source && cargo vendor --locked >>.cargo/config.toml)
          tar czf archives/portcullis-source.tar.gz portcullis-source
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes archives/*
        env:
          GH_TOKEN: ${{ github.token }}
