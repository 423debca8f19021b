apiVersion: apps/v1
kind: Deployment
metadata:
  name: corpus
spec:
  template:
    spec:
      containers:
        - name: cotext
          env:
            - name: COTEXT_CHAT_URL
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_CHAT_URL}
            - name: COTEXT_CHAT_MODEL
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_CHAT_MODEL, optional: true}
            - name: COTEXT_CHAT_KEY
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_CHAT_KEY, optional: true}
