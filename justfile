# Holds the peers, checkouts, provider dumps and journals. It grows to a few GB.
cache := env("TERRAVET_BUILD_CACHE", cache_directory() / "terravet-build")
peers := 'eval "$(tools/install-peers ' + quote(cache / "peers") + ')"'
checkouts := quote(cache / "checkouts")
own_target := arch() + "-unknown-linux-musl"
# The benchmarks time the binary that `just release` ships, unless TERRAVET names another.
timed := quote(env("TERRAVET", "target" / own_target / "dist/terravet"))
measured := "tools/fill-table docs/measurements.md"
tool := "cargo run --quiet --release --features internals --example"

set shell := ["bash", "-euo", "pipefail", "-c"]

[private]
default:
    @just --list --unsorted

# Run the tests
test *ARGS:
    cargo test --all-features {{ ARGS }}

# Run all that CI runs: formatting, lints and tests
ci:
    .ci/run

# Write the generated pages of the manual
reference:
    cargo run --quiet -- explain --markdown > docs/diagnostics.md
    tools/cloud-rules-table target/debug/terravet > docs/cloud-rule-types.md
    tools/cfn-lint-table > docs/cfn-lint.md
    {{ measured }} cloud tools/rule-tables.py cloud
    cargo run --quiet --features internals --example audit-rules -- count providers/rules/*/*.rules | {{ measured }} learned tools/rule-tables.py learned

# Time whole processes beside tofu, tflint, cfn-lint and conftest, and write docs/performance.md's table
bench: bench-setup
    {{ peers }}; tools/fill-table docs/performance.md speed tools/bench/all {{ timed }} {{ checkouts }}

[private]
bench-setup:
    [[ -x {{ timed }} ]] || { echo "there is no {{ timed }}: run 'just release {{ own_target }}', or set TERRAVET" >&2; exit 2; }
    tools/bench/checkouts {{ checkouts }}

# Time validate beside tofu and tflint
bench-terraform: bench-setup
    {{ peers }}; tools/bench/terraform {{ timed }} {{ checkouts }}

# Time check beside tflint, and fmt beside tofu, on whole repositories
bench-check: bench-setup
    {{ peers }}; tools/bench/check {{ timed }} {{ checkouts }}/{terraform-aws-vpc,terraform-docs-samples,cloud-foundation-fabric}

# Time check beside cfn-lint and cloudformation-validate
bench-cloudformation: bench-setup
    {{ peers }}; tools/bench/cloudformation {{ timed }} {{ checkouts }}/aws-cloudformation-templates

# Time gate beside conftest
bench-gate: bench-setup
    {{ peers }}; tools/bench/gate {{ timed }}

# Time the language server beside tofu, and measure its memory
bench-editor: bench-setup
    {{ peers }}; tools/bench/editor {{ timed }} {{ checkouts }}

# Time ten times the input, and input past the limits
bench-growth: bench-setup
    {{ peers }}; tools/bench/growth {{ timed }}

# Time the parser, the evaluator and the validator on their own
bench-layers:
    cargo bench --features internals --bench layers

# Compare seeded expressions with tofu and terraform
differential *ARGS:
    {{ peers }}; {{ tool }} differential -- {{ ARGS }}

# Compare --deep with `tofu plan` on seeded module trees
plan-differential *ARGS:
    {{ peers }}; {{ tool }} plan-differential -- {{ quote(cache / "plan-differential") }} {{ ARGS }}

# Fuzz the comma-separated TARGETS that fuzz/src/lib.rs lists
fuzz TARGETS SECONDS="600":
    fuzz/run {{ quote(cache / "fuzz") }} {{ TARGETS }} {{ SECONDS }}

[private]
python:
    [[ -x {{ quote(cache / "python/bin/uv") }} ]] || { python3 -m venv {{ quote(cache / "python") }} && {{ quote(cache / "python/bin/pip") }} install --quiet uv; }

# Find new provider releases, and add them to providers/packs
packs *NAMES: python
    providers/build/find-binaries {{ NAMES }}
    {{ tool }} import-bindings -- {{ quote(cache) }} {{ NAMES }}
    {{ tool }} build-packs -- missing | providers/build/dump-schemas {{ quote(cache) }}
    {{ tool }} build-packs -- add {{ quote(cache) }} {{ NAMES }}

# Compare schemas that are derived from bindings with true dumps
check-bindings: python
    {{ tool }} import-bindings -- {{ quote(cache) }} --samples
    {{ tool }} measure-packs -- bindings {{ quote(cache) }}

# Measure how often a finding from another provider version would be wrong
back-test:
    {{ measured }} back-test {{ tool }} measure-packs -- back-test

# Learn providers/rules anew from the real binaries
rules *NAMES:
    providers/build/learn-rules {{ quote(cache) }} {{ NAMES }}

# Compare the learned rules with the real providers on seeded values
audit-rules *ARGS:
    mkdir -p {{ quote(cache) }}
    tools/audit-rules/run {{ quote(cache) }} {{ ARGS }} | tee {{ quote(cache / "audit.log") }}

# Write the last audit, which must have been of every provider, into docs/measurements.md
audit-table:
    {{ measured }} audit tools/rule-tables.py audit < {{ quote(cache / "audit.log") }}

# Compare them on the texts that are one character away from a valid one
sweep-rules *ARGS:
    tools/audit-rules/run --sweep {{ quote(cache) }} {{ ARGS }}

# Compare the lints with tflint on some repositories
lint-agreement *REPOSITORIES:
    cargo build --release
    {{ peers }}; tools/lint-agreement/run target/release/terravet {{ quote(cache / "tflint") }} {{ REPOSITORIES }}

# Compare check with the cfn-lint on the PATH, on every template below a folder
[positional-arguments]
cfn-lint-agreement FOLDER *ARGS:
    cargo build
    {{ measured }} cfn-lint tools/cfn-lint-agreement/compare.py target/debug/terravet "$1" {{ quote(cache / "cfn-lint") }} "${@:2}"

# Compare fmt with `tofu fmt` on every file below a folder
fmt-agreement FOLDER *SEEDS:
    cargo build --release
    {{ peers }}; tools/fmt-agreement target/release/terravet {{ quote(FOLDER) }} {{ SEEDS }}

# Compare the example policies with conftest on real plans
gate-agreement:
    cargo build --release
    {{ peers }}; tools/gate-agreement/compare.py target/release/terravet

# Draw the picture in the README from real output
readme-picture: python
    cargo build
    {{ quote(cache / "python/bin/uv") }} run tools/readme-picture.py target/debug/terravet

# Drive a headless Neovim through the language server
try-neovim:
    cargo build
    tools/editors/try-neovim target/debug/terravet {{ quote(cache / "neovim") }}

# Check and package the VS Code extension
vscode-extension:
    tools/editors/package-vscode

# Build release archives and wheels into dist/
release *ARGS:
    TERRAVET_BUILD_CACHE={{ quote(cache) }} tools/release/build {{ ARGS }}

# Rebuild the catalogues under providers/cloud
cloud-catalogues:
    tools/build-cloud-catalogues

# Rebuild providers/cloudformation from cfn-lint's schemas
cloudformation-pack:
    providers/cloudformation/build
