apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: orders
spec:
  scaleTargetRef:
    name: orders
  maxReplicaCount: 20
  triggers:
    - type: rabbitmq
      name: queue
      metadata:
        hostFromEnv: RABBITMQ_URL
        queueName: orders
        mode: QueueLength
        value: "50"
