"""Commands of the program: that it learns, that its positions survive a file, and its refusals."""

import subprocess
from pathlib import Path

from checks import require
from folder import POSITION_BYTES
from learner import Learner, quoted

SIGNATURE_BYTES = 8


def check_training(program: Path, network: Path, dump: Path) -> None:
    """A random network must learn from the games of a good one, which are left in `dump`."""
    with Learner(program) as learner:
        for command in ["seed 1", f"load a {quoted(network)}", "games a 20 10", "new b"]:
            learner.ask(command)
        learner.ask(f"dump {quoted(dump)}")
        learner.ask("batch 256")
        trained = learner.ask("train b 6 1 0.02 0.15")
    print(f"training: {trained.line}")
    before, after = trained.numbers("loss # -> #")
    require(after < 0.7 * before, "the loss did not fall")


def check_dumps(program: Path, dump: Path) -> None:
    """A ring that has wrapped round must give back its newest positions, in their order."""
    copy = dump.with_suffix(".copy")
    given = 2 * dump.read_bytes()[SIGNATURE_BYTES:]
    with Learner(program, millions=0.001) as learner:
        learner.ask(f"restore {quoted(dump)}")
        [kept] = learner.ask(f"restore {quoted(dump)}").numbers("# positions kept")
        require(kept * POSITION_BYTES == len(given) and kept > 1000, f"it restored {kept}")
        for count, expected in [("", 1000), ("7", 7)]:
            learner.ask(f"dump {quoted(copy)} {count}")
            is_same = copy.read_bytes()[SIGNATURE_BYTES:] == given[-expected * POSITION_BYTES :]
            require(is_same, "a dump does not hold the newest positions")
    print("dumps: the newest positions come back in order")


def check_refusals(program: Path, network: Path, scratch: Path) -> None:
    damaged = scratch / "damaged.nnue"
    data = bytearray(network.read_bytes())
    data[1000] ^= 1
    damaged.write_bytes(data)
    for plan, cause in [
        (f"load a {quoted(damaged)}", "checksum"),
        (f"load a {quoted(program)}", "not a Portcullis network"),
        (f"restore {quoted(network)}", "not a dump of positions"),
        ("play a 100 1", "no network is called a"),
        ("new a\ngames a many 1", "'many' is not a number"),
        ("new a\ntrain a 1 1 0.001 0", "too few positions"),
    ]:
        run = subprocess.run([program], input=plan, capture_output=True, text=True)
        require(run.returncode == 1 and cause in run.stderr, f"'{plan}' got '{run.stderr}'")
    print("refusals: each names its cause")
