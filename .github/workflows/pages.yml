# Makes this repository a site on GitHub Pages, with a teacher's desk. See docs/desk.md.
name: Publish my site

on:
  push:
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install cardlab
        run: python -m pip install --quiet ".[static]"
      - name: Build the site, with any lessons in my-lessons
        shell: bash
        run: |
          shopt -s globstar nullglob nocaseglob
          own=()
          for file in my-lessons/**/*.{md,ipynb}; do
            [[ ${file,,} == */readme.md ]] || own+=(--notebooks "$file")
          done
          cardlab publish "$RUNNER_TEMP/site" --static --pages desk "${own[@]}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  # Apart from the build, so that no notebook runs with the right to publish.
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
      - name: Give the two addresses
        env:
          SITE: ${{ steps.pages.outputs.page_url }}
        run: |
          cat >>"$GITHUB_STEP_SUMMARY" <<END
          - **For students:** <${SITE%/}/>
          - **Your desk:** <${SITE%/}/desk.html>

          Anyone who has the desk's address can open it, and see the answer keys.
          END
      - name: Say what to do
        if: failure()
        run: echo "In Settings, Pages, set Source to GitHub Actions. Then run this again." >>"$GITHUB_STEP_SUMMARY"
