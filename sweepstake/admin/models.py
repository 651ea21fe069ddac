from django.conf import settings
from django.db import models
from django.utils import timezone


class Outcome(models.Model):
    """What came of the last form that was sent from one copy of a page."""

    page = models.CharField(max_length=32, primary_key=True)  # see `_stamps`
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now, db_index=True)
    digest = models.CharField(max_length=64)  # of what was sent
    messages = models.JSONField()  # pairs of level and text
    location = models.TextField()

    def __str__(self) -> str:
        return self.location


class Creation(models.Model):
    """What one visit to an "add" page made, so that coming back to it makes no second one."""

    visit = models.CharField(max_length=32, primary_key=True)
    object_id = models.BigIntegerField()
    revision = models.PositiveIntegerField()  # the object's, as that visit last left it

    def __str__(self) -> str:
        return self.visit
