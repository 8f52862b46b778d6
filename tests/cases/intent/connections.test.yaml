prometheus on localhost:
  source: https://github.com/kedacore/keda/issues/1856
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://localhost:9090", threshold: "2", query: "sum(jobs)"}
  findings: ["warn loopback-address spec.triggers[0].metadata.serverAddress"]

redis on a loopback address:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: redis
          metadata: {listName: l, address: "127.0.0.1:6379"}
  findings: ["warn loopback-address spec.triggers[0].metadata.address"]

rabbitmq on the loopback of IPv6:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: rabbitmq
          metadata: {host: "amqp://[::1]:5672", queueName: q, mode: QueueLength, value: "2"}
  findings: ["warn loopback-address spec.triggers[0].metadata.host"]

a name that starts like a loopback address:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: redis
          metadata: {listName: l, address: "127.cache.example.com:6379"}

events for localhost:
  object:
    kind: ClusterCloudEventSource
    spec:
      destination: {http: {uri: "http://localhost:8080"}}
  findings: ["warn loopback-address spec.destination.http.uri"]

postgresql with a GCP identity:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: gcp}}
  keda: 2.15-2.21
  source: https://github.com/kedacore/keda/issues/6913
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: postgresql
          authenticationRef: {name: orders}
          metadata: {host: db.data.svc, port: "5432", userName: a, dbName: b, sslmode: require, targetQueryValue: "5",
            query: "SELECT count(*) FROM jobs"}
  findings: ["warn authentication-mismatch spec.triggers[0].authenticationRef"]

postgresql with an Azure identity:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: azure-workload}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: postgresql
          authenticationRef: {name: orders}
          metadata: {host: db.data.svc, port: "5432", userName: a, dbName: b, sslmode: require, targetQueryValue: "5",
            query: "SELECT count(*) FROM jobs"}

redis with only an AWS identity:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: aws}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: redis
          authenticationRef: {name: orders}
          metadata: {listName: l, address: "cache.data.svc:6379"}
  findings: ["warn credential-unused spec.triggers[0].authenticationRef"]

a chart's identity on a trigger that never logs in:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: aws}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kubernetes-workload
          authenticationRef: {name: orders}
          metadata: {podSelector: app=web, value: "2"}

kafka with an AWS identity and no mechanism:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: aws}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          authenticationRef: {name: orders}
          metadata: {bootstrapServers: "k.data.svc:9098", consumerGroup: g}
  findings: ["warn credential-unused spec.triggers[0].metadata.sasl"]

the start of a key:
  says: did you mean "databaseIndex"
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: redis
          metadata: {listName: l, address: "cache.data.svc:6379", database: "3"}
  findings: ["warn trigger-key-ignored spec.triggers[0].metadata.database"]
