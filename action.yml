name: scalegate check
description: Finds KEDA and HPA manifests that cannot work, and annotates the pull request.
inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  fail-on:
    description: The mildest finding that fails the step, deny or warn.
    default: deny
  version:
    description: The release of scalegate to run. By default, that of the action.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      env:
        REPOSITORY: ${{ github.action_repository || github.repository }}
        VERSION: ${{ inputs.version }}
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: '"$GITHUB_ACTION_PATH/tools/release/action.sh"'
