apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  # One pod goes before its successor comes, so that a roll needs no spare GPU.
  strategy:
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: cotext
          env:
            - {name: COTEXT_DEVICE, value: cuda}
            # The images hold fp16 models. A pod runs them if they agree with fp32 on its GPU, and else fp32.
            - {name: COTEXT_PRECISION, value: auto}
          resources:
            # An allowance for CUDA's libraries in the host's memory, not a measurement.
            requests: {memory: 4Gi, nvidia.com/gpu: 1}
            limits: {memory: 6Gi, nvidia.com/gpu: 1}
