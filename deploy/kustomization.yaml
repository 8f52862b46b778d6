apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- scalegate.yaml
# No image is published. Name the one that you pushed, here or in an overlay.
images:
- name: scalegate
  newName: scalegate
