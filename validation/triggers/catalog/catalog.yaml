# What each scaler of KEDA 2.14 to 2.21 accepts, by each release's last patch. docs/keda.md describes the format; a
# --catalog file has the same one.
# Start each document with its `group:` or `scaler:` line, right under the `---`: it is found by that line.
---
group: client-certificate
parameters:
  ca: {from: [auth]}
  cert: {from: [auth]}
  key: {from: [auth], secret: true}
  keyPassword: {from: [auth], secret: true}
---
group: http-auth
parameters:
  authModes:
    aliases: [authMode]
    type: list
    from: [metadata, auth]
    enum: [apiKey, basic, tls, bearer, custom, oauth]
    exclusive: [bearer, basic, oauth]
    was: {until: 2.17, aliases: [], from: [metadata]}
  bearerToken: {aliases: [token], from: [auth], secret: true, was: {until: 2.17, aliases: []}}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  cert: {from: [auth]}
  key: {from: [auth], secret: true}
  ca: {from: [auth]}
  oauthTokenURI: {from: [auth]}
  scopes: {aliases: [scope], type: list, from: [auth], was: {until: 2.19, aliases: []}}
  clientID: {from: [auth]}
  clientSecret: {from: [auth], secret: true}
  endpointParams: {type: url-query, from: [auth]}
  customAuthHeader: {from: [auth]}
  customAuthValue: {from: [auth], secret: true}
  apiKey: {from: [metadata, auth], secret: true, since: 2.18}
  method: {from: [metadata, auth], default: header, enum: [header, query], since: 2.18}
  keyParamName: {from: [metadata, auth], since: 2.18}
conditions:
  - {when: [authModes=basic], requires: [username]}
  - {when: [authModes=bearer], requires: [bearerToken]}
  - {when: [authModes=tls], requires: [cert, key]}
  - {when: [authModes=oauth], requires: [oauthTokenURI, clientID]}
  - {until: 2.19, when: [authModes=oauth], requires: [clientSecret]}
  - {when: [authModes=custom], requires: [customAuthHeader, customAuthValue]}
  - {since: 2.18, when: [authModes=apiKey], requires: [apiKey]}
  - {when: [bearerToken], unless: [podIdentity], expects: [authModes], fix: set it to "bearer"}
  - {when: [username], unless: [podIdentity], expects: [authModes], fix: set it to "basic"}
  - {when: [customAuthHeader], unless: [podIdentity], expects: [authModes], fix: set it to "custom"}
---
group: old-http-auth
# What scalers read before they moved to http-auth.
parameters:
  authModes: {type: list, enum: [basic, tls, bearer, custom, oauth], raw: true, takesEmpty: true}
  bearerToken: {from: [auth], secret: true}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  cert: {from: [auth]}
  key: {from: [auth], secret: true}
  ca: {from: [auth]}
  oauthTokenURI: {from: [auth]}
  scope: {type: list, from: [auth]}
  clientID: {from: [auth]}
  clientSecret: {from: [auth], secret: true}
  endpointParams: {type: url-query, from: [auth]}
  customAuthHeader: {from: [auth]}
  customAuthValue: {from: [auth], secret: true}
conditions:
  - {when: [authModes=bearer], excludes: [authModes=basic|oauth], requires: [bearerToken]}
  - {when: [authModes=basic], excludes: [authModes=oauth], requires: [username]}
  - {when: [authModes=tls], requires: [cert, key]}
  - {when: [authModes=custom], requires: [customAuthHeader, customAuthValue]}
  - {when: [bearerToken], unless: [podIdentity], expects: [authModes], fix: set it to "bearer"}
  - {when: [username], unless: [podIdentity], expects: [authModes], fix: set it to "basic"}
  - {when: [customAuthHeader], unless: [podIdentity], expects: [authModes], fix: set it to "custom"}
---
group: old-metrics-api-auth
parameters:
  authMode: {choices: [apiKey, basic, tls, bearer], takesEmpty: true, handWritten: {raw: false}}
  apiKey: {from: [auth], secret: true}
  method: {}
  keyParamName: {}
  token: {from: [auth], secret: true}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  ca: {from: [auth]}
  cert: {from: [auth]}
  key: {from: [auth], secret: true}
conditions:
  - {when: [authMode=apiKey], requires: [apiKey]}
  - {when: [authMode=basic], requires: [username]}
  - {when: [authMode=tls], requires: [ca, cert, key]}
  - {when: [authMode=bearer], requires: [token]}
  - {when: [token], expects: [authMode], fix: set it to "bearer"}
  - {when: [username], expects: [authMode], fix: set it to "basic"}
---
group: aws-parameters
parameters:
  identityOwner: {default: pod, raw: true}
  awsRoleArn: {from: [auth]}
  awsAccessKeyID: {authAliases: [awsAccessKeyId], from: [auth, metadata, env], raw: true, sensitive: true}
  awsSecretAccessKey: {from: [auth, env], secret: true}
  awsSessionToken: {from: [auth], secret: true}
podIdentities: [aws, aws-eks]
---
group: aws
include: [aws-parameters]
conditions:
  - anyOf: [podIdentity=aws|aws-eks, awsRoleArn, [awsAccessKeyID, awsSecretAccessKey], identityOwner!=pod]
    fix: refer to a TriggerAuthentication that supplies one of them, or set identityOwner to "operator"
---
group: gcp-parameters
parameters:
  GoogleApplicationCredentials: {from: [auth], secret: true}
  credentials: {from: [env], raw: true, secret: true}
  credentialsFromEnvFile: {raw: true}
podIdentities: [gcp]
---
group: gcp
include: [gcp-parameters]
conditions:
  - anyOf: [podIdentity=gcp, GoogleApplicationCredentials, credentials, credentialsFromEnvFile]
---
group: azure-identity
conditions:
  - {when: [podIdentity], requires: [podIdentity=azure-workload]}
podIdentities: [azure-workload]
---
group: azure-cloud
parameters:
  cloud:
    raw: true
    anyCase: true
    choices: [AzurePublicCloud, AzureCloud, AzureChinaCloud, AzureGermanCloud, AzureUSGovernment,
              AzureUSGovernmentCloud, AzureStackCloud, Private]
---
group: azure-monitoring-cloud
parameters:
  cloud:
    anyCase: true
    choices: [AzurePublicCloud, AzureChinaCloud, AzureUSGovernmentCloud, Private]
    handWritten: {takesEmpty: true}
---
group: azure-endpoint
include: [azure-cloud]
parameters:
  endpointSuffix: {raw: true}
conditions:
  - {when: [cloud=Private], requires: [endpointSuffix]}
---
group: redis-connection
handWritten: {until: 2.15}
include: [client-certificate]
parameters:
  address:
    aliases: [addresses]
    type: list
    from: [metadata, auth, env]
    handWritten: {aliases: [], from: [auth, metadata, env]}
    address: host-port
  host:
    aliases: [hosts]
    type: list
    from: [metadata, env, auth]
    handWritten: {aliases: [], from: [auth, metadata, env]}
    address: host
    checkedUnless: [address]
  port:
    aliases: [ports]
    type: list
    from: [metadata, env, auth]
    handWritten: {aliases: [], from: [auth, metadata, env]}
  databaseIndex: {type: int}
  username: {from: [metadata, env, auth]}
  password: {from: [metadata, env, auth], secret: true, handWritten: {from: [auth, env]}}
  sentinelUsername: {from: [metadata, auth, env]}
  sentinelPassword: {from: [metadata, auth, env], secret: true, handWritten: {from: [auth, env]}}
  sentinelMaster: {from: [metadata, auth, env]}
  enableTLS: {type: bool, was: {until: 2.16, type: go-bool}}
  unsafeSsl: {type: bool}
  tls: {from: [auth], choices: [enable, disable]}
  cert: {aliases: [Cert], from: [auth]}
conditions:
  - anyOf: [address, [host, port]]
  - {parser: tagged, when: [tls], excludes: [enableTLS]}
  - {parser: handWritten, when: [tls], excludes: [enableTLS=true]}
check: redis
---
group: redis-servers
# For a cluster or sentinels, whose hand-written parser read only the plural keys.
parameters:
  address:
    aliases: [addresses]
    type: list
    from: [metadata, auth, env]
    handWritten: {key: addresses, from: [auth, metadata, env]}
    address: host-port
    checkedUnless: [host]
  host:
    aliases: [hosts]
    type: list
    from: [metadata, env, auth]
    handWritten: {key: hosts, from: [auth, metadata, env]}
    address: host
    checkedUnless: [address]
  port:
    aliases: [ports]
    type: list
    from: [metadata, env, auth]
    handWritten: {key: ports, from: [auth, metadata, env]}
---
group: redis-list
include: [redis-connection]
parameters:
  listName: {required: true, handWritten: {takesEmpty: true}}
  listLength: {type: int, default: 5, target: true}
  activationListLength: {type: int}
---
group: redis-stream
include: [redis-connection]
parameters:
  stream: {required: true, handWritten: {takesEmpty: true}}
  consumerGroup: {handWritten: {takesEmpty: true}}
  streamLength: {type: int, default: 5, handWritten: {checkedUnless: [consumerGroup]}}
  pendingEntriesCount: {type: int, default: 5, handWritten: {checkedWhen: [consumerGroup], checkedUnless: [lagCount]}}
  lagCount: {type: int, handWritten: {checkedWhen: [consumerGroup]}}
  activationLagCount: {type: int, handWritten: {checkedWhen: [consumerGroup, lagCount]}}
conditions:
  - {unless: [consumerGroup], target: [streamLength]}
  - {when: [consumerGroup, lagCount!=0], target: [lagCount]}
  - {when: [consumerGroup, lagCount=0], target: [pendingEntriesCount]}
  - {parser: handWritten, when: [consumerGroup, lagCount], requires: [activationLagCount]}
  - {parser: tagged, until: 2.16, when: [consumerGroup, lagCount!=0], requires: [activationLagCount!=0]}
pitfalls:
  - {kind: counts-running-work, when: [consumerGroup, lagCount=0], because: entries that a consumer has read, fix: set lagCount}
---
group: external
handWritten: {until: 2.17, skipsEmpty: true}
parameters:
  scalerAddress: {required: true, address: grpc}
  enableTLS: {type: bool, since: 2.17}
  unsafeSsl: {type: bool}
  caCert: {from: [auth]}
  tlsClientCert: {from: [auth]}
  tlsClientKey: {from: [auth], secret: true}
  tlsCertFile: {until: 2.16}
---
group: resource
handWritten: {until: 2.15}
parameters:
  value: {required: true}
  containerName: {}
  type:
    choices: [Utilization, AverageValue]
    removedIn: 2.18
    removed: "remove it, and set metricType beside metadata"
    replacedBy: metricType
