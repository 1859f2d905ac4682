import json

from tests.support.servers.bot import senescal


def answers(folder, *lines, store=":memory:"):
    run = senescal(folder, "console", "--json", "--store", store, typed="\n".join(lines) + "\n")
    assert (run.returncode, [line for line in run.stderr.splitlines() if "Created a new" not in line]) == (0, [])
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_each_line_gets_one_line_of_json(tmp_path):
    script, short, outrun, after, blank, refused, chat = answers(
        tmp_path, ":dice 8 7 1", "ana> /t 2", "/t 3", "/t 1", "", "/t 0", "beto@norte> hola"
    )
    assert [each["dice_left"] for each in (script, short, outrun, after)] == [3, 1, -2, 0]
    assert short["messages"] == [{"room": "main", "text": "🎲 ana: 2 éxitos\n8 7 · 2 dados, dif. 6"}]
    assert short["events"][0].items() >= {"type": "roll", "dice": [8, 7], "channel": "main", "character": None}.items()
    assert (refused["ok"], refused["error"]) == (False, False)
    assert blank == chat == {"ok": True, "error": False, "messages": [], "events": [], "dice_left": 0}


def test_a_line_that_the_terminal_cannot_follow_names_the_cause(tmp_path):
    lines = {
        "/t 3": "who speaks",
        ":dice x": "faces",
        ":wait -1": "seconds",
        ":attach no.txt": "no.txt",
        ":dance": ":dice",
    }
    for answer, cause in zip(answers(tmp_path, *lines), lines.values(), strict=True):
        assert not answer["ok"]
        assert cause in answer["messages"][0]["text"]


def test_a_table_is_kept_in_the_store(tmp_path):
    answers(tmp_path, "\ufeffana> /ficha nueva Íñigo: Fuerza 4\r", store="games.db")
    (rolled,) = answers(tmp_path, "ana> /t fuerza", store="games.db")
    assert (rolled["events"][0]["character"], rolled["events"][0]["pool"]) == ("Íñigo", 4)


def test_a_script_may_end_its_lines_in_any_way(tmp_path):
    run = senescal(tmp_path, "console", "--store", ":memory:", typed=":dice 8 7\rana> /t 1\r\n/t 1\n")
    assert run.stdout.count("1 éxito") == 2


def test_with_no_network_run_opens_a_sample_table_whose_suggestions_work(tmp_path):
    welcome = senescal(tmp_path, "run", typed="\n").stdout
    assert "SENESCAL_TELEGRAM__TOKEN" in welcome
    suggested = [line.strip() for line in welcome.splitlines() if "> /" in line]
    assert len(suggested) > 3
    # The worst case: no die of the attack succeeds.
    played = senescal(tmp_path, "run", typed="\n".join([":dice " + "2 " * 40, *suggested]) + "\n")
    assert "Yodok" in played.stdout.removeprefix(welcome)
    assert "⛔" not in played.stdout
    assert not (tmp_path / "data").exists()


def test_the_terminal_imports_no_network_library(tmp_path):
    run = senescal(
        tmp_path, "console", "--store", ":memory:", settings={"PYTHONPROFILEIMPORTTIME": "1"}, typed="a> /t 3"
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "senescal_telegram._settings" in imported
    assert imported.isdisjoint({"telegram", "nio", "redis", "httpx", "aiohttp", "PIL", "openpyxl", "prompt_toolkit"})
