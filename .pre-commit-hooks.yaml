- id: scalegate
  name: scalegate check
  description: Refuses autoscaling manifests and func.yaml files that cannot work. Needs scalegate on PATH.
  # The whole repository, since a changed Deployment or patch can break a scaler in another file.
  entry: scalegate check .
  pass_filenames: false
  language: system
  files: (\.(ya?ml|json|tpl)|(^|/)Kustomization)$
