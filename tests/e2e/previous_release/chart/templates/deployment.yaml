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
      {{- include "scalegate.podAnnotations" (dict "root" . "files" $files) | nindent 6 }}
    spec:
      serviceAccountName: scalegate
      {{- include "scalegate.pod" . | nindent 6 }}
      # More than --shutdown-delay and --shutdown-timeout together.
      terminationGracePeriodSeconds: 30
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      containers:
      - name: scalegate
        {{- include "scalegate.container" . | nindent 8 }}
        args:
        - serve
        - --listen=:{{ .Values.ports.webhook }}
        - --namespace={{ .Release.Namespace }}
        {{- include "scalegate.commonArgs" . | nindent 8 }}
        {{- if $tlsSecret }}
        - --cert-dir=/etc/scalegate/tls
        {{- else }}
        - --ca-lifetime={{ .Values.certificates.managed.caLifetime }}
        - --cert-lifetime={{ .Values.certificates.managed.lifetime }}
        {{- end }}
        {{- if .Values.warnOnly }}
        - --warn-only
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
        resources:
          {{- toYaml .Values.resources | nindent 10 }}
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
      {{- with .Values.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
