specVersion: 0.38.0
name: billing
namespace: shop
runtime: go
deployer: keda
invoke: cloudevent
scale:
  min: 0
  keda:
    triggers: [{type: kafka, lagThreshold: 50}]
run:
  volumes: [{secret: kafka-tls, path: /etc/kafka}]
  kafka:
    brokers: kafka.data.svc:9093
    topic: invoices
    consumerGroup: billing
    securityProtocol: SASL_SSL
    tls: {caCert: /etc/kafka/ca.crt}
    sasl:
      user: "{{ secret:kafka:user }}"
      password: "{{ secret:kafka:password }}"
