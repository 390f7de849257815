#!/usr/bin/env bash
# ./build.sh                          build skill/scripts/, and the npm package in build/package/
# ./build.sh test                     lint, then run every test against the committed skill/scripts/
# ./build.sh bench <peer> <tree> ...  time us beside iterative-planner's checkout, on a source tree
# ./build.sh hosts [more]             run only the tests with real agent clients; `more` takes the other four
# ./build.sh routes                   make the zip and the single-file skill in build/routes/
# ./build.sh quick                    build it unoptimised, for trying a change; not to be committed
# ./build.sh format                   format all code
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")"

RUST_VERSION=1.96.0 # installed only where there is no Rust that can build for wasm32
WASM_BINDGEN_VERSION=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
SKILLS_REF_VERSION=0.1.1 # the Agent Skills reference validator
TARGET=wasm32-unknown-unknown
CACHE=${PLANKEEP_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/plankeep-tools}
PATH="$CACHE/wasm-bindgen-$WASM_BINDGEN_VERSION/bin:$PWD/tools/node_modules/.bin:$PATH"
JS_FOLDERS=(js bench tests tools)

has() { command -v "$1" >/dev/null; }

install_rust() {
  has rustc && [ -d "$(rustc --print target-libdir --target $TARGET)" ] && has cargo-clippy && has rustfmt && return
  if [ ! -d "$CACHE/rust-$RUST_VERSION" ]; then
    has rustup && rustup target add $TARGET && rustup component add clippy rustfmt && return
    local conda
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
      { echo "Install Rust with rustup, or install micromamba, and run this again." >&2; exit 1; }
    "$conda" create -y -q -p "$CACHE/rust-$RUST_VERSION" -c conda-forge \
      "rust=$RUST_VERSION" "rust-std-$TARGET=$RUST_VERSION"
  fi
  PATH="$CACHE/rust-$RUST_VERSION/bin:$PATH"
}

install_node_tools() {
  cmp -s tools/package-lock.json tools/node_modules/.installed && return
  npm ci --prefix tools --ignore-scripts --no-audit --no-fund
  cp tools/package-lock.json tools/node_modules/.installed
}

install_tools() {
  install_rust
  install_node_tools
  [ -d "$CACHE/wasm-bindgen-$WASM_BINDGEN_VERSION/bin" ] ||
    cargo install wasm-bindgen-cli --version "$WASM_BINDGEN_VERSION" --locked --debug \
      --root "$CACHE/wasm-bindgen-$WASM_BINDGEN_VERSION"
}

install_browser() {
  node tools/browser.mjs && return
  local root=
  [ "$(id -u)" = 0 ] || root=sudo
  has apt-get && $root apt-get update -qq && $root apt-get install -y -qq chromium && node tools/browser.mjs && return
  playwright-core install chromium
}

# compile <profile>: puts the wasm module and its bindings in build/wasm/
compile() {
  local profile=$1 flags registry
  cargo fetch --locked --quiet --target $TARGET
  flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=$(rustc --print sysroot)=rust")
  # LLVM inlines any function that has one caller, and V8 then compiles it where it never runs. These limit that.
  flags+=("-Cllvm-args=-inline-instr-cost=150 -inline-call-penalty=750 -inline-threshold=150")
  # Panic messages name source files, and must not name this machine's folders.
  for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do flags+=("--remap-path-prefix=$registry=crates"); done
  # The crate type is given here because Cargo skips LTO for a library that is also an rlib, which the tests need.
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo rustc --locked --lib --crate-type cdylib --profile "$profile" --target $TARGET
  wasm-bindgen --target web --omit-default-module-path --out-dir build/wasm \
    "${CARGO_TARGET_DIR:-target}/$TARGET/$profile/plankeep.wasm"
}

