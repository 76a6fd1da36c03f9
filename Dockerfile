FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/regency && /opt/regency/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/regency /opt/regency
RUN useradd --uid 10001 --home-dir /var/lib/regency regency \
    && install -d -o regency -m 700 /var/lib/regency /var/backups/regency
ENV PATH=/opt/regency/bin:$PATH REGENCY_DATA=/var/lib/regency REGENCY_HOST=0.0.0.0 PORT=8000
USER 10001
WORKDIR /var/lib/regency
VOLUME /var/lib/regency
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$PORT/health/')"
CMD ["regency", "serve"]
