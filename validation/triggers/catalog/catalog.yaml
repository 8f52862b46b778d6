# What each scaler of KEDA 2.20.2 accepts. docs/keda.md describes the format; a --catalog file has the same one.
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
  bearerToken: {aliases: [token], from: [auth], secret: true}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  cert: {from: [auth]}
  key: {from: [auth], secret: true}
  ca: {from: [auth]}
  oauthTokenURI: {from: [auth]}
  scopes: {aliases: [scope], type: list, from: [auth]}
  clientID: {from: [auth]}
  clientSecret: {from: [auth], secret: true}
  endpointParams: {type: url-query, from: [auth]}
  customAuthHeader: {from: [auth]}
  customAuthValue: {from: [auth], secret: true}
  apiKey: {from: [metadata, auth], secret: true}
  method: {from: [metadata, auth], default: header, enum: [header, query]}
  keyParamName: {from: [metadata, auth]}
conditions:
  - {when: [authModes=basic], requires: [username]}
  - {when: [authModes=bearer], requires: [bearerToken]}
  - {when: [authModes=tls], requires: [cert, key]}
  - {when: [authModes=oauth], requires: [oauthTokenURI, clientID]}
  - {when: [authModes=custom], requires: [customAuthHeader, customAuthValue]}
  - {when: [authModes=apiKey], requires: [apiKey]}
  - {when: [bearerToken], unless: [podIdentity], expects: [authModes], fix: set it to "bearer"}
  - {when: [username], unless: [podIdentity], expects: [authModes], fix: set it to "basic"}
  - {when: [customAuthHeader], unless: [podIdentity], expects: [authModes], fix: set it to "custom"}
---
group: aws-parameters
parameters:
  identityOwner: {default: pod, raw: true}
  awsRoleArn: {from: [auth]}
  awsAccessKeyID: {authAliases: [awsAccessKeyId], from: [auth, metadata, env], raw: true, sensitive: true}
  awsSecretAccessKey: {from: [auth, env], secret: true}
  awsSessionToken: {from: [auth], secret: true}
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
---
group: gcp
include: [gcp-parameters]
conditions:
  - anyOf: [podIdentity=gcp, GoogleApplicationCredentials, credentials, credentialsFromEnvFile]
---
group: azure-identity
conditions:
  - {when: [podIdentity], requires: [podIdentity=azure-workload]}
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
  cloud: {anyCase: true, choices: [AzurePublicCloud, AzureChinaCloud, AzureUSGovernmentCloud, Private]}
---
group: azure-endpoint
include: [azure-cloud]
parameters:
  endpointSuffix: {raw: true}
conditions:
  - {when: [cloud=Private], requires: [endpointSuffix]}
---
group: redis-connection
include: [client-certificate]
parameters:
  address: {aliases: [addresses], type: list, from: [metadata, auth, env]}
  host: {aliases: [hosts], type: list, from: [metadata, env, auth]}
  port: {aliases: [ports], type: list, from: [metadata, env, auth]}
  databaseIndex: {type: int}
  username: {from: [metadata, env, auth]}
  password: {from: [metadata, env, auth], secret: true}
  sentinelUsername: {from: [metadata, auth, env]}
  sentinelPassword: {from: [metadata, auth, env], secret: true}
  sentinelMaster: {from: [metadata, auth, env]}
  enableTLS: {type: bool}
  unsafeSsl: {type: bool}
  tls: {from: [auth], choices: [enable, disable]}
  cert: {aliases: [Cert], from: [auth]}
conditions:
  - anyOf: [address, [host, port]]
  - {when: [tls], excludes: [enableTLS]}
check: redis
---
group: redis-list
include: [redis-connection]
parameters:
  listName: {required: true}
  listLength: {type: int, default: 5, target: true}
  activationListLength: {type: int}
---
group: redis-stream
include: [redis-connection]
parameters:
  stream: {required: true}
  consumerGroup: {}
  streamLength: {type: int, default: 5}
  pendingEntriesCount: {type: int, default: 5}
  lagCount: {type: int}
  activationLagCount: {type: int}
conditions:
  - {unless: [consumerGroup], target: [streamLength]}
  - {when: [consumerGroup, lagCount!=0], target: [lagCount]}
  - {when: [consumerGroup, lagCount=0], target: [pendingEntriesCount]}
---
group: external
parameters:
  scalerAddress: {required: true}
  enableTLS: {type: bool}
  unsafeSsl: {type: bool}
  caCert: {from: [auth]}
  tlsClientCert: {from: [auth]}
  tlsClientKey: {from: [auth], secret: true}
---
group: resource
parameters:
  value: {required: true}
  containerName: {}
  type: {removed: "remove it, and set metricType beside metadata"}
conditions:
  - {when: [metricType=Utilization], requires: [value is percentage]}
  - {when: [metricType=AverageValue], requires: [value is quantity]}
check: resource
---
scaler: activemq
parameters:
  managementEndpoint: {}
  destinationName: {}
  brokerName: {}
  username: {from: [auth, env, metadata], required: true}
  password: {from: [auth, env, metadata], required: true, secret: true}
  corsHeader: {}
  restAPITemplate: {type: activemq-template}
  targetQueueSize: {type: int, default: 10, target: true}
  activationTargetQueueSize: {type: int}
conditions:
  - {unless: [restAPITemplate], requires: [managementEndpoint, destinationName, brokerName]}
