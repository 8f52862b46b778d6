# shellcheck shell=bash
# The chart on the oldest Kubernetes that is packaged.
set -euo pipefail
# shellcheck source=tests/node/cluster.sh
source node/cluster.sh

start_cluster 1
install_chart
expect_denial