conditions:
  - {when: [metricType=Utilization], unless: [type], requires: [value is percentage]}
  - {when: [metricType=AverageValue], unless: [type], requires: [value is quantity]}
  - {when: [type=Utilization], requires: [value is percentage]}
  - {when: [type=AverageValue], requires: [value is quantity]}
  - {parser: handWritten, when: [metricType], excludes: [type], fix: "remove it: metricType has replaced it"}
check: resource
---
scaler: activemq
handWritten: {until: 2.14}
parameters:
  managementEndpoint: {address: host, checkedUnless: [restAPITemplate]}
  destinationName: {}
  brokerName: {}
  username: {from: [auth, env, metadata], required: true, handWritten: {from: [auth, metadata]}}
  password: {from: [auth, env, metadata], required: true, secret: true, handWritten: {from: [auth, metadata]}}
  corsHeader: {}
  restAPITemplate: {type: activemq-template, address: any}
  targetQueueSize: {type: int, default: 10, target: true}
  activationTargetQueueSize: {type: int}
conditions:
  - {unless: [restAPITemplate], requires: [managementEndpoint, destinationName, brokerName]}
---
scaler: apache-kafka
handWritten: {until: 2.14, takesEmpty: [tls]}
include: [client-certificate, {group: aws, when: [sasl=aws_msk_iam]}]
parameters:
  bootstrapServers:
    type: list
    from: [metadata, env]
    required: true
    handWritten: {from: [env, metadata]}
    address: host
  consumerGroup: {from: [metadata, env], required: true, handWritten: {from: [env, metadata]}}
  topic: {type: list, from: [metadata, env], handWritten: {from: [env, metadata]}}
  partitionLimitation: {type: int-ranges, handWritten: {checkedWhen: [topic], raw: false}}
  lagThreshold: {type: int, default: 10, above: 0, target: true}
  activationLagThreshold: {type: int, min: 0}
  offsetResetPolicy: {default: latest, enum: [earliest, latest]}
  allowIdleConsumers: {type: bool}
  excludePersistentLag: {type: bool}
  scaleToZeroOnInvalidOffset: {type: bool}
  limitToPartitionsWithLag: {type: bool}
  ensureEvenDistributionOfPartitions: {type: bool, since: 2.18}
  sasl:
    from: [metadata, auth]
    default: none
    choices: [none, plaintext, scram_sha256, scram_sha512, aws_msk_iam]
    handWritten: {raw: false}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  awsRegion: {}
  tls: {from: [metadata, auth], default: disable, enum: [enable, disable], handWritten: {defaultYields: true}}
  awsEndpoint: {until: 2.16, harmless: true}
conditions:
  - {when: [limitToPartitionsWithLag=true], requires: [topic], excludes: [allowIdleConsumers=true]}
  - {when: [tls=enable], together: [cert, key]}
  - {when: [sasl=plaintext], requires: [username, password]}
  - {when: [sasl=aws_msk_iam], requires: [awsRegion, tls=enable]}
  - {when: [username], expects: [sasl], fix: 'set it to the broker''s mechanism, such as "scram_sha512"'}
  - {until: 2.14, when: [sasl], because: before KEDA 2.15, excludes: [sasl=none], fix: remove it}
  - {parser: handWritten, when: [sasl=scram_sha256|scram_sha512], requires: [username, password]}
check: apache-kafka
---
scaler: arangodb
handWritten: {until: 2.14, skipsEmpty: [unsafeSsl], takesEmpty: [collection, query]}
include: [{group: old-http-auth, until: 2.14}, {group: http-auth, since: 2.15}]
parameters:
  endpoints: {type: list, from: [auth, metadata], required: true, address: any-url}
  dbName: {from: [metadata, auth], required: true}
  collection: {required: true}
  query: {required: true}
  queryValue: {type: float, target: true}
  activationQueryValue: {type: float}
  unsafeSsl: {type: bool}
  connectionLimit: {type: int}
conditions:
  - {unless: [scalingModifiers], requires: [queryValue!=0]}
---
scaler: artemis-queue
handWritten: {until: 2.14}
include: [{group: client-certificate, since: 2.18}]
parameters:
  managementEndpoint: {address: host, checkedUnless: [restApiTemplate]}
  queueName: {}
  brokerName: {}
  brokerAddress: {}
  username: {from: [auth, metadata, env], required: true, handWritten: {from: [auth, metadata]}}
  password: {from: [auth, metadata, env], required: true, secret: true, handWritten: {from: [auth, metadata]}}
  restApiTemplate: {type: artemis-template, address: any}
  queueLength: {type: int, default: 10, target: true}
  activationQueueLength: {type: int, default: 10}
  corsHeader: {}
  unsafeSsl: {type: bool, since: 2.18}
conditions:
  - {unless: [restApiTemplate], requires: [managementEndpoint, queueName, brokerName, brokerAddress]}
  - together: [cert, key]
---
scaler: aws-cloudwatch
handWritten: {until: 2.14, skipsEmpty: true}
include: [aws]
parameters:
  namespace: {}
  metricName:
    language: metric-name
    intendedWhen: [expression, metricStat=Sum|SampleCount]
  dimensionName: {type: list, was: {since: 2.15, until: 2.15, separator: ","}}
  dimensionValue: {type: list, was: {since: 2.15, until: 2.15, separator: ","}}
  expression: {language: sql}
  targetMetricValue: {type: float, required: true, target: true}
  activationTargetMetricValue: {type: float}
  minMetricValue: {type: float, required: true}
  ignoreNullValues: {type: bool, default: true, since: 2.16}
  metricCollectionTime: {type: int, default: 300, min: 0}
  metricStat: {default: Average, was: {until: 2.17, choices: [Average, Maximum, Minimum, SampleCount, Sum]}}
  metricUnit: {}
  metricStatPeriod: {type: int, default: 300, above: 0}
  metricEndTimeOffset: {type: int}
  awsAccountId: {since: 2.19}
  awsRegion: {from: [metadata, auth], required: true, was: {until: 2.15, from: [metadata]}}
  awsEndpoint: {address: url}
conditions:
  - {unless: [expression], requires: [namespace, metricName, dimensionName, dimensionValue]}
  - {when: [metricUnit], unless: [expression], requires: [metricUnit is cloudwatch-unit]}
  - {parser: handWritten, requires: [targetMetricValue]}
check: aws-cloudwatch
pitfalls:
  - kind: short-window
    when: [metricCollectionTime<=59, namespace, namespace is aws-namespace]
    because: AWS's services publish a point at most once a minute
    fix: use two or three periods, of 60 seconds or more each
---
scaler: aws-dynamodb
handWritten: {until: 2.15, skipsEmpty: true}
include: [aws]
parameters:
  tableName: {required: true}
  awsRegion: {from: [metadata, auth], required: true, handWritten: {from: [metadata]}}
  awsEndpoint: {address: url}
  keyConditionExpression: {required: true}
  indexName: {}
  targetValue: {type: int, target: true}
  activationTargetValue: {type: int}
  filterExpression: {since: 2.18}
  expressionAttributeNames: {type: dynamodb-names, required: true}
  expressionAttributeValues: {type: dynamodb-values, required: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue]}
---
scaler: aws-dynamodb-streams
handWritten: {until: 2.16, unchecked: [shardCount, activationShardCount]}
include: [aws]
parameters:
  shardCount: {type: int, default: 2, target: true}
  activationShardCount: {type: int}
  tableName: {required: true}
  awsRegion: {from: [metadata, auth], required: true, handWritten: {from: [metadata]}}
  awsEndpoint: {address: url}
---
scaler: aws-kinesis-stream
handWritten: {until: 2.16, unchecked: [shardCount, activationShardCount]}
include: [aws]
parameters:
  shardCount: {type: int, default: 2, target: true}
  activationShardCount: {type: int}
  streamName: {required: true}
  awsRegion: {from: [metadata, auth], required: true, handWritten: {from: [metadata]}}
  awsEndpoint: {address: url}
---
scaler: aws-sqs-queue
handWritten: {until: 2.16, unchecked: [queueLength, activationQueueLength, scaleOnInFlight, scaleOnDelayed]}
include: [aws]
parameters:
  queueLength: {type: int, default: 5, target: true}
  activationQueueLength: {type: int}
  queueURL: {type: sqs-queue, from: [metadata, env], required: true}
  awsRegion: {from: [metadata, auth], required: true, handWritten: {from: [metadata]}}
  awsEndpoint: {address: url}
  scaleOnInFlight: {type: bool, default: true}
  scaleOnDelayed: {type: bool}
pitfalls:
  - kind: counts-running-work
    when: [scaleOnInFlight=true]
    because: messages in flight
    fix: set scaleOnInFlight to "false"
