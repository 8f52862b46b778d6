route-with-both-metrics:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, window: 30s, granularity: 1s}}}}

route-without-a-metric:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {concurrency: null}}}
  findings:
    - deny invalid-http-metric spec.scalingMetric

every-duration-is-read:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, window: 1min, granularity: "30"}}, timeouts: {readiness: "", request: 1d, responseHeader: 5 s}}}
  findings:
    - deny invalid-http-duration spec.scalingMetric.requestRate.window
    - deny invalid-http-duration spec.scalingMetric.requestRate.granularity
    - deny invalid-http-duration spec.timeouts.readiness
    - deny invalid-http-duration spec.timeouts.request
    - deny invalid-http-duration spec.timeouts.responseHeader

negative-duration:
  object: {kind: InterceptorRoute, spec: {timeouts: {request: -1s}}}
  findings:
    - warn invalid-http-duration spec.timeouts.request

zero-means-the-default:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, window: 0s, granularity: 0s}}}}

route-granularity-below-a-second:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, granularity: 999ms}}}}
  findings:
    - deny http-rate-buckets spec.scalingMetric.requestRate.granularity

old-kind-granularity-below-a-second:
  object: {kind: HTTPScaledObject, spec: {scalingMetric: {requestRate: {targetValue: 5, granularity: 500ms}}}}
  findings:
    - deny http-rate-buckets spec.scalingMetric.requestRate.granularity

granularity-above-a-second:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, granularity: 10s}}}}
  findings:
    - warn http-rate-buckets spec.scalingMetric.requestRate.granularity

window-of-less-than-a-bucket:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, window: 500ms}}}}
  findings:
    - warn http-rate-buckets spec.scalingMetric.requestRate.window

window-of-too-many-buckets:
  object: {kind: InterceptorRoute, spec: {scalingMetric: {requestRate: {targetValue: 5, window: 48h}}}}
  findings:
    - warn http-rate-buckets spec.scalingMetric.requestRate.window

target-of-zero:
  why: the add-on keeps a zero, and the API server refuses the HPA
  object: {kind: HTTPScaledObject, spec: {scalingMetric: {concurrency: {targetValue: 0}}}}
  findings:
    - deny invalid-http-metric spec.scalingMetric.concurrency.targetValue

pending-requests-of-zero:
  object: {kind: HTTPScaledObject, spec: {targetPendingRequests: 0}}
  findings:
    - deny invalid-http-metric spec.targetPendingRequests

pending-requests-unused:
  object: {kind: HTTPScaledObject, spec: {targetPendingRequests: 0, scalingMetric: {concurrency: {targetValue: 5}}}}
