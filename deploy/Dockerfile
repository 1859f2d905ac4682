# From the repository's root: docker build -f deploy/Dockerfile -t senescal .
FROM python:3.11-slim AS build
WORKDIR /src
RUN pip install --no-cache-dir "uv>=0.8,<1"
ENV UV_PROJECT_ENVIRONMENT=/opt/senescal UV_PYTHON_DOWNLOADS=never
# The libraries first, so that a change to Senescal does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY README.md LICENSE ./
COPY core core
COPY adapters adapters
COPY plugins plugins
RUN uv sync --frozen --no-dev --no-editable
# Plugins and their dependencies, which may not change the versions that Senescal is tested with.
COPY deploy/plugins extra
RUN uv export --frozen --no-dev --no-emit-project --no-hashes --quiet --output-file pins.txt \
    && cd extra && uv pip install --python $UV_PROJECT_ENVIRONMENT --constraints ../pins.txt --requirements requirements.txt

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home senescal \
    && install -d -o senescal -g senescal -m 700 /data
COPY --from=build /opt/senescal /opt/senescal
ENV PATH=/opt/senescal/bin:$PATH SENESCAL_DATA_DIR=/data SENESCAL_HTTP_PORT=8080
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['SENESCAL_HTTP_PORT']), 8); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["senescal"]
CMD ["run"]
