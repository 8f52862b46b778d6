# shellcheck shell=bash
# The chart and the image on two nodes, neither of which has a zone.
set -euo pipefail
# shellcheck source=tests/node/cluster.sh
source node/cluster.sh

system() { kubectl --namespace scalegate-system "$@"; }

upgrade() {
  helm upgrade scalegate ./chart --namespace scalegate-system --reset-then-reuse-values "$@" >/dev/null
}

# That field of each of the webhook's pods, a line for each.
of_replicas() {
  system get pods --selector app.kubernetes.io/name=scalegate --output "jsonpath={range .items[*]}{$1}{'\n'}{end}"
}

none_is_stopping() { [[ -z $(of_replicas .metadata.deletionTimestamp | tr -d '\n') ]]; }

expect_one_replica_on_each_node() {
  local nodes
  nodes=$(of_replicas .spec.nodeName | sort | xargs)
  [[ $nodes == "node-1 node-2" ]] || fail "the replicas are on: $nodes"
}

# expect_no_lost_write WHAT COMMAND...: creates scalers from before the command until the old pods have gone.
expect_no_lost_write() {
  local what=$1 replies=$work/replies writer before
  shift
  before=$(of_replicas .metadata.name)
  touch "$work/writing"
  while [[ -e $work/writing ]]; do
    create_scaler "app-$RANDOM-$RANDOM" 1
    sleep 0.2
  done >"$replies" &
  writer=$!
  "$@" >/dev/null
  system rollout status deployment/scalegate --timeout=120s >/dev/null
  await "the old pods to go" none_is_stopping
  rm "$work/writing"
  wait "$writer"
  [[ $(of_replicas .metadata.name) != "$before" ]] || fail "$what replaced no pod"
  if grep -v ' 201$' "$replies"; then fail "$what lost those writes"; fi
  [[ -s $replies ]] || fail "nothing was written during $what"
  step "$what loses none of $(wc -l <"$replies") writes"
}

is_refused() {
  nsenter --net --target "$(pgrep --full --exact '/pause tenant')" \
    curl --silent --show-error --max-time 10 --insecure --write-out '%{http_code}' --json '{}' "https://$1/validate" |
    tr -d '\n' | tee /dev/stderr | grep 'a pod in namespace "default".*403$'
}

expect_tenant_refused() {
  local address
  kubectl run tenant --image=pause:1 --grace-period=1 -- tenant >/dev/null
  kubectl wait pod/tenant --for=condition=Ready --timeout=120s >/dev/null
  for address in $(of_replicas .status.podIP); do await "a refusal from $address" is_refused "$address:9443"; done
  await "a refusal through the Service" is_refused "$(system get service scalegate --output 'jsonpath={.spec.clusterIP}')"
  kubectl delete pod tenant --now >/dev/null
  step "a tenant's pod is refused"
}

start_cluster 2
install_chart
expect_one_replica_on_each_node
expect_denial
expect_tenant_refused

expect_no_lost_write "a rolling restart" system rollout restart deployment/scalegate
expect_one_replica_on_each_node
expect_no_lost_write "an upgrade" upgrade --set image.tag=next
expect_one_replica_on_each_node
expect_no_lost_write "a drain" kubectl drain node-2 --timeout=120s
kubectl uncordon node-2 >/dev/null

expect_no_lost_write "a move to the host's network" upgrade --set hostNetwork=true,replicaCount=1
expect_no_lost_write "a restart of one replica there" system rollout restart deployment/scalegate
expect_denial
