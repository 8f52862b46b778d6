# shellcheck shell=bash
# Sourced by ./dev. `need GROUP...` installs what those groups lack: libraries and most programs from Debian,
# and Bazel, Kubernetes' programs and the time zones from conda-forge. A program on PATH is used as it is.

readonly tools=${SCALEGATE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/scalegate/tools}
export PATH=$PATH:$tools/bin

# Debian 12's default Boost predates Boost.URL. On later releases the default, which has no number, will do.
boost_version() {
  if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then echo 1.81; fi
}

# promtool has a package of its own after Debian 12.
promtool_package() {
  if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then echo prometheus; else echo promtool; fi
}

# Each line: a group, a program or file that shows it is there, the source, and the package.
# A relative path is under $tools. From Debian 13, a static OpenSSL needs zlib and zstd. The source "oldest" is
# conda-forge too, into a folder that is not on PATH.
requirements() {
  cat <<TABLE
build    g++                                    debian  g++
build    pkg-config                             debian  pkgconf
build    /usr/include/boost/url.hpp             debian  libboost$(boost_version)-dev
build    /usr/lib/*/libboost_url.a              debian  libboost-url$(boost_version)-dev
build    /usr/include/openssl/ssl.h             debian  libssl-dev
build    /usr/include/zlib.h                    debian  zlib1g-dev
build    /usr/include/zstd.h                    debian  libzstd-dev
build    /usr/include/yaml.h                    debian  libyaml-dev
build    /usr/include/rapidjson/reader.h        debian  rapidjson-dev
build    /usr/include/yaml-cpp/yaml.h           debian  libyaml-cpp-dev
build    /usr/include/gtest/gtest.h             debian  libgtest-dev
build    /usr/include/CLI/CLI.hpp               debian  libcli11-dev
build    /usr/include/dtl/dtl.hpp               debian  libdtl-dev
build    /usr/include/fmt/core.h                debian  libfmt-dev
build    /usr/include/re2/re2.h                 debian  libre2-dev
build    /usr/include/absl/container/btree_set.h  debian  libabsl-dev
build    /usr/share/bazel/rules/cc              debian  bazel-rules-cc
build    /usr/share/bazel/tools/skylib          debian  bazel-skylib
build    bazel                                  conda   bazel=7.7.1
build    share/zoneinfo/tzdata.zi               conda   tzdata=2025b
cluster  etcd                                   debian  etcd-server
cluster  openssl                                debian  openssl
cluster  curl                                   debian  curl
cluster  patch                                  debian  patch
cluster  script                                 debian  bsdutils
cluster  tinyproxy                              debian  tinyproxy-bin
cluster  microsocks                             debian  microsocks
cluster  socat                                  debian  socat
cluster  /usr/lib/python3/dist-packages/jsonschema  debian  python3-jsonschema
cluster  kube-apiserver                         conda   kubernetes-server=1.34.3
cluster  kubectl                                conda   kubernetes-client=1.34
cluster  helm                                   conda   kubernetes-helm=4.2
monitor  prometheus                             unpack  prometheus
monitor  promtool                               unpack  $(promtool_package)
image    umoci                                  debian  umoci
node     containerd                             unpack  containerd
node     /usr/sbin/runc                         debian  runc
node     /usr/lib/cni/bridge                    debian  containernetworking-plugins
node     /usr/sbin/iptables                     debian  iptables
node     /usr/sbin/ip                           debian  iproute2
node     pgrep                                  debian  procps
node     kubelet                                conda   kubernetes-server=1.34.3
node     oldest/bin/kubelet                     oldest  kubernetes-server=1.29
lint     clang-format                           debian  clang-format
lint     clang-tidy                             debian  clang-tidy
lint     shellcheck                             debian  shellcheck
lint     buildifier                             conda   buildifier=8.5
lint     actionlint                             conda   actionlint=1.7
release  aarch64-linux-gnu-g++                  debian  g++-aarch64-linux-gnu
release  qemu-aarch64-static                    debian  qemu-user-static
release  jq                                     debian  jq
fuzz     clang++                                debian  clang
fuzz     /usr/lib/llvm-*/lib/clang/*/lib/*/*fuzzer*  debian  libclang-rt-dev
TABLE
}