---
scaler: apache-kafka
include: [client-certificate, {group: aws, when: [sasl=aws_msk_iam]}]
parameters:
  bootstrapServers: {type: list, from: [metadata, env], required: true}
  consumerGroup: {from: [metadata, env], required: true}
  topic: {type: list, from: [metadata, env]}
  partitionLimitation: {type: int-ranges}
  lagThreshold: {type: int, default: 10, above: 0, target: true}
  activationLagThreshold: {type: int, min: 0}
  offsetResetPolicy: {default: latest, enum: [earliest, latest]}
  allowIdleConsumers: {type: bool}
  excludePersistentLag: {type: bool}
  scaleToZeroOnInvalidOffset: {type: bool}
  limitToPartitionsWithLag: {type: bool}
  ensureEvenDistributionOfPartitions: {type: bool}
  sasl:
    from: [metadata, auth]
    default: none
    choices: [none, plaintext, scram_sha256, scram_sha512, aws_msk_iam]
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  awsRegion: {}
  tls: {from: [metadata, auth], default: disable, enum: [enable, disable]}
conditions:
  - {when: [limitToPartitionsWithLag=true], requires: [topic], excludes: [allowIdleConsumers=true]}
  - {when: [tls=enable], together: [cert, key]}
  - {when: [sasl=plaintext], requires: [username, password]}
  - {when: [sasl=aws_msk_iam], requires: [awsRegion, tls=enable]}
  - {when: [username], expects: [sasl], fix: 'set it to the broker''s mechanism, such as "scram_sha512"'}
check: apache-kafka
---
scaler: arangodb
include: [http-auth]
parameters:
  endpoints: {from: [auth, metadata], required: true}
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
include: [client-certificate]
parameters:
  managementEndpoint: {}
  queueName: {}
  brokerName: {}
  brokerAddress: {}
  username: {from: [auth, metadata, env], required: true}
  password: {from: [auth, metadata, env], required: true, secret: true}
  restApiTemplate: {type: artemis-template}
  queueLength: {type: int, default: 10, target: true}
  activationQueueLength: {type: int, default: 10}
  corsHeader: {}
  unsafeSsl: {type: bool}
conditions:
  - {unless: [restApiTemplate], requires: [managementEndpoint, queueName, brokerName, brokerAddress]}
  - together: [cert, key]
---
scaler: aws-cloudwatch
include: [aws]
parameters:
  namespace: {}
  metricName: {}
  dimensionName: {type: list}
  dimensionValue: {type: list}
  expression: {}
  targetMetricValue: {type: float, required: true, target: true}
  activationTargetMetricValue: {type: float}
  minMetricValue: {type: float, required: true}
  ignoreNullValues: {type: bool, default: true}
  metricCollectionTime: {type: int, default: 300, min: 0}
  metricStat: {default: Average}
  metricUnit: {}
  metricStatPeriod: {type: int, default: 300, above: 0}
  metricEndTimeOffset: {type: int}
  awsAccountId: {}
  awsRegion: {from: [metadata, auth], required: true}
  awsEndpoint: {}
conditions:
  - {unless: [expression], requires: [namespace, metricName, dimensionName, dimensionValue]}
  - {when: [metricUnit], unless: [expression], requires: [metricUnit is cloudwatch-unit]}
check: aws-cloudwatch
---
scaler: aws-dynamodb
include: [aws]
parameters:
  tableName: {required: true}
  awsRegion: {from: [metadata, auth], required: true}
  awsEndpoint: {}
  keyConditionExpression: {required: true}
  indexName: {}
  targetValue: {type: int, target: true}
  activationTargetValue: {type: int}
  filterExpression: {}
  expressionAttributeNames: {type: dynamodb-names, required: true}
  expressionAttributeValues: {type: dynamodb-values, required: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue]}
---
scaler: aws-dynamodb-streams
include: [aws]
parameters:
  shardCount: {type: int, default: 2, target: true}
  activationShardCount: {type: int}
  tableName: {required: true}
  awsRegion: {from: [metadata, auth], required: true}
  awsEndpoint: {}
---
scaler: aws-kinesis-stream
include: [aws]
parameters:
  shardCount: {type: int, default: 2, target: true}
  activationShardCount: {type: int}
  streamName: {required: true}
  awsRegion: {from: [metadata, auth], required: true}
  awsEndpoint: {}
---
scaler: aws-sqs-queue
include: [aws]
parameters:
  queueLength: {type: int, default: 5, target: true}
  activationQueueLength: {type: int}
  queueURL: {type: sqs-queue, from: [metadata, env], required: true}
  awsRegion: {from: [metadata, auth], required: true}
  awsEndpoint: {}
  scaleOnInFlight: {type: bool, default: true}
  scaleOnDelayed: {type: bool}
