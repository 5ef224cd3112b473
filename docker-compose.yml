name: signloom

x-confined: &confined
  read_only: true
  tmpfs: ["/tmp:size=1g,mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-server: &server
  <<: *confined
  restart: unless-stopped
  stop_grace_period: 30s
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import http.client as h; c = h.HTTPConnection("127.0.0.1", 8080); c.request("GET", "/readyz"); assert c.getresponse().status == 200
    interval: 10s
    timeout: 5s
    start_period: 60s

x-service: &service
  <<: *server
  networks: [services]
  volumes: ["data:/data:ro"]

x-healthy: &healthy
  condition: service_healthy

services:
  gateway:
    <<: *server
    image: signloom-gateway
    mem_limit: 3g
    build: {context: ., dockerfile: gateway/Dockerfile}
    networks: [default, services]
    ports: ["127.0.0.1:${SIGNLOOM_PORT:-8080}:8080"]
    environment:
      # No key is needed because the port is published on loopback only. To publish it further, use keys.
      SIGNLOOM_PUBLIC: "true"
      SIGNLOOM_TEXT2GLOSS_URL: http://text2gloss:8080
      SIGNLOOM_GLOSS2POSE_URL: http://gloss2pose:8080
      SIGNLOOM_POSE2VIDEO_URL: http://pose2video:8080
      SIGNLOOM_SIGN2TEXT_URL: http://sign2text:8080
      SIGNLOOM_TEXT2TEXT_URL: http://text2text:8080
      SIGNLOOM_QE_URL: http://qe:8080
    depends_on:
      text2gloss: *healthy
      gloss2pose: *healthy
      pose2video: *healthy
      sign2text: *healthy
      text2text: *healthy
      qe: *healthy

  text2gloss:
    <<: *service
    image: signloom-text2gloss
    mem_limit: 1g
    build: {context: ., dockerfile: services/text2gloss/Dockerfile}

  gloss2pose:
    <<: *service
    image: signloom-gloss2pose
    mem_limit: 2g
    build: {context: ., dockerfile: services/gloss2pose/Dockerfile}

  pose2video:
    <<: *service
    image: signloom-pose2video
    mem_limit: 2g
    build: {context: ., dockerfile: services/pose2video/Dockerfile}

  sign2text:
    <<: *service
    image: signloom-sign2text
    mem_limit: 3g
    build: {context: ., dockerfile: services/sign2text/Dockerfile}

  text2text:
    <<: *service
    image: signloom-text2text
    mem_limit: 2g
    build: {context: ., dockerfile: services/text2text/Dockerfile}

  qe:
    <<: *service
    image: signloom-qe
    mem_limit: 512m
    build: {context: ., dockerfile: services/qe/Dockerfile}

  # Runs once. Nothing waits for it: the services use the DSGS lexicon as soon as it is there.
  data:
    <<: *confined
    build: {context: ., dockerfile: services/gloss2pose/Dockerfile}
    entrypoint: [fill-data]
    command: []
    volumes: ["data:/data"]

  # Runs once, so that no sign2text container has to prepare the volume's lexicons for itself.
  prepare:
    <<: *confined
    build: {context: ., dockerfile: services/sign2text/Dockerfile}
    command: [lexicon, prepare]
    network_mode: none
    environment:
      SIGNLOOM_HOME: /data
    volumes: ["data:/data"]
    depends_on:
      data: {condition: service_completed_successfully}

  # docker compose run --rm cli models download en-fr
  cli:
    <<: *confined
    profiles: [cli]
    image: signloom-full
    build: {context: ., dockerfile: docker/full/Dockerfile, args: {TORCH_BACKEND: cpu}}
    command: [--help]
    environment:
      SIGNLOOM_HOME: /data
      HF_HOME: /data/cache/huggingface
    volumes: ["data:/data"]

networks:
  services:
    internal: true

volumes:
  data:
