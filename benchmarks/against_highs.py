"""Times the planner against HiGHS on the same tasks, and counts the answers that agree.

Usage: against_highs.py HULLWRIGHT [MINECRAFT_DATA]. It needs `pip install scipy`.

With the folder of one Java version of minecraft-data, from 1.13 on, the tasks are small. With none, it makes up a book
of 5,000 recipes in ten tiers. HiGHS is given only the recipes that can lead to the goal, and only its solving is timed.
Its program knows no order of crafts, so it wrongly makes an item whose recipe needs a first copy of itself.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scipy.optimize import LinearConstraint, milp
from scipy.sparse import dok_array

TIERS = 10


@dataclass
class Recipe:
    gives: str
    count: int
    takes: Counter[str]


@dataclass
class Task:
    target: str
    count: int
    inventory: dict[str, int]


Book = dict[str, list[Recipe]]


def read_book(folder: Path) -> Book:
    names = {item["id"]: item["name"] for item in json.loads((folder / "items.json").read_text())}
    book: Book = defaultdict(list)
    for ways in json.loads((folder / "recipes.json").read_text()).values():
        for way in ways:
            cells = [cell for row in way.get("inShape", [way.get("ingredients")]) for cell in row if cell is not None]
            item, count = names[way["result"]["id"]], way["result"]["count"]
            if count:
                book[item].append(Recipe(item, count, Counter(names[cell] for cell in cells)))
    return dict(book)


def write_large_book(folder: Path, chance: random.Random) -> None:
    """Items 1 to 100 are raw. Each tier has 200 more, made mostly of the two tiers below it."""
    recipes: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for tier in range(TIERS):
        first = 101 + 200 * tier
        for item in [*range(first, first + 200), *chance.choices(range(first, first + 200), k=300)]:
            lowest = [max(1, first - 400) if chance.random() < 0.8 else 1 for _ in range(chance.randint(1, 3))]
            cells = [cell for low in lowest for cell in [chance.randrange(low, first)] * chance.randint(1, 3)]
            recipes[item].append({"result": {"id": item, "count": chance.choice([1, 1, 2, 4, 8])}, "ingredients": cells})
    items = [{"id": number, "name": f"item{number}"} for number in range(1, 101 + 200 * TIERS)]
    (folder / "items.json").write_text(json.dumps(items))
    (folder / "recipes.json").write_text(json.dumps(recipes))


def leading_to(book: Book, target: str) -> tuple[list[str], list[Recipe]]:
    items = [target]
    seen = {target}
    for item in items:
        new = sorted({taken for recipe in book.get(item, []) for taken in recipe.takes} - seen)
        items.extend(new)
        seen.update(new)
    return items, [recipe for item in items for recipe in book.get(item, [])]


def small_tasks(book: Book, chance: random.Random) -> list[Task]:
    """A goal, and some of most things that could go into it."""
    tasks = []
    for target in chance.sample(sorted(book), 300):
        stock = {item: chance.choice([1, 4, 20, 64]) for item in leading_to(book, target)[0][1:] if chance.random() < 0.8}
        tasks.append(Task(target, chance.choice([1, 7, 64]), stock))
    return tasks


def large_tasks(chance: random.Random) -> list[Task]:
    """Goals from the third tier up, with all the raw items that they could need."""
    stock = {f"item{number}": 10**6 for number in range(1, 101)}
    goals = [(101 + 200 * tier + chance.randrange(200), count) for tier in range(2, TIERS) for count in (1, 7, 64) * 2]
    return [Task(f"item{number}", count, stock) for number, count in goals]


def highs(book: Book, task: Task) -> tuple[int | None, float]:
    """The fewest crafts that leave no item short, and the seconds that it took."""
    items, recipes = leading_to(book, task.target)
    row = {item: number for number, item in enumerate(items)}
    gains = dok_array((len(items), len(recipes)))
    for column, recipe in enumerate(recipes):
        gains[row[recipe.gives], column] += recipe.count
        for item, count in recipe.takes.items():
            gains[row[item], column] -= count
    least = [task.count * (item == task.target) - task.inventory.get(item, 0) for item in items]
    enough, ones = LinearConstraint(gains.tocsc(), lb=least), [1] * len(recipes)
    start = time.perf_counter()
    result = milp(ones, constraints=enough, integrality=ones, options={"mip_rel_gap": 0})
    return round(result.fun) if result.success else None, time.perf_counter() - start


def compare(hullwright: str, folder: Path, book: Book, tasks: list[Task], scratch: Path) -> None:
    file = scratch / "tasks.json"
    file.write_text(json.dumps([{"id": str(number), **vars(task)} for number, task in enumerate(tasks)]))
    command = [hullwright, "plan", "--tasks", str(file), "--content", str(folder), "--json"]
    answers = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    crafts = [None if it["plan"] is None else sum(step["times"] for step in it["plan"]) for it in answers]
    ours = [answer["us"] / 1e6 for answer in answers]
    fewest, theirs = zip(*(highs(book, task) for task in tasks), strict=True)
    print(f"same answer\t{sum(a == b for a, b in zip(crafts, fewest, strict=True))} of {len(tasks)}")
    for name, (own, other) in {
        "median": (statistics.median(ours), statistics.median(theirs)),
        "in all": (sum(ours), sum(theirs)),
    }.items():
        print(f"{name}\t{own * 1e3:.4f} ms\tHiGHS {other * 1e3:.1f} ms\t{other / own:.1f} times as fast")


def main(hullwright: str, data: str | None = None) -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(data or scratch)
        if data is None:
            write_large_book(folder, chance)
        book = read_book(folder)
        compare(hullwright, folder, book, small_tasks(book, chance) if data else large_tasks(chance), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
