import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import typer
from typer.testing import CliRunner

from bot.tools.records import arena
from bot.tools.records.hint import hint
from bot.tools.records.record_files import MAX_BYTES, MAX_DEPTH
from bot.tools.records.replay import replay
from bot.tools.records.simulate import simulate
from engine.deal import Deal
from engine.moves import Move
from engine.players import Level
from engine.record import Record
from engine.rules import Rules

LEGAL = Path(__file__).parent / "engine" / "legal.jsonl"
OPEN = {"format": 1, "hands": ["7s Kh", "9s 6d"], "stock": "", "trump": "Kh", "leader": 0, "moves": []}
OVER = OPEN | {"moves": ["0 attack 7s", "1 take", "0 attack Kh", "1 take"]}
PARTNERS = OPEN | {"rules": {"teams": True}, "hands": ["7s Kh", "8s", "9d Ac", "6d Qc"]}
LINE = json.dumps(OPEN)
TO_ACT = {"to_act": 0}

app = typer.Typer()
for command in (replay, simulate, hint):
    app.command()(command)


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.Popen(command, text=True, start_new_session=True, **pipes)


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def verdicts(tmp_path):
    def of(content):
        file = tmp_path / "games.jsonl"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [json.loads(line) for line in run("replay", "--json", file).stdout.splitlines()]

    return of


def test_json_gives_the_result_the_seat_to_act_or_the_fault():
    result = run("replay", "--json", "-", stdin=jsonl(OVER, OPEN, OPEN | {"moves": ["1 take"]}, {}))
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"durak": 1, "out": [0]},
        TO_ACT,
        {"error": "it is not that seat's turn", "move": 1},
        {"error": '"format" is missing', "move": 0},
    ]
    assert result.exit_code == 1


def test_a_game_is_told_under_its_players_names():
    result = run("replay", "-", stdin=jsonl(OVER | {"names": ["Анна", "Oleg"]}))
    assert result.exit_code == 0
    for words in ("1. Анна leads 7♠", "Oleg picks up K♥.", "Анна is out.", "Oleg is the durak"):
        assert words in result.stdout
    assert "Seal" not in result.stdout


@pytest.mark.parametrize("file", [LEGAL, LEGAL.with_name("teams-legal.jsonl")], ids=["alone", "teams"])
def test_games_under_every_option_can_be_told(file):
    result = run("replay", file)
    assert result.exit_code == 0
    assert result.stdout.count("Game at line") == len(file.read_text().splitlines())


def test_a_partner_game_is_told_with_its_sides_and_whose_turn_a_partner_plays():
    moves = ["0 attack 7s", "1 beat 7s 8s", "3 attack 6d", "2 beat 6d 9d"]
    record = PARTNERS | {"names": ["Anna", "Boris", "Vera", "Oleg"], "moves": moves}
    told = run("replay", "-", stdin=jsonl(record | {"moves": [*moves, "3 resign"]})).stdout
    for words in (
        "Sides: Anna + Vera against Boris + Oleg",
        "2. Boris beats",
        "3. Oleg, playing for Boris, leads 6♦",
        "4. Vera beats",
        "5. Oleg resigns",
        "Boris + Oleg are the duraks.\nOleg is left with Q♣.",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["[red]A\x1b[2J\n\u202e\ud800", "B"], "[red]A[2J leads"),
        (["Oleg", "Oleg"], "Oleg (seat 0) leads"),
        ([None, "Oleg"], "Seat 0 leads"),
        (["Anna"], "Seat 0 leads"),
        ("AB", "Seat 0 leads"),
    ],
)
def test_names_are_only_ever_text(names, shown):
    assert shown in run("replay", "-", stdin=jsonl(OVER | {"names": names})).stdout


