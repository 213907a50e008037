# From the root of the repository:
#   docker build -f examples/deploy/Dockerfile -t nodegroups:0.3.0 .
ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /src
COPY . .
RUN npm run pack

# A stage of its own leaves npm's cache out of the image.
FROM ${NODE_IMAGE} AS install
WORKDIR /app
COPY --from=build /src/tarballs tarballs
RUN npm install --prefix . --omit=dev --ignore-scripts --no-audit --no-fund ./tarballs/*.tgz

FROM ${NODE_IMAGE}
COPY --from=install /app/node_modules /app/node_modules
# A number, so that Kubernetes can check runAsNonRoot. Any other user works too, as OpenShift needs.
USER 65532:65532
ENTRYPOINT ["node", "/app/node_modules/@nodegroups/cli/bin/nodegroups.js"]
CMD ["--help"]
