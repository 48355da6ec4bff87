# On a tag, builds the files of `cargo dist` on three systems, attaches them to a release, and
# publishes the page. docs/contributing.md says what the repository needs for that.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - system: ubuntu-24.04
            parts: simulator,arm64,armhf,pico,web
          - system: windows-latest
            parts: simulator
          - system: macos-latest
            parts: simulator
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable dist --only "${{ matrix.parts }}"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.system }}
          path: target/dist/
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          path: builds
      - name: Gather the files, with one list of checksums
        run: |
          mkdir dist
          for build in builds/*; do
            (cd "$build" && sha256sum --check --quiet SHA256SUMS)
            cp "$build"/* dist/
          done
          cd dist
          rm SHA256SUMS
          sha256sum -- * >../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  page:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist-ubuntu-24.04
          path: dist
      - run: mkdir site && cp dist/index.html dist/*LICENSE* site/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
