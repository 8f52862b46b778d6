{{- $tlsSecret := include "scalegate.tlsSecret" . -}}
{{- $files := include "scalegate.files" . -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels:
      {{- include "scalegate.selector" . | nindent 6 }}
  strategy:
    rollingUpdate:
      {{- /* On the host's network an extra pod may find no node with its ports free. */}}
      maxSurge: {{ ternary 0 1 .Values.hostNetwork }}
      maxUnavailable: {{ ternary 1 0 .Values.hostNetwork }}
  template:
    metadata:
      labels:
        {{- merge (include "scalegate.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- if or $files .Values.podAnnotations }}
      annotations:
        {{- if $files }}
        checksum/files: {{ sha256sum $files | quote }}
        {{- end }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- end }}
    spec:
      serviceAccountName: scalegate
      enableServiceLinks: false
      # More than --shutdown-delay and --shutdown-timeout together.
      terminationGracePeriodSeconds: 30
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      containers:
      - name: scalegate
        image: {{ include "scalegate.image" . | quote }}
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        args:
        - serve
        - --listen=:{{ .Values.ports.webhook }}
        - --admin-listen=:{{ .Values.ports.admin }}
        - --namespace={{ .Release.Namespace }}
        - --log-level={{ .Values.log.level }}
        - --log-format={{ .Values.log.format }}
        {{- if $tlsSecret }}
        - --cert-dir=/etc/scalegate/tls
        {{- else }}
        - --ca-lifetime={{ .Values.certificates.managed.caLifetime }}
        - --cert-lifetime={{ .Values.certificates.managed.lifetime }}
        {{- end }}
        {{- if .Values.warnOnly }}
        - --warn-only
        {{- end }}
        {{- if .Values.catalog }}
        - --catalog=/etc/scalegate/files/catalog.yaml
        {{- end }}
        {{- if .Values.clientVerification.caBundle }}
        - --client-ca=/etc/scalegate/files/client-ca.crt
        {{- else if .Values.clientVerification.names }}
        {{- fail "clientVerification.names needs clientVerification.caBundle" }}
        {{- end }}
        {{- range .Values.clientVerification.names }}
        - {{ printf "--client-name=%s" . | quote }}
        {{- end }}
        {{- range .Values.extraArgs }}
        - {{ quote . }}
        {{- end }}
        ports:
        - {name: webhook, containerPort: {{ .Values.ports.webhook }}}
        - {name: admin, containerPort: {{ .Values.ports.admin }}}
        readinessProbe:
          httpGet: {path: /readyz, port: admin}
          periodSeconds: 2
          timeoutSeconds: 2
        livenessProbe:
          httpGet: {path: /healthz, port: admin}
          timeoutSeconds: 5
          failureThreshold: 6
        resources:
          {{- toYaml .Values.resources | nindent 10 }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
      {{- if or $tlsSecret $files }}
        volumeMounts:
        {{- if $tlsSecret }}
        - {name: tls, mountPath: /etc/scalegate/tls, readOnly: true}
        {{- end }}
        {{- if $files }}
        - {name: files, mountPath: /etc/scalegate/files, readOnly: true}
        {{- end }}
      volumes:
      {{- if $tlsSecret }}
      - {name: tls, secret: {secretName: {{ quote $tlsSecret }}}}
      {{- end }}
      {{- if $files }}
      - {name: files, configMap: {name: scalegate}}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
      {{- with .Values.topologySpreadConstraints }}
      {{- toYaml . | nindent 6 }}
      {{- else }}
      {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
      - topologyKey: {{ . }}
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            {{- include "scalegate.selector" $ | nindent 12 }}
      {{- end }}
      {{- end }}
      {{- range $key, $value := pick .Values "affinity" "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
      {{- if $value }}
      {{- dict $key $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
