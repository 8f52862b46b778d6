# Tenants scale on the event sources that the platform runs, and borrow only the credentials meant for them.
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata:
  name: tenant-sources
spec:
  namespaceSelector:
    matchExpressions:
      - {key: tenant, operator: Exists}
  limits:
    triggerTypes: [kafka, prometheus, cron, cpu, memory, http]
    clusterAuthentications: [shared-kafka]
  validations:
    - name: own-consumer-group
      kinds: [ScaledObject, ScaledJob]
      expression: >-
        object.spec.?triggers.orValue([]).all(t, t.type != 'kafka' ||
          t.metadata.?consumerGroup.orValue('').startsWith(object.metadata.namespace + '.'))
      messageExpression: "'a consumer group must start with \"' + object.metadata.namespace + '.\"'"
    - name: own-function-consumer-group
      kinds: [Function]
      expression: >-
        !object.spec.?run.kafka.hasValue() ||
        object.spec.run.kafka.?consumerGroup.orValue('').startsWith(object.metadata.namespace + '.')
      messageExpression: "'a consumer group must start with \"' + object.metadata.namespace + '.\"'"
