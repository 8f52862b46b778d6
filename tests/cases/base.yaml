# One valid object of each kind. Rule examples and tests are merged over these, so that each shows only what it
# changes. The Deployment is in every example's cluster.
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: shop}
spec:
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      containers:
        - {name: app, image: example.com/orders:1.0, resources: {requests: {cpu: 500m, memory: 128Mi}}}
---
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata: {name: orders, namespace: shop}
spec: {runtime: go, deployer: keda, invoke: cloudevent}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders, namespace: shop}
spec:
  scaleTargetRef: {name: orders}
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: orders, namespace: shop}
spec:
  jobTargetRef:
    template:
      spec:
        restartPolicy: Never
        containers: [{name: app, image: example.com/orders:1.0}]
  maxReplicaCount: 10
  triggers:
    - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}}
---
apiVersion: http.keda.sh/v1alpha1
kind: HTTPScaledObject
metadata: {name: orders, namespace: shop}
spec:
  hosts: [orders.example.com]
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders, service: orders, port: 80}
  replicas: {min: 0, max: 10}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: orders, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
  maxReplicas: 10
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: orders, namespace: shop}
spec: {}
---
apiVersion: keda.sh/v1alpha1
kind: ClusterTriggerAuthentication
metadata: {name: orders}
spec: {}
---
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata: {name: shared-tier}
spec: {}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: shop}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: shop}
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
---
apiVersion: http.keda.sh/v1beta1
kind: InterceptorRoute
metadata: {name: orders, namespace: shop}
spec:
  target: {service: orders, port: 80}
  rules: [{hosts: [orders.example.com]}]
  scalingMetric: {concurrency: {targetValue: 100}}
---
apiVersion: eventing.keda.sh/v1alpha1
kind: CloudEventSource
metadata: {name: orders, namespace: shop}
spec: {destination: {http: {uri: "http://sink.example.com"}}}
---
apiVersion: eventing.keda.sh/v1alpha1
kind: ClusterCloudEventSource
metadata: {name: orders}
spec: {destination: {http: {uri: "http://sink.example.com"}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: orders, namespace: shop}
spec: {selector: {matchLabels: {app: orders}}}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: orders, namespace: shop}
spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}}
