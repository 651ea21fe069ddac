from django.dispatch import Signal

# Each is sent inside the transaction, with `user`. The verb may still roll back, so a listener may
# only write rows: see `sweepstake.events.happened`.
renamed = Signal()
erased = Signal()

# The two steps of erasing an account or a desk buyer, each with `person`. First every app that
# knows people by some name returns its `erasing.Names`. Then each is given `mentions`, to take out
# of the free text that it stores.
names_wanted = Signal()
forgetting = Signal()
