# What each scaler of the built-in catalog counts, and a minimal trigger for it. A test checks every example on every
# release that has the scaler.
#
#   auth      parameters that the example's TriggerAuthentication takes from a Secret
#   identity  or its pod identity
#   older     metadata that releases up to `until` also need
activemq:
  counts: Counts the messages in an ActiveMQ Classic queue.
  metadata: {managementEndpoint: "activemq.data.svc:8161", brokerName: main, destinationName: orders}
  auth: [username, password]
apache-kafka:
  counts: Counts how many messages a Kafka consumer group is behind, like kafka but through another client library.
  metadata: &kafka {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}
arangodb:
  counts: Reads the `value` of the document that an AQL query returns.
  metadata:
    endpoints: http://arangodb.data.svc:8529
    dbName: shop
    collection: orders
    query: "RETURN {value: LENGTH(orders)}"
    queryValue: "10"
artemis-queue:
  counts: Counts the messages in an ActiveMQ Artemis queue.
  metadata: {managementEndpoint: "artemis.data.svc:8161", brokerName: main, brokerAddress: orders, queueName: orders}
  auth: [username, password]
aws-cloudwatch:
  counts: Reads the latest value of a CloudWatch metric or expression.
  metadata:
    awsRegion: eu-west-1
    namespace: Shop
    metricName: OpenOrders
    dimensionName: Service
    dimensionValue: orders
    targetMetricValue: "10"
    minMetricValue: "0"
  identity: aws
aws-dynamodb:
  counts: Counts the items that a query of a DynamoDB table matches.
  metadata:
    awsRegion: eu-west-1
    tableName: orders
    keyConditionExpression: "#state = :open"
    expressionAttributeNames: '{"#state": "state"}'
    expressionAttributeValues: '{":open": {"S": "open"}}'
    targetValue: "10"
  identity: aws
aws-dynamodb-streams:
  counts: Counts the shards of a DynamoDB table's stream, and not the records in them.
  metadata: {awsRegion: eu-west-1, tableName: orders}
  identity: aws
aws-kinesis-stream:
  counts: Counts the open shards of a Kinesis stream, and not the records in them.
  metadata: {awsRegion: eu-west-1, streamName: orders}
  identity: aws
aws-sqs-queue:
  counts: Counts the messages in an SQS queue, by default with those that are being processed.
  metadata: {awsRegion: eu-west-1, queueURL: "https://sqs.eu-west-1.amazonaws.com/111122223333/orders"}
  identity: aws
azure-app-insights:
  counts: Reads an Application Insights metric, aggregated over a span of time.
  metadata:
    tenantId: &guid 00000000-0000-0000-0000-000000000000
    applicationInsightsId: *guid
    metricId: requests/count
    metricAggregationType: sum
    metricAggregationTimespan: "0:5"
    targetValue: "100"
  identity: azure-workload
azure-blob:
  counts: Counts the blobs in an Azure Storage container.
  metadata: {blobContainerName: orders}
  auth: [connection]
azure-cosmosdb:
  counts: Estimates how far a Cosmos DB change feed processor is behind.
  metadata: {databaseId: shop, containerId: orders, leaseDatabaseId: shop, leaseContainerId: leases, processorName: mailer}
  auth: [connection]
azure-data-explorer:
  counts: Reads the number that a Kusto query returns from Azure Data Explorer.
  metadata: {endpoint: "https://shop.westeurope.kusto.windows.net", databaseName: shop, query: Orders | count, threshold: "10"}
  identity: azure-workload
azure-eventhub:
  counts: Counts the events of an event hub that come after a consumer group's checkpoints.
  metadata: {consumerGroup: orders, blobContainer: checkpoints, checkpointStrategy: blobMetadata}
  auth: [connection, storageConnection]
azure-log-analytics:
  counts: Reads the number that a Kusto query returns from a Log Analytics workspace.
  metadata: {workspaceId: *guid, query: AppRequests | where TimeGenerated > ago(5m) | count, threshold: "100"}
  identity: azure-workload
azure-monitor:
  counts: Reads an Azure Monitor metric of one resource.
  metadata:
    tenantId: *guid
    subscriptionId: *guid
    resourceGroupName: shop
    resourceURI: Microsoft.ServiceBus/namespaces/orders
    metricName: ActiveMessages
    metricAggregationType: Average
    targetValue: "10"
  identity: azure-workload
azure-pipelines:
  counts: Counts the unfinished jobs of an Azure Pipelines agent pool.
  metadata: {poolName: linux}
  auth: [organizationURL, personalAccessToken]
