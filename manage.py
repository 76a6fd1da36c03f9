#!/usr/bin/env python3
import sys

from campaign_site.__main__ import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
