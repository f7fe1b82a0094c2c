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

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, system: linux-aarch64 }
          - { runner: windows-2022, system: windows-x86_64, suffix: .exe }
          - { runner: macos-15, system: macos-aarch64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
    runs-on: ${{ matrix.runner }}
    env:
      FOLDER: portcullis-${{ matrix.system }}
      BINARY: portcullis-${{ matrix.system }}/portcullis${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component llvm-tools
      - name: Build
        run: mkdir "$FOLDER" && scripts/pgo "$BINARY"
      - name: Check that it searches as every other build does
        run: scripts/signature "$BINARY"
      - name: Pack
        run: |
          cp -R README.md LICENSE-* .github/LICENSE-GPL docs "$FOLDER"
          mkdir archives
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: archives

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/download-artifact@v4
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
