# Renders /batch/announcements.csv into /batch/out, a quarter in each pod. Apply it beside the base:
#   kubectl apply --namespace signloom --filename k8s/batch/job.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: signloom-batch
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 20Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: signloom-batch
spec:
  completionMode: Indexed
  completions: 4  # the N of --shard
  parallelism: 4
  backoffLimitPerIndex: 1  # a bad row in one shard does not stop the others
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels: {app.kubernetes.io/name: signloom, app.kubernetes.io/component: batch}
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
      containers:
        - name: batch
          image: signloom-full
          command: [sh, -ec]
          args:
            - signloom batch /batch/announcements.csv --output /batch/out --signed ase --jobs 2
              --shard "$JOB_COMPLETION_INDEX/4"
          env:
            - {name: SIGNLOOM_HOME, value: /data}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data, readOnly: true}
            - {name: batch, mountPath: /batch}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: signloom-data, readOnly: true}
        - name: batch
          persistentVolumeClaim: {claimName: signloom-batch}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
