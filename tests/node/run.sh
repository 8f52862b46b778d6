#!/usr/bin/env bash
# Runs one of this folder's tests on real kubelets, inside private namespaces. The test's root is an unprivileged
# user outside, its files are in memory, and its network has no link to the host's.
# Usage, as root and from the checkout's root: run.sh TEST IMAGE_ARCHIVE
# Exits with 77 if this machine cannot run it.
set -euo pipefail

readonly test=${1:?usage: run.sh TEST IMAGE_ARCHIVE} image=${2:?usage: run.sh TEST IMAGE_ARCHIVE}
readonly stage=/media first_id=300000
readonly programs=(etcd kube-apiserver kube-controller-manager kube-scheduler kube-proxy kubelet kubectl helm
  containerd containerd-shim-runc-v2 ctr runc openssl)

if [[ -z ${SCALEGATE_OWN_MOUNTS:-} ]]; then
  if ((EUID != 0)) || ! unshare --mount unshare --user --map-root-user --net --mount --pid --fork --mount-proc true; then
    echo "skipped: a node needs root, and a kernel that allows user namespaces" >&2
    exit 77
  fi
  SCALEGATE_OWN_MOUNTS=1 exec unshare --mount --propagation=private "$0" "$@"
fi

# The test's user may not be able to reach the checkout or the programs, so they are put where it can.
mount -t tmpfs -o mode=755 stage "$stage"
mkdir "$stage/bin"
for program in "${programs[@]}"; do
  touch "$stage/bin/$program"
  mount --bind --read-only "$(command -v "$program")" "$stage/bin/$program"
done
cp -r --dereference tests/node deploy/chart tests/e2e/crds "$stage"
cp "$image" "$stage/scalegate.tar"

# The image of each pod's sandbox, and of the tenant's pod.
mkdir "$stage/pause-root"
g++ -static -x c++ -o "$stage/pause-root/pause" - <<<'#include <unistd.h>
int main() { return pause(); }'
umoci init --layout "$stage/pause"
umoci new --image "$stage/pause:1"
tar -C "$stage/pause-root" --mode=a+rX -cf "$stage/layer.tar" .
umoci raw add-layer --image "$stage/pause:1" "$stage/layer.tar"
umoci config --image "$stage/pause:1" --config.entrypoint /pause
tar -C "$stage/pause" -cf "$stage/pause.tar" .
chmod -R a+rX "$stage"/{node,chart,crds,*.tar}

# Only a process outside a user namespace can map more than one id into it.
unshare --user sleep infinity &
holder=$!
sandbox=
trap 'kill -KILL $holder $sandbox 2>/dev/null || true' EXIT
disown "$holder"
while [[ /proc/$holder/ns/user -ef /proc/self/ns/user ]]; do sleep 0.05; done
echo "0 $first_id 65536" >"/proc/$holder/uid_map"
echo "0 $first_id 65536" >"/proc/$holder/gid_map"

# When the test ends or is killed, the kernel ends every process of its PID namespace.
cd "$stage"
env -i PATH="$stage/bin:/usr/sbin:/usr/bin:/sbin:/bin" nsenter --user --target "$holder" \
  unshare --mount --net --pid --ipc --uts --cgroup --kill-child --mount-proc bash "node/$test.sh" &
sandbox=$!
wait "$sandbox"
sandbox=
