"""What one run of the training is to hear, and how much of it."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDS = 2  # of speakers. The weights are fitted on what each network makes of voices that it never heard.


@dataclass(frozen=True)
class Plan:
    corpora: tuple[Path, ...]
    cache: Path = ROOT / ".cache" / "training"
    tiny: bool = False  # every step, on too little to be of use: for the tests
    jobs: int = 2

    def size(self, full: int, tiny: int) -> int:
        return tiny if self.tiny else full
