site_name: ludogen
use_directory_urls: false # So that the built manual opens from disk.
hooks: [docs/generate.py]
exclude_docs: |
  generate.py
  draw.py
  __pycache__/

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false
extra_css: [manual.css]

markdown_extensions:
  - pymdownx.highlight:
      noclasses: true
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 3
            inherited_members: true
            # The second filter hides methods that only the judge calls.
            filters: ["!^_", "!^(map|narrowed|misses|quality|tolerates|unusable)$"]
            docstring_options:
              returns_multiple_items: false
            members_order: source
            separate_signature: true
            show_bases: false
            show_source: false
            show_labels: false
            show_root_heading: true
            show_root_full_path: false

nav:
  - index.md
  - Tutorial:
      - tutorial/first-run.md
      - tutorial/writing-a-game.md
      - tutorial/evolved-games.md
  - How-to guides:
      - how-to/install.md
      - how-to/steer-a-run.md
      - how-to/extend-evolution.md
      - how-to/favourites.md
      - how-to/analyse.md
      - how-to/long-runs.md
      - how-to/cluster.md
      - how-to/play.md
      - how-to/agents.md
      - how-to/learn.md
      - how-to/solve.md
      - how-to/compare-games.md
      - how-to/test-games.md
      - how-to/reconstruct.md
      - how-to/atlas.md
  - Reference:
      - reference/commands.md
      - reference/config.md
      - reference/metrics.md
      - reference/run-folder.md
      - reference/api.md
      - reference/language.md
      - reference/ludemes.md
      - reference/boards.md
      - reference/gallery.md
      - reference/evidence.md
      - reference/ludii.md
      - reference/benchmarks.md
      - reference/glossary.md
  - Design notes:
      - design/architecture.md
      - design/evolution.md
      - design/judge.md
      - design/attacks.md
      - design/novelty.md
      - design/reconstruction.md
      - design/optimiser.md
