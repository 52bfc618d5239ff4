name: Watchtower checklist
description: Keeps one comment on a pull request with the checks that apply to it.
inputs:
  token:
    description: Needs to read the contents and to write pull requests.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    # Under pull_request_target this is the repository's own branch, never the contributor's.
    - uses: actions/checkout@v5
      with:
        fetch-depth: 0
        path: .watchtower-checkout
        token: ${{ inputs.token }}
    - name: Install
      shell: bash
      run: |
        python3 -I -m venv "$RUNNER_TEMP/watchtower"
        "$RUNNER_TEMP/watchtower/bin/pip" install --quiet "$GITHUB_ACTION_PATH/.."
    - name: Comment
      shell: bash
      working-directory: .watchtower-checkout
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
      run: '"$RUNNER_TEMP/watchtower/bin/python" -I "$GITHUB_ACTION_PATH/action.py"'
