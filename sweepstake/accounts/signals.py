from django.dispatch import Signal

# Sent inside the transaction, with `user`.
renamed = Signal()
