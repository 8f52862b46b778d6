ca not in a secret:
  why: KEDA can read it only from a Secret
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SSL
          tls: {caCert: /etc/ca/ca.crt}
        volumes: [{configMap: ca, path: /etc/ca}]
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny tls-file-not-in-secret spec.run.kafka.tls.caCert]

client cert without key:
  why: they come as a pair
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SSL
          tls: {clientCert: /etc/kafka/tls/tls.crt}
        volumes: [{secret: kafka-config, path: /etc/kafka}, {secret: kafka-tls, path: /etc/kafka/tls}]
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny kafka-security spec.run.kafka.tls.clientKey]

kafka invoke http:
  why: messages are delivered as CloudEvents
  object:
    kind: Function
    spec:
      invoke: http
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny kafka-handler spec.invoke]

kafka plain:
  why: the smallest Kafka consumer
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka, lagThreshold: 5, activationLagThreshold: 0}]}}
  defaults: {spec.scale.keda.triggers: [{type: kafka}]}

kafka topic missing:
  why: required
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny kafka-incomplete spec.run.kafka.topic]

kafka trigger without run kafka:
  why: there is no topic to measure
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: kafka}]}}, invoke: null}}
  findings: [deny kafka-incomplete spec.run.kafka]

mutual tls nested mounts:
  why: the direct parent mount is the one that counts
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SSL
          tls: {caCert: /etc/kafka/tls/ca.crt, clientCert: /etc/kafka/tls/tls.crt, clientKey: /etc/kafka/tls/tls.key}
        volumes: [{secret: kafka-config, path: /etc/kafka}, {secret: kafka-tls, path: /etc/kafka/tls}]
      scale: {keda: {triggers: [{type: kafka}]}}

password literal:
  why: anyone who can read the Function can read it; the message must not repeat it
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SASL_SSL
          sasl: {mechanism: SCRAM-SHA-512, user: "{{ secret:kafka:user }}", password: not-a-real-password}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [warn literal-password spec.run.kafka.sasl.password]
  neverSays: not-a-real-password

sasl mechanism defaulted:
  why: unset means PLAIN, and the scaler must be told so
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SASL_SSL
          sasl: {user: "{{ secret:kafka:user }}", password: "{{ secret:kafka:password }}"}
      scale: {keda: {triggers: [{type: kafka}]}}
  defaults: {spec.run.kafka.sasl.mechanism: PLAIN}

sasl mechanism unknown:
  why: KEDA's spelling is not func's
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SASL_SSL
          sasl: {mechanism: scram_sha512, user: "{{ secret:kafka:user }}", password: "{{ secret:kafka:password }}"}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny kafka-security spec.run.kafka.sasl.mechanism]

sasl protocol without sasl:
  why: required by the protocol
  object:
    kind: Function
    spec:
      run:
        kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders, securityProtocol: SASL_SSL}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny kafka-security spec.run.kafka.sasl]

sasl ssl:
  why: credentials by Secret reference
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SASL_SSL
          sasl: {mechanism: SCRAM-SHA-512, user: "{{ secret:kafka:user }}", password: "{{ secret:kafka:password }}"}
      scale: {keda: {triggers: [{type: kafka}]}}

secret reference malformed:
  why: the key is missing
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SASL_SSL
          sasl: {mechanism: SCRAM-SHA-512, user: "{{ secret:kafka:user }}", password: "{{ secret:kafka }}"}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny malformed-reference spec.run.kafka.sasl.password]

ssl with system trust:
  why: SSL needs no tls block
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders, securityProtocol: SSL}}
      scale: {keda: {triggers: [{type: kafka}]}}

tls on plaintext:
  why: the protocol would not use it
  object:
    kind: Function
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: PLAINTEXT
          tls: {skipVerify: true}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny kafka-security spec.run.kafka.tls]