---
scaler: azure-app-insights
include: [azure-identity]
parameters:
  targetValue: {type: float, target: true}
  activationTargetValue: {type: float}
  metricId: {required: true}
  metricAggregationTimespan: {type: hours-minutes, required: true}
  metricAggregationType: {required: true}
  metricFilter: {}
  ignoreNullValues: {type: bool}
  cloud: {raw: true, anyCase: true, choices: [AzurePublicCloud, AzureChinaCloud, AzureUSGovernmentCloud, Private]}
  appInsightsResourceURL: {}
  applicationInsightsId: {from: [metadata, auth, env], required: true}
  tenantId: {from: [metadata, auth, env], required: true}
  activeDirectoryClientId: {from: [metadata, auth, env]}
  activeDirectoryClientPassword: {from: [auth, env], secret: true}
  activeDirectoryEndpoint: {raw: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
  - {when: [cloud=Private], requires: [appInsightsResourceURL, activeDirectoryEndpoint]}
  - {unless: [podIdentity], requires: [activeDirectoryClientId, activeDirectoryClientPassword, tenantId is azure-tenant]}
---
scaler: azure-blob
include: [azure-identity, azure-endpoint]
parameters:
  blobContainerName: {required: true}
  blobCount: {type: int, default: 5, target: true}
  activationBlobCount: {type: int}
  blobDelimiter: {default: /}
  blobPrefix: {}
  recursive: {type: bool}
  globPattern: {type: glob}
  connection: {from: [auth, env, metadata], sensitive: true}
  accountName: {}
conditions:
  - {unless: [podIdentity], requires: [connection, connection is azure-blob-connection]}
  - {when: [podIdentity=azure-workload], requires: [accountName]}
---
scaler: azure-data-explorer
include: [azure-identity, azure-cloud]
parameters:
  databaseName: {required: true}
  endpoint: {required: true}
  query: {required: true}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
  tenantId: {from: [metadata, auth, env]}
  clientId: {from: [metadata, auth, env]}
  clientSecret: {from: [auth], secret: true}
  activeDirectoryEndpoint: {raw: true}
conditions:
  - {when: [cloud=Private], requires: [activeDirectoryEndpoint]}
  - {unless: [podIdentity], requires: [tenantId, clientId, clientSecret]}
---
scaler: azure-eventhub
include: [azure-identity, azure-endpoint]
parameters:
  unprocessedEventThreshold: {type: int, default: 64, above: 0, target: true}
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
conditions:
  - {unless: [podIdentity], requires: [connection, storageConnection]}
  - unless: [podIdentity]
    excludes: [eventHubName]
    fix: remove it, and end the connection string with ;EntityPath=NAME
  - when: [podIdentity=azure-workload]
    requires: [eventHubNamespace, eventHubName]
    anyOf: [storageAccountName, storageConnection]
  # Only that pod identity works with eventHubName, so these two hold before it is known.
  - when: [eventHubName]
    requires: [eventHubNamespace]
    fix: set it, or with a connection string remove eventHubName and rely on its EntityPath
  - {when: [eventHubName, storageAccountName, cloud=Private], requires: [storageEndpointSuffix]}
---
scaler: azure-log-analytics
include: [azure-identity, azure-monitoring-cloud]
parameters:
  tenantId: {from: [auth, metadata, env]}
  clientId: {from: [auth, metadata, env]}
  clientSecret: {from: [auth, metadata, env], secret: true}
  workspaceId: {from: [auth, metadata, env], required: true}
  query: {required: true}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
  logAnalyticsResourceURL: {}
  unsafeSsl: {type: bool}
  timeout: {type: duration}
conditions:
  - {when: [cloud=Private], requires: [logAnalyticsResourceURL]}
  - {unless: [podIdentity], requires: [tenantId, clientId, clientSecret, tenantId is azure-tenant]}
---
scaler: azure-monitor
include: [azure-identity, azure-monitoring-cloud]
parameters:
  targetValue: {type: float, required: true, target: true}
  activationTargetValue: {type: float}
  resourceURI: {type: azure-resource, required: true}
  tenantId: {required: true}
  subscriptionId: {required: true}
  resourceGroupName: {required: true}
  metricName: {required: true}
  metricNamespace: {}
  metricFilter: {}
  metricAggregationInterval: {type: hours-minutes-seconds}
  metricAggregationType: {required: true, choices: [Average, Count, Maximum, Minimum, None, Total]}
  activeDirectoryClientId: {from: [metadata, env, auth]}
  activeDirectoryClientPassword: {from: [metadata, env, auth], secret: true}
  azureResourceManagerEndpoint: {}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
  - {when: [cloud=Private], requires: [azureResourceManagerEndpoint]}
  - {unless: [podIdentity], requires: [activeDirectoryClientId, activeDirectoryClientPassword, tenantId is azure-tenant]}
---
scaler: azure-pipelines
parameters:
  organizationURL: {type: azure-organization, from: [env, auth, metadata], required: true}
  personalAccessToken: {from: [auth, env], secret: true}
  parent: {raw: true}
  demands: {}
  poolName: {}
  poolID: {type: int}
  targetPipelinesQueueLength: {type: int, default: 1, target: true}
  activationTargetPipelinesQueueLength: {type: int}
  jobsToFetch: {type: int, default: 250}
  fetchUnfinishedJobsOnly: {type: bool}
  requireAllDemands: {type: bool}
  requireAllDemandsAndIgnoreOthers: {type: bool}
  caseInsensitiveDemandsProcessing: {type: bool}
conditions:
  - {when: [jobsToFetch], excludes: [parent, fetchUnfinishedJobsOnly]}
  - anyOf: [personalAccessToken, podIdentity=azure-workload]
    fix: refer to a TriggerAuthentication that supplies one of them, or name a variable in personalAccessTokenFromEnv
  - anyOf: [poolName, poolID!=0]
---
scaler: azure-queue
include: [azure-identity, azure-endpoint]
parameters:
  activationQueueLength: {type: int}
  queueName: {required: true}
  queueLength: {type: int, default: 5, target: true}
  connection: {from: [auth, metadata, env], sensitive: true}
  accountName: {}
  queueLengthStrategy: {default: all, enum: [all, visibleonly]}
conditions:
  - {unless: [podIdentity], requires: [connection, connection is azure-queue-connection]}
  - {when: [podIdentity=azure-workload], requires: [accountName]}
---
scaler: azure-servicebus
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
  operation: {default: sum, enum: [sum, max, avg]}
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
---
scaler: beanstalkd
parameters:
  server: {required: true}
  tube: {required: true}
  value: {type: float, required: true, target: true}
  activationValue: {type: float}
  includeDelayed: {type: bool}
  timeout: {type: duration, default: 30}
---
scaler: cassandra
parameters:
  username: {required: true}
  password: {from: [auth], required: true, secret: true}
  tls: {from: [auth], default: disable, enum: [enable, disable]}
  cert: {from: [auth]}
  key: {from: [auth]}
  ca: {from: [auth]}
  clusterIPAddress: {required: true}
  port: {type: int}
  consistency:
    default: one
    choices: [any, one, two, three, quorum, all, local_quorum, each_quorum, local_one]
    anyCase: true
  protocolVersion: {type: int, default: 4}
  keyspace: {required: true}
  query: {required: true}
  targetQueryValue: {type: int, required: true, target: true}
  activationTargetQueryValue: {type: int}
conditions:
  - anyOf: [port!=0, clusterIPAddress is host-port]
  - {when: [tls=enable], requires: [cert, key]}
---
scaler: couchdb
parameters:
  connectionString: {from: [auth, metadata, env], sensitive: true}
  host: {from: [auth, metadata]}
  port: {from: [auth, metadata]}
  username: {from: [auth, metadata]}
  password: {from: [auth, metadata, env], secret: true}
  dbName: {from: [auth, metadata]}
  query: {}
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
parameters:
  start: {type: cron, required: true}
  end: {type: cron, required: true}
  timezone: {type: time-zone, required: true}
  desiredReplicas: {type: int, required: true}
conditions:
  - requires: [desiredReplicas!=0]
check: cron
---
scaler: datadog
parameters:
  datadogNamespace: {from: [auth]}
  datadogMetricsService: {from: [auth]}
  datadogMetricsServicePort: {type: int, from: [auth], default: 8443}
  unsafeSsl: {type: bool, from: [auth]}
  authMode: {from: [auth], choices: [bearer]}
  token: {from: [auth], secret: true}
  datadogMetricName: {}
  datadogMetricNamespace: {}
  activationTargetValue: {type: float}
  apiKey: {from: [auth], secret: true}
  appKey: {from: [auth], secret: true}
  datadogSite: {from: [auth], default: datadoghq.com}
  query: {type: datadog-query}
  queryAggregator: {enum: [average, max]}
  activationQueryValue: {type: float}
  age: {type: int, default: 90, min: 0}
  timeWindowOffset: {type: int, min: 0}
  lastAvailablePointOffset: {type: int, min: 0}
  useClusterAgentProxy: {type: bool}
  hpaMetricName: {}
  metricUnavailableValue: {type: nullable-float}
  targetValue: {aliases: [queryValue], type: float, target: true}
  timeout: {type: duration}
  type: {choices: [average, global], anyCase: true, raw: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue]}
  - {when: [authMode], requires: [token]}
  - {when: [metricType], excludes: [type], fix: "remove it: metricType has replaced it"}
  - {unless: [useClusterAgentProxy=true], requires: [query, apiKey, appKey]}
  - when: [useClusterAgentProxy=true]
    requires: [datadogMetricName, datadogMetricNamespace, datadogNamespace, datadogMetricsService]
