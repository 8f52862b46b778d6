cron desired replicas zero:
  why: zero counts as unset, and one bad trigger stops all scalers on the object
  source: https://github.com/kedacore/keda/issues/6863
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: cron, metadata: {timezone: Europe/Paris, start: "0 8 * * *", end: "0 18 * * *", desiredReplicas: "4"}}
        - {type: cron, metadata: {timezone: Europe/Paris, start: "0 20 * * *", end: "0 23 * * *", desiredReplicas: "0"}}
  findings: ["deny trigger-value spec.triggers[1].metadata.desiredReplicas"]

cron lists names overnight:
  why: lists, weekday names and a window across midnight are all valid
  source: https://github.com/kedacore/keda/issues/7448
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: cron
          metadata: {timezone: Europe/Paris, start: "0 21,22 * * MON-FRI", end: "0 5 * * TUE-SAT", desiredReplicas: "4"}

cron negative minute:
  why: the minute field does not parse
  source: https://github.com/kedacore/keda/issues/1809
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: cron, metadata: {timezone: Europe/Paris, start: "-5 8 * * *", end: "0 18 * * *", desiredReplicas: "4"}}
  findings: ["deny trigger-value spec.triggers[0].metadata.start"]

cron start equals end:
  why: identical start and end are refused when the scaler is built
  source: https://github.com/kedacore/keda/pull/2032
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: cron, metadata: {timezone: Europe/Paris, start: "0 8 * * *", end: "0 8 * * *", desiredReplicas: "4"}}
  findings: ["deny trigger-conflict spec.triggers[0].metadata.end"]

cron timezone missing:
  why: timezone is required and has no default
  source: https://github.com/kedacore/keda/issues/932  # the nearest report
  object:
    kind: ScaledObject
    spec: {triggers: [{type: cron, metadata: {start: "0 8 * * *", end: "0 18 * * *", desiredReplicas: "4"}}]}
  findings: ["deny trigger-parameter-missing spec.triggers[0].metadata.timezone"]

cron timezone unknown:
  why: scaler and HPA are built, but every poll fails to load the zone
  source: https://github.com/kedacore/keda/issues/932  # the nearest report
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: cron, metadata: {timezone: Europe/Pariss, start: "0 8 * * *", end: "0 18 * * *", desiredReplicas: "4"}}
  findings: ["deny trigger-value spec.triggers[0].metadata.timezone"]