is_present() {
  case $1 in
    /*) compgen -G "$1" ;;
    */*) [[ -e $tools/$1 ]] ;;
    *) command -v "$1" ;;
  esac >/dev/null
}

cannot_install() {
  printf 'error: %s\n' "$@" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Given the packages that are wanted, for its message.
update_debian() {
  if ! is_present apt-get || { ((EUID != 0)) && ! is_present sudo; }; then
    cannot_install "these Debian packages, or your system's equivalents, are missing: $*" \
      "install them as root, and run this again"
  fi
  as_root apt-get update -qq
}

install_from_debian() {
  update_debian "$@"
  echo "Installing from Debian: $*" >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Takes only the programs from Debian's packages, since installing these would start a service.
unpack_from_debian() {
  local work package
  update_debian "$@"
  echo "Unpacking from Debian into $tools: $*" >&2
  work=$(mktemp -d)
  (cd "$work" && apt-get download -qq -o APT::Sandbox::User=root "$@") || cannot_install "cannot download: $*"
  for package in "$work"/*.deb; do dpkg-deb --extract "$package" "$work/files"; done
  install -D --target-directory="$tools/bin" "$work"/files/usr/bin/*
  rm -rf "$work"
}

# Given the folder, and then the packages.
install_from_conda() {
  local prefix=$1 installer log verb=create
  shift
  [[ ! -d $prefix/conda-meta ]] || verb=install
  for installer in micromamba mamba conda; do
    if is_present "$installer"; then
      echo "Installing from conda-forge into $prefix: $*" >&2
      log=$("$installer" "$verb" --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" 2>&1) ||
        cannot_install "$installer failed:"$'\n'"$(tail -n 20 <<<"$log")"
      return
    fi
  done
  cannot_install "these conda-forge packages are missing: $*" \
    "put their programs on PATH, or install micromamba, mamba or conda, and run this again"
}

# Keeps this machine's paths out of .bazelrc, and lets Bazel work without a network.
write_local_bazelrc() {
  # An optional folder of other projects' files that some tests compare against: see CONTRIBUTING.md.
  local shared=${SCALEGATE_SHARED:-../shared}
  {
    echo "common --override_repository=rules_cc=/usr/share/bazel/rules/cc"
    echo "common --override_repository=bazel_skylib=/usr/share/bazel/tools/skylib"
    echo "common --override_repository=rules_python=%workspace%/third_party/rules_python"
    echo "common --repo_env='SCALEGATE_ZONEINFO=$tools/share/zoneinfo'"
    echo "build --config=precompiled"
    if [[ -n ${CI:-} ]]; then echo "import %workspace%/.ci/bazelrc"; fi
    echo "build --test_env='PATH=$PATH'"
    if [[ -d $shared ]]; then echo "build --test_env='SCALEGATE_SHARED=$(realpath "$shared")'"; fi
  } >".bazelrc.local.$$"
  mv ".bazelrc.local.$$" .bazelrc.local  # In one step, since another ./dev may be starting Bazel.
}

# The lines of the requirements that those groups lack.
missing() {
  local group probe rest
  while read -r group probe rest; do
    if [[ " $* " == *" $group "* ]] && ! is_present "$probe"; then echo "$group $probe $rest"; fi
  done < <(requirements)
}

need() {
  local group probe source package debian=() conda=() oldest=() unpack=()
  while read -r group probe source package; do
    case $source in
      debian) debian+=("$package") ;;
      conda) conda+=("$package") ;;
      oldest) oldest+=("$package") ;;
      unpack) unpack+=("$package") ;;
    esac
  done < <(missing "$@")
  ((${#debian[@]} == 0)) || install_from_debian "${debian[@]}"
  ((${#conda[@]} == 0)) || install_from_conda "$tools" "${conda[@]}"
  ((${#oldest[@]} == 0)) || install_from_conda "$tools/oldest" "${oldest[@]}"
  ((${#unpack[@]} == 0)) || unpack_from_debian "${unpack[@]}"
  while read -r group probe source package; do
    cannot_install "$package is installed, but $probe is still missing"
  done < <(missing "$@")

  # conda-forge's Bazel finds its Java only when its environment is activated.
  if [[ $(command -v bazel) == "$tools"/* ]]; then export JAVA_HOME=$tools/lib/jvm; fi
  write_local_bazelrc
}
