# A function that KEDA scales. It names no trigger, so scalegate gives it the HTTP trigger and replica bounds.
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata:
  name: greeter
spec:
  runtime: go
  deployer: keda
