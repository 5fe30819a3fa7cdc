"""Fuzz the parsers at length: `python -m tests.fuzzing [--minutes 10] [PARSER ...]`.

Anything but `InputError` is a fault, and so is a case that takes too long. Each place that fails
is reported once, with its seed. `--seed N --minutes 0` runs that case again.
"""

import argparse
import signal
import sys
import traceback
from collections import Counter
from itertools import count
from random import Random
from time import process_time

from derive import InputError
from tests.fuzzing.cases import PARSERS

SECONDS = 10  # of processor time, for one case


class TooSlow(BaseException):
    """Not an `Exception`, so that the code under test cannot swallow it."""


def interrupt(*_):
    raise TooSlow


def fuzz(name, first, minutes):
    """Returns how many cases failed."""
    end, tally, places = process_time() + 60 * minutes, Counter(), set()
    for seed in count(first):
        case = None
        try:
            signal.setitimer(signal.ITIMER_PROF, SECONDS)
            (case := PARSERS[name](Random(seed)))()
            tally["accepted"] += 1
        except InputError:
            tally["refused"] += 1
        except (Exception, TooSlow) as error:
            tally["failed"] += 1
            place = str(traceback.extract_tb(error.__traceback__)[-2:])
            if place not in places:
                places.add(place)
                print(f"\n{name} --seed {seed}: {case and case.args}")
                print(*traceback.format_exception(error, limit=-8), sep="", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        if process_time() >= end:
            break
    print(f"{name}, seeds {first} to {seed}: {dict(tally)}", flush=True)
    return tally["failed"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.fuzzing", description=__doc__)
    parser.add_argument("parsers", nargs="*", metavar="|".join(PARSERS), default=list(PARSERS))
    parser.add_argument("--minutes", type=float, default=10, help="of processor time for each")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    asked = parser.parse_args()
    signal.signal(signal.SIGPROF, interrupt)
    sys.exit(any([fuzz(name, asked.seed, asked.minutes) for name in asked.parsers]))  # noqa: C419
