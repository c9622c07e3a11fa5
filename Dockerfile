FROM python:3.12-slim AS build

# hnswlib is compiled here, and must run on processors other than this one.
RUN apt-get update && apt-get install -y --no-install-recommends g++ && rm -rf /var/lib/apt/lists/*
ENV HNSWLIB_NO_NATIVE=1 PATH=/opt/venv/bin:$PATH

WORKDIR /source
COPY requirements.txt requirements.lock ./
RUN python -m venv /opt/venv \
    && pip install --no-cache-dir -c requirements.lock --no-deps torch --index-url https://download.pytorch.org/whl/cpu \
    && pip install --no-cache-dir -c requirements.lock -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY assets assets
COPY recipe_search recipe_search
RUN pip install --no-cache-dir --no-deps .


FROM python:3.12-slim

RUN useradd --create-home --uid 1000 cook && install -d -o cook -g cook /data
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH \
    RECIPE_SEARCH_HOME=/data \
    HF_HOME=/data/huggingface \
    GRADIO_SERVER_NAME=0.0.0.0 \
    GRADIO_SERVER_PORT=7860

USER 1000
WORKDIR /home/cook
VOLUME /data
EXPOSE 7860

# An app with a login answers 401, which shows just as well that it is up.
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client, os, sys; app = http.client.HTTPConnection('127.0.0.1', int(os.environ['GRADIO_SERVER_PORT'])); app.request('GET', '/v1/health'); sys.exit(app.getresponse().status not in (200, 401))"]

ENTRYPOINT ["recipe-search"]
CMD ["serve"]