check: datadog
---
scaler: dynatrace
parameters:
  host: {from: [metadata, auth], required: true}
  token: {from: [auth], required: true, secret: true}
  metricSelector: {}
  query: {}
  queryTimeoutSeconds: {type: int, default: 10}
  queryPollingWait: {type: duration, default: 1s}
  queryPollingTries: {type: int, default: 5}
  from: {}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
conditions:
  - oneOf: [metricSelector, query]
  - {when: [query], excludes: [from]}
---
scaler: elastic-forecast
parameters:
  addresses: {type: list, from: [auth, metadata]}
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
parameters:
  addresses: {type: list, from: [auth, metadata]}
  unsafeSsl: {type: bool}
  username: {from: [auth, metadata]}
  password: {from: [auth, env, metadata], secret: true}
  cloudID: {from: [auth, metadata]}
  apiKey: {from: [auth, metadata], secret: true}
  index: {type: list, from: [auth, metadata], required: true}
  searchTemplateName: {from: [auth, metadata]}
  query: {from: [auth, metadata]}
  parameters: {type: list}
  valueLocation: {from: [auth, metadata], required: true}
  targetValue: {type: float, from: [auth, metadata], required: true, target: true}
  activationTargetValue: {type: float}
  ignoreNullValues: {type: bool}
  metricName: {}
conditions:
  - anyOf: [addresses, cloudID, apiKey, username, password]
  - together: [cloudID, apiKey]
  - {when: [cloudID], excludes: [addresses, username, password]}
  - {when: [apiKey], excludes: [addresses, username, password]}
  - {when: [addresses], requires: [username, password]}
  - oneOf: [searchTemplateName, query]
