FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/durak \
    && /opt/durak/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
# Group 0 is for platforms that choose the user themselves.
RUN useradd --uid 10001 --no-create-home durak \
    && install -d -o durak -g 0 -m 770 /data
COPY --from=build /opt/durak /opt/durak
ENV PATH="/opt/durak/bin:$PATH"
# Tells the bot to insist that its database is on a volume.
ENV container=oci
USER 10001
# The database's default name is relative, so it lands here. There is no VOLUME line, which Railway refuses.
WORKDIR /data
# No shell in between, so that SIGTERM reaches the bot.
ENTRYPOINT ["durak-bot"]
