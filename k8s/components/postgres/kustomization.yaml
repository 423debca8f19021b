# One PostgreSQL pod with a volume, and no backups. Leave it out where COTEXT_DATABASE_URL names another database.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - postgres.yaml

patches:
  - target: {kind: NetworkPolicy, name: database-users}
    patch: |
      - op: add
        path: /spec/egress/0/to
        value:
          - podSelector:
              matchLabels: {app.kubernetes.io/name: postgres}
