"""Reads Graphviz's plain output, and counts the names of moves that some edge passes through."""

import shlex
import sys

EDGE_OF_BOX = 0.02  # in inches; a move's own edges end there

boxes = []
points = []
for kind, *words in map(shlex.split, sys.stdin):
    if kind == "node" and words[7] == "plaintext":
        boxes.append([float(word) for word in words[1:5]])
    elif kind == "edge":
        controls = [complex(float(words[3 + 2 * i]), float(words[4 + 2 * i]))
                    for i in range(int(words[2]))]
        for i in range(0, len(controls) - 3, 3):
            a, b, c, d = controls[i:i + 4]
            points += [(1 - t)**3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
                       for t in (step / 100 for step in range(101))]

crossed = sum(any(abs(point.real - x) < width / 2 - EDGE_OF_BOX
                  and abs(point.imag - y) < height / 2 - EDGE_OF_BOX for point in points)
              for x, y, width, height in boxes)
print(f"{len(boxes)} names, {crossed} crossed")
