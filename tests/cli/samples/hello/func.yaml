specVersion: 0.38.0
name: hello
runtime: go
deployer: keda
