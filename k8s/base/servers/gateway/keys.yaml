# The gateway does not start without this Secret. It reads the file again when the Secret changes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: signloom
spec:
  template:
    spec:
      containers:
        - name: server
          envFrom:
            - configMapRef: {name: signloom-settings}
            - configMapRef: {name: signloom-gateway}
          env:
            # Every replica must sign URLs alike.
            - name: SIGNLOOM_URL_SECRET
              valueFrom:
                secretKeyRef: {name: signloom-keys, key: url-secret, optional: true}
          volumeMounts:
            - {name: keys, mountPath: /keys, readOnly: true}
      volumes:
        - name: keys
          secret: {secretName: signloom-keys}
