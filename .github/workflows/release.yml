# Builds tilebeam for the three desktops with the web runtime inside, so that its users need no Rust to export.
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

jobs:
  api:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: scripts/packages play
      - run: rustup update stable && scripts/check-api

  slow-tests:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: scripts/packages play
      - run: rustup update stable && scripts/test-release
      - run: TILEBEAM_MINUTES=10 cargo test --release --test online four_players_agree

  runtime:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: scripts/packages play
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked -- export :player --web --out player.zip
      - run: cargo run --locked -- export web/test/formats/map.tmx --web --out recordings.zip
      - run: mkdir web-runtime
      - run: unzip player.zip runtime.js runtime_bg.wasm -d web-runtime/lean
      - run: unzip player.zip full/runtime.js full/runtime_bg.wasm lab/runtime.js lab/runtime_bg.wasm -d web-runtime
      - run: unzip recordings.zip runtime.js runtime_bg.wasm -d web-runtime/game
      - uses: actions/upload-artifact@v7
        with:
          name: web-runtime
          path: web-runtime

  desktop:
    needs: runtime
    strategy:
      matrix:
        include:
          # The oldest Ubuntu that is not being retired, so that the binary runs on the most distributions.
          - { os: ubuntu-24.04, name: linux-x86_64, program: tilebeam, export: foxfire }
          - { os: windows-2025, name: windows-x86_64, program: tilebeam.exe, export: foxfire.exe }
          - { os: macos-15, name: macos-arm64, program: tilebeam, export: Foxfire.app }
    runs-on: ${{ matrix.os }}
    env:
      NAME: tilebeam-${{ matrix.name }}
      PROGRAM: target/release/${{ matrix.program }}
      EXPORT: ${{ matrix.export }}
      TILEBEAM_WEB_RUNTIME: web-runtime
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: web-runtime
          path: web-runtime
      - if: runner.os == 'Linux'
        run: scripts/packages play
      - run: rustup update stable && cargo build --locked --release
      - name: Export both ways, and win a level with the exported game
        run: |
          "$PROGRAM" export :foxfire --web --out foxfire.zip
          "$PROGRAM" export :foxfire --native --out "$EXPORT" 2>&1 | tee export.log
          # An export for Windows warns if it needs the Visual C++ runtime.
          if grep warning export.log; then exit 1; fi
          if [[ $RUNNER_OS == macOS ]]; then
            codesign --force --sign - "$EXPORT"
            codesign --verify --strict "$EXPORT"
            EXPORT=$EXPORT/Contents/MacOS/game
          fi
          "./$EXPORT" --headless --replay tests/wins/foxfire/roost.tbreplay
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -r "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: [api, slow-tests, desktop]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: tilebeam-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*.tar.gz
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
