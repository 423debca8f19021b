# One target for the gateway and one for each service. docs/deployment.md has the commands.
#
# An image is three layers on its base, from the most stable to the least: dependencies, models, code.
# Behind a mirror, pass the secrets `build_env` and `ca_bundle`: see image/with-secrets.

ARG BASE=python:3.11-slim-bookworm
ARG DEVICE=cpu

FROM ${BASE} AS builder
ENV PIP_CACHE_DIR=/cache/pip PIP_DISABLE_PIP_VERSION_CHECK=1 PATH=/build:/opt/pip/bin:$PATH
WORKDIR /build
RUN python3 -m venv /opt/pip
COPY deploy/image/with-secrets deploy/image/install-dependencies pyproject.toml constraints.txt ./

FROM builder AS code
COPY README.md LICENSE ./
COPY shared shared
COPY services services
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets pip install --no-deps --target /opt/cotext . && rm -r /opt/cotext/bin

# The only stage with torch. Nothing but the models that it exports leaves it.
FROM builder AS exporter
COPY deploy/install-cpu-torch ./
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies export,inference,cpu --no-compile
COPY deploy/image/bake_models.py ./
COPY --from=code /opt/cotext /opt/cotext
ENV PYTHONPATH=/opt/cotext HF_HOME=/cache/hub

FROM ${BASE} AS runtime
LABEL org.opencontainers.image.title=cotext org.opencontainers.image.licenses=Apache-2.0
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp --shell /usr/sbin/nologin cotext \
    && install --directory --owner 10001 --group 10001 /data
COPY deploy/image/cotext /usr/local/bin/cotext
ENV PATH=/opt/venv/bin:$PATH PYTHONPATH=/opt/cotext PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 \
    COTEXT_MODELS_DIR=/opt/models XDG_DATA_HOME=/data
# A number, because Kubernetes cannot tell that a name is not root.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["cotext"]

# A stage for each device, since buildah's cache gives `ENV NAME=${DEVICE}` the value of an earlier build.
FROM runtime AS cpu-runtime
ENV COTEXT_DEVICE=cpu

FROM runtime AS cuda-runtime
ENV COTEXT_DEVICE=cuda NVIDIA_DRIVER_CAPABILITIES=compute,utility

FROM ${DEVICE}-runtime AS model-runtime
# These libraries would start a thread for each of the node's cores, whatever the container's quota.
ENV OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

FROM builder AS gateway-dependencies
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies gateway

FROM runtime AS gateway
COPY --from=gateway-dependencies /opt/venv /opt/venv
COPY --from=code /opt/cotext /opt/cotext
CMD ["run", "gateway", "--host", "0.0.0.0"]

FROM builder AS boundary-dependencies
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies boundary,${DEVICE}

FROM exporter AS boundary-models
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets /opt/venv/bin/python bake_models.py boundary ${DEVICE}

FROM model-runtime AS boundary
COPY --from=boundary-dependencies /opt/venv /opt/venv
COPY --from=boundary-models /opt/models /opt/models
COPY --from=code /opt/cotext /opt/cotext
VOLUME /data
CMD ["run", "boundary", "--host", "0.0.0.0"]

FROM builder AS concreteness-dependencies
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies concreteness,${DEVICE}

FROM exporter AS concreteness-models
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets /opt/venv/bin/python bake_models.py concreteness ${DEVICE}

FROM model-runtime AS concreteness
COPY --from=concreteness-dependencies /opt/venv /opt/venv
COPY --from=concreteness-models /opt/models /opt/models
COPY --from=code /opt/cotext /opt/cotext
CMD ["run", "concreteness", "--host", "0.0.0.0"]

FROM builder AS corpus-dependencies
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies corpus,${DEVICE}

FROM exporter AS corpus-models
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets /opt/venv/bin/python bake_models.py corpus ${DEVICE}

FROM model-runtime AS corpus
COPY --from=corpus-dependencies /opt/venv /opt/venv
COPY --from=corpus-models /opt/models /opt/models
COPY --from=code /opt/cotext /opt/cotext
CMD ["run", "corpus", "--host", "0.0.0.0"]

FROM builder AS terminology-dependencies
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies terminology,${DEVICE}

FROM exporter AS terminology-models
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets /opt/venv/bin/python bake_models.py terminology ${DEVICE}

FROM model-runtime AS terminology
COPY --from=terminology-dependencies /opt/venv /opt/venv
COPY --from=terminology-models /opt/models /opt/models
COPY --from=code /opt/cotext /opt/cotext
VOLUME /data
CMD ["run", "terminology", "--host", "0.0.0.0"]

FROM builder AS wsi-dependencies
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets install-dependencies wsi,${DEVICE}

FROM exporter AS wsi-models
ARG DEVICE=cpu
RUN --mount=type=cache,target=/cache --mount=type=secret,id=build_env --mount=type=secret,id=ca_bundle \
    with-secrets /opt/venv/bin/python bake_models.py wsi ${DEVICE}

FROM model-runtime AS wsi
COPY --from=wsi-dependencies /opt/venv /opt/venv
COPY --from=wsi-models /opt/models /opt/models
COPY --from=code /opt/cotext /opt/cotext
CMD ["run", "wsi", "--host", "0.0.0.0"]
