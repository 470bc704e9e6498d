FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/durak \
    && /opt/durak/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home durak \
    && install -d -o durak -m 700 /data
COPY --from=build /opt/durak /opt/durak
ENV PATH="/opt/durak/bin:$PATH"
USER 10001
# The database's default name is relative, so it lands on the volume.
WORKDIR /data
VOLUME /data
# No shell in between, so that SIGTERM reaches the bot.
ENTRYPOINT ["durak-bot"]
