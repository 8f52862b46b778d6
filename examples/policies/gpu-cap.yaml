# Bounds what one workload can take of the scarcest nodes. It reads the target's pod template, which the API
# server's own admission policies cannot see.
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata:
  name: gpu-cap
spec:
  validations:
    - name: a100
      expression: >-
        workload == null || scaling.max <= 4 ||
        !('nvidia.com/gpu.product' in workload.nodeSelector) ||
        !workload.nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')
      message: at most 4 replicas on A100 nodes
    - name: large-pods
      expression: >-
        workload == null || scaling.max <= 20 ||
        workload.containers.all(c, !quantity(c.requests.?memory.orValue('0')).isGreaterThan(quantity('16Gi')))
      message: at most 20 replicas of a container that requests more than 16Gi
