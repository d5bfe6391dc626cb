"""`winter-palace tournament`, with real programs."""

import csv
import json
import shlex
import signal
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest
from arena_support import WINTER_PALACE_COMMAND, eventually, misbehaving

from winter_palace.ai import ChoiceModel
from winter_palace.formats import read_records

PYTHON = f"{shlex.quote(sys.executable)} -S"
BOT = """import json, sys
print("hello from", open("whose").read(), file=sys.stderr, flush=True)
for line in sys.stdin:
    print(json.dumps(json.loads(line)["legal"][%d]), flush=True)
"""
HOSTILE = '=1+1 <script>alert("x")</script> ../Пётр\x1b'
OPTIONS = "--seed", 1, "--jobs", 1, "--move-time", 120, "--graded", 0


def write_roster(*entries):
    tables = ["[[player]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in e.items()) for e in entries]
    Path("course/roster.toml").write_text("\n".join(tables), encoding="utf-8")


def program(name, folder):
    return {"name": name, "command": f"{PYTHON} bot.py", "folder": folder}


USUAL = program("Heron", "heron"), program("Stork", "stork"), {"name": "House", "player": "random"}


@pytest.fixture
def tournament(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, choice in ("heron", 0), ("stork", -1):
        Path("course", folder).mkdir(parents=True)
        Path("course", folder, "bot.py").write_text(BOT % choice)
        Path("course", folder, "whose").write_text(folder)
    write_roster(*USUAL)

    def run(*options, out="out", rounds=24):
        return cli("tournament", "course/roster.toml", "--out", out, "--rounds", rounds, *OPTIONS, *options)

    return run


def results(folder):
    return [Path(folder, name).read_bytes() for name in ("rounds.jsonl", "standings.csv")]


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(Path(file).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, text):
        self.text += text


def test_a_class_with_broken_entries_and_a_hostile_name_gets_its_standings_report_and_logs(tournament, cli):
    write_roster(
        *USUAL,
        program(HOSTILE, "heron"),
        {"name": "Cheat", "command": misbehaving("illegal")},
        {"name": "Crash", "command": misbehaving("exit")},
        {"name": "Typo", "command": f"{PYTHON} absent.py"},
        {"name": "Wizard", "player": "wizard"},
        program("Lost", "nowhere"),
    )
    status, out, _ = tournament("--json", rounds=40)
    standings = {entry["name"]: entry for entry in json.loads(out)["standings"]}
    ranked, records = list(standings.values())[:5], list(read_records("out/rounds.jsonl"))

    assert (status, list(standings)[4:]) == (0, ["Cheat", "Crash", "Lost", "Typo", "Wizard"])
    for name, reason in {
        "Crash": "had enough",
        "Lost": "no folder",
        "Typo": "absent.py",
        "Wizard": "unkn",
    }.items():
        assert (standings[name]["rating"], reason in standings[name]["error"]) == (None, True)
    assert [entry["rating"] for entry in ranked] == sorted(
        (entry["rating"] for entry in ranked), reverse=True
    )
    assert sum(entry["rating"] for entry in ranked) == pytest.approx(0, abs=0.05)
    assert standings["Cheat"]["faults"] == {"illegal": sum(len(record.faults) for record in records)}
    for entry in ranked[:4]:
        sat = [
            (r.players.index(entry["name"]), r.replay().winners)
            for r in records
            if entry["name"] in r.players
        ]
        assert entry["rounds"] == len(sat) >= 40
        assert set(Counter(seat for seat, _ in sat).values()) == {len(sat) / 4}
        assert entry["win_rate"] == pytest.approx(sum((s in won) / len(won) for s, won in sat) / len(sat))
        assert entry["ci95"][0] < entry["rating"] < entry["ci95"][1]

    with Path("out/standings.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    shown = HOSTILE.replace("\x1b", r"\x1b")
    assert [row["name"] for row in rows] == [f"'{shown}" if name == HOSTILE else name for name in standings]
    assert [(int(row["rank"]), float(row["rating"])) for row in rows[:5]] == [
        (e["rank"], e["rating"]) for e in ranked
    ]

    page = Page("out/index.html")
    assert "script" not in page.tags
    assert all(link.startswith("#") for link in page.links)
    assert all(words in page.text for words in (shown, "had enough", '{"protocol":1,"ask":"move"'))

    logs = {file.name.rpartition("-")[0]: file.read_text() for file in Path("out/logs").iterdir()}
    assert "hello from stork" in logs["Stork"]
    assert "hello from heron" in logs["1-1-script-alert-x-script-Пётр"]
    assert "absent.py" in logs["Typo"]

    told = cli("replay", "out/rounds.jsonl", "--player", "Heron", "--json").out
    assert len(told.splitlines()) == standings["Heron"]["rounds"]
    assert "called 'Swan'" in cli("replay", "out/rounds.jsonl", "--player", "Swan").err


def test_the_coach_grades_each_entrys_own_decisions(tournament):
    write_roster(USUAL[1], USUAL[2])
    assert tournament("--graded", 3, "--rules", "classic", "--seats", 2, rounds=6).status == 0
    text = Page("out/index.html").text

    assert text.count("graded decision") == 2
    assert "Better:" in text


def test_under_modern_rules_at_six_seats_few_entries_take_several_and_tokens_count(tournament):
    write_roster(*USUAL[:2])
    standings = json.loads(tournament("--rules", "modern", "--seats", 6, "--json").out)["standings"]
    tokens = Counter()
    for record in read_records("out/rounds.jsonl"):
        for name, taken in zip(record.players, record.replay().tokens, strict=True):
            tokens[name] += taken

    best, other = standings
    assert (best["rounds"], best["faults"], other["faults"]) == (72, {}, {})
    assert best["token_share"] == pytest.approx(tokens[best["name"]] / tokens.total() / 3)
    odds = (tokens[best["name"]] + 1) / (tokens[other["name"]] + 1)
    assert 10 ** ((best["rating"] - other["rating"]) / 400) == pytest.approx(odds, rel=1e-3)


def test_a_class_or_a_model_is_found_in_its_entrys_folder(tournament):
    code = (
        "from winter_palace.ai import Controller\nclass Bot(Controller):\n def choose(s, v, p, r): return %s"
    )
    Path("course/heron/mine.py").write_text(code % "v.legal[0]")
    Path("course/stork/mine.py").write_text(code % "1 / 0")
    ChoiceModel.shipped().save(Path("course/me.json"))
    classes = [{"name": folder, "player": "py:mine:Bot", "folder": folder} for folder in ("heron", "stork")]
    write_roster(*classes, {"name": "me", "player": "brainy,model=me.json"})
    standings = json.loads(tournament("--json", "--rules", "classic", "--seats", 3, rounds=6).out)[
        "standings"
    ]

    faults = {entry["name"]: list(entry["faults"]) for entry in standings if entry["rank"]}
    assert faults == {"heron": [], "stork": ["error"], "me": []}


def test_a_larger_rounds_carries_on_and_a_torn_or_damaged_end_is_played_again(tournament):
    whole = tournament("--json", out="whole", rounds=48).out
    tournament(rounds=16)
    write_roster(*reversed(USUAL))
    assert (tournament("--json", rounds=48).out, results("out")) == (whole, results("whole"))
    for name, damage in [
        ("rounds.jsonl", lambda content: content[:-700]),
        ("rounds.jsonl", lambda content: content + b'{"format":1,'),
        ("tables.jsonl", lambda content: content[:-1]),
        ("tables.jsonl", lambda content: content.replace(b'"deal":3', b'"deal":4')),
    ]:
        Path("out", name).write_bytes(damage(Path("out", name).read_bytes()))
        assert (tournament("--json", rounds=48).out, results("out")) == (whole, results("whole"))


def test_ctrl_c_and_then_kill_end_in_the_same_standings_and_records(tournament):
    tournament(out="whole", rounds=400)
    arguments = "tournament", "course/roster.toml", "--out", "out", "--rounds", 400, *OPTIONS, "--jobs", 2
    tables, statuses = Path("out/tables.jsonl"), []
    for stop in signal.SIGINT, signal.SIGKILL:
        size = tables.stat().st_size if tables.exists() else 0
        with subprocess.Popen(
            [*WINTER_PALACE_COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL
        ) as run:
            try:
                eventually(lambda size=size: tables.exists() and tables.stat().st_size > size)
                run.send_signal(signal.SIGSTOP)
                assert "another tournament is running" in tournament(rounds=400).err
                run.send_signal(stop)
                run.send_signal(signal.SIGCONT)
                statuses.append(run.wait(120))
            finally:
                run.kill()

    assert statuses == [130, -signal.SIGKILL]
    assert not Path("out/standings.csv").exists()
    assert (tournament(rounds=400).status, results("out")) == (0, results("whole"))


def test_a_run_without_a_seed_goes_on_with_the_one_that_it_drew(tournament, cli):
    arguments = "tournament", "course/roster.toml", "--out", "out", "--jobs", 1, "--graded", 0, "--json"
    first, second = (json.loads(cli(*arguments, "--rounds", rounds).out) for rounds in (8, 16))

    assert (second["seed"], second["rounds"]) == (first["seed"], 2 * first["rounds"])


def test_every_change_is_named_and_nothing_is_mixed_in(tournament):
    tournament()
    before = results("out")

    def refusal(*options):
        status, out, err = tournament(*options, rounds=48)
        assert (status, out, err.count("\n"), results("out")) == (2, "", 1, before)
        return err

    assert "the seed was 1 and is now 2" in refusal("--seed", 2)
    assert "rule set was winter-palace and is now classic" in refusal("--rules", "classic")
    Path("course/stork/whose").unlink()
    assert "'Stork' played in this tournament, and now cannot" in refusal()
    Path("course/heron/bot.py").write_text(BOT % -1)
    assert "the code or files of 'Heron' have changed" in refusal()
    write_roster(USUAL[0], program("Swan", "stork"), {"name": "House", "player": "casual"})
    assert all(
        words in refusal() for words in ("'Stork' has left", "'Swan' has joined", "'House' has another")
    )


@pytest.mark.parametrize("most_running", [48, 4])
def test_each_entry_is_started_once_unless_too_many_would_be_running(tournament, monkeypatch, most_running):
    monkeypatch.setattr("winter_palace.arena.players._MOST_RUNNING", most_running)
    write_roster(*(program(name, "heron") for name in "ABCDE"))
    standings = json.loads(tournament("--json", rounds=12).out)["standings"]
    starts = sum(log.read_text().count("hello") for log in Path("out/logs").iterdir())

    assert [entry["faults"] for entry in standings] == [{}] * 5
    assert (starts > 5) == (most_running < 5)


def test_a_log_stops_at_its_limit(tournament, monkeypatch):
    monkeypatch.setattr("winter_palace.arena.tournament.folder.LOG_LIMIT", 300_000)
    write_roster({"name": "Magpie", "command": misbehaving("chatter")}, USUAL[2])
    tournament()
    (log,) = Path("out/logs").iterdir()

    assert log.stat().st_size == 300_000
    assert log.read_text().endswith("the rest is left out.]\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_roster_saved_on_windows_reads_like_a_clean_one(tournament, encoding):
    clean, roster = tournament("--json", rounds=8).out, Path("course/roster.toml")
    roster.write_bytes(roster.read_text().replace("\n", "\r\n").encode(encoding))

    assert tournament("--json", rounds=8).out == clean


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("", "lists no entries"),
        ('[player]\nname = "A"', "[[player]]"),
        ("[[player]]\nname = A", "line 2"),
        ('[[player]]\nfolder = "entries\\heron"', "single quotes"),
        ('[[player]]\nplayer = "brainy"', "entry 1: it needs a `name`"),
        ('[[player]]\nname = "A"\ncomand = "x"', "'A' needs either a `command` or a `player`"),
        ('[[player]]\nname = "A"\ncommand = ["x"]', "`command` must be text"),
        ('[[player]]\nname = "A"\nplayer = "random"\n' * 2, "2 entries called 'A'"),
        ('[[player]]\nname = "A"\ncommand = "no-such-program"', "no entry can play"),
    ],
)
def test_a_bad_roster_gets_one_line(tournament, roster, cause):
    Path("course/roster.toml").write_text(roster)
    status, out, err = tournament()

    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_folder_that_holds_other_peoples_files_is_left_alone(tournament):
    Path("course/index.html").write_text("mine")

    assert "does not belong to a tournament" in tournament(out="course").err
    assert "it is a file" in tournament(out="course/index.html").err
    assert Path("course/index.html").read_text() == "mine"
