no-rules:
  object: {kind: InterceptorRoute, spec: {rules: null}}
  findings:
    - warn route-never-matches spec.rules

hosts-are-literal:
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: ["https://a.example.com", a.example.com/x, A.example.com, "a*.example.com", "a .example.com"]}]}}
  findings:
    - warn route-never-matches spec.rules[0].hosts[0]
    - warn route-never-matches spec.rules[0].hosts[1]
    - warn route-never-matches spec.rules[0].hosts[2]
    - warn route-never-matches spec.rules[0].hosts[3]
    - warn route-never-matches spec.rules[0].hosts[4]

hosts-that-match:
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: ["*.example.com", "a.example.com:8080", 10.0.0.1, "[::1]:80"]}]}}

paths-are-literal:
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: [a.example.com], paths: [{value: "/api/*"}, {value: /api/v1.2/}]}]}}
  findings:
    - warn route-never-matches spec.rules[0].paths[0].value

headers-that-never-arrive:
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: [a.example.com], headers: [{name: Host}, {name: "X-Team: a"}, {name: X-Team}]}]}}
  findings:
    - warn route-never-matches spec.rules[0].headers[0].name
    - warn route-never-matches spec.rules[0].headers[1].name

rule-for-every-host:
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: ["*"], paths: [{value: /}]}]}}
  findings:
    - warn route-takes-all spec.rules[0].hosts

static-route-for-everything:
  object: {kind: InterceptorRoute, spec: {staticRoutes: [{rules: [{paths: [{value: /}]}], response: {}}, {rules: [{paths: [{value: /healthz}]}], response: {}}]}}
  findings:
    - warn route-takes-all spec.staticRoutes[0].rules[0]

same-route-twice:
  source: https://github.com/kedacore/http-add-on/issues/1053
  state: [{kind: InterceptorRoute, metadata: {name: front}}]
  says: InterceptorRoute "front"
  object: {kind: HTTPScaledObject, spec: {hosts: ["orders.example.com:80"], pathPrefixes: [/]}}
  findings:
    - warn route-taken spec.hosts

same-route-of-another-tenant:
  state: [{kind: HTTPScaledObject, metadata: {name: secret-project, namespace: other}}]
  neverSays: secret-project
  object: {kind: InterceptorRoute, spec: {}}
  findings:
    - warn route-taken spec.rules[0].hosts

same-host-longer-prefix:
  source: https://github.com/kedacore/http-add-on/issues/338
  state: [{kind: InterceptorRoute, metadata: {name: front}}]
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: [orders.example.com], paths: [{value: /api}]}]}}

same-host-with-a-header:
  state: [{kind: InterceptorRoute, metadata: {name: front}}]
  object: {kind: InterceptorRoute, spec: {rules: [{hosts: [orders.example.com], headers: [{name: X-Canary}]}]}}

migration-from-the-old-kind:
  state: [{kind: HTTPScaledObject, metadata: {annotations: {httpscaledobject.keda.sh/orphan-scaledobject: "true"}}}]
  object: {kind: InterceptorRoute, spec: {}}
  findings:
    - warn route-taken metadata.name

update-does-not-collide-with-itself:
  old: {kind: InterceptorRoute}
  patch: {spec: {timeouts: {request: 1m}}}

trigger-with-both-keys:
  state: [{kind: InterceptorRoute}]
  object: {kind: ScaledObject, spec: {triggers: [{type: external-push, metadata: {scalerAddress: "scaler.keda:9090", interceptorRoute: orders, httpScaledObject: orders}}]}}
  findings:
    - warn route-not-found spec.triggers[0].metadata.httpScaledObject
