from resource import RUSAGE_SELF, getrusage

from campaign_site.headroom import headroom

CALLS = 2_000


def faults_in_a_loop_at(depth):
    if depth:
        return faults_in_a_loop_at(depth - 1)
    before = getrusage(RUSAGE_SELF).ru_minflt
    for _ in range(CALLS):
        (lambda: None)()
    return getrusage(RUSAGE_SELF).ru_minflt - before


def test_at_no_depth_does_each_call_take_fresh_memory():
    assert max(map(headroom(faults_in_a_loop_at), range(400))) < CALLS / 2
