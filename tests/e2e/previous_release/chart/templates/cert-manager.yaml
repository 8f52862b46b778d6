{{- if eq .Values.certificates.source "certManager" -}}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
spec:
  secretName: {{ include "scalegate.tlsSecret" . }}
  dnsNames: [scalegate.{{ .Release.Namespace }}.svc]
  usages: [digital signature, server auth]
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Always}
  issuerRef:
    {{- .Values.certificates.certManager.issuerRef | default (dict "name" "scalegate") | toYaml | nindent 4 }}
{{- if not .Values.certificates.certManager.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "scalegate.metadata" . | nindent 2 }}
spec:
  ca: {secretName: scalegate-root}
---
# The key is kept on renewal, so that the old and the new root verify the same certificates.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: scalegate-root
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "scalegate.labels" . | nindent 4 }}
spec:
  isCA: true
  commonName: scalegate-root
  secretName: scalegate-root
  duration: 87600h
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Never}
  issuerRef: {name: scalegate-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: scalegate-self-signed
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "scalegate.labels" . | nindent 4 }}
spec:
  selfSigned: {}
{{- end }}
{{- end }}