def test_a_checked_seal_is_reported():
    deal = Deal.shuffled(Rules(), 2, Random(1))
    record = Record.of(deal, deal.start(), "pepper").write()
    assert f"Seal {record['seal']} checked" in run("replay", "-", stdin=jsonl(record)).stdout


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        f"\ufeff\r\n{LINE}\r\n\r\n",
        LINE.replace("7s Kh", "7S kh"),
        json.dumps(OPEN, indent=0),
        json.dumps(OPEN | {"people": [{"id": 1}]}, indent="\t"),
        LINE.replace(' "stock"', '\n "stock"'),
        json.dumps(OPEN | {"names": ["{", "{"]}),
        LINE[:-1].ljust(MAX_BYTES - 1) + "}",
        LINE.replace("7s", "7♠").replace("Kh", "K♥\ufe0f").replace("6d", "6♦"),
    ],
    ids=range(9),
)
def test_a_record_is_read_however_it_was_saved(verdicts, text):
    assert verdicts(text) == [TO_ACT]
    assert verdicts(f"{text}\n{text}") == [TO_ACT, TO_ACT]


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (b"hello", "not JSON (Expecting value at line 2, column 1)"),
        (b'{"format": 1, "moves": [', "not JSON"),
        (b'{\n\n "format": 1,\n oops\n}', "at line 5, column 2"),
        (json.dumps([OPEN, OPEN], indent=2).encode(), "must be a JSON object"),
        (b'{"names": ["\xc0\xed\xff"]}', "not UTF-8"),
        (b"9" * 5000, "too many digits"),
        (b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1), "32 levels"),
        (b'{"a":' * 100_000, "32 levels"),
        (b"x" * 3 * MAX_BYTES, "1,000,000 bytes"),
        (b"{\n" + b' "key": "a fairly long value, many times over",\n' * 30_000 + b"}", "1,000,000 bytes"),
        (json.dumps([OPEN, OPEN]).encode(), "put each record on a line"),
        (LINE.replace("moves", "Moves").encode(), '"Moves" is not a key; write "moves"'),
        (json.dumps(OPEN | {"rule": {"transfer": True}}).encode(), 'write "rules"'),
        (LINE.replace('"leader"', '"moves": ["0 take"], "leader"').encode(), '"moves" appears twice'),
    ],
    ids=range(14),
)
def test_a_broken_record_does_not_hide_the_others(verdicts, broken, reason):
    before, fault, after = verdicts(b"\n".join([LINE.encode(), broken, LINE.encode()]))
    assert before == after == TO_ACT
    assert reason in fault["error"]
    assert fault["move"] == 0


@pytest.mark.parametrize("command", ["replay", "hint"])
@pytest.mark.parametrize(
    ("content", "reason"),
    [(None, "cannot be read"), (b" \n", "no records"), (jsonl(OPEN, OPEN).encode("utf-16"), "not UTF-8")],
    ids=["missing", "empty", "utf-16"],
)
def test_an_unusable_file_gets_one_line(tmp_path, command, content, reason):
    file = tmp_path / "games.jsonl"
    if content:
        file.write_bytes(content)
    result = run(command, file)
    (line,) = result.stderr.splitlines()
    assert reason in line
    assert (result.exit_code, result.stdout) == (1, "")


def test_standard_input_is_answered_at_once_and_ctrl_c_is_quiet():
    with start("replay", "--json", "-") as process:
        for line, key in ((LINE, "to_act"), ("{", "error"), (LINE, "to_act")):
            print(line, file=process.stdin, flush=True)
            assert key in json.loads(process.stdout.readline())
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]


def test_a_closed_pipe_is_quiet():
    with start("replay", LEGAL) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""


def test_hint_prints_a_line_for_each_unfinished_record():
    defending = OPEN | {"moves": ["0 attack 7s"]}
    result = run("hint", "--player", "lowest", "-", stdin=jsonl(OPEN, OVER, {}, defending))
    assert result.stdout.splitlines() == ["0 attack 7s", "1 beat 7s 9s"]
    assert "line 2 is over" in result.stderr
    assert "Bad record at line 3" in result.stderr
    assert result.exit_code == 1


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("record", [OPEN, PARTNERS], ids=["alone", "teams"])
def test_every_level_hints_a_legal_move(level, record):
    result = run("hint", "--player", level, "-", stdin=jsonl(record))
    assert Move.parse(result.stdout) in Record.read(record).game.legal_moves()


