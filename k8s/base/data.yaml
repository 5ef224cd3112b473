apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: signloom-data
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 50Gi}
---
# The only writer of the volume. It removes itself when it has finished, so that each apply runs it again.
apiVersion: batch/v1
kind: Job
metadata:
  name: signloom-data
spec:
  ttlSecondsAfterFinished: 600
  backoffLimit: 3
  template:
    metadata:
      labels: {app.kubernetes.io/name: signloom, app.kubernetes.io/component: data}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: lexicons
          image: signloom-gloss2pose
          command: [fill-data]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "1", memory: 512Mi}
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: &mounts
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: models
          image: signloom-full
          command: [sh, -ec]
          args:
            - |
              signloom models download --all
              # Add dictionaries here, once you have read their terms:
              # signloom lexicon add signpuddle --signed gsg --accept-terms
              signloom lexicon prepare
          envFrom:
            - configMapRef: {name: signloom-settings}
          env:
            - {name: SIGNLOOM_HOME, value: /data}
            - {name: HF_HOME, value: /data/cache/huggingface}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "4", memory: 4Gi}
          securityContext: *confined
          volumeMounts: *mounts
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: signloom-data}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
