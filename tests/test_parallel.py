import sys

import pytest

from srmquiz.parallel import in_isolation


def test_a_crash_loses_only_its_own_job():
    jobs = ["1", "2", "__import__('os')._exit(1)", "4", "5"]
    assert list(in_isolation(eval, jobs, workers=2, memory=10**8)) == [1, 2, None, 4, 5]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps memory.")
def test_a_job_past_the_memory_cap_is_lost_alone():
    results = in_isolation(bytes, [1, 4 * 10**8, 2], workers=2, memory=2 * 10**8)
    assert [result and len(result) for result in results] == [1, None, 2]
