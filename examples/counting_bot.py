"""A whole bot: it keeps its higher card, and guesses the card of which most are unseen."""

import json
import sys
from collections import Counter

COPIES = {1: 5, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1, 7: 1, 8: 1}
MODERN_COPIES = {0: 2, 1: 6, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 1, 8: 1, 9: 1}


def choose(request):
    if "keep" in request["legal"][0]:  # a Chancellor's choice, under the modern rules
        return max(request["legal"], key=lambda move: move["keep"])
    unseen = Counter(MODERN_COPIES if request["rules"] == "modern" else COPIES)
    unseen.subtract(e["card"] for e in request["events"] if e["type"] in ("play", "discard", "aside"))
    unseen.subtract(request["hand"])

    def merit(move):
        return -move["card"], move.get("target") != request["seat"], unseen[move.get("guess")]

    return max(request["legal"], key=merit)


for line in sys.stdin:
    try:
        request = json.loads(line)
        reply = choose(request) if request["ask"] == "move" else {"error": "I only make moves"}
    except (ValueError, KeyError, TypeError) as error:
        reply = {"error": repr(error)}
    print(json.dumps(reply), flush=True)
