# On a version tag: builds the binaries, attaches them and the studio to a release, and publishes the studio.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build for ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      matrix:
        # Each is built on its own kind of machine, so that it can be run there.
        include:
          # The older the system that builds it, the more systems have a C library that is new enough.
          - { system: linux-x86_64, runner: ubuntu-22.04, binary: advent }
          - { system: macos-arm64, runner: macos-15, binary: advent }
          - { system: macos-x86_64, runner: macos-15-intel, binary: advent }
          # With the C runtime linked in, it needs no Visual C++ redistributable.
          - { system: windows-x86_64, runner: windows-2025, binary: advent.exe, flags: -C target-feature=+crt-static }
    env:
      BINARY: ${{ matrix.binary }}
      NAME: advent-${{ github.ref_name }}-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install the Rust that Cargo.toml names
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --no-self-update
          rustup default "$version"

      # Without --package, the member `.checkout` is built too, and gives a binary that reads this folder's worlds.
      - name: Build
        run: cargo build --release --locked --package advent --bin advent
        env:
          RUSTFLAGS: ${{ matrix.flags }}

      - name: Smoke-test
        run: .github/smoke-test "target/release/$BINARY" "${GITHUB_REF_NAME#v}"

      - name: Pack
        run: |
          mkdir "$NAME" dist
          cp -R "target/release/$BINARY" studio.html README.md LICENSE docs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: advent-${{ matrix.system }}
          path: dist/
          if-no-files-found: error

  release:
    name: Make the release
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v5
        with:
          pattern: advent-*
          path: dist
          merge-multiple: true

      - name: Attach the binaries and the studio
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: |
          cp ../studio.html .
          sha256sum advent-* studio.html >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$IS_PRERELEASE" ./*

  pages:
    name: Publish the studio
    needs: release
    if: ${{ !contains(github.ref_name, '-') }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Make the site
        run: |
          mkdir site
          cp studio.html site/index.html
          cp studio.html site/studio.html

      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

      - id: deploy
        uses: actions/deploy-pages@v4
