# Laid over compose.yaml, this gives the machine's first GPU to the services that spend their time in a transformer.
x-gpu: &gpu
  build:
    args: {DEVICE: cuda}
  mem_limit: 6g
  deploy:
    resources:
      reservations:
        devices:
          - {driver: nvidia, count: 1, capabilities: [gpu]}

services:
  boundary: {<<: *gpu, image: "cotext/boundary:0.1.0-cuda"}
  concreteness: {<<: *gpu, image: "cotext/concreteness:0.1.0-cuda"}
  wsi: {<<: *gpu, image: "cotext/wsi:0.1.0-cuda"}