---
scaler: etcd
include: [client-certificate]
parameters:
  endpoints: {type: list, required: true}
  watchKey: {required: true}
  value: {type: float, required: true, target: true}
  activationValue: {type: float}
  watchProgressNotifyInterval: {type: int, default: 600, above: 0}
  username: {from: [auth, env]}
  password: {from: [auth, env], secret: true}
  tls: {from: [auth], default: disable, choices: [enable, disable]}
conditions:
  - {when: [tls=enable], together: [cert, key]}
  - together: [username, password]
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
parameters:
  token: {from: [auth, env], required: true, secret: true}
  address: {required: true}
  labels: {required: true}
  global: {type: bool}
  owner: {}
  org: {}
  repo: {}
---
scaler: gcp-cloudtasks
include: [gcp]
parameters:
  value: {type: float, default: 100, target: true}
  activationValue: {type: float}
  filterDuration: {type: int}
  queueName: {required: true}
  projectID: {required: true}
---
scaler: gcp-pubsub
include: [gcp]
parameters:
  subscriptionSize: {removed: 'set mode to "SubscriptionSize", and value to the number'}
  mode: {default: SubscriptionSize}
  value: {type: float, default: 10, target: true}
  activationValue: {type: float}
  aggregation: {}
  timeHorizon: {type: duration}
  valueIfNull: {type: nullable-float}
  subscriptionName: {from: [metadata, env]}
  topicName: {from: [metadata, env]}
conditions:
  - oneOf: [subscriptionName, topicName]
---
scaler: gcp-stackdriver
include: [gcp]
parameters:
  projectId: {required: true}
  filter: {required: true}
  targetValue: {type: float, default: 5, target: true}
  activationTargetValue: {type: float}
  valueIfNull: {type: nullable-float}
  filterDuration: {type: int}
  alignmentPeriodSeconds: {type: int}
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
include: [gcp]
parameters:
  bucketName: {required: true}
  targetObjectCount: {type: int, default: 100, above: 0, target: true}
  activationTargetObjectCount: {type: int, min: 0}
  maxBucketItemsToScan: {type: int, default: 1000, above: 0}
  blobDelimiter: {}
  blobPrefix: {}
---
scaler: github-runner
parameters:
  githubApiURL: {from: [metadata, env], default: "https://api.github.com"}
  owner: {from: [metadata, env], required: true}
  runnerScope: {from: [metadata, env], required: true, enum: [org, ent, repo]}
  personalAccessToken: {from: [auth], secret: true}
  repos: {type: list, from: [metadata, env]}
  labels: {type: list, from: [metadata, env]}
  noDefaultLabels: {type: bool, from: [metadata, env]}
  enableEtags: {type: bool, from: [metadata, env]}
  matchUnlabeledJobsWithUnlabeledRunners: {type: bool, from: [metadata, env]}
  targetWorkflowQueueLength: {type: int, from: [metadata, env], default: 1, target: true}
  applicationID: {type: int, from: [metadata, env]}
  installationID: {type: int, from: [metadata, env]}
  appKey: {from: [auth], secret: true}
conditions:
  - anyOf: [personalAccessToken, appKey]
  - together: [applicationID!=0, installationID!=0, appKey]
---
scaler: graphite
parameters:
  serverAddress: {required: true}
  query: {required: true}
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
parameters:
  namespace: {required: true}
  metricName: {required: true}
  dimensionName: {required: true}
  dimensionValue: {required: true}
  targetMetricValue: {type: float, required: true, target: true}
  activationTargetMetricValue: {type: float}
  minMetricValue: {removed: rename it to activationTargetMetricValue}
  metricCollectionTime: {type: int, default: 300}
  metricFilter: {default: average, enum: [average, max, min, sum]}
  metricPeriod: {default: 300}
---
scaler: ibmmq
include: [client-certificate]
parameters:
  host: {type: request-uri, required: true}
  queueName: {aliases: [queueNames], type: list, required: true}
  queueDepth: {type: int, default: 20, target: true}
  activationQueueDepth: {type: int}
  operation: {default: max, enum: [max, avg, sum]}
  username: {from: [auth, env, metadata], required: true}
  password: {from: [auth, env, metadata], required: true, secret: true}
  unsafeSsl: {type: bool}
conditions:
  - together: [cert, key]
---
scaler: influxdb
parameters:
  authToken:
    from: [env, auth]
    secret: true
    removed: "name a variable in authTokenFromEnv, or supply it from a TriggerAuthentication"
  organizationName: {from: [metadata, env, auth]}
  query: {required: true}
  influxVersion: {default: 2, enum: [2, 3]}
  queryType: {default: InfluxQL, anyCase: true}
  database: {from: [metadata, auth]}
  metricKey: {}
  serverURL: {from: [metadata, auth], required: true}
  unsafeSsl: {type: bool}
  thresholdValue: {type: float, target: true}
  activationThresholdValue: {type: float}
conditions:
  - {unless: [scalingModifiers], requires: [thresholdValue!=0]}
  - {when: [influxVersion=2], requires: [organizationName]}
  - {when: [influxVersion=3], requires: [database, metricKey, authToken, queryType=InfluxQL|FlightSQL]}