def test_hint_gives_its_reason_when_asked():
    ending = {"format": 1, "hands": ["7h As", "8h"], "stock": "", "trump": "6s", "leader": 0}
    assert run("hint", "--why", "-", stdin=jsonl(ending)).stdout == "0 attack As  # This wins by force.\n"


def test_a_seeded_hint_repeats():
    deal = Deal.shuffled(Rules(), 2, Random(1))
    records = jsonl(Record.of(deal, deal.start()).write()) * 10
    assert len(set(run("hint", "--player", "random", "--seed", 3, "-", stdin=records).stdout.splitlines())) == 1


def simulated(file, seed=1):
    players, rules = "random,lowest,normal", '{"transfer": true}'
    options = {"--players": players, "--games": 40, "--seed": seed, "--rules": rules, "--records": file}
    result = run("simulate", *(word for option in options.items() for word in option))
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout, [json.loads(line) for line in file.read_text().splitlines()]


def test_simulate_plays_each_deal_from_every_rotation_and_counts_the_duraks(tmp_path):
    report, records = simulated(tmp_path / "games.jsonl")
    assert len(records) == 42
    assert all(Record.read(record).deal.rules.transfer for record in records)
    assert len({(str(record["hands"]), record["players"][0]) for record in records}) == 42
    assert len({str(record["hands"]) for record in records}) == 14
    duraks = [r["players"][r["result"]["durak"]] for r in records if r["result"]["durak"] is not None]
    rows = [line.split()[1:3] for line in report.splitlines()[2:]]
    assert rows == [[level, str(duraks.count(level))] for level in ("random", "lowest", "normal")]


@pytest.mark.parametrize(("players", "deals"), [("normal,lowest,normal,lowest", 6), ("normal,lowest,easy,lowest", 3)])
def test_simulate_counts_every_partner_of_a_losing_side_and_repeats_no_game(tmp_path, players, deals):
    file = tmp_path / "games.jsonl"
    options = ["--players", players, "--games", 12, "--seed", 1, "--rules", '{"teams": true}', "--records", file]
    heading, _, *rows, sides = run("simulate", *options).stdout.splitlines()
    records = [json.loads(line) for line in file.read_text().splitlines()]
    assert f"deals: {deals}," in heading
    assert len({(str(record["hands"]), str(record["players"])) for record in records}) == 12
    lowest_lost = [r["players"][r["result"]["durak"]] == "lowest" for r in records if r["result"]["durak"] is not None]
    assert [int(row.split()[2]) for row in rows] == [lowest_lost.count(False), lowest_lost.count(True)] * 2
    assert "1 + 3 against 2 + 4" in sides


def test_the_seed_decides_the_games_whatever_the_number_of_cores(tmp_path, monkeypatch):
    def on(cores, seed):
        monkeypatch.setattr(arena, "_cores", lambda: cores)
        return simulated(tmp_path / "games.jsonl", seed)

    assert on(1, seed=1) == on(3, seed=1) != on(1, seed=2)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--players", "lowest,best"], "'best' is not a level"),
        (["--players", "lowest"], "2 to 6 players, not 1"),
        (["--players", "easy," * 5, "--rules", '{"deck": 24}'], "2 to 4 players, not 5"),
        (["--rules", '{"teams": true}'], "4 or 6 players, not 2"),
        (["--rules", "transfer"], "must be a JSON object"),
        (["--rules", '{"deck": 40}'], "deck must be one of"),
        (["--records", "."], "cannot be written"),
    ],
)
def test_simulate_names_a_bad_option(options, reason):
    result = run("simulate", "--players", "lowest,lowest", "--games", 2, "--seed", 1, *options)
    assert result.exit_code == 1
    assert reason in result.stderr


def test_the_interval_is_wilsons():
    assert arena.interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert arena.interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
