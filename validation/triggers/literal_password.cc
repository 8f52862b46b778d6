#include "validation/triggers/literal_password.h"

namespace scalegate::triggers {

constexpr Rule kLiteralPassword = {
    .id = "literal-password",
    .severity = Severity::kWarn,
    .what = "A password, token or key is written in the manifest itself.",
    .why = "Everyone who can read the object, its repository or the audit log can read the credential.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: redis
      metadata: {address: "redis.data.svc:6379", listName: orders, password: hunter2})",
    .good = R"(kind: TriggerAuthentication
spec:
  secretTargetRef: [{parameter: password, name: redis, key: password}]
---
kind: ScaledObject
spec:
  triggers:
    - type: redis
      metadata: {address: "redis.data.svc:6379", listName: orders}
      authenticationRef: {name: orders})",
};

}  // namespace scalegate::triggers