---
scaler: kafka
include: [client-certificate, {group: aws, when: [sasl=oauthbearer, saslTokenProvider=aws_msk_iam]}]
parameters:
  bootstrapServers: {type: list, from: [metadata, env], required: true}
  consumerGroup: {from: [metadata, env], required: true}
  topic: {from: [metadata, env]}
  partitionLimitation: {type: kafka-partitions}
  lagThreshold: {type: int, default: 10, above: 0, target: true}
  activationLagThreshold: {type: int, min: 0}
  offsetResetPolicy: {default: latest, enum: [latest, earliest]}
  allowIdleConsumers: {type: bool}
  excludePersistentLag: {type: bool}
  scaleToZeroOnInvalidOffset: {type: bool}
  limitToPartitionsWithLag: {type: bool}
  ensureEvenDistributionOfPartitions: {type: bool}
  version: {type: kafka-version}
  tls: {from: [metadata, auth], default: disable, enum: [enable, disable]}
  unsafeSsl: {type: bool}
  sasl: {from: [metadata, auth], enum: [none, plaintext, scram_sha256, scram_sha512, oauthbearer, gssapi]}
  username: {from: [auth]}
  password: {from: [auth], secret: true}
  saslTokenProvider: {from: [metadata, auth], default: bearer, enum: [bearer, aws_msk_iam]}
  scopes: {from: [auth]}
  oauthTokenEndpointUri: {from: [auth]}
  oauthExtensions: {from: [auth]}
  keytab: {from: [auth], secret: true}
  realm: {from: [auth]}
  kerberosConfig: {from: [auth]}
  kerberosServiceName: {from: [auth]}
  kerberosDisableFAST: {type: bool, from: [auth]}
  awsRegion: {}
conditions:
  - {when: [limitToPartitionsWithLag=true], requires: [topic]}
  - when: [limitToPartitionsWithLag=true]
    excludes: [allowIdleConsumers=true, ensureEvenDistributionOfPartitions=true]
  - {when: [ensureEvenDistributionOfPartitions=true], requires: [topic]}
  - {when: [tls=enable], together: [cert, key]}
  - {when: [sasl=plaintext|scram_sha256|scram_sha512], requires: [username, password]}
  - {when: [sasl=oauthbearer, saslTokenProvider=bearer], requires: [username, password, oauthTokenEndpointUri]}
  - {when: [sasl=oauthbearer, saslTokenProvider=aws_msk_iam], requires: [tls=enable, awsRegion]}
  - {when: [sasl=gssapi], requires: [username, realm, kerberosConfig], oneOf: [password, keytab]}
  - {when: [username], expects: [sasl], fix: 'set it to the broker''s mechanism, such as "scram_sha512"'}
---
scaler: kubernetes-resource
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
parameters:
  podSelector: {type: label-selector, required: true}
  value: {type: float, target: true}
  activationValue: {type: float}
  groupByNode: {type: bool}
conditions:
  - {unless: [scalingModifiers], requires: [value>0]}
---
scaler: liiklus
parameters:
  lagThreshold: {type: int, default: 10, target: true}
  activationLagThreshold: {type: int}
  address: {required: true}
  topic: {required: true}
  group: {required: true}
  groupVersion: {type: uint32}
---
scaler: loki
include: [http-auth]
parameters:
  serverAddress: {required: true}
  query: {required: true}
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
include: [http-auth]
parameters:
  targetValue: {type: float, target: true}
  activationTargetValue: {type: float}
  url: {required: true}
  format: {default: json, enum: [prometheus, json, xml, yaml]}
  valueLocation: {required: true}
  unsafeSsl: {type: bool}
  aggregateFromKubeServiceEndpoints: {type: bool}
  aggregationType: {default: average, enum: [average, sum, max, min]}
  timeout: {type: duration}
conditions:
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
---
scaler: mongodb
include: [client-certificate]
parameters:
  connectionString: {from: [auth, metadata, env], sensitive: true}
  scheme: {from: [auth, metadata], default: mongodb}
  host: {from: [auth, metadata]}
  port: {from: [auth, metadata]}
  username: {from: [auth, metadata]}
  password: {from: [auth, metadata, env], secret: true}
  dbName: {from: [auth, metadata], required: true}
  collection: {required: true}
  query: {required: true}
  queryValue: {type: float, required: true, target: true}
  activationQueryValue: {type: float}
  tls: {from: [auth], default: disable, enum: [enable, disable]}
conditions:
  - {unless: [connectionString], requires: [host, username, password]}
  - {unless: [connectionString, scheme=mongodb+srv], requires: [port]}
  - {when: [tls=enable], together: [cert, key], anyOf: [ca, cert]}
---
scaler: mssql
include: [azure-identity]
parameters:
  connectionString: {from: [auth, env], sensitive: true}
  username: {from: [auth, metadata]}
  password: {from: [auth, env], secret: true}
  host: {from: [auth, metadata]}
  port: {type: int, from: [auth, metadata]}
  database: {from: [auth, metadata]}
  query: {required: true}
  targetValue: {type: float, required: true, target: true}
  activationTargetValue: {type: float}
conditions:
  - anyOf: [host, connectionString]
    fix: set host, or name a variable in connectionStringFromEnv, or supply either from a TriggerAuthentication
  - {unless: [scalingModifiers], requires: [targetValue!=0]}
