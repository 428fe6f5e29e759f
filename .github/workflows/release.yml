# Builds and tries every download. On a tag such as v1.2.3, it also publishes them.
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
  PYTHON: python

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, only: "" }
          - { os: ubuntu-24.04-arm, only: --binaries }
          - { os: macos-15, only: --binaries }
          - { os: macos-15-intel, only: --binaries }
          - { os: windows-2025, only: --binaries }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          # Cargo cannot install from a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: scripts/release ${{ matrix.only }}
      - run: scripts/check-install ${{ matrix.only }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Gather Python's files, which fails unless the tag is the version
        run: |
          mkdir dist/python
          mv dist/*.whl "dist/floodrun-${GITHUB_REF_NAME#v}.tar.gz" dist/python
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: dist/python
      - run: cargo publish --locked --workspace
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*.tar.gz dist/*.zip
        env:
          GH_TOKEN: ${{ github.token }}
