# shellcheck shell=bash disable=SC2154  # The variables are release.sh's.
# Builds the static binary for each architecture, and tries it.

readonly arm64_root=$tools/arm64

# Unpacks Debian's arm64 builds of our libraries, with package lists of their own, so that the host gains no
# foreign architecture.
unpack_arm64_libraries() {
  local apt=$work/apt package packages
  mapfile -t packages < <(linked_packages)
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o Dir::State::Status=/dev/null)
  mkdir -p "$apt/lists/partial"
  apt-get update "${options[@]}"
  (cd "$apt" && apt-get download "${options[@]}" "${packages[@]}")
  rm -rf "$arm64_root"
  for package in "$apt"/*.deb; do dpkg-deb --extract "$package" "$arm64_root"; done
}

build_arm64() {
  unpack_arm64_libraries
  # Bazel asks the compiler for its include folders, so a wrapper is all the toolchain that it needs.
  cat >"$arm64_root/gcc" <<WRAPPER
#!/bin/sh
exec aarch64-linux-gnu-gcc -idirafter '$arm64_root/usr/include/aarch64-linux-gnu' \\
  -L'$arm64_root/usr/lib/aarch64-linux-gnu' "\$@"
WRAPPER
  chmod +x "$arm64_root/gcc"
  bazel build --config=arm64 --repo_env="CC=$arm64_root/gcc" //cli:scalegate
  install -D -m 0755 "$(bazel info execution_root)"/bazel-out/*-arm64/bin/cli/scalegate "$1"
}

build_amd64() {
  bazel build //cli:scalegate
  install -D -m 0755 bazel-bin/cli/scalegate "$1"
}

# Runs the project's cases and serves one review, given the command that starts a binary.
try_binary() {
  local port reply
  [[ $("$@" --version) == "scalegate $version" ]] || fail "the binary's version is not the chart's, $version"
  "$@" test tests/cases examples/policies/tests | tail -n 1

  : >"$work/log"
  "$@" serve --standalone --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0 --shutdown-delay 0s --log-format json \
    2>"$work/log" >/dev/null &
  server=$!
  until port=$(jq -r 'select(.msg == "listening") | .webhook | split(":")[1]' "$work/log") && [[ -n $port ]]; do
    kill -0 "$server" || fail "the server stopped: $(cat "$work/log")"
    sleep 0.2
  done
  reply=$(curl --silent --show-error --insecure --noproxy '*' --json @tools/release/review.json \
    "https://127.0.0.1:$port/validate")
  kill "$server"
  server=
  [[ $reply == *'[min-above-max]'* ]] || fail "the review was not denied: $reply"
}
