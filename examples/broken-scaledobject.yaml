# KEDA would accept this ScaledObject and then fail in its operator's log. scalegate refuses it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: app
          image: example.com/orders:1.0
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: orders
spec:
  scaleTargetRef:
    name: orders
  maxReplicaCount: 20
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: kafka.data.svc:9092
        consumerGroup: orders
        topic: orders
        offsetResetPolicy: earlist
    - type: cron
      metadata:
        timezone: Europe/Pariss
        start: 0 8 * * 1-5
        end: 0 18 * * 1-5
        desiredReplicas: "5"
