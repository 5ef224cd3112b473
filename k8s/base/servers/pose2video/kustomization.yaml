apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../templates/service]
nameSuffix: -pose2video
labels:
  - pairs: {app.kubernetes.io/name: signloom, app.kubernetes.io/component: pose2video}
    includeSelectors: true
images:
  - {name: signloom, newName: signloom-pose2video}
patches:
  - target: {kind: Deployment}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/resources
        value:
          requests: {cpu: 1000m, memory: 384Mi}
          limits: {cpu: "2", memory: 2Gi}
