# Replace REGISTRY, the domain (here and in google.yaml) and 203.0.113.1, the address named "signloom".
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: signloom
resources: [../base, google.yaml]
images:
  - {name: signloom-gateway, newName: REGISTRY/signloom-gateway, newTag: 0.3.0}
  - {name: signloom-text2gloss, newName: REGISTRY/signloom-text2gloss, newTag: 0.3.0}
  - {name: signloom-gloss2pose, newName: REGISTRY/signloom-gloss2pose, newTag: 0.3.0}
  - {name: signloom-pose2video, newName: REGISTRY/signloom-pose2video, newTag: 0.3.0}
  - {name: signloom-sign2text, newName: REGISTRY/signloom-sign2text, newTag: 0.3.0}
  - {name: signloom-text2text, newName: REGISTRY/signloom-text2text, newTag: 0.3.0}
  - {name: signloom-qe, newName: REGISTRY/signloom-qe, newTag: 0.3.0}
  - {name: signloom-full, newName: REGISTRY/signloom-full, newTag: 0.3.0}
configMapGenerator:
  - name: signloom-gateway
    behavior: merge
    literals:
      # The load balancer connects from Google's ranges, and adds its own address to X-Forwarded-For.
      - SIGNLOOM_TRUSTED_PROXIES=130.211.0.0/22,35.191.0.0/16,203.0.113.1
patches:
  - target: {kind: Ingress}
    patch: |-
      - op: replace
        path: /spec/rules/0/host
        value: signloom.example.com
      - op: remove
        path: /spec/tls
      - op: add
        path: /metadata/annotations
        value:
          kubernetes.io/ingress.global-static-ip-name: signloom
          networking.gke.io/managed-certificates: signloom
          networking.gke.io/v1beta1.FrontendConfig: signloom
  - target: {kind: Service, name: signloom-gateway}
    patch: |-
      - op: add
        path: /metadata/annotations
        value:
          cloud.google.com/neg: '{"ingress": true}'
          cloud.google.com/backend-config: '{"default": "signloom"}'
  - target: {kind: NetworkPolicy, name: signloom-gateway}
    patch: |-
      - op: add
        path: /spec/ingress/0/from
        value: [{ipBlock: {cidr: 130.211.0.0/22}}, {ipBlock: {cidr: 35.191.0.0/16}}]
  - target: {kind: PersistentVolumeClaim}
    patch: |-
      - op: add
        path: /spec/storageClassName
        value: standard-rwx
      - op: replace
        path: /spec/resources/requests/storage
        value: 1Ti