---
scaler: azure-app-insights
handWritten: {until: 2.19, skipsEmpty: true, takesEmpty: [cloud]}
include: [azure-identity]
parameters:
  targetValue: {type: float, target: true, handWritten: {from: [metadata, env]}}
  activationTargetValue: {type: float, handWritten: {from: [metadata, env]}}
  metricId:
    required: true
    handWritten: {from: [metadata, env]}
    language: metric-name
    intendedWhen: [metricAggregationType=sum|count]
  metricAggregationTimespan: {type: hours-minutes, required: true, handWritten: {from: [metadata, env]}}
  metricAggregationType: {required: true, handWritten: {from: [metadata, env]}}
  metricFilter: {}
  ignoreNullValues: {type: bool}
  cloud: {raw: true, anyCase: true, choices: [AzurePublicCloud, AzureChinaCloud, AzureUSGovernmentCloud, Private]}
  appInsightsResourceURL: {}
  applicationInsightsId: {from: [metadata, auth, env], required: true, handWritten: {from: [auth, metadata, env]}}
  tenantId: {from: [metadata, auth, env], required: true, handWritten: {from: [auth, metadata, env]}}
  activeDirectoryClientId: {from: [metadata, auth, env], handWritten: {from: [auth, metadata, env]}}
  activeDirectoryClientPassword: {from: [auth, env], secret: true}
  activeDirectoryEndpoint: {raw: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
  - {when: [cloud=Private], requires: [appInsightsResourceURL, activeDirectoryEndpoint]}
  - {unless: [podIdentity], requires: [activeDirectoryClientId, activeDirectoryClientPassword]}
  - {since: 2.19, unless: [podIdentity], requires: [tenantId is azure-tenant]}
  - {parser: handWritten, requires: [targetValue]}
---
scaler: azure-blob
handWritten: {until: 2.18, skipsEmpty: [recursive]}
include: [azure-identity, azure-endpoint]
parameters:
  blobContainerName: {required: true}
  blobCount: {type: int, default: 5, target: true}
  activationBlobCount: {type: int}
  blobDelimiter: {default: /}
  blobPrefix: {}
  recursive: {type: bool}
  globPattern: {type: glob}
  connection: {from: [auth, env, metadata], sensitive: true, handWritten: {from: [auth, env]}}
  accountName: {}
  useAAdPodIdentity: {until: 2.14}
conditions:
  - {unless: [podIdentity, useAAdPodIdentity=true], requires: [connection, connection is azure-blob-connection]}
  - {when: [podIdentity=azure-workload], requires: [accountName]}
  - {when: [useAAdPodIdentity=true], unless: [podIdentity], requires: [accountName]}
---
scaler: azure-cosmosdb
since: 2.21
include: [azure-identity]
parameters:
  databaseId: {required: true}
  containerId: {required: true}
  leaseDatabaseId: {required: true}
  leaseContainerId: {required: true}
  processorName: {required: true}
  connection: {from: [auth, env, metadata], sensitive: true}
  endpoint: {from: [auth, metadata], address: url, checkedUnless: [connection]}
  cosmosDBKey: {from: [auth, env], secret: true}
  leaseConnection: {from: [auth, env, metadata], sensitive: true}
  leaseEndpoint: {from: [auth, metadata], address: url, checkedUnless: [leaseConnection]}
  leaseCosmosDBKey: {from: [auth, env], secret: true}
  tenantId: {from: [auth]}
  clientId: {from: [auth]}
  clientSecret: {from: [auth], secret: true}
  azureServicePrincipal: {from: [auth]}
  changeFeedLagThreshold: {type: int, default: 100, above: 0, target: true}
  activationChangeFeedLagThreshold: {type: int, min: 0}
  cloud: {anyCase: true, raw: true}
  cosmosDBResourceURL: {}
  activeDirectoryEndpoint: {}
conditions:
  - anyOf: [connection, endpoint]
  - unless: [podIdentity, connection]
    anyOf: [cosmosDBKey, [tenantId, clientId, clientSecret], azureServicePrincipal]
---
scaler: azure-data-explorer
handWritten: {until: 2.19}
include: [azure-identity, azure-cloud]
parameters:
  databaseName: {required: true, handWritten: {from: [metadata, env]}}
  endpoint: {required: true, handWritten: {from: [metadata, env]}, address: url}
  query: {required: true, handWritten: {from: [metadata, env]}, language: kusto}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
  tenantId: {from: [metadata, auth, env]}
  clientId: {from: [metadata, auth, env]}
  clientSecret: {from: [auth], secret: true, handWritten: {from: [auth, env]}}
  activeDirectoryEndpoint: {raw: true}
conditions:
  - {when: [cloud=Private], requires: [activeDirectoryEndpoint]}
  - {unless: [podIdentity], requires: [tenantId, clientId, clientSecret]}
---
scaler: azure-eventhub
handWritten: {until: 2.17}
include: [azure-identity, azure-endpoint]
parameters:
  unprocessedEventThreshold: {type: int, default: 64, above: 0, target: true, was: {until: 2.19, above: null}}
  activationUnprocessedEventThreshold: {type: int}
  stalePartitionInfoThreshold: {type: int, default: 10000}
  connection: {from: [auth, env], sensitive: true}
  consumerGroup: {default: $Default}
  storageConnection: {from: [auth, env], sensitive: true}
  storageAccountName: {}
  blobContainer: {}
  eventHubNamespace: {from: [metadata, env]}
  eventHubName: {from: [metadata, env]}
  checkpointStrategy: {}
  storageEndpointSuffix: {raw: true}
  eventHubResourceURL: {until: 2.14, harmless: true, takesEmpty: true}
  activeDirectoryEndpoint: {until: 2.14, harmless: true}
conditions:
  - {unless: [podIdentity], requires: [connection, storageConnection]}
  - since: 2.18
    until: 2.20
    unless: [podIdentity]
    excludes: [eventHubName]
    fix: remove it, and end the connection string with ;EntityPath=NAME
  - when: [podIdentity=azure-workload]
    requires: [eventHubNamespace, eventHubName]
    anyOf: [storageAccountName, storageConnection]
  # Only that pod identity works with eventHubName, so these two hold before it is known.
  - since: 2.18
    until: 2.20
    when: [eventHubName]
    requires: [eventHubNamespace]
    fix: set it, or with a connection string remove eventHubName and rely on its EntityPath
  - {since: 2.18, until: 2.20, when: [eventHubName, storageAccountName, cloud=Private], requires: [storageEndpointSuffix]}
  - {until: 2.14, when: [cloud=Private], requires: [eventHubResourceURL, activeDirectoryEndpoint]}
  - {when: [podIdentity=azure-workload, storageAccountName, cloud=Private], requires: [storageEndpointSuffix]}
---
scaler: azure-log-analytics
handWritten: {until: 2.17, skipsEmpty: true}
include: [azure-identity, azure-monitoring-cloud]
parameters:
  tenantId: {from: [auth, metadata, env]}
  clientId: {from: [auth, metadata, env]}
  clientSecret: {from: [auth, metadata, env], secret: true}
  workspaceId: {from: [auth, metadata, env], required: true}
  query: {required: true, handWritten: {from: [metadata, env]}, language: kusto}
  threshold: {type: float, required: true, target: true, handWritten: {from: [metadata, env]}}
  activationThreshold: {type: float, handWritten: {from: [metadata, env]}}
  logAnalyticsResourceURL: {}
  unsafeSsl: {type: bool, handWritten: {from: [metadata, env]}}
  timeout: {type: duration, since: 2.17, handWritten: {type: int, above: 0, from: [metadata, env]}}
  activeDirectoryEndpoint: {until: 2.14, harmless: true}
conditions:
  - {when: [cloud=Private], requires: [logAnalyticsResourceURL]}
  - {unless: [podIdentity], requires: [tenantId, clientId, clientSecret]}
  - {since: 2.15, unless: [podIdentity], requires: [tenantId is azure-tenant]}
  - {until: 2.14, when: [cloud=Private], requires: [activeDirectoryEndpoint]}
---
scaler: azure-monitor
handWritten: {until: 2.16, skipsEmpty: true}
include: [azure-identity, {group: azure-cloud, until: 2.14}, {group: azure-monitoring-cloud, since: 2.15}]
parameters:
  targetValue: {type: float, required: true, target: true}
  activationTargetValue: {type: float}
  resourceURI: {type: azure-resource, required: true}
  tenantId: {required: true}
  subscriptionId: {required: true}
  resourceGroupName: {required: true}
  metricName: {required: true, language: metric-name, intendedWhen: [metricAggregationType=Total|Count]}
  metricNamespace: {}
  metricFilter: {}
  metricAggregationInterval: {type: hours-minutes-seconds}
  metricAggregationType:
    required: true
    choices: [Average, Count, Maximum, Minimum, None, Total]
    was: {until: 2.14, choices: null}
  activeDirectoryClientId: {from: [metadata, env, auth]}
  activeDirectoryClientPassword: {from: [metadata, env, auth], secret: true, handWritten: {from: [auth, env]}}
  azureResourceManagerEndpoint: {}
  activeDirectoryEndpoint: {until: 2.14, harmless: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
  - {when: [cloud=Private], requires: [azureResourceManagerEndpoint]}
  - {unless: [podIdentity], requires: [activeDirectoryClientId, activeDirectoryClientPassword]}
  - {since: 2.15, unless: [podIdentity], requires: [tenantId is azure-tenant]}
  - {until: 2.14, when: [cloud=Private], requires: [activeDirectoryEndpoint]}
pitfalls:
  - kind: short-window
    when: [metricAggregationInterval, metricAggregationInterval is seconds-only]
    because: Azure Monitor has a point at most once a minute
    fix: 'use "0:5:0", which is the default'
---
scaler: azure-pipelines
handWritten: {until: 2.16, skipsEmpty: [jobsToFetch, requireAllDemands]}
podIdentities: [azure-workload]
parameters:
  organizationURL:
    type: azure-organization
    from: [env, auth, metadata]
    required: true
    was: {until: 2.17, from: [env, auth]}
    address: url
  personalAccessToken: {from: [auth, env], secret: true}
  parent: {raw: true}
  demands: {}
  poolName: {}
  poolID: {type: int, handWritten: {type: string}}
  targetPipelinesQueueLength: {type: int, default: 1, target: true}
  activationTargetPipelinesQueueLength: {type: int}
  jobsToFetch: {type: int, default: 250}
  fetchUnfinishedJobsOnly: {type: bool, since: 2.18}
  requireAllDemands: {type: bool}
  requireAllDemandsAndIgnoreOthers: {type: bool, since: 2.17}
  # Every release but 2.20 counts the jobs that an agent has taken.
  scaleOnInFlight: {type: bool, default: true, since: 2.21, was: {since: 2.20, until: 2.20, default: false}}
  azureServicePrincipal: {from: [auth], since: 2.21}
  caseInsensitiveDemandsProcessing: {type: bool, since: 2.18}
conditions:
  - {since: 2.18, when: [jobsToFetch], excludes: [parent, fetchUnfinishedJobsOnly]}
  - anyOf: [personalAccessToken, podIdentity=azure-workload, azureServicePrincipal]
    fix: refer to a TriggerAuthentication that supplies one of them, or name a variable in personalAccessTokenFromEnv
  - {parser: tagged, anyOf: [poolName, poolID!=0]}
  - {parser: handWritten, anyOf: [poolName, poolID]}
pitfalls:
  - kind: counts-running-work
    when: [scaleOnInFlight=true]
    because: jobs that an agent has taken
    fix: from KEDA 2.21 set scaleOnInFlight to "false"
---
scaler: azure-queue
handWritten: {until: 2.15}
include: [azure-identity, azure-endpoint]
parameters:
  activationQueueLength: {type: int}
  queueName: {required: true}
  queueLength: {type: int, default: 5, target: true}
  connection: {from: [auth, metadata, env], sensitive: true, handWritten: {from: [auth, env]}}
  accountName: {}
  queueLengthStrategy: {default: all, enum: [all, visibleonly], since: 2.15, handWritten: {anyCase: true}}
  useAAdPodIdentity: {until: 2.14}
conditions:
  - {unless: [podIdentity, useAAdPodIdentity=true], requires: [connection, connection is azure-queue-connection]}
  - {when: [podIdentity=azure-workload], requires: [accountName]}
  - {when: [useAAdPodIdentity=true], unless: [podIdentity], requires: [accountName]}
pitfalls:
  - kind: counts-running-work
    when: [queueLengthStrategy=all]
    because: messages that are being processed
    fix: set queueLengthStrategy to "visibleonly"
---
scaler: azure-servicebus
handWritten:
  until: 2.16
  takesEmpty: [queueName, topicName, subscriptionName, namespace, operation]
  unchecked: [messageCount]
include: [azure-identity, {group: azure-endpoint, when: [podIdentity=azure-workload]}]
parameters:
  messageCount: {type: int, default: 5, target: true}
  activationMessageCount: {type: int}
  queueName: {}
  topicName: {}
  subscriptionName: {}
  connection: {from: [auth, env], sensitive: true}
  namespace: {}
  useRegex: {type: bool}
  operation: {default: sum, enum: [sum, max, avg], handWritten: {checkedWhen: [useRegex=true]}}
  cloud: {anyCase: true, raw: true}
conditions:
  - oneOf: [queueName, topicName]
  - {when: [queueName], excludes: [subscriptionName]}
  - {when: [topicName], requires: [subscriptionName]}
  - {when: [useRegex=true], requires: [queueName is regex, subscriptionName is regex]}
  - {unless: [podIdentity], requires: [connection]}
  - {when: [podIdentity=azure-workload], requires: [namespace]}
  - when: [podIdentity=azure-workload, cloud]
    requires:
      - cloud=AzurePublicCloud|AzureCloud|AzureChinaCloud|AzureGermanCloud|AzureUSGovernment|AzureUSGovernmentCloud|AzureStackCloud|Private
pitfalls:
  - {kind: counts-running-work, because: locked messages}
---
scaler: beanstalkd
since: 2.16
parameters:
  server: {required: true, address: host-port}
  tube: {required: true}
  value: {type: float, required: true, target: true}
  activationValue: {type: float}
  includeDelayed: {type: bool}
  timeout: {type: duration, default: 30, was: {until: 2.17, type: int, min: 0}}
pitfalls:
  - {kind: counts-running-work, because: reserved jobs}
---
scaler: cassandra
handWritten: {until: 2.15, takesEmpty: [query, username, clusterIPAddress, keyspace, consistency]}
parameters:
  username: {required: true}
  password: {from: [auth], required: true, secret: true}
  tls: {from: [auth], default: disable, enum: [enable, disable], since: 2.15}
  cert: {from: [auth], since: 2.15}
  key: {from: [auth], since: 2.15}
  ca: {from: [auth], since: 2.15}
  clusterIPAddress: {required: true, address: host}
  port: {type: int}
  consistency:
    default: one
    choices: [any, one, two, three, quorum, all, local_quorum, each_quorum, local_one]
    anyCase: true
  protocolVersion: {type: int, default: 4}
  keyspace: {required: true}
  query: {required: true, language: sql}
  targetQueryValue: {type: int, required: true, target: true}
  activationTargetQueryValue: {type: int}
conditions:
  - {parser: tagged, anyOf: [port!=0, clusterIPAddress is host-port]}
  - {when: [tls=enable], requires: [cert, key]}
  - {parser: handWritten, anyOf: [port>0, clusterIPAddress is host-port]}
---
scaler: clickhouse
since: 2.21
include: [client-certificate]
parameters:
  connectionString: {from: [auth, env], sensitive: true}
  host: {from: [metadata, auth], address: host, checkedUnless: [connectionString]}
  port: {from: [metadata, auth], default: 9000}
  username: {from: [metadata, auth, env], default: default}
  password: {from: [auth, env], secret: true}
  database: {from: [metadata, auth], default: default}
  query: {required: true, language: sql}
  targetQueryValue: {type: float, required: true, target: true}
  activationTargetQueryValue: {type: float}
  maxIdleConns: {type: int, from: [metadata, auth]}
  maxOpenConns: {type: int, from: [metadata, auth]}
  connMaxLifetime: {type: duration, from: [metadata, auth]}
  tls: {type: bool, from: [auth]}
  unsafeSsl: {type: bool, from: [auth]}
conditions:
  - anyOf: [host, connectionString]
  - {unless: [scalingModifiers], requires: [targetQueryValue!=0]}
  - {when: [tls=true], together: [cert, key]}
---
scaler: couchdb
handWritten: {until: 2.15, takesEmpty: [query]}
parameters:
  connectionString: {from: [auth, metadata, env], sensitive: true, handWritten: {from: [auth, env]}, address: any}
  host: {from: [auth, metadata], address: host, checkedUnless: [connectionString]}
  port: {from: [auth, metadata]}
  username: {from: [auth, metadata]}
  password: {from: [auth, metadata, env], secret: true, handWritten: {from: [auth, env]}}
  dbName: {from: [auth, metadata], handWritten: {required: true}}
  query: {handWritten: {required: true}}
  queryValue: {type: int, target: true}
  activationQueryValue: {type: int}
conditions:
  - anyOf: [connectionString, [host, port, username, password, dbName]]
  - {unless: [scalingModifiers], requires: [queryValue!=0]}
---
scaler: cpu
include: [resource]
---
scaler: cron
handWritten: {until: 2.15, skipsEmpty: true}
parameters:
  start: {type: cron, required: true}
  end: {type: cron, required: true}
  timezone: {type: time-zone, required: true}
  desiredReplicas: {type: int, required: true}
conditions:
  - parser: tagged
    requires: [desiredReplicas!=0]
    fix: a trigger can only raise the count, so set minReplicaCount to 0 and let the window cover the hours with replicas
check: cron
---
scaler: datadog
handWritten: {until: 2.17, takesEmpty: [query, datadogMetricName, datadogMetricNamespace]}
parameters:
  datadogNamespace: {from: [auth], since: 2.15}
  datadogMetricsService: {from: [auth], since: 2.15}
  datadogMetricsServicePort: {type: int, from: [auth], default: 8443, since: 2.15}
  unsafeSsl: {type: bool, from: [auth], since: 2.15}
  authMode: {from: [auth], choices: [bearer], since: 2.15}
  token: {from: [auth], secret: true, since: 2.15}
  datadogMetricName: {since: 2.15, language: metric-name, intendedWhen: [type=global, useClusterAgentProxy=false]}
  datadogMetricNamespace: {since: 2.15}
  activationTargetValue: {type: float, since: 2.15, handWritten: {checkedWhen: [useClusterAgentProxy=true]}}
  apiKey: {from: [auth], secret: true}
  appKey: {from: [auth], secret: true}
  datadogSite: {from: [auth], default: datadoghq.com}
  query:
    type: datadog-query
    handWritten: {checkedUnless: [useClusterAgentProxy=true]}
    language: datadog
    mergedWhen: [queryAggregator]
    intendedWhen: [type=global, useClusterAgentProxy=true]
  queryAggregator: {enum: [average, max], handWritten: {anyCase: true, checkedUnless: [useClusterAgentProxy=true]}}
  activationQueryValue: {type: float, handWritten: {checkedUnless: [useClusterAgentProxy=true]}}
  age: {type: int, default: 90, min: 0, handWritten: {checkedUnless: [useClusterAgentProxy=true]}}
  timeWindowOffset: {type: int, min: 0, handWritten: {checkedUnless: [useClusterAgentProxy=true]}}
  lastAvailablePointOffset: {type: int, min: 0, handWritten: {checkedUnless: [useClusterAgentProxy=true]}}
  useClusterAgentProxy: {type: bool, since: 2.15}
  hpaMetricName: {since: 2.18}
  metricUnavailableValue: {type: nullable-float}
  targetValue: {aliases: [queryValue], type: float, target: true, was: {until: 2.14, key: queryValue}}
  timeout: {type: duration, since: 2.18}
  type: {choices: [average, global], anyCase: true, raw: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue]}
  - {when: [authMode], requires: [token]}
  - {when: [metricType], excludes: [type], fix: "remove it: metricType has replaced it"}
  - {unless: [useClusterAgentProxy=true], requires: [query, apiKey, appKey]}
  - when: [useClusterAgentProxy=true]
    requires: [datadogMetricName, datadogMetricNamespace, datadogNamespace, datadogMetricsService]
check: datadog
pitfalls:
  - kind: short-window
    when: [age<=59]
    unless: [useClusterAgentProxy=true]
    because: Datadog often has no point from the last minute
    fix: use 90, which is the default, or more
---
scaler: dynatrace
since: 2.15
parameters:
  host: {from: [metadata, auth], required: true, address: url}
  token: {from: [auth], required: true, secret: true}
  metricSelector: {language: metric-name}
  query: {since: 2.19}
  queryTimeoutSeconds: {type: int, default: 10, since: 2.19}
  queryPollingWait: {type: duration, default: 1s, since: 2.19}
  queryPollingTries: {type: int, default: 5, since: 2.19}
  from: {}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
conditions:
  - oneOf: [metricSelector, query]
  - {when: [query], excludes: [from]}
---
scaler: elastic-forecast
since: 2.20
parameters:
  addresses: {type: list, from: [auth, metadata], address: url}
  unsafeSsl: {type: bool}
  username: {from: [auth, metadata]}
  password: {from: [auth, env, metadata], secret: true}
  cloudID: {from: [auth, metadata]}
  apiKey: {from: [auth, metadata], secret: true}
  jobID: {required: true}
  lookAhead: {type: duration, default: 10m, above: 0}
  targetValue: {type: float, required: true, above: 0, target: true}
  activationTargetValue: {type: float}
  index: {default: "*"}
  partitionFieldValue: {}
  byFieldValue: {}
conditions:
  - anyOf: [addresses, cloudID, apiKey]
  - together: [cloudID, apiKey]
  - {when: [cloudID], excludes: [addresses, username, password]}
  - {when: [apiKey], excludes: [addresses, username, password]}
  - {when: [addresses], requires: [username, password]}
  - {when: [username], requires: [addresses]}
  - {when: [password], requires: [addresses]}
---
scaler: elasticsearch
handWritten: {until: 2.15, skipsEmpty: [targetValue]}
parameters:
  addresses: {type: list, from: [auth, metadata], address: url}
  unsafeSsl: {type: bool}
  username: {from: [auth, metadata]}
  password: {from: [auth, env, metadata], secret: true, handWritten: {from: [auth, env]}}
  cloudID: {from: [auth, metadata]}
  apiKey: {from: [auth, metadata], secret: true}
  index: {type: list, from: [auth, metadata], required: true}
  searchTemplateName: {from: [auth, metadata]}
  query: {from: [auth, metadata], since: 2.16}
  parameters: {type: list}
  valueLocation: {from: [auth, metadata], required: true, language: metric-name}
  targetValue: {type: float, from: [auth, metadata], required: true, target: true}
  activationTargetValue: {type: float}
  ignoreNullValues: {type: bool, since: 2.17}
  metricName: {}
conditions:
  - {parser: tagged, anyOf: [addresses, cloudID, apiKey, username, password]}
  - {parser: tagged, together: [cloudID, apiKey]}
  - {parser: tagged, when: [cloudID], excludes: [addresses, username, password]}
  - {parser: tagged, when: [apiKey], excludes: [addresses, username, password]}
  - {parser: tagged, when: [addresses], requires: [username, password]}
  - oneOf: [searchTemplateName, query]
  - {parser: handWritten, oneOf: [addresses, cloudID]}
  - {parser: handWritten, when: [cloudID], requires: [apiKey]}
---
scaler: etcd
handWritten: {until: 2.15}
include: [client-certificate]
parameters:
  endpoints: {type: list, required: true, address: any}
  watchKey: {required: true}
  value: {type: float, required: true, target: true, handWritten: {above: 0}}
  activationValue: {type: float}
  watchProgressNotifyInterval: {type: int, default: 600, above: 0}
  username: {from: [auth, env], since: 2.16}
  password: {from: [auth, env], secret: true, since: 2.16}
  tls: {from: [auth], default: disable, choices: [enable, disable]}
conditions:
  - {when: [tls=enable], together: [cert, key]}
  - together: [username, password]
  - {parser: handWritten, requires: [value]}
---
scaler: external
include: [external]
freeForm: true
---
scaler: external-mock
# KEDA's own test double.
freeForm: true
---
scaler: external-push
include: [external]
freeForm: true
---
scaler: forgejo-runner
since: 2.18
parameters:
  token: {from: [auth, env], required: true, secret: true}
  address: {required: true, address: url}
  labels: {required: true}
  global: {type: bool}
  owner: {}
  org: {}
  repo: {}
---
scaler: gcp-cloudtasks
handWritten: {until: 2.16}
include: [gcp]
parameters:
  value: {type: float, default: 100, target: true}
  activationValue: {type: float}
  filterDuration: {type: int, since: 2.15}
  queueName: {required: true}
  projectID: {required: true}
---
scaler: gcp-pubsub
handWritten: {until: 2.17, skipsEmpty: [valueIfNull], takesEmpty: [mode, subscriptionName, topicName]}
include: [gcp]
parameters:
  subscriptionSize:
    type: int
    removedIn: 2.20
    removed: 'set mode to "SubscriptionSize", and value to the number'
    replacedBy: value
    was: {since: 2.20, checkedWhen: [mode=SubscriptionSize]}  # With another mode, value means something else.
    handWritten: {type: float}
  mode: {default: SubscriptionSize, language: metric-name, intendedWhen: [aggregation=sum|count]}
  value: {type: float, default: 10, target: true}
  activationValue: {type: float}
  aggregation: {}
  timeHorizon: {type: duration, since: 2.15, handWritten: {type: string}}
  valueIfNull: {type: nullable-float, since: 2.15}
  subscriptionName: {from: [metadata, env], handWritten: {type: non-empty, from: [metadata]}}
  topicName: {from: [metadata, env], handWritten: {type: non-empty, from: [metadata]}}
  # The hand-written parser counts these keys themselves, whatever their variables hold.
  subscriptionNameFromEnv: {type: non-empty, takesEmpty: true, until: 2.17}
  topicNameFromEnv: {type: non-empty, takesEmpty: true, until: 2.17}
conditions:
  - oneOf: [subscriptionName, topicName, subscriptionNameFromEnv, topicNameFromEnv]
  - {parser: handWritten, when: [subscriptionSize], excludes: [mode, value, topicName]}
  - {when: [subscriptionSize!=0], excludes: [topicName], target: [subscriptionSize]}
pitfalls:
  - kind: counts-running-work
    when: [mode=SubscriptionSize|NumUndeliveredMessages]
    because: messages that await their acknowledgement
  - kind: short-window
    when: [timeHorizon>0, timeHorizon<=59999]
    since: 2.18
    because: Cloud Monitoring has a point at most once a minute
    fix: use "2m" or more
---
scaler: gcp-spanner
since: 2.21
include: [gcp]
parameters:
  projectId: {required: true}
  instanceId: {required: true}
  databaseId: {required: true}
  query: {required: true}
  targetValue: {type: float, default: 5, above: 0, target: true}
  activationValue: {type: float}
---
scaler: gcp-stackdriver
handWritten: {until: 2.17, skipsEmpty: [valueIfNull, alignmentPeriodSeconds]}
include: [gcp]
parameters:
  projectId: {required: true}
  filter:
    required: true
    language: monitoring-filter
    intendedWhen: [alignmentReducer=sum|count, alignmentAligner=count]
  targetValue: {type: float, default: 5, target: true}
  activationTargetValue: {type: float}
  valueIfNull: {type: nullable-float}
  filterDuration: {type: int, since: 2.15}
  alignmentPeriodSeconds: {type: int, handWritten: {min: 60}}
  alignmentAligner: {anyCase: true}
  alignmentReducer: {anyCase: true}
conditions:
  - {when: [alignmentPeriodSeconds!=0], requires: [alignmentPeriodSeconds>=60]}
  - when: [alignmentPeriodSeconds!=0, alignmentReducer]
    requires:
      - alignmentReducer=none|mean|min|max|sum|stddev|count|count_true|count_false|fraction_true|percentile_99|percentile_95|percentile_50|percentile_05
  - when: [alignmentPeriodSeconds!=0, alignmentAligner]
    requires:
      - alignmentAligner=none|delta|rate|interpolate|next_older|mean|min|max|sum|stddev|count|count_true|count_false|fraction_true|percentile_99|percentile_95|percentile_50|percentile_05|percent_change
---
scaler: gcp-storage
handWritten: {until: 2.17}
include: [gcp]
parameters:
  bucketName: {required: true}
  targetObjectCount: {type: int, default: 100, above: 0, target: true, handWritten: {above: null}}
  activationTargetObjectCount: {type: int, min: 0, handWritten: {min: null}}
  maxBucketItemsToScan: {type: int, default: 1000, above: 0, handWritten: {above: null}}
  blobDelimiter: {}
  blobPrefix: {}
---
scaler: github-runner
handWritten:
  until: 2.17
  unchecked: [runnerScope, noDefaultLabels, enableEtags, targetWorkflowQueueLength, applicationID, installationID]
parameters:
  githubApiURL: {from: [metadata, env], default: "https://api.github.com", address: url}
  owner: {from: [metadata, env], required: true}
  runnerScope: {from: [metadata, env], required: true, enum: [org, ent, repo]}
  personalAccessToken: {from: [auth], secret: true}
  repos: {type: list, from: [metadata, env]}
  labels: {type: list, from: [metadata, env]}
  noDefaultLabels: {type: bool, from: [metadata, env], since: 2.16}
  enableEtags: {type: bool, from: [metadata, env], since: 2.17}
  matchUnlabeledJobsWithUnlabeledRunners: {type: bool, from: [metadata, env], since: 2.18}
  targetWorkflowQueueLength: {type: int, from: [metadata, env], default: 1, target: true}
  applicationID: {type: int, from: [metadata, env]}
  installationID: {type: int, from: [metadata, env]}
  appKey: {from: [auth], secret: true}
conditions:
  - anyOf: [personalAccessToken, appKey]
  - {parser: tagged, together: [applicationID!=0, installationID!=0, appKey]}
  - parser: handWritten
    when: [applicationID!=-1, installationID!=-1]
    because: for a GitHub App
    together: [applicationID, installationID, appKey]
pitfalls:
  - {kind: counts-running-work, because: jobs in progress}
---
scaler: graphite
handWritten: {until: 2.18, skipsEmpty: [threshold], takesEmpty: [authMode]}
parameters:
  serverAddress: {required: true, address: url}
  query: {required: true, language: graphite}
  threshold: {type: float, default: 100, target: true}
  activationThreshold: {type: float}
  queryTime: {required: true}
  authMode: {enum: [basic]}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
conditions:
  - {when: [authMode=basic], requires: [username]}
  - {when: [username], expects: [authMode], fix: set it to "basic"}
---
scaler: huawei-cloudeye
handWritten:
  until: 2.17
  unchecked: [targetMetricValue, activationTargetMetricValue, minMetricValue, metricCollectionTime, metricFilter]
parameters:
  namespace: {required: true}
  metricName: {required: true, language: metric-name, intendedWhen: [metricFilter=sum]}
  dimensionName: {required: true}
  dimensionValue: {required: true}
  targetMetricValue: {type: float, required: true, target: true}
  activationTargetMetricValue: {type: float}
  minMetricValue:
    type: float
    removedIn: 2.20
    removed: rename it to activationTargetMetricValue
    replacedBy: activationTargetMetricValue
    handWritten: {required: true}
  metricCollectionTime: {type: int, default: 300}
  metricFilter: {default: average, enum: [average, max, min, sum]}
  metricPeriod: {default: 300}
  IdentityEndpoint: {from: [auth], handWritten: {required: true}}
  ProjectID: {from: [auth], handWritten: {required: true}}
  DomainID: {from: [auth], handWritten: {required: true}}
  Region: {from: [auth], handWritten: {required: true}}
  Domain: {from: [auth], handWritten: {required: true}}
  AccessKey: {from: [auth], secret: true, handWritten: {required: true}}
  SecretKey: {from: [auth], secret: true, handWritten: {required: true}}
conditions:
  - {parser: handWritten, requires: [targetMetricValue]}
---
scaler: ibmmq
handWritten: {until: 2.15, skipsEmpty: [queueDepth, activationQueueDepth], takesEmpty: [queueManager, queueName]}
include: [{group: client-certificate, since: 2.15}]
parameters:
  host: {type: request-uri, required: true, address: url}
  queueName: {aliases: [queueNames], type: list, required: true, handWritten: {aliases: []}}
  queueDepth: {type: int, default: 20, target: true}
  activationQueueDepth: {type: int}
  operation: {default: max, enum: [max, avg, sum], since: 2.16}
  username: {from: [auth, env, metadata], required: true, handWritten: {from: [auth, env]}}
  password: {from: [auth, env, metadata], required: true, secret: true, handWritten: {from: [auth, env]}}
  unsafeSsl: {type: bool, since: 2.15}
  queueManager: {until: 2.15, required: true, harmless: true}
  tls: {type: bool, until: 2.19, removedIn: 2.18, removed: rename it to unsafeSsl, replacedBy: unsafeSsl}
conditions:
  - {parser: tagged, together: [cert, key]}
  - {parser: tagged, when: [unsafeSsl=true], excludes: [tls=true], fix: "remove it: unsafeSsl has replaced it"}
---
scaler: influxdb
handWritten: {until: 2.15, takesEmpty: [query, serverURL]}
parameters:
  authToken:
    from: [env, auth]
    secret: true
    removed: "name a variable in authTokenFromEnv, or supply it from a TriggerAuthentication"
    removedIn: 2.20
    was: {until: 2.19, from: [metadata, env, auth], required: true}
  organizationName: {from: [metadata, env, auth]}
  query: {required: true, language: flux}
  influxVersion: {default: 2, enum: [2, 3], since: 2.18}
  queryType: {default: InfluxQL, anyCase: true, since: 2.18}
  database: {from: [metadata, auth], since: 2.18}
  metricKey: {since: 2.18}
  # The client of version 3 speaks gRPC, and does without a scheme.
  serverURL: {from: [metadata, auth], required: true, address: url, checkedUnless: [influxVersion=3]}
  unsafeSsl: {type: bool}
  thresholdValue: {type: float, target: true}
  activationThresholdValue: {type: float}
conditions:
  - {unless: [scalingModifiers], requires: [thresholdValue!=0]}
  - {when: [influxVersion=2], requires: [organizationName]}
  - {when: [influxVersion=3], requires: [database, metricKey, authToken, queryType=InfluxQL|FlightSQL]}
---
scaler: kafka
handWritten: {until: 2.19, takesEmpty: [tls, version]}
include: [client-certificate, {group: aws, when: [sasl=oauthbearer, saslTokenProvider=aws_msk_iam]}]
parameters:
  bootstrapServers:
    type: list
    from: [metadata, env]
    required: true
    handWritten: {from: [env, metadata]}
    address: host-port
  consumerGroup: {from: [metadata, env], required: true, handWritten: {from: [env, metadata]}}
  topic: {from: [metadata, env], handWritten: {from: [env, metadata]}}
  partitionLimitation: {type: kafka-partitions, handWritten: {checkedWhen: [topic], raw: false}}
  lagThreshold: {type: int, default: 10, above: 0, target: true}
  activationLagThreshold: {type: int, min: 0}
  offsetResetPolicy: {default: latest, enum: [latest, earliest]}
  allowIdleConsumers: {type: bool}
  excludePersistentLag: {type: bool}
  scaleToZeroOnInvalidOffset: {type: bool}
  limitToPartitionsWithLag: {type: bool}
  ensureEvenDistributionOfPartitions: {type: bool, since: 2.18}
  version: {type: kafka-version, handWritten: {raw: false}}
  tls: {from: [metadata, auth], default: disable, enum: [enable, disable], handWritten: {defaultYields: true}}
  unsafeSsl: {type: bool, handWritten: {checkedWhen: [tls=enable]}}
  sasl:
    from: [metadata, auth]
    enum: [none, plaintext, scram_sha256, scram_sha512, oauthbearer, gssapi]
    handWritten: {raw: false}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  saslTokenProvider:
    from: [metadata, auth]
    default: bearer
    enum: [bearer, aws_msk_iam]
    handWritten: {checkedWhen: [sasl=oauthbearer], raw: false}
  scopes: {from: [auth]}
  oauthTokenEndpointUri: {from: [auth]}
  oauthExtensions: {from: [auth]}
  keytab: {from: [auth], secret: true}
  ccacheName: {from: [auth]}  # From 2.21. With `since`, every trigger with a reference would be judged twice.
  realm: {from: [auth]}
  kerberosConfig: {from: [auth]}
  kerberosServiceName: {from: [auth]}
  kerberosDisableFAST: {type: bool, from: [auth], since: 2.16}
  awsRegion: {}
  fullMetadata: {type: bool, default: true, since: 2.21}
conditions:
  - {when: [limitToPartitionsWithLag=true], requires: [topic]}
  - when: [limitToPartitionsWithLag=true]
    excludes: [allowIdleConsumers=true, ensureEvenDistributionOfPartitions=true]
  - {when: [ensureEvenDistributionOfPartitions=true], requires: [topic]}
  - {when: [tls=enable], together: [cert, key]}
  - {when: [sasl=plaintext|scram_sha256|scram_sha512], requires: [username, password]}
  - {when: [sasl=oauthbearer, saslTokenProvider=bearer], requires: [username, password, oauthTokenEndpointUri]}
  - {when: [sasl=oauthbearer, saslTokenProvider=aws_msk_iam], requires: [tls=enable, awsRegion]}
  - {when: [sasl=gssapi], requires: [username, realm, kerberosConfig]}
  - {until: 2.20, when: [sasl=gssapi], oneOf: [password, keytab]}
  - {since: 2.21, when: [sasl=gssapi], oneOf: [password, keytab, ccacheName]}
  - {when: [username], expects: [sasl], fix: 'set it to the broker''s mechanism, such as "scram_sha512"'}
  - when: [podIdentity=aws]
    expects: [sasl]
    fix: set it to "oauthbearer", and saslTokenProvider to "aws_msk_iam"
  - {when: [fullMetadata=false], requires: [topic]}
  - {until: 2.17, when: [sasl=none], because: before KEDA 2.18, excludes: [sasl=none], fix: remove it}
check: kafka
---
scaler: kubernetes-resource
since: 2.19
parameters:
  resourceKind: {required: true, enum: [ConfigMap, Secret]}
  resourceName: {required: true}
  key: {required: true}
  format: {default: number, enum: [number, json, yaml]}
  valueLocation: {}
  valueType: {default: float64, enum: [float64, int64, quantity]}
  targetValue: {type: float, required: true, target: true}
  activationTargetValue: {type: float}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue>0]}
  - {when: [format=number], excludes: [valueLocation], fix: remove it or set format to "json" or "yaml"}
  - {when: [format=json|yaml], requires: [valueLocation]}
