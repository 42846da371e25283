# Tests on three systems. For a tag, it also attaches their binaries to a draft release.
name: Test and release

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
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.system }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo fetch --locked
      - run: cargo test --locked

      - name: Build the command and the type checker
        if: github.ref_type == 'tag'
        run: |
          cargo install --locked --no-track --root dist --path crates/lanai-cli
          cargo install --locked --no-track --root dist --path typecheck
          dist/bin/lanai new "$RUNNER_TEMP/app"
          (cd "$RUNNER_TEMP/app" && "$GITHUB_WORKSPACE/dist/bin/lanai" check)
          cp LICENSE README.md dist/bin
          mv dist/bin dist/lanai
          tar -czf "lanai-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist lanai
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.system }}
          path: lanai-*.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag lanai-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
