"""The Python half of the web worker."""

import json
from contextlib import closing
from types import SimpleNamespace

from serving import match_on, save_match
from stacking import stacked

from winter_palace.rules import BARON, FREYLINA, GUARD, KNYAZ, PRIEST, TSAR
from winter_palace.site.worker import WorkerService


def test_no_search_is_begun_while_the_table_waits_for_a_move(tmp_path):
    save_match(tmp_path, match_on(stacked([FREYLINA, KNYAZ, BARON, PRIEST], [TSAR, GUARD])))
    with closing(WorkerService(str(tmp_path))) as worker:
        body = SimpleNamespace(to_bytes=json.dumps({"revision": 0}).encode)
        worker.begin(7, "POST", "/api/coach/ponder", body)
        assert [reply[:2] for reply in worker.take_replies()] == [(7, 200)]
        assert not worker.work()
        assert worker.take_replies() == []