---
scaler: kubernetes-workload
handWritten: {until: 2.15}
parameters:
  podSelector: {type: label-selector, required: true}
  value: {type: float, target: true, handWritten: {checkedUnless: [scalingModifiers]}}
  activationValue: {type: float}
  groupByNode: {type: bool, since: 2.20}
conditions:
  - {unless: [scalingModifiers], requires: [value>0]}
---
scaler: liiklus
handWritten: {until: 2.16}
parameters:
  lagThreshold: {type: int, default: 10, target: true}
  activationLagThreshold: {type: int}
  address: {required: true, address: grpc}
  topic: {required: true}
  group: {required: true}
  groupVersion: {type: uint32}
---
scaler: loki
handWritten: {until: 2.15, skipsEmpty: [threshold, ignoreNullValues, unsafeSsl]}
include: [{group: old-http-auth, until: 2.17}, {group: http-auth, since: 2.18}]
parameters:
  serverAddress: {required: true, address: url}
  query: {type: logql, required: true, language: logql}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
  tenantName: {}
  ignoreNullValues: {type: bool, default: true}
  unsafeSsl: {type: bool}
---
scaler: memory
include: [resource]
---
scaler: metrics-api
handWritten: {until: 2.17, takesEmpty: [url, valueLocation, format]}
include: [{group: old-metrics-api-auth, until: 2.17}, {group: http-auth, since: 2.18}]
parameters:
  targetValue: {type: float, target: true}
  activationTargetValue: {type: float}
  url: {required: true, address: url}
  format: {default: json, enum: [prometheus, json, xml, yaml], handWritten: {raw: false}}
  valueLocation: {required: true, language: metric-name, intendedWhen: [aggregationType=sum]}
  unsafeSsl: {type: bool}
  aggregateFromKubeServiceEndpoints: {type: bool, since: 2.19}
  aggregationType: {default: average, enum: [average, sum, max, min], since: 2.19}
  timeout: {type: duration, since: 2.20}
