#!/usr/bin/env bash
# Prints the chart with its default values, for kubectl.
# Usage, from the root: tools/manifest.sh > deploy/scalegate.yaml
set -euo pipefail

cat <<'HEAD'
# Generated from deploy/chart: tools/manifest.sh > deploy/scalegate.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: scalegate-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
HEAD
helm template scalegate deploy/chart --namespace scalegate-system --include-crds --kube-version 1.28.0
