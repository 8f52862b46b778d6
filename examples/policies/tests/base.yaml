# What every case starts from. A case's objects are merged over the one of their kind here, and the Namespace and
# the Deployment are in every case's state.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: shop}
spec:
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      containers: [{name: app, image: example.com/orders:1.0, resources: {requests: {cpu: 500m, memory: 128Mi}}}]
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders, namespace: shop}
spec:
  scaleTargetRef: {name: orders}
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]
---
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata: {name: orders, namespace: shop}
spec: {runtime: go, deployer: keda, invoke: cloudevent}
