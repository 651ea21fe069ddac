from django.dispatch import Signal

# Each is sent inside the transaction, with `user`.
renamed = Signal()
erased = Signal()
