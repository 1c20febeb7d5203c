"""Lets a language model serve as a mutation. Any function from text to text will do."""

import re
import sys
from pathlib import Path
from random import Random

import evolve
import ludemes

PROMPT = (
    "Here is a game in Ludii's language. Change one rule, to make it {aim}. Give the whole game.\n\n{game}"
)


def complete(prompt: str) -> str:
    """Call your model's client here. This stand-in changes a number, and sometimes breaks off."""
    rng, game = Random(prompt), prompt.partition("\n\n")[2]
    game = re.sub(r"(?<=is Line )\d|(?<=hex )\d|(?<=square )\d", str(rng.randint(3, 6)), game, count=2)
    return f"Certainly!\n{game if rng.random() < 0.6 else game[: len(game) // 2]}\nEnjoy."


def ask_the_model(game: ludemes.Tree, rng: Random) -> str:
    reply = complete(PROMPT.format(aim=rng.choice(["longer", "shorter", "fairer", "stranger"]), game=game))
    found = re.search(r"\(game\b.*\)", reply, re.DOTALL)
    return found[0] if found else reply  # What is not a game is counted and dropped.


model = evolve.Operator("model", ask_the_model, wording="asks a language model for a change")

if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    folder = evolve.evolve(config, plug_ins=[model])
    tries = [each for each in evolve.records(folder, all_candidates=True) if "model" in each["operators"]]
    dropped = [each["detail"] for each in tries if each["reason"] == "bad output"]
    print(f"Of the model's {len(tries)} offspring, {len(dropped)} were dropped:", *dropped, sep="\n")
