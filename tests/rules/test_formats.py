"""A record of each format version. Unlike the finished campaigns, these are never made again."""

import gzip
from pathlib import Path

import pytest

from rules.codec import FORMAT_VERSION
from rules.record import read_record
from rules.turn import Closing


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_record_of_each_format_opens_and_plays_on(version):
    stored = Path(__file__).parent / "formats" / f"record-{version}.json.gz"
    record = read_record(gzip.decompress(stored.read_bytes()))
    assert record.last_world().turn == 9
    record.steps.append(Closing())
    assert record.last_world().turn == 10