conditions:
  - since: 2.21
    when: [authModes=custom|oauth]
    because: with "custom" or "oauth"
    excludes: [authModes]
    fix: use "apiKey", "basic", "tls" or "bearer"; for a header of your own, use "apiKey" with keyParamName
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
  - {since: 2.16, when: [format=prometheus], requires: [valueLocation is metric-selector]}
---
scaler: mongodb
handWritten: {until: 2.15, takesEmpty: [collection, query]}
include: [{group: client-certificate, since: 2.19}]
parameters:
  connectionString: {from: [auth, metadata, env], sensitive: true, handWritten: {from: [auth, env]}, address: any}
  scheme: {from: [auth, metadata], default: mongodb}
  host: {from: [auth, metadata], address: host, checkedUnless: [connectionString]}
  port: {from: [auth, metadata]}
  username: {from: [auth, metadata]}
  password: {from: [auth, metadata, env], secret: true, handWritten: {from: [auth, env]}}
  dbName: {from: [auth, metadata], required: true}
  collection: {required: true}
  query: {required: true}
  queryValue: {type: float, required: true, target: true, was: {until: 2.16, type: int}}
  activationQueryValue: {type: float, was: {until: 2.16, type: int}}
  tls: {from: [auth], default: disable, enum: [enable, disable], since: 2.19}
