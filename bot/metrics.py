"""The figures at /metrics. No label ever names a person, a chat or a table."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.tables = Gauge("durak_tables", "Open tables, on all workers", ["stage"], registry=registry)
        self.moves = Counter("durak_moves", "Moves committed", registry=registry)
        self.tap_seconds = Histogram(
            "durak_tap_latency_seconds", "From receiving a tap to having answered it", registry=registry
        )
        self.backlog = Gauge("durak_send_backlog", "Screens and replies waiting to be sent", registry=registry)
        self.floods = Counter("durak_telegram_429", "Calls refused for flooding", registry=registry)
        self.held = Counter("durak_telegram_held", "Calls that Telegram held back", registry=registry)
        self.deadlocks = Counter("durak_deadlocks", "Deadlocks that PostgreSQL broke", registry=registry)
        self.pages = Gauge("durak_live_pages", "Pages of the live table that are signed in", registry=registry)
        self.request_seconds = Histogram(
            "durak_live_request_seconds", "From receiving a page's request to having answered it", registry=registry
        )
        self.sent_away = Counter("durak_live_refusals", "Sockets closed with a reason", ["code"], registry=registry)
        self.thoughts = Counter(
            "durak_strong_decisions", "Moves and hints of the strong computer", ["effort"], registry=registry
        )
        for effort in ("full", "reduced", "normal"):
            self.thoughts.labels(effort)
        self.reviews = Gauge("durak_reviews_waiting", "Reviews in line or being solved", registry=registry)
