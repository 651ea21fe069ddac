"""What an organiser should know about the worker."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max, Min
from django.utils import timezone

from . import _pulse, jobs
from .models import Task

_SILENT_AFTER = timedelta(seconds=30)
_LATE_AFTER = timedelta(minutes=1)  # or half the job's deadline, if that is longer
_FAILING_FROM_TRY = 3  # one failure may be a hiccup, or a restart


@dataclass(frozen=True)
class Health:
    silent_since: datetime | None  # the worker is dead or stuck
    failing: list[jobs.Job]
    late: list[jobs.Job]


def check() -> Health:
    now, known = timezone.now(), jobs.registered()
    heard = min(filter(None, map(_pulse.last, _pulse.LOOPS)), default=now)
    if now - heard > _SILENT_AFTER:
        return Health(silent_since=heard, failing=[], late=[])

    started = _pulse.last(_pulse.SITE_STARTED)
    failing, late = [], []
    by_job = Task.objects.filter(job__in=known).values_list("job").order_by("job")
    for name, tries, due_at in by_job.annotate(Max("tries"), Min("due_at")):
        job = known[name]
        waited = now - max(due_at, started or due_at)  # not the time that the site was off
        if tries >= _FAILING_FROM_TRY:
            failing.append(job)
        elif waited > max(_LATE_AFTER, job.deadline / 2):
            late.append(job)
    return Health(silent_since=None, failing=failing, late=late)
