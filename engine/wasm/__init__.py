"""A staged builder of WebAssembly: Python runs now, and the code it emits runs later. It knows nothing of games.

- Formulas: `value` over 32-bit integers, `wide` over 64-bit ones and floats, `bits` over sets, and `arrays` in memory.
- Formulas over `vectors` of four words or floats, and a `vector_scan` of sixteen elements at a time.
- Statements: `control` writes one function's body, and `builder` all the functions.
- Output: `module` assembles them in the binary `encoding`, and `runtime` runs the result.
"""

from engine.wasm.arrays import I8, I16, I32, U8, U16, Array, Element, Packed, PackedRows, Row, Rows
from engine.wasm.bits import WORD_BITS, Bits, BitTable, bits_of
from engine.wasm.builder import Builder
from engine.wasm.control import Emit, Label, Variable
from engine.wasm.encoding import VECTOR_BYTES, round_up
from engine.wasm.module import Function
from engine.wasm.value import FALSE, HIGHEST, LOWEST, TRUE, Int, Value, as_value, choose, maximum, minimum
from engine.wasm.wide import Float, Long
