"""deep.py KIND DEPTH: prints a function that sets an element, behind that many ops of a kind."""

import sys
from string import Template

kind, depth = sys.argv[1], int(sys.argv[2])

# Each gives %y$k for %x$k. $inner gives %y$j for %x$j.
LOOP = """%y$k = scf.for %i$k = %c0 to %n step %c1 iter_args(%x$j = %x$k) -> !t {
  $inner
  scf.yield %y$j : !t
}"""
CHOICE = """%k$k = arith.constant $k : index
%differs$k = arith.cmpi ne, %n, %k$k : index
"""
LEVELS = {
    "for": LOOP,
    "while": """%y$k = scf.while (%v$k = %x$k, %more$k = %yes) : (!t, i1) -> !t {
      scf.condition(%more$k) %v$k : !t
    } do {
    ^bb0(%x$j: !t):
      $inner
      scf.yield %y$j, %no : !t, i1
    }""",
    "if": CHOICE
    + """%x$j = scf.if %differs$k -> !t {
      %set$k = tensor.insert %seven into %x$k[%c0] : !t
      scf.yield %set$k : !t
    } else {
      scf.yield %x$k : !t
    }
    $inner
    %y$k = tensor.cast %y$j : !t to !t""",
    "select": CHOICE
    + """%set$k = tensor.insert %seven into %x$k[%c0] : !t
    %x$j = arith.select %differs$k, %set$k, %x$k : !t
    $inner
    %y$k = tensor.cast %y$j : !t to !t""",
}

code = f"%y{depth} = tensor.insert %seven into %x{depth}[%c0] : !t"
for k in reversed(range(depth)):
    code = Template(LEVELS[kind] if k else LOOP).substitute(k=k, j=k + 1, inner=code)
print(f"""!t = tensor<2xi32>
func.func private @deep(%x0: !t, %n: index, %yes: i1, %no: i1) -> !t {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  {code}
  return %y0 : !t
}}
func.func @f() -> !t {{
  %x = arith.constant dense<[1, 2]> : !t
  %c1 = arith.constant 1 : index
  %yes = arith.constant true
  %no = arith.constant false
  %y = call @deep(%x, %c1, %yes, %no) : (!t, index, i1, i1) -> !t
  return %y : !t
}}""")
