"""Figures for Prometheus. No label holds a player's or a server's id."""

import time
from collections import OrderedDict
from collections.abc import Iterator, Mapping

import discord
from aiohttp import TraceConfig, TraceRequestEndParams
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bastion.features.posts.commands import POSTING
from bastion.features.posts.views import KIND
from bot.process_status import ProcessStatus

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
_MOST_UNANSWERED = 3000  # one that is dropped never gets its answer


class Metrics(Collector):
    """Collects the figures at each scrape, so that a tap pays only for timing its response."""

    def __init__(self, status: ProcessStatus, trace: TraceConfig) -> None:
        self._status = status
        self._health: dict[str, bool] = {}
        self._arrivals: OrderedDict[str, float] = OrderedDict()
        self._registry = registry = CollectorRegistry(auto_describe=False)
        self._latency = Histogram(
            "bastion_response_seconds",
            "From an interaction's arrival until Discord has taken its first response.",
            buckets=_SECONDS,
            registry=registry,
        )
        ProcessCollector(registry=registry)
        registry.register(self)
        status.bot.add_listener(self._on_interaction, "on_interaction")
        trace.on_request_end.append(self._on_answer)

    async def scrape(self) -> bytes:
        self._health = await self._status.health()
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield _by(
            GaugeMetricFamily, "bastion_healthy", "1 while a part of /health is well.", "part", self._health
        )
        yield _by(
            CounterMetricFamily,
            "bastion_rate_limits",
            "Answers of 429 from Discord.",
            "scope",
            self._status.bot.outgoing.rate_limits,
        )
        if not self._status.is_set_up:
            return
        bot = self._status.bot
        boundary, workers = bot.kit.boundary, bot.app.workers
        yield _by(
            CounterMetricFamily,
            "bastion_interactions",
            "Commands and clicks, by how they went: ok, a refusal's code, or a failure.",
            "outcome",
            dict.fromkeys(("ok", "error", "dropped", "late", "lost"), 0) | dict(boundary.outcomes),
        )
        yield _by(
            CounterMetricFamily,
            "bastion_posts",
            "Attempts to send or edit a daily post, by how they went.",
            "outcome",
            {each: bot.kit.messages.outcomes[KIND, each] for each in ("sent", "edited", "failed")},
        )
        due = {each.kind: each.jobs for each in self._status.backlog}
        queues = {"interactions": boundary.queued, "solver": workers.waiting}
        queues |= {"posts": due.get(POSTING, 0), "jobs": sum(due.values())}
        yield GaugeMetricFamily(
            "bastion_oldest_due_job_seconds",
            "How long the oldest due job has waited.",
            self._status.oldest_due_job_seconds,
        )
        yield _by(GaugeMetricFamily, "bastion_queue_length", "Work that is waiting.", "queue", queues)
        yield CounterMetricFamily(
            "bastion_workers_replaced", "Solver processes that hung or died.", workers.replaced
        )
        yield GaugeMetricFamily("bastion_servers", "Servers on this process's shards.", len(bot.guilds))

    async def _on_interaction(self, interaction: discord.Interaction) -> None:
        self._arrivals[str(interaction.id)] = time.monotonic()
        if len(self._arrivals) > _MOST_UNANSWERED:
            self._arrivals.popitem(last=False)

    async def _on_answer(self, _: object, __: object, ended: TraceRequestEndParams) -> None:
        if ended.response.status == 429:
            return
        match ended.url.parts:
            case [*_, "interactions", interaction_id, _, "callback"] if interaction_id in self._arrivals:
                self._latency.observe(time.monotonic() - self._arrivals.pop(interaction_id))


def _by(
    kind: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    meaning: str,
    label: str,
    values: Mapping[str, int],
) -> Metric:
    family = kind(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], int(value))
    return family