azure-queue:
  counts: Counts the messages in an Azure Storage queue.
  metadata: {queueName: orders}
  auth: [connection]
azure-servicebus:
  counts: Counts the active messages in a Service Bus queue, or in a topic's subscription.
  metadata: {queueName: orders}
  auth: [connection]
beanstalkd:
  counts: Counts the ready and reserved jobs in a Beanstalkd tube.
  metadata: {server: "beanstalkd.data.svc:11300", tube: orders, value: "10"}
cassandra:
  counts: Reads the number that a CQL query returns from Cassandra.
  metadata:
    clusterIPAddress: cassandra.data.svc:9042
    username: keda
    keyspace: shop
    query: &sql SELECT COUNT(*) FROM open_orders
    targetQueryValue: "10"
  auth: [password]
clickhouse:
  counts: Reads the number that an SQL query returns from ClickHouse.
  metadata: {query: *sql, targetQueryValue: "10"}
  auth: [connectionString]
couchdb:
  counts: Counts the documents that a Mango query finds in CouchDB.
  metadata: {dbName: orders, query: '{"selector": {"state": "open"}}', queryValue: "10"}
  auth: [connectionString]
cpu:
  counts: Measures the CPU that the workload's own pods use, so alone it never scales to zero.
  metricType: Utilization
  metadata: {value: "70"}
cron:
  counts: Asks for a fixed number of replicas from each start time to the next end time.
  metadata: {timezone: Europe/Paris, start: 0 8 * * *, end: 0 18 * * *, desiredReplicas: "4"}
datadog:
  counts: Reads the value of a Datadog query, from Datadog's API or through its Cluster Agent.
  metadata: {query: "sum:orders.open{env:prod}", queryValue: "10"}
  auth: [apiKey, appKey]
dynatrace:
  counts: Reads a Dynatrace metric, chosen by a metric selector or a DQL query.
  metadata: {host: "https://shop.live.dynatrace.com", metricSelector: "orders.open:fold", threshold: "10"}
  auth: [token]
elastic-forecast:
  counts: Reads the value that an Elastic machine-learning job forecasts for a time ahead.
  metadata: {addresses: &elastic "https://elasticsearch.data.svc:9200", jobID: orders, targetValue: "10"}
  auth: [username, password]
elasticsearch:
  counts: Reads a number from the result of an Elasticsearch query or search template.
  metadata: {addresses: *elastic, index: orders, searchTemplateName: open-orders, valueLocation: hits.total.value, targetValue: "10"}
  auth: [username, password]
etcd:
  counts: Reads the number that is stored under one key of etcd.
  metadata: {endpoints: "etcd.data.svc:2379", watchKey: open-orders, value: "10"}
external:
  counts: Asks a gRPC service of your own for the metric and its target.
  metadata: &external {scalerAddress: "order-scaler.shop.svc:9090"}
external-mock:
  counts: Gives a constant, and exists only for KEDA's own tests.
  metadata: {}
external-push:
  counts: Asks a gRPC service of your own for the metric, and lets that service wake the workload between polls.
  metadata: *external
forgejo-runner:
  counts: Counts the Forgejo Actions jobs that wait for a runner with the given labels.
  metadata: {address: "https://forgejo.example.com", labels: linux}
  auth: [token]
gcp-cloudtasks:
  counts: Counts the tasks in a Cloud Tasks queue, as Cloud Monitoring reports them.
  metadata: {projectID: shop, queueName: orders}
  identity: gcp
gcp-pubsub:
  counts: Reads a metric of a Pub/Sub subscription or topic, by default the undelivered messages.
  metadata: {subscriptionName: projects/shop/subscriptions/orders}
  identity: gcp
gcp-spanner:
  counts: Reads the number that an SQL query returns from Cloud Spanner.
  metadata: {projectId: shop, instanceId: main, databaseId: shop, query: *sql}
  identity: gcp
gcp-stackdriver:
  counts: Reads the Cloud Monitoring metric that a filter selects.
  metadata: {projectId: shop, filter: metric.type="custom.googleapis.com/open_orders"}
  identity: gcp
gcp-storage:
  counts: Counts the objects in a Cloud Storage bucket.
  metadata: {bucketName: orders}
  identity: gcp
github-runner:
  counts: Counts the queued and running GitHub Actions jobs that a runner with the given labels could take.
  metadata: {owner: shop, runnerScope: org}
  auth: [personalAccessToken]
graphite:
  counts: Reads the latest value of a Graphite query.
  metadata: {serverAddress: "http://graphite.monitoring.svc:8080", query: shop.orders.open, queryTime: -5min}
