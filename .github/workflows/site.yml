# Publishes the static site on GitHub Pages, with every file in course/tables and course/lessons.
# First choose Settings, Pages, Source: GitHub Actions. See docs/hosting.md.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: pip install .
      - name: Build the site
        shell: bash
        run: |
          shopt -s nullglob
          given=()
          for file in course/tables/*; do given+=(--data "$file"); done
          for file in course/lessons/*.toml; do given+=(--lesson "$file"); done
          ml-explorer site _site "${given[@]}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
