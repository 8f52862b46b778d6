# A rule on its way in: it warns today, and denies once `action` is removed.
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata:
  name: ownership
spec:
  action: Warn
  validations:
    - name: team-label
      expression: object.metadata.?labels.team.hasValue() || 'team' in namespaceObject.metadata.labels
      message: the scaler or its namespace needs a team label, so that alerts reach someone
