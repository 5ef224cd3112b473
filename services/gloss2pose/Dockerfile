# Build from the repository's root. All the Dockerfiles are alike, and docker/ holds their steps.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
# More packages or options for pip.
ARG PIP_ARGUMENTS
# Which build of PyTorch, such as cpu.
ARG TORCH_BACKEND
WORKDIR /source
COPY constraints.txt docker/install-dependencies docker/requirements.txt ./
COPY services/gloss2pose/requirements.txt own-requirements.txt
RUN ./install-dependencies
COPY . .
RUN docker/install-signloom

FROM ${BASE}
RUN useradd --uid 10001 --home-dir /tmp signloom && install --directory --owner signloom /data
COPY --from=build /opt/signloom /opt/signloom
ENV PATH=/opt/signloom/bin:$PATH SIGNLOOM_HOME=/opt/signloom/home HOME=/tmp
ENV SIGNLOOM_PREPARED_CACHES=/opt/signloom/seed/cache,/data/cache
USER 10001
EXPOSE 8080
ENTRYPOINT ["start"]
CMD ["serve", "gloss2pose", "--host", "0.0.0.0", "--port", "8080"]
