from tests.game_night import BAD, GOOD, ROLLS, every_system, refusal, seated


def gathered(shell, member=""):
    answers = shell.json("call", member)["call"]["answers"]
    return [(each["answered"], each["roll"] and each["roll"]["success"]) for each in answers]


@every_system
def test_answers_gather_and_the_gm_rolls_for_the_rest(system):
    shell = seated(system)
    shell(f"call party {ROLLS[system]} -m ambush")
    assert shell.json(f"answer --dice {GOOD[system]}", "ada")["note"] == "ambush"
    assert gathered(shell, "sam") == [(True, True), (False, None)]
    assert "waiting for Odo" in shell("call", member="bo")
    shell(f"call roll --dice {BAD[system]}")
    assert gathered(shell) == [(True, True), (True, False)]
    assert shell.json("call end")["text"] == f"{ROLLS[system]}: 1 of 2 succeeds (Mara Voss)."
    assert shell.json("call") == {"call": None}


def test_the_modifier_of_a_call_is_applied():
    shell = seated()
    shell("set odo awareness ml=60", "call odo awareness -10")
    assert shell.json("answer", "bo")["target"] == 50


def test_a_blind_calls_answers_stay_blind_until_revealed():
    shell = seated()
    shell("call party awareness --blind")
    assert shell.json("answer", "ada")["dice"] == []
    shell("answer odo --dice 1")
    for member in ("ada", "bo", "sam"):
        assert gathered(shell, member) == [(True, None), (True, None)]
    shell("call end")
    assert "succe" not in shell("log", member="ada")
    shell("reveal")
    assert [len(each["dice"]) for each in shell.records("log --kind roll", "sam")] == [1, 1]


def test_a_secret_calls_answer_is_seen_by_its_roller():
    shell = seated()
    shell("call party awareness --secret")
    shell("answer --dice 1", member="ada")
    assert (gathered(shell, "ada")[0], gathered(shell, "bo")[0]) == ((True, True), (True, None))


def test_who_may_do_what():
    shell = seated()
    assert "Only the GM" in refusal(shell, "call party dodge", "ada")
    assert "No roll has been called" in refusal(shell, "answer mara", "ada")
    assert "for the party" in refusal(shell, "call zealot dodge")
    assert "one skill" in refusal(shell, "call party 2d6")
    shell("call mara dodge")
    assert "not your character" in refusal(shell, "answer mara", "bo")
    assert "not called on" in refusal(shell, "answer odo", "bo")
    assert "No roll is being asked" in refusal(shell, "answer", "sam")
    assert "Only the GM" in refusal(shell, "call end", "ada")
    assert "Only the GM" in refusal(shell, "call roll", "ada")
    shell("answer", member="ada")
    assert "already answered" in refusal(shell, "answer mara", "ada")


def test_an_undone_answer_can_be_given_again():
    shell = seated()
    shell("call dodge", "answer mara", "undo")
    assert gathered(shell) == [(False, None), (False, None)]


def test_a_new_call_closes_the_last():
    shell = seated()
    shell("call dodge", "answer mara --dice 99")
    verdict, _ = shell.records("call awareness")
    assert verdict["text"] == "Dodge: nobody succeeds. Odo did not roll."


def test_nobody_waits_for_a_deleted_character():
    shell = seated()
    shell("call dodge", "delete odo")
    assert [each["character"] for each in shell.records("call roll")] == ["Mara Voss"]
    assert "all have rolled" in shell("call", member="ada")
