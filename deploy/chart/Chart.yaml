apiVersion: v2
name: scalegate
description: An admission webhook and defaulter for KEDA's scalers and Knative functions
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.28.0-0"  # For the webhooks' match conditions.
keywords: [admission, autoscaling, keda, knative]
