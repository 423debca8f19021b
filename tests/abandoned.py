"""Work whose client has left."""

from contextlib import suppress
from contextvars import copy_context

from cotext.runtime.stopping import AbandonedError, stoppable


def stops(work, *arguments):
    with suppress(TimeoutError), stoppable():
        thread_context = copy_context()
        raise TimeoutError
    try:
        thread_context.run(work, *arguments)
    except AbandonedError:
        return True
    return False