build() {
  install_tools
  compile release
  rm -rf skill/scripts
  node tools/bundle.mjs
  # Inlining would make the huge functions that V8 is slow to compile.
  wasm-opt -Oz --one-caller-inline-max-function-size 40 --strip-debug --strip-producers \
    build/wasm/plankeep_bg.wasm -o skill/scripts/plankeep.wasm
  node tools/page.mjs
  node tools/library.mjs
  node tools/freshness.mjs --record
  node tools/pack.mjs
}

quick() {
  install_tools
  compile quick
  rm -rf skill/scripts
  node tools/bundle.mjs
  cp build/wasm/plankeep_bg.wasm skill/scripts/plankeep.wasm
  node tools/page.mjs
  node tools/library.mjs
}

run_tests() {
  install_tools
  install_browser
  node tools/freshness.mjs
  cargo fmt --check
  cargo fmt --check --manifest-path fuzz/Cargo.toml
  cargo clippy --locked --all-targets -- -D warnings
  cargo clippy --locked --all-targets --target $TARGET -- -D warnings
  compile quick # for the types that tsc checks the shim against
  prettier --check --log-level warn "${JS_FOLDERS[@]}"
  oxlint --deny-warnings "${JS_FOLDERS[@]}"
  tsc --strict
  cargo test --locked
  PLANKEEP_SCRIPTS=skill/scripts cargo test --locked --test cases
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER=wasm-bindgen-test-runner cargo test --locked --target $TARGET --test wasm
  node --test --test-concurrency=2 tests/scripts/*.test.mjs
  hosts
}

hosts() {
  local set=${1:-main} tests
  export PLANKEEP_CLIENTS=$CACHE/clients-$set PLANKEEP_VALIDATOR=$CACHE/skills-ref-$SKILLS_REF_VERSION
  if ! unshare -rn ip link set lo up; then
    echo "SKIPPED: the real agent clients run only in a network namespace, which needs Linux, unshare and ip." >&2
    return
  fi
  install_node_tools
  if ! cmp -s "tools/clients/$set/package-lock.json" "$PLANKEEP_CLIENTS/node_modules/.installed"; then
    mkdir -p "$PLANKEEP_CLIENTS" && cp "tools/clients/$set"/package*.json "$PLANKEEP_CLIENTS"
    npm ci --prefix "$PLANKEEP_CLIENTS" --ignore-scripts --no-audit --no-fund
    cp "tools/clients/$set/package-lock.json" "$PLANKEEP_CLIENTS/node_modules/.installed"
  fi
  tests=("tests/hosts/$set.test.mjs" "tests/hosts/run-$set.test.mjs")
  if [ "$set" = main ]; then
    tests+=(tests/hosts/routes.test.mjs)
    [ -x "$PLANKEEP_VALIDATOR/bin/agentskills" ] ||
      { python3 -m venv "$PLANKEEP_VALIDATOR" && "$PLANKEEP_VALIDATOR/bin/pip" install -q "skills-ref==$SKILLS_REF_VERSION"; }
  fi
  unshare -rn bash -c 'ip link set lo up && exec "$@"' - node --test --test-concurrency=2 "${tests[@]}"
}

bench() {
  install_node_tools
  install_browser
  esbuild bench/main.ts --bundle --platform=node --format=cjs --log-level=warning --outfile=build/bench.cjs
  local repository=$PWD
  cd "$caller" && node "$repository/build/bench.cjs" "$repository/skill" "$@"
}

case "${1:-build}" in
  build) build ;;
  quick) quick ;;
  test) run_tests ;;
  hosts) shift && hosts "$@" ;;
  routes) install_node_tools && node tools/routes.mjs build/routes ;;
  bench) shift && bench "$@" ;;
  format) install_tools && cargo fmt && cargo fmt --manifest-path fuzz/Cargo.toml && prettier --write --log-level warn "${JS_FOLDERS[@]}" ;;
  *) sed -n '2,8s/^# //p' "$(basename "$0")" >&2 && exit 1 ;;
esac
