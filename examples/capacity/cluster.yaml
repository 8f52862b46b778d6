# A small cluster for `scalegate capacity examples/capacity`.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    status: {allocatable: {cpu: "8", memory: 32Gi, pods: "110"}}
  - apiVersion: v1
    kind: Node
    metadata: {name: node-2}
    status: {allocatable: {cpu: "8", memory: 32Gi, pods: "110"}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: shop}
spec:
  hard: {requests.cpu: "12", requests.memory: 48Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: shop}
spec:
  replicas: 6
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      containers:
        - name: app
          image: example.com/orders:1.0
          resources: {requests: {cpu: 500m, memory: 1Gi}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders, namespace: shop}
spec:
  scaleTargetRef: {name: orders}
  minReplicaCount: 2
  maxReplicaCount: 30
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: reports, namespace: analytics}
spec:
  maxReplicaCount: 6
  jobTargetRef:
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: report
            image: example.com/reports:1.0
            resources: {requests: {cpu: "2", memory: 4Gi}}
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: reports, topic: reports}
