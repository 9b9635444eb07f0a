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
  runtime:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/packages play
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked -- export :meadow --web --out meadow.zip
      - run: cargo run --locked -- export web/test/formats/map.tmx --web --out recordings.zip
      - run: cargo run --locked -- export :lab --web --out lab.zip
      - run: mkdir web-runtime
      - run: unzip meadow.zip runtime.js runtime_bg.wasm -d web-runtime/lean
      - run: unzip recordings.zip runtime.js runtime_bg.wasm -d web-runtime/game
      - run: unzip lab.zip runtime.js runtime_bg.wasm -d web-runtime/lab
      - uses: actions/upload-artifact@v4
        with:
          name: web-runtime
          path: web-runtime

  desktop:
    needs: runtime
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the binary runs on the most distributions.
          - { os: ubuntu-22.04, name: linux-x86_64, program: tilebeam }
          - { os: windows-2022, name: windows-x86_64, program: tilebeam.exe }
          - { os: macos-14, name: macos-arm64, program: tilebeam }
    runs-on: ${{ matrix.os }}
    env:
      NAME: tilebeam-${{ matrix.name }}
      PROGRAM: target/release/${{ matrix.program }}
      TILEBEAM_WEB_RUNTIME: web-runtime
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: web-runtime
          path: web-runtime
      - if: runner.os == 'Linux'
        run: scripts/packages play
      - run: rustup update stable && cargo build --locked --release
      - name: Export both ways, and win a level with the exported game
        run: |
          "$PROGRAM" export :foxfire --web --out foxfire.zip
          "$PROGRAM" export :foxfire --native --out foxfire.exe
          ./foxfire.exe --headless --replay tests/wins/foxfire/roost.tbreplay
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -r "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: desktop
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: tilebeam-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*.tar.gz
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
