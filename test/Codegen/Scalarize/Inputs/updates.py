"""updates.py FIRST_SEED COUNT: prints random functions that update tables in loops and branches.

Old values, views and carries are reused at random, which is what an update in place can get wrong.
"""

import random
import sys

INT, ROW, WINDOW, TABLE = "i32", "tensor<9xi32>", "tensor<8x9xi32>", "tensor<10x9xi32>"


class Function:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.values = [("%row", ROW), ("%n", INT), ("%table", TABLE)]
        self.count = self.depth = 0

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text, type=None):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        if type:
            self.values.append((name, type))
        return name

    def pick(self, type):
        """Mostly the latest value, so that many updates can be in place."""
        names = [name for name, other in self.values if other == type]
        if not names:
            return self.window()
        return names[-1] if self.random.random() < 0.7 else self.random.choice(names)

    def index(self, bound):
        limit = self.emit(f"arith.constant {bound} : i32")
        shift = self.emit(f"arith.constant {self.random.randrange(bound)} : i32")
        sum = self.emit(f"arith.addi {self.pick(INT)}, {shift} : i32")
        rest = self.emit(f"arith.remui {sum}, {limit} : i32")
        return self.emit(f"arith.index_cast {rest} : i32 to index")

    def extract(self):
        row, column = self.index(10), self.index(9)
        element = self.emit(f"tensor.extract {self.pick(TABLE)}[{row}, {column}] : {TABLE}")
        self.emit(f"arith.addi {element}, {self.pick(INT)} : i32", INT)

    def insert(self):
        place = f"[{self.index(10)}, {self.index(9)}]"
        self.emit(f"tensor.insert {self.pick(INT)} into {self.pick(TABLE)}{place} : {TABLE}", TABLE)

    def row(self):
        place = f"[{self.index(10)}, 0] [1, 9] [1, 1]"
        self.emit(f"tensor.extract_slice {self.pick(TABLE)}{place} : {TABLE} to {ROW}", ROW)

    def window(self):
        place = f"[{self.index(3)}, 0] [8, 9] [1, 1]"
        text = f"tensor.extract_slice {self.pick(TABLE)}{place} : {TABLE} to {WINDOW}"
        return self.emit(text, WINDOW)

    def insert_slice(self):
        type, height = self.random.choice([(ROW, 1), (WINDOW, 8)])
        place = f"[{self.index(11 - height)}, 0] [{height}, 9] [1, 1]"
        operands = f"{self.pick(type)} into {self.pick(TABLE)}"
        self.emit(f"tensor.insert_slice {operands}{place} : {type} into {TABLE}", TABLE)

    def add(self):
        type = self.random.choice([INT, ROW, WINDOW, TABLE])
        self.emit(f"arith.addi {self.pick(type)}, {self.pick(type)} : {type}", type)

    def structured(self):
        """Reverses the rows of a table, adds them up, or adds a row to each."""
        source, result, maps, kind = self.random.choice(
            [
                (TABLE, TABLE, ["9 - i, j", "i, j"], "parallel"),
                (TABLE, ROW, ["i, j", "j"], "reduction"),
                (ROW, TABLE, ["j", "i, j"], "parallel"),
            ]
        )
        maps = ", ".join(f"affine_map<(i, j) -> ({map})>" for map in maps)
        old, new, sum = self.name(), self.name(), self.name()
        self.emit(
            f'linalg.generic {{indexing_maps = [{maps}], iterator_types = ["{kind}", "parallel"]}}'
            f" ins({self.pick(source)} : {source}) outs({self.pick(result)} : {result}) {{"
            f" ^bb0({new}: i32, {old}: i32): {sum} = arith.subi {new}, {old} : i32"
            f" linalg.yield {sum} : i32 }} -> {result}",
            result,
        )

    def restart(self):
        self.emit(f"tensor.splat {self.pick(INT)} : {TABLE}", TABLE)

    def concatenate(self):
        head = "tensor<2x9xi32>"
        top = self.emit(
            f"tensor.extract_slice {self.pick(TABLE)}[1, 0] [2, 9] [3, 1] : {TABLE} to {head}"
        )
        operands = f"{self.pick(WINDOW)}, {top} : ({WINDOW}, {head})"
        self.emit(f"tensor.concat dim(0) {operands} -> {TABLE}", TABLE)

    def choose_types(self):
        return [TABLE, *self.random.choices([TABLE, TABLE, ROW, INT], k=self.random.randrange(3))]

    def region(self, arguments, types, finish):
        outer = list(self.values)
        self.values += self.random.sample(arguments, len(arguments))
        self.depth += 1
        self.add_ops(self.random.randrange(4))
        self.depth -= 1
        self.lines.append(finish([self.pick(type) for type in types]))
        self.values = outer

    def start(self, types, text):
        """Returns the results, which are in scope only after the regions."""
        results = [(self.name(), type) for type in types]
        self.lines.append(f"{', '.join(name for name, _ in results)} = {text}")
        return results

    def branch(self):
        types = self.choose_types()
        listed, choice = ", ".join(types), self.index(3)
        if self.random.random() < 0.7:
            taken = self.emit(f"arith.cmpi eq, {choice}, %c1 : index")
            results = self.start(types, f"scf.if {taken} -> ({listed})")
            heads = ["{", "else {"]
        else:
            results = self.start(types, f"scf.index_switch {choice} -> {listed}")
            heads = ["case 0 {", "case 1 {", "default {"]
        for head in heads:
            self.lines.append(head)
            self.region([], types, lambda names: f"scf.yield {', '.join(names)} : {listed} }}")
        self.values += results

    def loop(self):
        types = self.choose_types()
        listed, counter = ", ".join(types), self.name()
        bound = "%five" if self.random.random() < 0.5 else self.bound()
        carries = [(self.name(), type) for type in types]
        inits = ", ".join(f"{name} = {self.pick(type)}" for name, type in carries)
        if self.random.random() < 0.5:
            head = f"scf.for {counter} = %zero to {bound} step %one iter_args({inits})"
            results = self.start(types, f"{head} -> ({listed}) : i32 {{")
            self.region(
                [*carries, (counter, INT)],
                types,
                lambda names: f"scf.yield {', '.join(names)} : {listed} }}",
            )
            self.values += results
            return

        listed = f"i32, {listed}"
        head = f"scf.while ({counter} = %zero, {inits}) : ({listed}) -> ({listed}) {{"
        results = self.start([INT, *types], head)
        goes_on = self.emit(f"arith.cmpi ult, {counter}, {bound} : i32")
        self.region(
            carries,
            types,
            lambda names: f"scf.condition({goes_on}) {counter}, {', '.join(names)} : {listed} }}",
        )
        carries = [(self.name(), type) for type in [INT, *types]]
        self.lines.append(f"do {{ ^bb0({', '.join(': '.join(each) for each in carries)}):")
        step = self.emit(f"arith.addi {carries[0][0]}, %one : i32")
        self.region(
            carries, types, lambda names: f"scf.yield {step}, {', '.join(names)} : {listed} }}"
        )
        self.values += results

    def bound(self):
        return self.emit(f"arith.remui {self.pick(INT)}, %five : i32")

    def add_ops(self, count):
        ops = [self.extract, self.insert] * 3 + [self.row, self.window, self.insert_slice]
        ops += [self.add, self.structured, self.restart, self.concatenate]
        ops += [self.branch, self.loop] * 2 * (self.depth < 3)
        for _ in range(count):
            self.random.choice(ops)()

    def write(self, name):
        self.add_ops(2)
        self.loop()
        self.add_ops(3)
        types = [TABLE, TABLE, ROW, INT]
        results = ", ".join(self.pick(type) for type in types)
        table, row, out = (self.random.choice(axes) for axes in ("012", ["0", "1", "none"], "012"))
        axes = f"vmap.in_axes = #vmap.axes<{table}, {row}, 0>"
        axes += f", vmap.out_axes = #vmap.axes<{out}, 0, {int(out) % 2}, 0>"
        print(f"func.func @{name}(%table: {TABLE}, %row: {ROW}, %n: i32) -> ({', '.join(types)})")
        print(f"attributes {{{axes}}} {{")
        for constant, value in [("zero", 0), ("one", 1), ("five", 5)]:
            print(f"%{constant} = arith.constant {value} : i32")
        print("%c1 = arith.constant 1 : index", *self.lines, sep="\n")
        print(f"return {results} : {', '.join(types)}\n}}")


first, count = map(int, sys.argv[1:])
for seed in range(first, first + count):
    Function(seed).write(f"seed{seed}")
