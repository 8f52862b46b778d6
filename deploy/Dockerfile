# From the root of the repository: docker build --file deploy/Dockerfile --tag scalegate:0.3.0 .
FROM docker.io/mambaorg/micromamba:2.0.5 AS micromamba

FROM docker.io/library/debian:12 AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates
WORKDIR /src
COPY . .
RUN ./dev build && install -m 0755 bazel-bin/cli/scalegate /scalegate

# tools/image.sh builds the same image without a container engine.
FROM scratch
COPY --from=build /scalegate /scalegate
USER 65532:65532
EXPOSE 9443 8080
ENTRYPOINT ["/scalegate"]
CMD ["serve"]
