# From the repository's root: docker build -f deploy/Dockerfile -t moirai .
FROM python:3.11-slim

# /web draws names with the system's fonts. Add fonts-noto-cjk for Chinese, Japanese and Korean.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fontconfig fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system --create-home --uid 999 moirai \
    && install --directory --owner moirai --mode 700 /data

USER moirai
ENV MOIRAI_DATA_DIR=/data
VOLUME /data
ENTRYPOINT ["moirai"]
CMD ["run"]
