# shellcheck shell=bash
# Sourced by a test that run.sh has started in its namespaces. It starts a control plane and nodes.
# Node N has the address 10.10.0.N and the pods 10.244.N.0/24. The first shares the control plane's network.

if [[ $$ != 1 ]]; then
  echo "run this through ./dev test --node, which gives it namespaces of its own" >&2
  exit 2
fi

readonly work=/tmp/cluster server=https://10.10.0.1:6443
export HOME=$work KUBECONFIG=$work/kubeconfig

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

step() { printf '%4d s  %s\n' "$SECONDS" "$*"; }

show_state() {
  kubectl --request-timeout=10s get nodes,pods,events --all-namespaces --output=wide | tail -n 60
  tail -n 12 "$work"/*.log /var/log/pods/*/*/*.log | cut -c 1-400
}

# await WHAT COMMAND...: the deadline is generous, for busy machines.
await() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@" >"$work/await.log" 2>&1; do
    ((SECONDS < deadline)) || fail "timed out waiting for $what"
    sleep 0.5
  done
}

# api PATH [CURL_ARGUMENT...]: as the administrator, and far cheaper than kubectl.
api() {
  curl --silent --show-error --max-time 60 --cacert "$work/tls.crt" --header "Authorization: Bearer $token" \
    "$server$1" "${@:2}"
}

# start NAME COMMAND...
start() { "${@:2}" >"$work/$1.log" 2>&1 & }

mount_own_folders() {
  local folder
  for folder in /run /var/lib /var/log; do mount -t tmpfs -o mode=755 own "$folder"; done
}

mount_cgroups() {
  local controllers
  if ! grep -q '^[1-9]' /proc/self/cgroup; then
    mount -t cgroup2 cgroup /sys/fs/cgroup
    return
  fi
  mount -t tmpfs cgroup /sys/fs/cgroup
  while IFS=: read -r _ controllers _; do
    [[ $controllers && $controllers != name=* ]] || continue
    mkdir "/sys/fs/cgroup/$controllers"
    mount -t cgroup -o "$controllers" cgroup "/sys/fs/cgroup/$controllers"
  done </proc/self/cgroup
}

prepare_sandbox() {
  mount -t tmpfs own /tmp
  mkdir "$work"
  trap '(($? == 0)) || show_state >&2' EXIT
  mount -t sysfs -o ro sysfs /sys
  mount_cgroups
  mount_own_folders
  mount --bind /dev/null /dev/kmsg
  mount --make-rshared /
  ip link set lo up
  ip link add nodes type bridge
  ip address add 10.10.0.1/24 dev nodes
  ip link set nodes up
  ip route add default dev nodes
}

start_control_plane() {
  prepare_sandbox
  token=$(openssl rand -hex 16)
  echo "$token,admin,1,system:masters" >"$work/tokens"
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=kubernetes -config /dev/null \
    -addext basicConstraints=critical,CA:TRUE -addext subjectAltName=IP:10.10.0.1,IP:10.96.0.1 \
    -keyout "$work/tls.key" -out "$work/tls.crt" 2>"$work/openssl.log"
  install -m 600 /dev/stdin "$KUBECONFIG" <<YAML
apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: "$server", certificate-authority: $work/tls.crt}}]
users: [{name: test, user: {token: "$token"}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
YAML
  start etcd etcd --data-dir="$work/etcd" --unsafe-no-fsync
  start kube-apiserver kube-apiserver --etcd-servers=http://127.0.0.1:2379 --advertise-address=10.10.0.1 \
    --service-cluster-ip-range=10.96.0.0/16 --kubelet-preferred-address-types=InternalIP \
    --tls-cert-file="$work/tls.crt" --tls-private-key-file="$work/tls.key" --token-auth-file="$work/tokens" \
    --authorization-mode=RBAC --service-account-issuer=test --service-account-key-file="$work/tls.crt" \
    --service-account-signing-key-file="$work/tls.key"
  await "the API server" api /readyz --fail
  start kube-controller-manager kube-controller-manager --kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0 \
    --root-ca-file="$work/tls.crt" --service-account-private-key-file="$work/tls.key" \
    --flex-volume-plugin-dir="$work/volume-plugins"
  start kube-scheduler kube-scheduler --kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0
  kubectl create --filename crds >/dev/null
}

# In the network and mount namespaces of node N.
run_node() {
  local number=$1 name=node-$1 folder=/var/lib/node image
  local socket=/run/containerd/containerd.sock
  hostname "$name"
  echo 1 >/proc/sys/net/ipv4/ip_forward
  mkdir -p "$folder/cni"
  cat >"$folder/cni/pods.conflist" <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "pods", "isGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "subnet": "10.244.$number.0/24", "routes": [{"dst": "0.0.0.0/0"}]}}]}
JSON
  cat >"$folder/containerd.toml" <<TOML
version = 2
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "docker.io/library/pause:1"
disable_cgroup = true
disable_apparmor = true
disable_hugetlb_controller = true
restrict_oom_score_adj = true
containerd.snapshotter = "native"
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$folder/cni"}
TOML
  cat >"$folder/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
featureGates: {KubeletInUserNamespace: true}
containerRuntimeEndpoint: unix://$socket
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
makeIPTablesUtilChains: false
localStorageCapacityIsolation: false
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 1Mi}
resolvConf: ""
volumePluginDir: $folder/volume-plugins
YAML
  cat >"$folder/kube-proxy.yaml" <<YAML
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: $KUBECONFIG}
mode: iptables
iptables: {localhostNodePorts: false}
clusterCIDR: 10.244.0.0/16
conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
YAML
  start "containerd-$number" containerd --config="$folder/containerd.toml"
  await "containerd" test -S "$socket"
  for image in pause scalegate; do
    ctr --namespace k8s.io images import --snapshotter native --base-name "docker.io/library/$image" "$image.tar" >/dev/null
  done
  # The same image as another release's, to upgrade to.
  image=$(ctr --namespace k8s.io images list --quiet | grep /scalegate:)
  ctr --namespace k8s.io images tag "$image" docker.io/library/scalegate:next >/dev/null
  start "kubelet-$number" kubelet --config="$folder/kubelet.yaml" --kubeconfig="$KUBECONFIG" --node-ip="10.10.0.$number"
  await "$name" api "/api/v1/nodes/$name" --fail
  start "kube-proxy-$number" kube-proxy --config="$folder/kube-proxy.yaml"
}

start_second_node() {
  touch /run/node-2
  unshare --net=/run/node-2 ip link set lo up
  ip link add node-2 master nodes up type veth peer name eth0 netns /run/node-2
  ip route add 10.244.2.0/24 via 10.10.0.2
  nsenter --net=/run/node-2 unshare --mount --uts bash -euc "
    $(declare -p work server token; declare -f)
    mount -t sysfs -o ro sysfs /sys
    mount_cgroups
    mount_own_folders
    mount --make-rshared /
    ip address add 10.10.0.2/24 dev eth0
    ip link set eth0 up
    ip route add default via 10.10.0.1
    run_node 2"
}

# start_cluster NODES, which is 1 or 2.
start_cluster() {
  start_control_plane
  if (($1 == 2)); then start_second_node; fi
  run_node 1
  kubectl wait nodes --all --for=condition=Ready --timeout=120s >/dev/null
  step "Kubernetes $(kubelet --version | cut -d ' ' -f 2) runs on $1 node(s)"
}

install_chart() {
  helm install scalegate ./chart --namespace scalegate-system --create-namespace --wait --timeout=120s >/dev/null
  step "the chart is installed with its defaults, and its pods are ready"
}

# create_scaler NAME MINIMUM: prints the reply and its status. The maximum is 5.
create_scaler() {
  api /apis/keda.sh/v1alpha1/namespaces/default/scaledobjects --write-out ' %{http_code}\n' \
    --header 'Content-Type: application/yaml' --data-binary "
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: $1}
spec:
  scaleTargetRef: {name: $1}
  minReplicaCount: $2
  maxReplicaCount: 5
  triggers: [{type: cpu, metricType: Utilization, metadata: {value: '70'}}]" 2>&1 | tr -d '\n'
  echo
}

is_denied() {
  create_scaler broken 6 | tee /dev/stderr | grep 'denied the request.*minReplicaCount.* 403$'
}

expect_denial() {
  await "a denial" is_denied
  step "a denial arrives through the Service"
}
