#!/usr/bin/env bash
# Runs etcd, kube-apiserver and scalegate on loopback, with the chart installed, and applies two examples.
# Usage, from the root, with the binary built: up.sh [--once]
set -euo pipefail

case ${1:-} in
  '') once=false ;;
  --once) once=true ;;
  *) echo "usage: ./dev up [--once]" >&2 && exit 2 ;;
esac

readonly namespace=scalegate-system
work=$(mktemp -d "${TMPDIR:-/tmp}/scalegate.XXXXXX")
declare -A running=() # The process id of each server, by name.
export KUBECONFIG=$work/kubeconfig KUBECACHEDIR=$work/cache NO_PROXY='*' no_proxy='*'

# Nothing here is worth a graceful shutdown.
clean_up() {
  if ((${#running[@]} > 0)); then
    { kill -KILL "${running[@]}" || true; wait || true; } 2>/dev/null
  fi
  rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

step() { printf '\n== %s\n' "$*"; }

fail() {
  echo "error: $*" >&2
  exit 1
}

start() {
  local name=$1
  shift
  "$@" >"$work/$name.log" 2>&1 &
  running[$name]=$!
}

check_servers() {
  local name
  for name in "${!running[@]}"; do
    kill -0 "${running[$name]}" 2>/dev/null || fail "$name exited:"$'\n'"$(tail -n 20 "$work/$name.log")"
  done
}

await() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@" >"$work/await.log" 2>&1; do
    check_servers
    ((SECONDS < deadline)) || fail "timed out waiting for $what: $(cat "$work/await.log")"
    sleep 0.5
  done
}

# Prints the first of five free ports in a row, below the range that outgoing connections use.
free_ports() {
  local first port
  while true; do
    first=$((20000 + RANDOM % 12000))
    for ((port = first; port < first + 5; ++port)); do
      if (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; then continue 2; fi
    done
    echo "$first"
    return
  done
}

write_kubeconfig() {
  cat >"$1" <<KUBECONFIG
apiVersion: v1
kind: Config
current-context: scalegate-dev
clusters: [{name: dev, cluster: {server: "https://127.0.0.1:$api_port", certificate-authority: tls.crt}}]
users: [{name: dev, user: {token: "$2"}}]
contexts: [{name: scalegate-dev, context: {cluster: dev, user: dev}}]
KUBECONFIG
}

start_control_plane() {
  local token client=http://127.0.0.1:$etcd_port peer=http://127.0.0.1:$peer_port
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=scalegate-dev \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$work/tls.key" -out "$work/tls.crt" 2>"$work/openssl.log" ||
    fail "openssl: $(cat "$work/openssl.log")"
  token=$(openssl rand -hex 16)
  echo "$token,admin,1,system:masters" >"$work/tokens"
  write_kubeconfig "$KUBECONFIG" "$token"

  start etcd etcd --data-dir="$work/etcd" --unsafe-no-fsync \
    --listen-client-urls="$client" --advertise-client-urls="$client" \
    --listen-peer-urls="$peer" --initial-advertise-peer-urls="$peer" --initial-cluster="default=$peer"
  # Cluster IPs are loopback addresses, so scalegate can listen on its Service's with no kube-proxy.
  start kube-apiserver kube-apiserver --etcd-servers="$client" \
    --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port="$api_port" \
    --endpoint-reconciler-type=none --service-cluster-ip-range=127.77.0.0/16 \
    --tls-cert-file="$work/tls.crt" --tls-private-key-file="$work/tls.key" \
    --token-auth-file="$work/tokens" --authorization-mode=RBAC --disable-admission-plugins=ServiceAccount \
    --service-account-issuer=dev --service-account-key-file="$work/tls.crt" \
    --service-account-signing-key-file="$work/tls.key"
  await kube-apiserver kubectl get --raw /readyz
}

webhooks_answer() {
  local probe='{"apiVersion": "scalegate.dev/v1alpha1", "kind": "Function", "metadata": {"name": "probe"},
    "spec": {"runtime": "go", "deployer": "keda", "scale": {"min": MIN}}}'
  [[ $(kubectl create --dry-run=server -o 'jsonpath={.spec.scale.max}' -f - <<<"${probe/MIN/1}") ]] &&
    [[ $(kubectl create --dry-run=server -f - <<<"${probe/MIN/-1}" 2>&1) == *"denied the request"* ]]
}

start_scalegate() {
  local address
  kubectl create -f tests/e2e/crds >/dev/null
  helm install scalegate deploy/chart --namespace "$namespace" --create-namespace \
    --set service.port="$webhook_port" >/dev/null
  address=$(kubectl --namespace "$namespace" get service scalegate -o 'jsonpath={.spec.clusterIP}')
  write_kubeconfig "$work/scalegate.kubeconfig" \
    "$(kubectl --namespace "$namespace" create token scalegate --duration 720h)"
  start scalegate bazel-bin/cli/scalegate serve --listen "$address:$webhook_port" \
    --admin-listen "127.0.0.1:$admin_port" --kubeconfig "$work/scalegate.kubeconfig" --namespace "$namespace" \
    --log-format text
  await scalegate webhooks_answer
}

show_examples() {
  local rejection
  step "A default: kubectl apply -f examples/function.yaml"
  kubectl apply -f examples/function.yaml
  kubectl get -f examples/function.yaml
  kubectl get -f examples/function.yaml -o 'jsonpath={"spec.scale as stored: "}{.spec.scale}{"\n"}'

  step "A rejection: kubectl apply -f examples/broken-scaledobject.yaml"
  rejection=$(kubectl apply -f examples/broken-scaledobject.yaml 2>&1) || true
  echo "$rejection"
  [[ $rejection == *"denied the request"* ]] || fail "scalegate did not deny the example"
}

api_port=$(free_ports)
etcd_port=$((api_port + 1)) peer_port=$((api_port + 2)) webhook_port=$((api_port + 3)) admin_port=$((api_port + 4))

step "Starting etcd, kube-apiserver and scalegate"
start_control_plane
start_scalegate
show_examples
if $once; then exit 0; fi

step "Ready. In another terminal:"
cat <<READY
  export KUBECONFIG=$KUBECONFIG
  $(command -v kubectl) get functions,scaledobjects
  curl http://127.0.0.1:$admin_port/metrics
  tail -f $work/scalegate.log

No kubelet runs, so objects are admitted and stored but no pod starts. Ctrl-C stops and removes everything.
READY
wait -n || true
check_servers
