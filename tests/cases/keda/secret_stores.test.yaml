an identity outside the store's block:
  source: https://github.com/kedacore/keda/issues/4010
  object:
    kind: TriggerAuthentication
    spec:
      podIdentity: {provider: azure-workload}
      azureKeyVault: &key-vault {vaultUri: "https://shop.vault.example.com", secrets: &secrets [{parameter: a, name: b}]}
  findings: [deny secret-store-login spec.azureKeyVault]
  says: does not use spec.podIdentity

each store with its own identity:
  keda: all
  object:
    kind: ClusterTriggerAuthentication
    spec:
      azureKeyVault: {<<: *key-vault, podIdentity: {provider: azure-workload}}
      awsSecretManager: {secrets: *secrets, podIdentity: {provider: aws}}
      gcpSecretManager: {secrets: &ids [{parameter: a, id: b}], podIdentity: {provider: gcp}}

each store with credentials:
  object:
    kind: TriggerAuthentication
    spec:
      azureKeyVault:
        <<: *key-vault
        podIdentity: {provider: none}
        credentials: {clientId: a, tenantId: b, clientSecret: &secret {valueFrom: {secretKeyRef: {name: a, key: b}}}}
      awsSecretManager: {secrets: *secrets, credentials: {accessKey: *secret, accessSecretKey: *secret}}
      gcpSecretManager: {secrets: *ids, credentials: {clientSecret: *secret}}

each store without a way in:
  object:
    kind: TriggerAuthentication
    spec:
      azureKeyVault: {<<: *key-vault, vaultUri: shop.vault.example.com, credentials: {clientId: "", tenantId: b, clientSecret: *secret}}
      awsSecretManager: {secrets: *secrets, podIdentity: {provider: aws-eks}}
      gcpSecretManager: {secrets: *ids, podIdentity: {provider: none}}
  findings:
    - deny secret-store-login spec.azureKeyVault.vaultUri
    - deny secret-store-login spec.azureKeyVault.credentials.clientId
    - deny secret-store-login spec.awsSecretManager.podIdentity.provider
    - deny secret-store-login spec.gcpSecretManager

Vault's token may be in the operator's environment:
  object:
    kind: TriggerAuthentication
    spec:
      hashiCorpVault: &vault
        {address: "https://vault.example.com:8200", authentication: token, secrets: [{parameter: a, path: b, key: c}]}

Vault with KEDA's own service account:
  object: {kind: TriggerAuthentication, spec: {hashiCorpVault: {<<: *vault, authentication: kubernetes, mount: kubernetes, role: keda}}}

Vault's kubernetes method without what it needs:
  object:
    kind: TriggerAuthentication
    spec: {hashiCorpVault: {<<: *vault, address: "a:hunter2@vault:8200", authentication: kubernetes, credential: {token: hunter2}}}
  findings:
    - deny secret-store-login spec.hashiCorpVault.address
    - deny secret-store-login spec.hashiCorpVault.mount
    - deny secret-store-login spec.hashiCorpVault.role
    - deny secret-store-login spec.hashiCorpVault.credential
  neverSays: hunter2

an empty tenant, which the operator ignores:
  object: {kind: TriggerAuthentication, spec: {podIdentity: {provider: azure-workload, identityTenantId: ""}}}
  findings: [warn invalid-pod-identity spec.podIdentity.identityTenantId]

a file's content in place of its path:
  object: {kind: ClusterTriggerAuthentication, spec: {filePath: '{"password": "hunter2.."}'}}
  findings: [deny invalid-file-path spec.filePath]
  neverSays: hunter2

Vault with the API server's token:
  keda: all
  object:
    kind: TriggerAuthentication
    spec:
      hashiCorpVault: &kubernetes
        <<: *vault
        authentication: kubernetes
        mount: kubernetes
        role: keda
        credential: {serviceAccount: /var/run/secrets/kubernetes.io/serviceaccount/token}
  findings: [warn token-audience spec.hashiCorpVault.credential.serviceAccount]

Vault with a token of its own:
  keda: all
  object:
    kind: TriggerAuthentication
    spec: {hashiCorpVault: {<<: *kubernetes, credential: {serviceAccount: /var/run/secrets/keda-vault/token}}}