---
scaler: mysql
parameters:
  connectionString: {from: [auth, env], sensitive: true}
  username: {from: [metadata, auth, env]}
  password: {from: [auth, env], secret: true}
  host: {from: [metadata, auth]}
  port: {from: [metadata, auth]}
  dbName: {from: [metadata, auth]}
  query: {required: true}
  queryValue: {type: float, required: true, target: true}
  activationQueryValue: {type: float}
  metricName: {}
---
scaler: nats-jetstream
parameters:
  account: {from: [auth, metadata]}
  accountID: {from: [auth, metadata]}
  stream: {required: true}
  consumer: {required: true}
  lagThreshold: {type: int, default: 10, target: true}
  activationLagThreshold: {type: int}
  useHttps: {type: bool}
  natsServerMonitoringEndpoint: {from: [auth, metadata], required: true}
conditions:
  - anyOf: [account, accountID]
---
scaler: new-relic
parameters:
  account: {type: int, from: [auth, metadata], required: true}
  region: {from: [auth, metadata], default: US}
  queryKey: {from: [auth, metadata], required: true, secret: true}
  noDataError: {type: bool}
  nrql: {required: true}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
---
scaler: nsq
parameters:
  nsqLookupdHTTPAddresses: {type: list, from: [metadata, env], required: true}
  topic: {from: [metadata, env], required: true}
  channel: {from: [metadata, env], required: true}
  depthThreshold: {type: int, from: [metadata, env], default: 10, above: 0, target: true}
  activationDepthThreshold: {type: int, from: [metadata, env], min: 0}
  useHttps: {type: bool, from: [metadata, env]}
  unsafeSsl: {type: bool, from: [metadata, env]}
---
scaler: opensearch
parameters:
  addresses: {type: list, from: [auth, metadata], required: true}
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
  valueLocation: {from: [auth, metadata], required: true}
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
parameters:
  metricsURL: {required: true}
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
parameters:
  swiftURL: {}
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
parameters:
  targetQueryValue: {type: float, target: true}
  activationTargetQueryValue: {type: float}
  connection: {from: [auth, env], sensitive: true}
  query: {required: true}
  host: {from: [auth, metadata]}
  port: {from: [auth, metadata]}
  userName: {from: [auth, metadata]}
  dbName: {from: [auth, metadata]}
  sslmode: {from: [auth, metadata]}
  password: {from: [auth, env], secret: true}
conditions:
  - {unless: [connection], requires: [host, port, userName, dbName, sslmode]}
  - {unless: [scalingModifiers], requires: [targetQueryValue!=0]}
---
scaler: predictkube
include: [http-auth]
parameters:
  prometheusAddress: {type: url, required: true}
  apiKey: {from: [auth], required: true, secret: true}
  query: {required: true}
  predictHorizon: {type: long-duration, required: true}
  queryStep: {type: long-duration, required: true}
  historyTimeWindow: {type: long-duration, required: true}
  threshold: {type: float, target: true}
  activationThreshold: {type: float}
conditions:
  - {unless: [scalingModifiers], requires: [threshold!=0]}
---
scaler: prometheus
include: [http-auth, aws-parameters, gcp-parameters]
parameters:
  serverAddress: {required: true}
  query: {required: true}
  queryParameters: {type: map, sensitive: true}
  threshold: {type: float, required: true, target: true}
  activationThreshold: {type: float}
  namespace: {}
  customHeaders: {type: map, sensitive: true}
  ignoreNullValues: {type: bool, default: true}
  unsafeSsl: {type: bool}
  awsRegion: {from: [metadata, auth]}
  timeout: {type: duration}
  cloud: {anyCase: true, raw: true}
  azureManagedPrometheusResourceURL: {raw: true}
conditions:
  - {when: [podIdentity], excludes: [authModes]}
  - when: [podIdentity=azure-workload, cloud]
    requires:
      - cloud=AzurePublicCloud|AzureCloud|AzureChinaCloud|AzureUSGovernment|AzureUSGovernmentCloud|AzureStackCloud|Private
  - {when: [podIdentity=azure-workload, cloud=Private], requires: [azureManagedPrometheusResourceURL]}
---
scaler: pulsar
include: [http-auth]
parameters:
  adminURL: {from: [metadata, env], required: true}
  topic: {from: [metadata, env], required: true}
  subscription: {from: [metadata, env], required: true}
  msgBacklogThreshold: {type: int, default: 10, target: true}
  activationMsgBacklogThreshold: {type: int}
  isPartitionedTopic: {type: bool}
  tls: {}
  oauthTokenURI: {from: [auth, metadata]}
  clientID: {from: [auth, metadata]}
  scope: {type: list, from: [auth, metadata]}
  EndpointParams: {sensitive: true}
conditions:
  - {when: [tls=enable], together: [cert, key]}
  - {unless: [endpointParams], requires: [EndpointParams is url-query]}
fixedMetricType: AverageValue
---
scaler: rabbitmq
include: [client-certificate]
parameters:
  queueName: {required: true}
  mode: {default: Unknown}
  queueLength: {type: float}
  value: {type: float}
  activationValue: {type: float}
  host: {from: [metadata, auth, env], required: true, sensitive: true}
  protocol: {from: [metadata, auth], default: auto, choices: [auto, amqp, http]}
  vhostName: {from: [metadata, auth]}
  useRegex: {type: bool}
  excludeUnacknowledged: {type: bool}
  pageSize: {type: int, default: 100, min: 1}
  operation: {default: sum}
  timeout: {type: duration}
  username: {from: [auth, env]}
  password: {from: [auth, env], secret: true}
  tls: {from: [auth], default: disable, choices: [enable, disable]}
  unsafeSsl: {type: bool}
  workloadIdentityResource: {from: [auth]}
  oauthTokenURI: {from: [auth]}
  scopes: {aliases: [scope], type: list, from: [auth]}
  clientID: {from: [auth]}
  clientSecret: {from: [auth], secret: true}
  endpointParams: {type: url-query, from: [auth]}
