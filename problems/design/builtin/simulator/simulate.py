"""A simulator for tacit: one line of JSON in, one line of JSON out, until input ends.

Standard output is for answers alone. Print anything else to standard error.
"""

import json
import math
import sys

LENGTH = 2.0  # m
LOAD = 3000.0  # N
MODULUS = {"steel": 210e9, "aluminium": 69e9}  # Pa
DENSITY = {"steel": 7850.0, "aluminium": 2700.0}  # kg/m3


def simulate(variables, want):
    depth, width, wall = (variables[name] / 1000 for name in ("depth", "width", "wall"))
    material = variables["material"]
    area = depth * width - (depth - 2 * wall) * (width - 2 * wall)
    inertia = (width * depth**3 - (width - 2 * wall) * (depth - 2 * wall) ** 3) / 12
    stiffness = MODULUS[material] * inertia

    # Only the analyses that are wanted are run, which is where time is saved.
    analyses = {
        "stress": lambda: LOAD * LENGTH * depth / 2 / inertia / 1e6,
        "tip deflection": lambda: LOAD * LENGTH**3 / (3 * stiffness) * 1000,
        "frequency": lambda: 3.516 / (2 * math.pi * LENGTH**2) * math.sqrt(stiffness / (DENSITY[material] * area)),
    }
    return {name: analyses[name]() for name in want}


for line in sys.stdin:
    request = json.loads(line)
    try:
        answer = simulate(request["variables"], request["want"])
    except ArithmeticError as error:
        answer = {"error": str(error)}
    print(json.dumps(answer), flush=True)
