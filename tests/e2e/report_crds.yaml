# Stand-ins for the report CRDs: the same names, scopes and versions, and a schema for the fields that scalegate writes.
apiVersion: v1
kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: policyreports.wgpolicyk8s.io}
  spec:
    group: wgpolicyk8s.io
    scope: Namespaced
    names: {kind: PolicyReport, plural: policyreports}
    versions:
    - name: v1alpha2
      served: true
      storage: true
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            summary: {type: object, additionalProperties: {type: integer}}
            results:
              type: array
              items:
                type: object
                required: [policy, timestamp]
                properties:
                  source: {type: string}
                  policy: {type: string}
                  rule: {type: string}
                  result: {type: string, enum: [pass, fail, warn, error, skip]}
                  severity: {type: string, enum: [critical, high, medium, low, info]}
                  scored: {type: boolean}
                  message: {type: string}
                  properties: {type: object, additionalProperties: {type: string}}
                  resources: {type: array, items: {type: object, additionalProperties: {type: string}}}
                  timestamp:
                    type: object
                    required: [seconds, nanos]
                    properties: {seconds: {type: integer}, nanos: {type: integer}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clusterpolicyreports.wgpolicyk8s.io}
  spec:
    group: wgpolicyk8s.io
    scope: Cluster
    names: {kind: ClusterPolicyReport, plural: clusterpolicyreports}
    versions: [{name: v1alpha2, served: true, storage: true, schema: *schema}]
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: reports.openreports.io}
  spec:
    group: openreports.io
    scope: Namespaced
    names: {kind: Report, plural: reports}
    versions: [{name: v1alpha1, served: true, storage: true, schema: *schema}]
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clusterreports.openreports.io}
  spec:
    group: openreports.io
    scope: Cluster
    names: {kind: ClusterReport, plural: clusterreports}
    versions: [{name: v1alpha1, served: true, storage: true, schema: *schema}]
