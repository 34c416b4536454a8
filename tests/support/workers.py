"""`worker.run` without the process, whose first start takes a second or two."""

import pickle

from rules.errors import Refusal


def run_in_this_process(_seconds, function, *arguments):
    """It has no limit of time or memory, but whatever a worker must pickle is pickled."""
    function, arguments = _copied((function, arguments))
    try:
        return _copied(function(*arguments))
    except Refusal as refusal:
        refusal.args, refusal.__dict__ = _copied((refusal.args, vars(refusal)))
        raise


def _copied(value):
    return pickle.loads(pickle.dumps(value))
