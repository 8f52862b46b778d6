apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: encode}
spec:
  minReplicaCount: 1
  maxReplicaCount: 8
  scalingStrategy: {strategy: custom, customScalingQueueLengthDeduction: 1, customScalingRunningJobPercentage: "0.5"}
  jobTargetRef:
    template:
      spec: {restartPolicy: Never, containers: [{name: app, image: example.com/encode:1.0}]}
  triggers:
    - {type: redis, metadata: {address: "redis.data.svc:6379", listName: videos, listLength: "2"}}
