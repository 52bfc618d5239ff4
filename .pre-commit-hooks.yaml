# For pre-commit and prek. Install both stages: `pre-commit install -t pre-commit -t post-commit`.
- id: watchtower-pre-commit
  name: watchtower checklist
  description: Show the checks that apply to the staged paths.
  entry: watchtower hook pre-commit
  language: python
  stages: [pre-commit]
  always_run: true # or a commit that only deletes files is skipped
  pass_filenames: false
  verbose: true # or the output of a passing hook is hidden
- id: watchtower-post-commit
  name: watchtower count
  description: Count the commit and the dimensions that it fired.
  entry: watchtower hook post-commit
  language: python
  stages: [post-commit]
  always_run: true
  pass_filenames: false
