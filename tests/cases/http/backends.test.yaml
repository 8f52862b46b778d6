fallback-beside-a-placeholder:
  object: {kind: InterceptorRoute, spec: {coldStart: {fallback: {service: {name: waiting, port: 80}}, placeholder: {response: {}}}}}
  findings:
    - warn http-fallback-unused spec.coldStart.fallback

fallback-to-the-target:
  object: {kind: InterceptorRoute, spec: {coldStart: {fallback: {service: {name: orders, port: 80}}}}}
  findings:
    - warn http-fallback-unused spec.coldStart.fallback.service.name

fallback-with-time-to-spare:
  object: {kind: InterceptorRoute, spec: {coldStart: {fallback: {service: {name: waiting, port: 80}}}, timeouts: {request: 31s}}}

fallback-without-a-port:
  object: {kind: InterceptorRoute, spec: {coldStart: {fallback: {service: {name: waiting}}}}}
  findings:
    - deny invalid-http-port spec.coldStart.fallback.service.port

empty-cold-start:
  object: {kind: InterceptorRoute, spec: {coldStart: {}}}
  findings:
    - deny invalid-http-response spec.coldStart

status-that-is-no-final-reply:
  object: {kind: InterceptorRoute, spec: {coldStart: {placeholder: {response: {statusCode: 102}}}}}
  findings:
    - warn invalid-http-response spec.coldStart.placeholder.response.statusCode

port-beyond-the-schema:
  mode: offline
  object: {kind: InterceptorRoute, spec: {target: {port: 70000}}}
  findings:
    - deny invalid-http-port spec.target.port

only a limit on pending requests:
  mode: offline
  object: {kind: InterceptorRoute, spec: {coldStart: {maxPendingRequests: 50, overflow: Reject}}}

an overflow without its placeholder:
  object: {kind: InterceptorRoute, spec: {coldStart: {maxPendingRequests: 50, overflow: Placeholder}}}
  findings: [deny invalid-http-response spec.coldStart.placeholder]

held requests reach the fallback:
  object:
    kind: InterceptorRoute
    spec:
      coldStart:
        {maxPendingRequests: 50, overflow: Placeholder, fallback: {service: {name: waiting, port: 80}}, placeholder: {response: {}}}
