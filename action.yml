name: terravet
description: Checks Terraform, OpenTofu and CloudFormation configuration against typed provider schemas, offline
branding:
  icon: check-circle
  color: green

inputs:
  paths:
    description: Folders to search for modules and templates, or single files. One to a line.
    default: .
  args:
    description: More flags for `terravet validate`, separated by spaces.
    default: ""
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""
  install:
    description: "`release` downloads the binary of this action's version. `source` builds it with cargo."
    default: release

runs:
  using: composite
  steps:
    - name: Install terravet
      shell: bash
      env:
        INSTALL: ${{ inputs.install }}
        REPOSITORY: ${{ github.action_repository }}
      run: |
        root=$RUNNER_TEMP/terravet
        mkdir -p "$root/bin"
        echo "$root/bin" >> "$GITHUB_PATH"
        case $INSTALL/$RUNNER_OS/$RUNNER_ARCH in
          source/*) exec cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$root" ;;
          release/Linux/X64) target=x86_64-unknown-linux-musl ;;
          release/Linux/ARM64) target=aarch64-unknown-linux-musl ;;
          release/macOS/X64) target=x86_64-apple-darwin ;;
          release/macOS/ARM64) target=aarch64-apple-darwin ;;
          release/Windows/X64) target=x86_64-pc-windows-msvc ;;
          *) echo "::error::No terravet build for $RUNNER_OS on $RUNNER_ARCH this way; set install to source"; exit 2 ;;
        esac
        version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml" | head -n 1)
        archive=terravet-$target.tar.gz
        cd "$root"
        for file in "$archive" SHA256SUMS; do
          curl --fail --silent --show-error --location --retry 3 --remote-name \
            "$GITHUB_SERVER_URL/$REPOSITORY/releases/download/v$version/$file"
        done
        if [[ $RUNNER_OS == macOS ]]; then checksum=(shasum -a 256); else checksum=(sha256sum); fi
        grep -F "$archive" SHA256SUMS | "${checksum[@]}" -c -
        tar -xzf "$archive" -C bin

    - name: Validate
      shell: bash
      # Inputs reach the script as variables, so that no text in them is ever run.
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -a arguments <<< "--recursive ${ARGS//$'\n'/ } --"
        while IFS= read -r path; do
          if [[ -n $path ]]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        if [[ -n $SARIF_FILE ]]; then
          # The run below finds the same, and decides the outcome.
          terravet validate --format sarif "${arguments[@]}" > "$SARIF_FILE" 2> /dev/null || true
        fi
        terravet validate --format github "${arguments[@]}"
