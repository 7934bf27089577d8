"""A pathfinder for petwars-bench: run --program "python3 my_dijkstra.py"."""
import heapq
import json
import sys
import time

# In the order of a cell's mask of moves, from bit 0: N, NE, E, SE, S, SW, W, NW.
STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def moves_of(grid):
    """For each cell, the cells that it leads to and what each move costs."""
    width, movement = grid["width"], grid["movement"]
    moves = {}
    for index, mask in enumerate(grid["moves"]):
        y, x = divmod(index, width)
        moves[x, y] = []
        for bit, (dx, dy) in enumerate(STEPS):
            if mask >> bit & 1:
                base = movement["diagonal" if dx and dy else "orthogonal"]
                moves[x, y].append(((x + dx, y + dy), base * grid["costs"][index + dy * width + dx]))
    for portal in grid["portals"]:
        moves[tuple(portal["from"])].append((tuple(portal["to"]), portal["cost"]))
    return moves


def find(moves, start, goal):
    """A shortest path or None, and the number of cells expanded."""
    queue, came_from = [(0, start, start)], {}
    while queue:
        cost, cell, previous = heapq.heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = previous
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1], len(came_from)
        for neighbor, step in moves[cell]:
            if neighbor not in came_from:
                heapq.heappush(queue, (cost + step, neighbor, cell))
    return None, len(came_from)


def timed(work, *arguments):
    begun = time.perf_counter_ns()
    result = work(*arguments)
    return result, time.perf_counter_ns() - begun


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"name": "py-dijkstra", "guarantee": "optimal"}
    elif request["op"] == "prepare" and request["map"]["type"] != "grid":
        reply = {"unsupported": "grids only"}
    elif request["op"] == "prepare":
        moves, ns = timed(moves_of, request["map"])
        reply = {"ns": ns}
    else:
        reply = {"answers": []}
        for start, goal in request["queries"]:
            (path, expanded), ns = timed(find, moves, tuple(start), tuple(goal))
            reply["answers"].append({"ns": ns, "path": path, "expanded": expanded})
    print(json.dumps(reply), flush=True)
