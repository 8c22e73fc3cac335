# Build from the repository's root. BASE is a Debian image with Node 20 or later and npm.
ARG BASE=node:20-bookworm-slim

FROM ${BASE} AS base
RUN useradd --uid 10001 --user-group --create-home guard && install -d -o guard -g guard /workspace

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/guard
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund && npm cache clean --force
COPY . .
RUN npm run build

FROM base AS test
COPY .ci/packages /tmp/packages
RUN apt-get update \
  && DEBIAN_FRONTEND=noninteractive xargs apt-get install --yes --no-install-recommends </tmp/packages \
  && rm -rf /var/lib/apt/lists/* /tmp/packages
COPY --from=build --chown=10001:10001 /opt/guard /opt/guard
WORKDIR /opt/guard
USER 10001:10001
ENTRYPOINT ["npm", "test", "--"]

FROM build AS package
RUN npm prune --omit dev --ignore-scripts --no-audit --no-fund \
  && mkdir /package && mv LICENSE package.json dist docs node_modules /package

# guard's files belong to root, so a command cannot change them. The user is a number, which `runAsNonRoot` needs.
FROM base AS runtime
COPY --from=package /package /opt/guard
RUN ln -s /opt/guard/dist/bin/guard /opt/guard/dist/bin/guard-bash /usr/local/bin
WORKDIR /workspace
USER 10001:10001
ENTRYPOINT ["guard"]
CMD ["--help"]
