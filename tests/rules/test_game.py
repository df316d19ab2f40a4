import pytest

from bleedout_rules import Game, InvalidInput, RandomDice, WrongDice


@pytest.fixture
def game():
    game = Game("birthright")
    for who in ("zed", "amy"):
        game.add(who, {"hp": 100})
    return game


def test_each_creature_finishes_a_step_before_the_next_begins(game):
    played = game.play({"do": "damage", "who": ["amy", "zed"], "amount": 25, "dice": [1, 2, 3, 4]})
    assert (game.view("amy").wp, game.view("zed").wp) == (8, 6)
    assert list(dict.fromkeys(event.who for event in played.events)) == ["amy", "zed"]


def test_without_who_rest_takes_everyone_oldest_first(game):
    game.play({"do": "override", "who": ["amy", "zed"], "set": {"wp": 8}})
    game.play({"do": "rest", "dice": [20, 1]})
    assert (game.view("zed").wp, game.view("amy").wp) == (9, 8)


@pytest.mark.parametrize("step", [{"do": "exert"}, {"do": "advance", "who": []}])
def test_other_steps_need_someone(game, step):
    with pytest.raises(InvalidInput, match="needs 'who'"):
        game.play(step)


def test_a_step_is_refused_only_if_everyone_refuses(game):
    game.play({"do": "override", "who": "zed", "fate": "kill"})
    played = game.play({"do": "damage", "who": ["zed", "amy"], "amount": 1})
    assert (played.refused, played.events[0].refused, game.view("amy").hp) == (False, True, 99)
    assert game.play({"do": "stand", "who": ["zed", "amy"]}).refused
    assert not Game("novus").play({"do": "advance"}).refused


def test_adding_is_refused_for_one_that_exists_until_it_is_removed(game):
    (refusal,) = game.add("zed", {"hp": 1}).events
    assert (refusal.kind, refusal.refused, game.view("zed").hp) == (
        "refused_already_here",
        True,
        100,
    )
    (left,) = game.play({"do": "remove", "who": "zed"}).events
    (joined,) = game.add("zed", {"hp": 1}).events
    assert [(e.rule, e.kind, e.who) for e in (left, joined)] == [
        ("Common", "left", "zed"),
        ("Common", "joined", "zed"),
    ]
    assert list(game.creatures) == ["amy", "zed"]


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        ({"who": ["zed", "Amy"]}, InvalidInput, "no creature 'Amy'. Did you mean 'amy'"),
        ({"who": ["zed", "amy"], "dice": [20]}, WrongDice, "Too few dice"),
        ({"who": "zed", "dice": [20, 20]}, WrongDice, "Too many dice: 1 left unused"),
        ({"who": "zed", "dice": [21]}, WrongDice, "A d20 cannot show 21"),
        ({"who": "zed", "dise": [20]}, InvalidInput, "Did you mean 'dice'"),
        ({"who": "zed", "do": "remov"}, InvalidInput, "Did you mean 'remove'"),
        ({"who": 7}, InvalidInput, "who in damage must be text, not 7"),
    ],
)
def test_a_step_that_raises_changes_nothing(game, step, error, message):
    with pytest.raises(error, match=message):
        game.play({"do": "damage", "amount": 25} | step)
    assert game.view("zed").hp == 100


def test_options_for_everyone_reach_those_who_join_later():
    game = Game("novus", {"death_margin": 5})
    game.add("first", {"hp": 9})
    game.play({"do": "options", "who": "first", "options": {"death_margin": 6}})
    game.add("second", {"hp": 9})
    assert [game.status(who).death_at for who in game.creatures] == [-16, -15]
    game.play({"do": "options", "options": {"death_margin": 7}})
    game.add("third", {"hp": 9})
    assert [game.status(who).death_at for who in game.creatures] == [-17] * 3


def test_the_same_seed_gives_the_same_game():
    def faces(seed):
        game = Game("birthright", dice=RandomDice(seed))
        game.add("pat", {"hp": 1, "current_hp": -1, "fort": -99})
        return [e.roll.faces[0] for e in game.play({"do": "rest", "days": 400}).events if e.roll]

    assert faces(1) == faces(1) != faces(2)
    assert set(faces(1)) == set(range(1, 21))


def test_unknown_names_get_suggestions(game):
    with pytest.raises(InvalidInput, match=r"no ruleset 'Novos'\. Did you mean 'novus'"):
        Game("Novos")
    with pytest.raises(InvalidInput, match=r"no creature 'bob'\. Choose from: zed, amy"):
        game.view("bob")
    for number in range(30):
        game.add(f"orc {number}", {"hp": 1})
    with pytest.raises(InvalidInput, match=r"orc 22, \.\.\.$"):
        game.view("bob")


@pytest.mark.parametrize(
    ("step", "path"),
    [
        ({"do": "add", "who": "cy", "sheet": {"hp": 0}}, ("sheet", "hp")),
        ({"do": "exert", "who": "cy"}, ("who",)),
        ({"do": "exert", "who": "amy", "dise": []}, ("dise",)),
        ({"do": "exert", "who": "amy", "dice": [1]}, ("dice",)),
    ],
)
def test_an_error_points_to_the_value_at_fault(game, step, path):
    with pytest.raises(InvalidInput) as error:
        game.play(step)
    assert error.value.path == path