huawei-cloudeye:
  counts: Reads a metric of Huawei Cloud Eye.
  metadata: {namespace: SYS.ELB, metricName: mb_l7_qps, dimensionName: lbaas_instance_id, dimensionValue: *guid, targetMetricValue: "100"}
  older: {until: "2.17", minMetricValue: "0"}
  auth: [IdentityEndpoint, ProjectID, DomainID, Region, Domain, AccessKey, SecretKey]
ibmmq:
  counts: Counts the messages in IBM MQ queues.
  metadata: {host: "https://mq.data.svc:9443/ibmmq/rest/v2/admin/action/qmgr/QM1/mqsc", queueName: ORDERS}
  older: {until: "2.15", queueManager: QM1}
  auth: [username, password]
influxdb:
  counts: Reads the number that a query returns from InfluxDB.
  metadata:
    serverURL: http://influxdb.monitoring.svc:8086
    organizationName: shop
    query: 'from(bucket: "orders") |> range(start: -5m) |> last()'
    thresholdValue: "10"
  auth: [authToken]
kafka:
  counts: Counts how many messages a Kafka consumer group is behind, and by default asks for no more replicas than there are partitions.
  metadata: *kafka
kubernetes-resource:
  counts: Reads the number that is stored under one key of a ConfigMap or a Secret.
  metadata: {resourceKind: ConfigMap, resourceName: load, key: open-orders, targetValue: "10"}
kubernetes-workload:
  counts: Counts the unfinished pods in the namespace that a label selector matches.
  metadata: {podSelector: app=storefront, value: "2"}
liiklus:
  counts: Counts how many messages a consumer group is behind on a topic of a Liiklus gateway.
  metadata: {address: "liiklus.data.svc:6565", topic: orders, group: orders}
loki:
  counts: Reads the number that a LogQL query returns, which must be a single series.
  metadata: {serverAddress: "http://loki.monitoring.svc:3100", query: 'sum(rate({app="orders"}[2m]))', threshold: "100"}
memory:
  counts: Measures the memory that the workload's own pods use, so alone it never scales to zero.
  metricType: Utilization
  metadata: {value: "80"}
metrics-api:
  counts: Reads a number from the reply of an HTTP endpoint.
  metadata: {url: "http://storefront.shop.svc/stats", valueLocation: orders.open, targetValue: "10"}
mongodb:
  counts: Counts the documents that a query finds in a MongoDB collection.
  metadata: {dbName: shop, collection: orders, query: '{"state": "open"}', queryValue: "10"}
  auth: [connectionString]
mssql:
  counts: Reads the number that an SQL query returns from Microsoft SQL Server.
  metadata: {query: *sql, targetValue: "10"}
  auth: [connectionString]
mysql:
  counts: Reads the number that an SQL query returns from MySQL.
  metadata: {query: *sql, queryValue: "10"}
  auth: [connectionString]
nats-jetstream:
  counts: Counts the messages that a JetStream consumer has yet to receive or acknowledge.
  metadata: {natsServerMonitoringEndpoint: "nats.data.svc:8222", account: $G, stream: orders, consumer: orders}
new-relic:
  counts: Reads the number that an NRQL query returns from New Relic.
  metadata: {account: "1234567", nrql: SELECT count(*) FROM Transaction SINCE 5 minutes ago, threshold: "100"}
  auth: [queryKey]
nsq:
  counts: Counts the messages that wait in a channel of an NSQ topic.
  metadata: {nsqLookupdHTTPAddresses: "nsqlookupd.data.svc:4161", topic: orders, channel: orders}
opensearch:
  counts: Reads a number from the result of an OpenSearch query or search template.
  metadata:
    addresses: https://opensearch.data.svc:9200
    index: orders
    searchTemplateName: open-orders
    valueLocation: hits.total.value
    targetValue: "10"
  auth: [username, password]
openstack-metric:
  counts: Reads the latest measure of a metric in OpenStack's Gnocchi.
  metadata: {metricsURL: "https://gnocchi.example.com/v1/metric", metricID: *guid, aggregationMethod: mean, granularity: "300", threshold: "10"}
  auth: &openstack [authURL, appCredentialID, appCredentialSecret]
openstack-swift:
  counts: Counts the objects in an OpenStack Swift container.
  metadata: {containerName: orders}
  auth: *openstack
postgresql:
  counts: Reads the number that an SQL query returns from PostgreSQL.
  metadata: {query: *sql, targetQueryValue: "10"}
  auth: [connection]
