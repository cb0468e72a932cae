"""What each stage cost, how long it took and what it found."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal

from agents.models import Call, Response, Step, Waste
from agents.pipeline.steps import STEPS
from agents.stages import TITLES
from review.models import Note, Objection
from translation.models import Version

_FINDING = ("continuity", "cold_review", "acting", "adviser", "format", "audit", "screening")


@dataclass
class Account:
    stage: str
    findings: int | None
    """None for a stage whose job is not to find faults."""
    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: Decimal | None = Decimal(0)
    spans: list[tuple[datetime, datetime]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return TITLES.get(self.stage, self.stage)

    @property
    def seconds(self) -> int:
        """How long at least one of its calls was out. Calls side by side count once."""
        total, reached = timedelta(), None
        for start, end in sorted(self.spans):
            begin = max(start, reached or start)
            total += max(end - begin, timedelta())
            reached = max(end, begin)
        return round(total.total_seconds())

    def add(self, response: Response) -> None:
        self.calls += 1
        cached = response.cache_read_tokens + response.cache_write_tokens
        self.tokens_in += response.input_tokens + cached
        self.tokens_out += response.output_tokens
        if response.cost is None and response.stop == "finished":
            self.cost = None
        elif self.cost is not None:
            self.cost += response.cost or 0
        self.spans.append((response.call.created_at, response.created_at))


def accounts_of(version: Version) -> tuple[list[Account], Account]:
    """Each stage that made a call for this version or its ancestors, and their total."""
    lineage = version.lineage()
    steps = Step.objects.filter(run__version__in=lineage)
    found = Counter(
        Objection.objects.filter(version__in=lineage, repeated=False).values_list(
            "stage", flat=True
        )
    )
    cold = Note.objects.filter(version__in=lineage, author_role=Note.COLD_REVIEWER)
    found["cold_review"] = cold.count()
    slips = steps.filter(kind="translate").values_list("result__slips", flat=True)
    found["continuity"] = sum(filter(None, slips))

    corrections = steps.filter(run__follows__version__isnull=False)
    correcting = set(corrections.values_list("pk", flat=True))
    kinds = dict(steps.values_list("pk", "kind"))
    accounts = {name: Account(name, found[name] if name in _FINDING else None) for name in TITLES}
    total = Account("All", None)
    responses = Response.objects.filter(call__step__in=steps).select_related("call")

    def concerned(call: Call) -> tuple[Account, Account]:
        stage = "correction" if call.step_id in correcting else STEPS[kinds[call.step_id]].stage
        watching = stage == "relay" and call.role != "translator"
        return accounts["continuity" if watching else stage], total

    for response in responses.defer("text", "call__system", "call__prompt", "call__schema"):
        for account in concerned(response.call):
            account.add(response)
    for waste in Waste.objects.filter(call__step__in=steps).select_related("call"):
        for account in concerned(waste.call):
            account.cost = None if account.cost is None else account.cost + waste.cost
    return [account for account in accounts.values() if account.calls], total
