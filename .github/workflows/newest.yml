# A learner who installs from a git address gets the newest libraries, not the pins.
name: Newest libraries

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[book,teach,dev]"
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      - run: xvfb-run pytest
        env:
          CHROMIUM: google-chrome
