name: Book

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest # it comes with Chrome, Firefox, geckodriver and npm
    timeout-minutes: 60
    env:
      CI: "true" # no test may skip, and the site may not lack its exercises
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: | # the last is the default, and the first tries the newest libraries
            3.13
            3.11
          cache: pip
          cache-dependency-path: requirements-dev.txt
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      - run: make lint test test-slow book
        env:
          CHROMIUM: google-chrome
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: test
    if: >-
      github.event_name != 'pull_request' && github.ref ==
      format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
