# Lets the corpus service, and no other, call a chat endpoint. The sentences sent to `generate` then leave the cluster.
# The Secret `cotext` gives COTEXT_CHAT_URL and, if the endpoint wants them, COTEXT_CHAT_MODEL and COTEXT_CHAT_KEY.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - network-policy.yaml

patches:
  - path: corpus.yaml