predictkube:
  counts: Sends the history of a PromQL query to the PredictKube service, and reads its forecast.
  metadata:
    prometheusAddress: &prometheus http://prometheus.monitoring.svc:9090
    query: &promql sum(rate(http_requests_total{app="orders"}[2m]))
    historyTimeWindow: 7d
    queryStep: 2m
    predictHorizon: 2h
    threshold: "100"
  auth: [apiKey]
prometheus:
  counts: Reads the number that a PromQL query returns, which must be a single series.
  metadata: {serverAddress: *prometheus, query: *promql, threshold: "100"}
pulsar:
  counts: Counts the messages in the backlog of a Pulsar subscription.
  metadata: {adminURL: "http://pulsar.data.svc:8080", topic: "persistent://public/default/orders", subscription: orders}
rabbitmq:
  counts: Counts the messages in a RabbitMQ queue, or with another mode measures their rate.
  metadata: {queueName: orders, mode: QueueLength, value: "20"}
  auth: [host]
redis:
  counts: Counts the items of a list, set or hash on one Redis server.
  metadata: {address: "redis.data.svc:6379", listName: orders}
redis-cluster:
  counts: Counts the items of a list, set or hash in a Redis Cluster.
  metadata: {addresses: "redis.data.svc:6379", listName: orders}
redis-cluster-streams:
  counts: Counts the entries of a stream in a Redis Cluster, or those that a consumer group has not acknowledged or not read.
  metadata: {addresses: "redis.data.svc:6379", stream: orders}
redis-sentinel:
  counts: Counts the items of a list, set or hash on the Redis master that Sentinel names.
  metadata: {addresses: "sentinel.data.svc:26379", sentinelMaster: main, listName: orders}
redis-sentinel-streams:
  counts: Counts the entries of a stream behind Redis Sentinel, or those that a consumer group has not acknowledged or not read.
  metadata: {addresses: "sentinel.data.svc:26379", sentinelMaster: main, stream: orders}
redis-streams:
  counts: Counts the entries of a stream on one Redis server, or those that a consumer group has not acknowledged or not read.
  metadata: {address: "redis.data.svc:6379", stream: orders}
selenium-grid:
  counts: Counts the browser nodes that a Selenium Grid needs for its queued and running sessions.
  metadata: {url: "http://selenium-hub.testing.svc:4444/graphql", browserName: chrome}
solace-direct-messaging:
  counts: Measures the rate at which a Solace broker sends direct messages to the clients whose names match.
  metadata:
    solaceSempBaseURL: &solace https://solace.data.svc:943
    messageVpn: shop
    clientNamePattern: orders
    aggregatedClientTxMsgRateTarget: "100"
  auth: [username, password]
solace-event-queue:
  counts: Counts the messages in a Solace queue, or measures their size or the rate at which they arrive.
  metadata: {solaceSempBaseURL: *solace, messageVpn: shop, queueName: orders, messageCountTarget: "10"}
  auth: [username, password]
solarwinds:
  counts: Reads a metric of SolarWinds Observability, aggregated over an interval.
  metadata: {host: "https://api.na-01.cloud.solarwinds.com", metricName: orders.open, aggregation: AVG, intervalS: "60", targetValue: "10"}
  auth: [apiToken]
solr:
  counts: Counts the documents that a query finds in a Solr collection.
  metadata: {host: "http://solr.data.svc:8983", collection: orders, query: "state:open", targetQueryValue: "10"}
  auth: [username, password]
splunk:
  counts: Reads a number from the result of a saved search in Splunk.
  metadata: {host: "https://splunk.example.com:8089", savedSearchName: open-orders, valueField: count, targetValue: "10", activationValue: "1"}
  auth: [username, password]
splunk-observability:
  counts: Runs a SignalFlow program in Splunk Observability Cloud for some seconds, and aggregates its values.
  metadata: {query: data('orders.open').publish(), duration: "10", queryAggregator: avg, targetValue: "10", activationTargetValue: "1"}
  auth: [accessToken, realm]
stan:
  counts: Counts how many messages a durable queue group is behind on a channel of NATS Streaming.
  metadata: {natsServerMonitoringEndpoint: "stan.data.svc:8222", subject: orders, queueGroup: orders, durableName: orders}
sumologic:
  counts: Reads the number that a query of logs or metrics returns from Sumo Logic.
  metadata: {host: "https://api.sumologic.com", queryType: logs, query: _sourceCategory=orders | count, resultField: _count, timerange: 5m, threshold: "100"}
  auth: [accessID, accessKey]
temporal:
  counts: Counts the tasks in the backlog of a Temporal task queue.
  metadata: {endpoint: "temporal.data.svc:7233", namespace: default, taskQueue: orders}
