from django.db import models
from django.utils import timezone


class Task(models.Model):
    """One run of a job that is still to do. It is deleted when it has been done."""

    job = models.CharField(max_length=50)
    arguments = models.JSONField(default=dict)
    # Set on the tasks that workers queue by themselves, so that two workers queue only one.
    key = models.TextField(blank=True)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveIntegerField(default=0)  # including one that is under way

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["job", "key"], condition=~models.Q(key=""), name="one_task_for_each_key"
            )
        ]

    def __str__(self) -> str:
        return f"{self.job} (task {self.pk})"
