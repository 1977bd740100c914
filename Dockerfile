FROM python:3.13-slim AS build
COPY . /source
# `bastion check --channel` draws its screens in the demo's simulator.
RUN python -m venv /opt/bastion \
    && /opt/bastion/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[demo,postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home bastion && install -d -o bastion -g bastion -m 700 /data
COPY --from=build /opt/bastion /opt/bastion
ENV PATH=/opt/bastion/bin:$PATH \
    BASTION_DATABASE=/data/bastion.sqlite3 \
    XDG_DATA_HOME=/data \
    BASTION_HEALTH_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=10s --start-period=2m CMD ["python", "-c", \
    "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"BASTION_HEALTH_PORT\"]}/health')"]
ENTRYPOINT ["bastion"]
CMD ["run"]
