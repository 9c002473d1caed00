FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY tools/package.json tools/
RUN npm ci --workspaces=false --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build \
  && npm prune --omit=dev --workspaces=false --ignore-scripts --no-audit --no-fund \
  && chmod +x dist/apps/cli/src/main.js

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/restante \
  && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production HOST=0.0.0.0 PORT=4680 RESTANTE_DATA_DIR=/data
USER node
# The embedded database. With DATABASE_URL it stays empty.
VOLUME /data
EXPOSE 4680
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["restante"]
CMD ["serve"]