conditions:
  - {unless: [connectionString], requires: [host, username, password]}
  - {unless: [connectionString, scheme=mongodb+srv], requires: [port]}
  - {when: [tls=enable], together: [cert, key], anyOf: [ca, cert]}
---
scaler: mssql
handWritten: {until: 2.17, skipsEmpty: [port], takesEmpty: [query]}
include: [{group: azure-identity, since: 2.20}]
parameters:
  connectionString: {from: [auth, env], sensitive: true}
  username: {from: [auth, metadata]}
  password: {from: [auth, env], secret: true}
  host: {from: [auth, metadata], address: host, checkedUnless: [connectionString]}
  port: {type: int, from: [auth, metadata], handWritten: {checkedUnless: [connectionString]}}
  database: {from: [auth, metadata]}
  query: {required: true, language: sql}
  targetValue: {type: float, required: true, target: true}
  activationTargetValue: {type: float}
conditions:
  - anyOf: [host, connectionString]
    fix: set host, or name a variable in connectionStringFromEnv, or supply either from a TriggerAuthentication
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
---
scaler: mysql
handWritten: {until: 2.14, takesEmpty: [query]}
parameters:
  connectionString: {from: [auth, env], sensitive: true}
  username: {from: [metadata, auth, env], handWritten: {from: [auth, metadata]}}
  password: {from: [auth, env], secret: true}
  host: {from: [metadata, auth], address: host, checkedUnless: [connectionString]}
  port: {from: [metadata, auth]}
  dbName: {from: [metadata, auth]}
  query: {required: true, language: sql}
  queryValue: {type: float, required: true, target: true}
  activationQueryValue: {type: float}
  metricName: {}
conditions:
  - {parser: handWritten, unless: [connectionString], requires: [host, port, username, password, dbName]}
---
scaler: nats-jetstream
handWritten: {until: 2.16}
parameters:
  account: {from: [auth, metadata]}
  accountID: {from: [auth, metadata], since: 2.17}
  stream: {required: true}
  consumer: {required: true}
  lagThreshold: {type: int, default: 10, target: true}
  activationLagThreshold: {type: int}
  useHttps: {type: bool}
  natsServerMonitoringEndpoint: {from: [auth, metadata], required: true, address: host}
conditions:
  - anyOf: [account, accountID]
pitfalls:
  - {kind: counts-running-work, because: messages that await their acknowledgement}
