the tenant's own consumer group:
  state: &tenant [../tenant-sources.yaml, {kind: Namespace, metadata: {labels: {tenant: a}}}]
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", topic: orders, consumerGroup: shop.orders}}]

another tenant's consumer group:
  state: *tenant
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", topic: orders, consumerGroup: bank.orders}}]
  findings: [deny validation-failed spec.triggers]
  says: a consumer group must start with "shop."

a function with the tenant's own consumer group:
  state: *tenant
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.data.svc:9092", topic: orders, consumerGroup: shop.orders}}
      scale: {keda: {triggers: [{type: kafka}]}}

a function with another tenant's consumer group:
  state: *tenant
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.data.svc:9092", topic: orders, consumerGroup: bank.orders}}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny validation-failed spec.run.kafka.consumerGroup]

a function that reads no topic:
  state: *tenant
  object: {kind: Function}

a source that the platform does not run:
  state: *tenant
  object: {kind: ScaledObject, spec: {triggers: [{type: kubernetes-workload, metadata: {podSelector: app=web, value: "2"}}]}}
  findings: ["deny trigger-types spec.triggers[0].type"]
