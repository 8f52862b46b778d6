apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      containers:
        - {name: app, image: example.com/orders:1.0, resources: {requests: {cpu: 500m, memory: 1Gi}}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}
spec:
  scaleTargetRef: {name: orders}
  maxReplicaCount: 100
  triggers:
    - {type: prometheus, name: a, metadata: {serverAddress: "http://prometheus.monitoring.svc", query: sum(a), threshold: "10"}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: orders}
spec:
  jobTargetRef:
    template:
      spec: {restartPolicy: Never, containers: [{name: app, image: example.com/orders:1.0}]}
  maxReplicaCount: 10
  triggers:
    - {type: prometheus, name: a, metadata: {serverAddress: "http://prometheus.monitoring.svc", query: sum(a), threshold: "1"}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: orders}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
  maxReplicas: 100
---
apiVersion: http.keda.sh/v1alpha1
kind: HTTPScaledObject
metadata: {name: orders}
spec:
  hosts: [orders.example.com]
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders, service: orders, port: 80}
  replicas: {min: 0, max: 10}