---
scaler: new-relic
handWritten: {until: 2.16, skipsEmpty: [account, threshold]}
parameters:
  account: {type: int, from: [auth, metadata], required: true}
  region: {from: [auth, metadata], default: US}
  queryKey: {from: [auth, metadata], required: true, secret: true}
  noDataError: {type: bool}
  nrql: {required: true, language: nrql}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
---
scaler: nsq
since: 2.17
parameters:
  nsqLookupdHTTPAddresses: {type: list, from: [metadata, env], required: true, address: host}
  topic: {from: [metadata, env], required: true}
  channel: {from: [metadata, env], required: true}
  depthThreshold: {type: int, from: [metadata, env], default: 10, above: 0, target: true}
  activationDepthThreshold: {type: int, from: [metadata, env], min: 0}
  useHttps: {type: bool, from: [metadata, env]}
  unsafeSsl: {type: bool, from: [metadata, env]}
---
scaler: opensearch
since: 2.20
parameters:
  addresses: {type: list, from: [auth, metadata], required: true, address: url}
  unsafeSsl: {type: bool}
  enableTLS: {type: bool, from: [metadata, auth]}
  username: {from: [auth, metadata]}
  password: {from: [auth, env, metadata], secret: true}
  caCert: {type: pem, from: [auth, metadata]}
  clientCert: {from: [auth, metadata]}
  clientKey: {from: [auth, metadata], secret: true}
  index: {type: list, from: [auth, metadata], required: true}
  searchTemplateName: {from: [auth, metadata]}
  query: {from: [auth, metadata]}
  parameters: {type: list}
  valueLocation: {from: [auth, metadata], required: true, language: metric-name}
  targetValue: {type: float, from: [auth, metadata], required: true, target: true}
  activationTargetValue: {type: float}
  ignoreNullValues: {type: bool}
  metricName: {}
conditions:
  - {when: [enableTLS=true], requires: [clientCert, clientKey, clientCert is pem, clientKey is pem]}
  - {unless: [enableTLS=true], requires: [username, password]}
  - oneOf: [searchTemplateName, query]
---
scaler: openstack-metric
handWritten: {until: 2.17, skipsEmpty: true}
parameters:
  metricsURL: {required: true, address: url}
  metricID: {required: true}
  aggregationMethod: {required: true}
  granularity: {type: int, required: true}
  threshold: {type: float, target: true}
  activationThreshold: {type: float}
  timeout: {type: int, default: 30}
  authURL: {from: [auth], required: true}
  userID: {from: [auth]}
  password: {from: [auth], secret: true}
  appCredentialSecret: {from: [auth], secret: true}
conditions:
  - {when: [userID], requires: [password]}
  - {unless: [userID], requires: [appCredentialSecret]}
---
scaler: openstack-swift
handWritten: {until: 2.18, takesEmpty: [containerName]}
parameters:
  swiftURL: {address: url}
  containerName: {required: true}
  objectCount: {type: int, default: 2, target: true}
  activationObjectCount: {type: int}
  objectPrefix: {}
  objectDelimiter: {}
  objectLimit: {}
  timeout: {type: int, default: 30}
  onlyFiles: {type: bool}
  userID: {from: [auth]}
  password: {from: [auth], secret: true}
  projectID: {from: [auth]}
  authURL: {from: [auth], required: true}
  appCredentialID: {from: [auth]}
  appCredentialSecret: {from: [auth], secret: true}
  regionName: {from: [auth]}
conditions:
  - {when: [userID], requires: [password, projectID]}
  - {unless: [userID], requires: [appCredentialID, appCredentialSecret]}
---
scaler: postgresql
handWritten: {until: 2.15, takesEmpty: [query]}
podIdentities: [azure-workload]
parameters:
  targetQueryValue: {type: float, target: true}
  activationTargetQueryValue: {type: float}
  connection: {from: [auth, env], sensitive: true}
  query: {required: true, language: sql}
  host: {from: [auth, metadata], address: host, checkedUnless: [connection]}
  port: {from: [auth, metadata]}
  userName: {from: [auth, metadata]}
  dbName: {from: [auth, metadata]}
  sslmode: {from: [auth, metadata]}
  password: {from: [auth, env], secret: true}
conditions:
  - {unless: [connection], requires: [host, port, userName, dbName, sslmode]}
  - {unless: [scalingModifiers], requires: [targetQueryValue!=0]}
  # With another pod identity, the scaler builds no connection string. Its first parser then reads none either.
  - since: 2.15
    when: [podIdentity]
    unless: [connection]
    because: for PostgreSQL
    requires: [podIdentity=azure-workload]
    fix: &no-identity remove it from the TriggerAuthentication, and supply a password
  - since: 2.15
    parser: handWritten
    when: [podIdentity]
    because: for PostgreSQL
    requires: [podIdentity=azure-workload]
    fix: *no-identity
---
scaler: predictkube
handWritten: {until: 2.15}
include: [{group: old-http-auth, until: 2.15}, {group: http-auth, since: 2.16}]
parameters:
  prometheusAddress: {type: url, required: true, address: url}
  apiKey: {from: [auth], required: true, secret: true}
  query: {type: promql, required: true, language: promql}
  predictHorizon: {type: long-duration, required: true}
  queryStep: {type: long-duration, required: true}
  historyTimeWindow: {type: long-duration, required: true}
  threshold: {type: float, target: true}
  activationThreshold: {type: float}
conditions:
  - {unless: [scalingModifiers], requires: [threshold!=0]}
---
scaler: prometheus
handWritten: {until: 2.14, skipsEmpty: [threshold, ignoreNullValues, unsafeSsl]}
include: [{group: old-http-auth, until: 2.14}, {group: http-auth, since: 2.15}, aws-parameters, gcp-parameters]
podIdentities: [azure-workload]
parameters:
  serverAddress: {required: true, address: url}
  query: {type: promql, required: true, language: promql}
  queryParameters: {type: map, sensitive: true, handWritten: {raw: false}}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
  namespace: {}
  customHeaders: {type: map, sensitive: true, handWritten: {raw: false}}
  ignoreNullValues: {type: bool, default: true}
  unsafeSsl: {type: bool}
  awsRegion: {from: [metadata, auth], was: {until: 2.15, from: [metadata]}}
  timeout: {type: duration, since: 2.17, was: {until: 2.17, type: int, min: 0}}
  cloud: {anyCase: true, raw: true}
  azureManagedPrometheusResourceURL: {raw: true}
  cortexOrgID: {until: 2.14, removed: 'set customHeaders to "X-Scope-OrgID=TENANT"'}
conditions:
  - {when: [podIdentity], excludes: [authModes]}
  - when: [podIdentity=azure-workload, cloud]
    requires:
      - cloud=AzurePublicCloud|AzureCloud|AzureChinaCloud|AzureUSGovernment|AzureUSGovernmentCloud|AzureStackCloud|Private
  - {when: [podIdentity=azure-workload, cloud=Private], requires: [azureManagedPrometheusResourceURL]}
---
scaler: pulsar
handWritten: {until: 2.17, unchecked: [isPartitionedTopic]}
include: [{group: old-http-auth, until: 2.19}, {group: http-auth, since: 2.20}]
parameters:
  adminURL: {from: [metadata, env], required: true, handWritten: {from: [env, metadata]}, address: url}
  topic: {from: [metadata, env], required: true, handWritten: {from: [env, metadata]}}
  subscription: {from: [metadata, env], required: true, handWritten: {from: [env, metadata]}}
  msgBacklogThreshold: {type: int, default: 10, target: true, handWritten: {checkedUnless: [msgBacklog]}}
  activationMsgBacklogThreshold: {type: int}
  isPartitionedTopic: {type: bool}
  tls: {}
  oauthTokenURI: {from: [auth, metadata]}
  clientID: {from: [auth, metadata]}
  scope: {type: list, from: [auth, metadata]}
  EndpointParams: {sensitive: true}
  msgBacklog: {type: int, until: 2.15, replacedBy: msgBacklogThreshold}
conditions:
  - {when: [tls=enable], together: [cert, key]}
  - {since: 2.20, unless: [endpointParams], requires: [EndpointParams is url-query]}
  - {until: 2.19, when: [authModes=oauth], unless: [endpointParams], requires: [EndpointParams is url-query]}
fixedMetricType: AverageValue
---
scaler: rabbitmq
handWritten: {until: 2.15, takesEmpty: [queueName, mode, protocol]}
include: [client-certificate]
podIdentities: [azure-workload]
parameters:
  queueName: {required: true}
  mode: {default: Unknown, handWritten: {choices: [QueueLength, MessageRate]}}
  queueLength: {type: float}
  value: {type: float}
  activationValue: {type: float, handWritten: {checkedWhen: [value]}}
  host:
    from: [metadata, auth, env]
    required: true
    sensitive: true
    handWritten: {from: [auth, metadata, env]}
    address: any
  protocol: {from: [metadata, auth], default: auto, choices: [auto, amqp, http]}
  vhostName: {from: [metadata, auth], was: {until: 2.16, from: [metadata]}}
  useRegex: {type: bool}
  excludeUnacknowledged: {type: bool}
  pageSize: {type: int, default: 100, min: 1}
  operation: {default: sum}
  timeout: {type: duration, was: {until: 2.17, type: int}, handWritten: {above: 0}}
  username: {from: [auth, env], since: 2.16}
  password: {from: [auth, env], secret: true, since: 2.16}
  tls: {from: [auth], default: disable, choices: [enable, disable]}
  unsafeSsl: {type: bool}
  workloadIdentityResource: {from: [auth]}
  oauthTokenURI: {from: [auth], since: 2.20}
  scopes: {aliases: [scope], type: list, from: [auth], since: 2.20}
  clientID: {from: [auth], since: 2.20}
  clientSecret: {from: [auth], secret: true, since: 2.20}
  endpointParams: {type: url-query, from: [auth], since: 2.20}
conditions:
  - together: [cert, key]
  - together: [username, password]
  - together: [oauthTokenURI, clientID, clientSecret]
  - {when: [oauthTokenURI], excludes: [username, workloadIdentityResource]}
  # KEDA takes the mode "Unknown", and a queueLength or value of 0, for absent.
  - since: 2.18
    when: [mode!=Unknown]
    requires: [mode=QueueLength|MessageRate|DeliverGetRate|PublishedToDeliveredRatio|ExpectedQueueConsumptionTime]
  - parser: tagged
    when: [mode!=Unknown]
    because: with a mode
    excludes: [queueLength!=0]
    fix: it is deprecated, so move its number to value
  - parser: tagged
    when: [value!=0]
    excludes: [queueLength!=0]
    fix: 'it is deprecated, so use mode "QueueLength" and value alone'
  - {parser: tagged, when: [queueLength=0, mode!=Unknown], because: with a mode, requires: [value!=0]}
  - parser: tagged
    when: [queueLength=0, value!=0]
    because: with a value
    requires: [mode]
    fix: set it to "QueueLength", or to another mode that `scalegate explain rabbitmq` lists
  - {parser: tagged, when: [queueLength=0, value!=0], because: with a value, requires: [mode!=Unknown], target: [value]}
  - {when: [queueLength!=0], target: [queueLength]}
  - {parser: tagged, until: 2.17, when: [mode!=Unknown], requires: [mode=QueueLength|MessageRate, timeout>=0]}
  - {parser: handWritten, when: [queueLength], excludes: [mode, value], requires: [activationValue is float]}
  - {parser: handWritten, unless: [queueLength], together: [mode, value]}
  - {parser: handWritten, when: [value], target: [value]}
