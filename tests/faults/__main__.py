"""The fault run on request: `python -m tests.faults --seed 7 --rounds 10`."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.faults.cluster import Cluster
from tests.faults.run import Run
from tests.faults.sabotage import SABOTAGE

parser = argparse.ArgumentParser(prog="python -m tests.faults")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--rounds", type=int, default=5, help="each has new matches and every fault")
parser.add_argument("--sabotage", nargs="+", default=[], choices=SABOTAGE, help="to see it fail")
asked = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="plaza-faults-"))
print(f"The logs are in {folder}")
with Cluster(folder) as cluster:
    cluster.start()
    for name in asked.sabotage:
        for statement in SABOTAGE[name]:
            cluster.sql(statement)
    complaints = Run(cluster, asked.seed).play(asked.rounds)
for check, found in complaints.items():
    print(f"FAILED {check}:", *found[:10], sep="\n  ")
if complaints:
    sys.exit(1)
print("Every guarantee held.")
