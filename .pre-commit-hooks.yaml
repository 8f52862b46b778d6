- id: scalegate
  name: scalegate check
  description: Refuses autoscaling manifests and func.yaml files that cannot work. Needs scalegate on PATH.
  entry: scalegate check --skip-other-files
  language: system
  files: \.ya?ml$
  # Helm templates are not YAML until they are rendered.
  exclude: (^|/)templates/
  # The files are each other's cluster, so they go to one process.
  require_serial: true