check: rabbitmq
pitfalls:
  - kind: counts-running-work
    when: [protocol=http]
    unless: &leaves-out-unacknowledged [excludeUnacknowledged=true, mode!=QueueLength|Unknown]
    because: unacknowledged messages
    fix: set excludeUnacknowledged to "true"
  - kind: counts-running-work
    when: [protocol=auto, host, host is http-url]
    unless: *leaves-out-unacknowledged
    because: unacknowledged messages
    fix: set excludeUnacknowledged to "true"
  - {kind: not-a-total, when: [mode=PublishedToDeliveredRatio], because: a ratio}
  - {kind: not-a-total, when: [mode=ExpectedQueueConsumptionTime], because: a time}
---
scaler: redis
include: [redis-list]
---
scaler: redis-cluster
include: [redis-servers, redis-list]
---
scaler: redis-cluster-streams
include: [redis-servers, redis-stream]
---
scaler: redis-sentinel
include: [redis-servers, redis-list]
---
scaler: redis-sentinel-streams
include: [redis-servers, redis-stream]
---
scaler: redis-streams
include: [redis-stream]
---
scaler: selenium-grid
handWritten: {until: 2.14, takesEmpty: [url, browserName]}
parameters:
  url: {from: [auth, metadata], required: true, address: url}
  authType: {from: [auth, env], since: 2.16}
  username: {from: [auth, env], since: 2.16}
  password: {from: [auth, env], secret: true, since: 2.16}
  accessToken: {from: [auth, env], secret: true, since: 2.16}
  browserName: {was: {until: 2.15, required: true}}
  sessionBrowserName: {}
  browserVersion: {}
  platformName: {}
  activationThreshold: {type: int}
  unsafeSsl: {type: bool}
  nodeMaxSessions: {type: int, default: 1, since: 2.16}
  enableManagedDownloads: {type: bool, default: true, since: 2.17}
  includeOngoingSessions: {type: bool, default: true, since: 2.21}
  capabilities: {since: 2.17}
pitfalls:
  - kind: counts-running-work
    when: [includeOngoingSessions=true]
    because: sessions that are running
    fix: from KEDA 2.21 set includeOngoingSessions to "false"
---
scaler: solace-direct-messaging
since: 2.18
parameters:
  solaceSempBaseURL: {type: solace-urls, required: true, address: url}
  username: {from: [auth, env], required: true}
  password: {from: [auth, env], required: true, secret: true}
  messageVpn: {required: true}
  clientNamePattern: {type: solace-client-name, required: true}
  unsafeSSL: {type: bool}
  queuedMessagesFactor: {type: int, default: 3, min: 1, max: 100}
  aggregatedClientTxByteRateTarget: {type: int}
  aggregatedClientAverageTxByteRateTarget: {type: int}
  aggregatedClientTxMsgRateTarget: {type: int}
  aggregatedClientAverageTxMsgRateTarget: {type: int}
  activationAggregatedClientTxByteRateTarget: {type: int}
  activationAggregatedClientAverageTxByteRateTarget: {type: int}
  activationAggregatedClientTxMsgRateTarget: {type: int}
  activationAggregatedClientAverageTxMsgRateTarget: {type: int}
conditions:
  - anyOf:
      - aggregatedClientTxByteRateTarget>0
      - aggregatedClientAverageTxByteRateTarget>0
      - aggregatedClientTxMsgRateTarget>0
      - aggregatedClientAverageTxMsgRateTarget>0
---
scaler: solace-event-queue
handWritten: {until: 2.14, skipsEmpty: true}
parameters:
  solaceSempBaseURL: {type: list, required: true, address: url}
  messageVpn: {required: true}
  queueName: {required: true}
  username: {from: [auth, metadata, env], required: true}
  password: {from: [auth, metadata, env], required: true, secret: true}
  messageCountTarget: {type: int}
  messageSpoolUsageTarget: {type: int}
  messageReceiveRateTarget: {type: int}
  activationMessageCountTarget: {type: int}
  activationMessageSpoolUsageTarget: {type: int}
  activationMessageReceiveRateTarget: {type: int}
conditions:
  - anyOf: [messageCountTarget>0, messageSpoolUsageTarget>0, messageReceiveRateTarget>0]
---
scaler: solarwinds
since: 2.18
parameters:
  apiToken: {from: [auth], secret: true}
  host: {type: request-uri, required: true, address: url}
  targetValue: {type: float, required: true, target: true}
  activationValue: {type: float}
  metricName: {required: true, language: metric-name, intendedWhen: [aggregation=SUM|COUNT]}
  aggregation: {required: true, enum: [COUNT, MIN, MAX, AVG, SUM, LAST]}
  intervalS: {type: int, required: true}
  filter: {}
---
scaler: solr
handWritten: {until: 2.15, takesEmpty: [host, collection]}
parameters:
  host: {required: true, address: url}
  collection: {required: true}
  targetQueryValue: {type: float, required: true, target: true}
  activationTargetQueryValue: {type: float}
  query: {}
  username: {from: [auth, metadata], required: true, handWritten: {from: [auth]}}
  password: {from: [auth, metadata], required: true, secret: true, handWritten: {from: [auth]}}
conditions:
  - {unless: [scalingModifiers], requires: [targetQueryValue!=0]}
---
scaler: splunk
since: 2.15
parameters:
  apiToken: {from: [auth], secret: true}
  password: {from: [auth], secret: true}
  username: {from: [auth], required: true}
  host: {type: request-uri, required: true, address: url}
  unsafeSsl: {type: bool}
  targetValue: {type: int, required: true, target: true}
  activationValue: {type: int, required: true}
  savedSearchName: {required: true}
  valueField: {required: true}
conditions:
  - {when: [apiToken], excludes: [password]}
---
scaler: splunk-observability
since: 2.18
parameters:
  accessToken: {from: [auth], required: true, secret: true}
  realm: {from: [auth], required: true}
  query: {required: true}
  duration: {type: int, required: true}
  targetValue: {type: float, required: true, target: true}
  queryAggregator: {required: true}
  activationTargetValue: {type: float, required: true}
fixedMetricType: Value
---
scaler: stan
until: 2.18
removed: move to NATS JetStream and the nats-jetstream scaler
handWritten: {until: 2.21}
parameters:
  natsServerMonitoringEndpoint: {from: [auth, metadata], required: true, address: host}
  queueGroup: {required: true}
  durableName: {required: true}
  subject: {required: true}
  lagThreshold: {type: int, default: 10, target: true}
  activationLagThreshold: {type: int}
  useHttps: {type: bool}
  tls: {from: [auth], choices: [enable, disable]}
  ca: {from: [auth]}
  cert: {from: [auth]}
  key: {from: [auth], secret: true}
---
scaler: sumologic
since: 2.18
parameters:
  accessID: {from: [auth], required: true}
  accessKey: {from: [auth], required: true, secret: true}
  host: {required: true, address: url}
  unsafeSsl: {type: bool}
  queryType: {required: true, enum: [logs, metrics]}
  query: {}
  resultQueryRowID: {}
  quantization: {type: duration}
  rollup: {default: Avg, enum: [Avg, Sum, Count, Min, Max]}
  resultField: {}
  logsPollingInterval: {type: duration}
  maxRetries: {type: int}
  timerange: {type: duration, required: true}
  timezone: {default: UTC}
  activationThreshold: {type: float}
  queryAggregator: {default: Avg, enum: [Latest, Avg, Sum, Count, Min, Max]}
  threshold: {type: float, required: true, target: true}
conditions:
  - {when: [queryType=logs], requires: [query, resultField]}
  - {when: [queryType=metrics], requires: [quantization!=0]}
freeFormPrefix: query.
check: sumologic
---
scaler: temporal
since: 2.17
include: [client-certificate]
parameters:
  endpoint: {from: [metadata, env], required: true, address: grpc}
  namespace: {from: [metadata, env], default: default}
  activationTargetQueueSize: {type: int, min: 0}
  targetQueueSize: {type: int, default: 5, min: 0, target: true, was: {until: 2.17, above: 0}}
  taskQueue: {from: [metadata, env], required: true}
  queueTypes: {type: list}
  buildId:
    was: {until: 2.20, from: [metadata, env]}
    removedIn: 2.21
    removed: &worker-deployments move the workers to a Worker Deployment, and set workerDeploymentName and workerDeploymentBuildId
  buildIdFromEnv: {since: 2.21}
  workerDeploymentName: {from: [metadata, env], since: 2.20}
  workerDeploymentBuildId: {from: [metadata, env], since: 2.20}
  selectAllActive: {type: bool, removedIn: 2.21, removed: *worker-deployments}
  selectUnversioned: {type: bool, removedIn: 2.21, removed: "remove it: unversioned workers are counted without it"}
  apiKey: {from: [auth, env], secret: true}
  minConnectTimeout: {type: int, default: 5, min: 0}
  unsafeSsl: {type: bool}
  tlsServerName: {since: 2.18}
  enableTLS: {type: bool, default: true, since: 2.21}
  includeRunningWorkflowCount: {type: bool, since: 2.21}
  workflowTaskQueueForCount: {from: [metadata, env], since: 2.21}
conditions:
  - together: [cert, key]
  - together: [workerDeploymentName, workerDeploymentBuildId]
  - {when: [workerDeploymentName], excludes: [buildId, selectAllActive=true, selectUnversioned=true]}
  - {when: [workerDeploymentBuildId], excludes: [buildId, selectAllActive=true, selectUnversioned=true]}
  - {when: [workflowTaskQueueForCount], requires: [includeRunningWorkflowCount=true]}
  - when: [includeRunningWorkflowCount=true]
    requires: [taskQueue is temporal-name, workflowTaskQueueForCount is temporal-name,
               workerDeploymentName is temporal-name, workerDeploymentBuildId is temporal-name]
pitfalls:
  - kind: removed-variable
    when: [buildIdFromEnv]
    because: KEDA 2.21 removed buildId, and refuses the trigger if this variable has a value
    fix: *worker-deployments
