from django.dispatch import Signal

# Each is sent inside the transaction, with `user`. The verb may still roll back, so a listener may
# only write rows: see `sweepstake.events.happened`.
renamed = Signal()
erased = Signal()
