no-destination:
  object: {kind: CloudEventSource, spec: {destination: {http: null}}}
  findings:
    - deny event-destination spec.destination

cluster-kind-with-an-empty-uri:
  object: {kind: ClusterCloudEventSource, spec: {destination: {http: {uri: ""}}}}
  findings:
    - deny event-destination spec.destination.http.uri

token-in-the-uri:
  neverSays: hunter2
  object: {kind: CloudEventSource, spec: {destination: {http: {uri: "https://sink.example.com/?token=hunter2"}}}}
  findings:
    - warn event-destination spec.destination.http.uri

both-destinations:
  object: {kind: CloudEventSource, spec: {destination: {azureEventGridTopic: {endpoint: ""}}}}
  findings:
    - warn event-destination spec.destination.azureEventGridTopic

authentication-beside-http:
  object: {kind: CloudEventSource, spec: {authenticationRef: {name: orders}}}
  findings:
    - warn event-authentication spec.authenticationRef

event-grid-with-a-key:
  state: [{kind: TriggerAuthentication, spec: {secretTargetRef: [{parameter: accessKey, name: grid, key: key}]}}]
  object: {kind: CloudEventSource, spec: {destination: {http: null, azureEventGridTopic: {endpoint: "https://grid.example.com/api/events"}}, authenticationRef: {name: orders}}}

event-grid-without-tls:
  state: [{kind: TriggerAuthentication, spec: {secretTargetRef: [{parameter: accessKey, name: grid, key: key}]}}]
  object: {kind: CloudEventSource, spec: {destination: {http: null, azureEventGridTopic: {endpoint: "http://grid.example.com/api/events"}}, authenticationRef: {name: orders}}}
  findings:
    - deny event-destination spec.destination.azureEventGridTopic.endpoint

event-grid-authentication-comes-later:
  object: {kind: CloudEventSource, spec: {destination: {http: null, azureEventGridTopic: {endpoint: "https://grid.example.com/api/events"}}, authenticationRef: {name: orders}}}
  findings:
    - warn event-authentication spec.authenticationRef.name

event-grid-key-from-env:
  state: [{kind: TriggerAuthentication, spec: {env: [{parameter: accessKey, name: KEY}]}}]
  object: {kind: CloudEventSource, spec: {destination: {http: null, azureEventGridTopic: {endpoint: "https://grid.example.com/api/events"}}, authenticationRef: {name: orders}}}
  findings:
    - warn event-authentication spec.authenticationRef.name

event-grid-on-the-cluster-kind:
  object: {kind: ClusterCloudEventSource, spec: {destination: {http: null, azureEventGridTopic: {endpoint: "https://grid.example.com/api/events"}}, authenticationRef: {name: orders}}}
  findings:
    - warn event-authentication spec.authenticationRef

events-of-authentications:
  why: KEDA's webhook refuses this type, but its operator emits it
  keda: 2.16-2.21
  object: {kind: CloudEventSource, spec: {eventSubscription: {includedEventTypes: [keda.authentication.triggerauthentication.created.v1]}}}

filter-with-a-dot-in-the-name:
  object:
    kind: CloudEventSource
    metadata: {name: orders.v2}
    spec: {eventSubscription: {excludedEventTypes: [keda.scaledobject.ready.v1]}}
  findings: [warn event-filter metadata.name]