conditions:
  - together: [cert, key]
  - together: [username, password]
  - together: [oauthTokenURI, clientID, clientSecret]
  - {when: [oauthTokenURI], excludes: [username, workloadIdentityResource]}
  # KEDA takes the mode "Unknown", and a queueLength or value of 0, for absent.
  - when: [mode!=Unknown]
    requires: [mode=QueueLength|MessageRate|DeliverGetRate|PublishedToDeliveredRatio|ExpectedQueueConsumptionTime]
  - when: [mode!=Unknown]
    because: with a mode
    excludes: [queueLength!=0]
    fix: it is deprecated, so move its number to value
  - {when: [value!=0], excludes: [queueLength!=0], fix: 'it is deprecated, so use mode "QueueLength" and value alone'}
  - {when: [queueLength=0, mode!=Unknown], because: with a mode, requires: [value!=0]}
  - when: [queueLength=0, value!=0]
    because: with a value
    requires: [mode]
    fix: set it to "QueueLength", or to another mode that `scalegate explain rabbitmq` lists
  - {when: [queueLength=0, value!=0], because: with a value, requires: [mode!=Unknown], target: [value]}
  - {when: [queueLength!=0], target: [queueLength]}
check: rabbitmq
---
scaler: redis
include: [redis-list]
---
scaler: redis-cluster
include: [redis-list]
---
scaler: redis-cluster-streams
include: [redis-stream]
---
scaler: redis-sentinel
include: [redis-list]
---
scaler: redis-sentinel-streams
include: [redis-stream]
---
scaler: redis-streams
include: [redis-stream]
---
scaler: selenium-grid
parameters:
  url: {from: [auth, metadata], required: true}
  authType: {from: [auth, env]}
  username: {from: [auth, env]}
  password: {from: [auth, env], secret: true}
  accessToken: {from: [auth, env], secret: true}
  browserName: {}
  sessionBrowserName: {}
  browserVersion: {}
  platformName: {}
  activationThreshold: {type: int}
  unsafeSsl: {type: bool}
  nodeMaxSessions: {type: int, default: 1}
  enableManagedDownloads: {type: bool, default: true}
  capabilities: {}
---
scaler: solace-direct-messaging
parameters:
  solaceSempBaseURL: {type: solace-urls, required: true}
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
parameters:
  solaceSempBaseURL: {required: true}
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
parameters:
  apiToken: {from: [auth], secret: true}
  host: {type: request-uri, required: true}
  targetValue: {type: float, required: true, target: true}
  activationValue: {type: float}
  metricName: {required: true}
  aggregation: {required: true, enum: [COUNT, MIN, MAX, AVG, SUM, LAST]}
  intervalS: {type: int, required: true}
  filter: {}
---
scaler: solr
parameters:
  host: {required: true}
  collection: {required: true}
  targetQueryValue: {type: float, required: true, target: true}
  activationTargetQueryValue: {type: float}
  query: {}
  username: {from: [auth, metadata], required: true}
  password: {from: [auth, metadata], required: true, secret: true}
conditions:
  - {unless: [scalingModifiers], requires: [targetQueryValue!=0]}
---
scaler: splunk
parameters:
  apiToken: {from: [auth], secret: true}
  password: {from: [auth], secret: true}
  username: {from: [auth], required: true}
  host: {type: request-uri, required: true}
  unsafeSsl: {type: bool}
  targetValue: {type: int, required: true, target: true}
  activationValue: {type: int, required: true}
  savedSearchName: {required: true}
  valueField: {required: true}
conditions:
  - {when: [apiToken], excludes: [password]}
---
scaler: splunk-observability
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
scaler: sumologic
parameters:
  accessID: {from: [auth], required: true}
  accessKey: {from: [auth], required: true, secret: true}
  host: {required: true}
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
include: [client-certificate]
parameters:
  endpoint: {from: [metadata, env], required: true}
  namespace: {from: [metadata, env], default: default}
  activationTargetQueueSize: {type: int, min: 0}
  targetQueueSize: {type: int, default: 5, min: 0, target: true}
  taskQueue: {from: [metadata, env], required: true}
  queueTypes: {type: list}
  buildId: {from: [metadata, env]}
  workerDeploymentName: {from: [metadata, env]}
  workerDeploymentBuildId: {from: [metadata, env]}
  selectAllActive: {type: bool}
  selectUnversioned: {type: bool}
  apiKey: {from: [auth, env], secret: true}
  minConnectTimeout: {type: int, default: 5, min: 0}
  unsafeSsl: {type: bool}
  tlsServerName: {}
conditions:
  - together: [cert, key]
  - together: [workerDeploymentName, workerDeploymentBuildId]
  - {when: [workerDeploymentName], excludes: [buildId, selectAllActive=true, selectUnversioned=true]}
  - {when: [workerDeploymentBuildId], excludes: [buildId, selectAllActive=true, selectUnversioned=true]}
