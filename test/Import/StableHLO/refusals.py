"""Prints ops that break StableHLO's constraints, each with the error that it must get.

A type is written without `tensor<>`. An op is `NAME(OPERANDS) ATTRIBUTES -> RESULTS`, where a list
stands for an `array<i64>`, and NAME is a custom call if it starts with `@`.
"""

import argparse
import re
from pathlib import Path


def region(op="add", taken="f32", given="f32", count=2):
    arguments = ", ".join(f"%b{i}: tensor<{taken}>" for i in range(count))
    return f"""{{ ^bb0({arguments}):
      %c = "stablehlo.{op}"(%b0, %b{count - 1})
          {{comparison_direction = #stablehlo<comparison_direction LT>}}
          : (tensor<{taken}>, tensor<{taken}>) -> tensor<{given}>
      stablehlo.return %c : tensor<{given}> }}"""


def returning(values="%a0 : tensor<f32>", arguments=""):
    return f"{{ ^bb0({arguments}): stablehlo.return {values} }}"


ADD, LESS = region(), region("compare", given="i1")
LT = "comparison_direction = #stablehlo<comparison_direction LT>"
FFT = "fft_type = #stablehlo<fft_type FFT>"
PHILOX = "rng_algorithm = #stablehlo<rng_algorithm PHILOX>"
THREEFRY = "rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>"
NORM = "epsilon = 0.1 : f32, feature_index = 0"
SOLVE = "left_side = true, transpose_a = #stablehlo<transpose ADJOINT>"
COMPLEX = "complex<f32>"
ALONE = "replica_groups = dense<0> : tensor<1x1xi64>"
Q, OTHER_SCALE = "!quant.uniform<i8:f32,0.5>", "!quant.uniform<i8:f32,2.0>"
UNSIGNED, SHIFTED = "!quant.uniform<u8:f32,0.5>", "!quant.uniform<i8:f32,0.5:1>"
WIDE = "!quant.uniform<i16:f32,0.5>"
ROWS, COLUMNS = (f"!quant.uniform<i8:f32:{axis},{{0.5,2.0}}>" for axis in (0, 1))


def dot(fields):
    return f"dot_dimension_numbers = #stablehlo.dot<{fields}>"


def product(precisions="DEFAULT DEFAULT", **changes):
    listed = ", ".join(f"#stablehlo<precision {name}>" for name in precisions.split())
    fields = {
        **dict.fromkeys(["lhs_precision_type", "rhs_precision_type", "accumulation_type"], "f32"),
        **dict.fromkeys(["lhs_component_count", "rhs_component_count"], 1),
        "num_primitive_operations": 1,
        "allow_imprecise_accumulation": "false",
        **changes,
    }
    text = ", ".join(f"{k} = {v}" for k, v in fields.items())
    algorithm = f", algorithm = #stablehlo.dot_algorithm<{text}>" if changes else ""
    return f"dot_general(f32, f32) {dot('')}, precision_config = [{listed}]{algorithm} -> f32"


def ragged(operands, sliced=0):
    numbers = (
        "lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1], "
        f"lhs_ragged_dimensions = [1], rhs_group_dimensions = [{sliced}]"
    )
    attribute = f"ragged_dot_dimension_numbers = #chlo.ragged_dot<{numbers}>"
    return f"chlo.ragged_dot(2x5x3xf32, {operands}) {attribute} -> 2x5xf32"


def conv(attributes="", axes="[b, 0, f]x[0, i, o]->[b, 0, f]", features=1, batch=1):
    return (
        f"dimension_numbers = #stablehlo.conv<{axes}>, feature_group_count = {features}, "
        f"batch_group_count = {batch}{attributes and ', '}{attributes}"
    )


def gather(sizes="[1, 3]", **changes):
    fields = {"offset_dims": [1], "collapsed_slice_dims": [0], "start_index_map": [0]}
    text = ", ".join(f"{k} = {v}" for k, v in {**fields, "index_vector_dim": 1, **changes}.items())
    return f"dimension_numbers = #stablehlo.gather<{text}>, slice_sizes = {sizes}"


def scatter(**changes):
    fields = {"inserted_window_dims": [0], "scatter_dims_to_operand_dims": [0]}
    text = ", ".join(f"{k} = {v}" for k, v in {**fields, "index_vector_dim": 1, **changes}.items())
    return f"scatter_dimension_numbers = #stablehlo.scatter<{text}>"


def in_mesh(axes, size=1):
    mesh = f'#stablehlo.mesh<axes=[<name = "a", size = {size}>]>'
    names = ", ".join(f'#stablehlo.axis_ref<name = "{name}">' for name in axes)
    groups = f"#stablehlo.replica_group_mesh_axes<mesh = {mesh}, axes = [{names}]>"
    return f"collective_broadcast(f32) replica_groups = {groups} -> f32"


def accuracy(bounds, mode="TOLERANCE"):
    fields = f"{bounds}, mode = #stablehlo.result_accuracy_mode<{mode}>"
    return f"sine(f32) result_accuracy = #stablehlo.result_accuracy<{fields}> -> f32"


def window(attributes):
    return f"reduce_window(4xf32, f32) {attributes} -> 3xf32", ADD


def cut(start, limit, stride=1):
    lists = f"start_indices = [{start}], limit_indices = [{limit}], strides = [{stride}]"
    return f"slice(4xf32) {lists} -> 2xf32"


def pad(operands="4xf32, f32", low=0, interior=0):
    lists = f"edge_padding_low = [{low}], edge_padding_high = [0], interior_padding = [{interior}]"
    return f"pad({operands}) {lists} -> 4xf32"


# From a message to the ops that get it. An op with regions is a tuple.
REFUSALS = {
    # What is not supported.
    "no such op is known in this place": ["frobnicate(f32) -> f32"],
    "it exchanges data with a host or a device; pass that data as an argument": [
        "infeed(!stablehlo.token) -> f32, !stablehlo.token",
        "outfeed(f32, !stablehlo.token) -> !stablehlo.token",
    ],
    "@xla_ffi_python_cpu_callback calls back into Python; export without prints": [
        "@xla_ffi_python_cpu_callback(f32) -> f32"
    ],
    "only its backend knows what @my_kernel computes; express it": ["@my_kernel(f32) -> f32"],
    "it takes two parameters and a shape": ["rng(f32, f32) -> 2xf32"],
    "it is for several devices; export the program for one": [
        "all_gather(2xf32) replica_groups = dense<[[0, 1]]> : tensor<1x2xi64> -> 4xf32",
        in_mesh("a", size=2),
        ("sdy.manual_computation(2xf32) -> 2xf32", region(count=1)),
    ],
    "its strides and dilations must be positive constants": [
        "@stablehlo.dynamic_reduce_window(4xf32, f32, 1xi32, 1xi32, 1xi32, 1xi32, 1x2xi32) -> ?xf32"
    ],
    "the order of Threefry's words needs a static shape": [
        f"@stablehlo.dynamic_rng_bit_generator(2xui64, 2xi32) {THREEFRY} -> 2xui64, ?x2xui32"
    ],
    # Structure.
    "the number of its operands is 1, but must be 2": ["add(f32) -> f32"],
    "the number of its operands is 0, but must be at least 1": ["concatenate() -> 1xf32"],
    "the number of its results is 2, but must be 1": ["abs(f32) -> f32, f32"],
    "the number of its regions is 0, but must be": ["reduce(f32, f32) -> f32", "case(i32) -> f32"],
    "is not a ranked tensor of StableHLO's numbers": ["abs(i7) -> i7", "abs(f32) -> *xf32"],
    "needs one block of ops in each region": [("case(i32) -> f32", "{}")],
    "a region does not end in stablehlo.return": [
        ("case(i32) -> f32", '{ "stablehlo.abs"(%a0) : (tensor<i32>) -> () }')
    ],
    "it must only give the results of its block": ["return(f32) -> f32"],
    "its decomposition must be a function of its own type": [
        "composite(f32) decomposition = @absent -> f32",
        "composite(f32) decomposition = @f -> f32",
    ],
    "its index is not that of an element of a tuple": [
        "get_tuple_element(tuple<tensor<f32>>) index = 1 : i32 -> f32"
    ],
    "its tuples do not hold what their types say": ["tuple(f32) -> tuple<tensor<i32>>"],
    "is missing or malformed": [
        "compare(f32, f32) -> i1",
        "compare(f32, f32) comparison_direction = #stablehlo<comparison_direction UP> -> i1",
        "constant() value = 1.0 -> f32",
        "custom_call(f32) -> f32",
        "iota() iota_dimension = 0.5 -> 2xf32",
        "reverse(2xf32) dimensions = [9223372036854775807] -> 2xf32",
        "@shape_assertion(i1) ->",
        "@ApproxTopK(4xf32, f32) top_k = 1, reduction_dim = 0 -> 1xf32",
        f"dot_general(2xf32, 2xf32) {dot('lhs_contracted = [0]')} -> f32",
        f"convolution(1x4x1xf32, 2x1x1xf32) {conv(axes='[b, 0, 0]x[0, i, o]->[b, 0, f]')} -> f32",
        f"fft(4x{COMPLEX}) {FFT}, fft_length = [4, 4] -> 4x{COMPLEX}",
        ("map(2xf32, 2xf32) dimensions = [1] -> 2xf32", ADD),
        window("window_strides = [1]"),
        window("window_dimensions = [2], padding = dense<0> : tensor<2x1xi64>"),
        product("HIGH"),
        product("HIGH LOW"),
        product(lhs_component_count=0),
        product(num_primitive_operations=-1),
        product(accumulation_type="i32"),
        "all_gather(2xf32) all_gather_dim = 0 -> 2xf32",
        "collective_broadcast(f32) replica_groups = dense<1> : tensor<1x1xi64> -> f32",
        "collective_permute(f32) source_target_pairs = dense<0> : tensor<2x1xi64> -> f32",
        'einsum(2xf32, 2xf32) einsum_config = "a->a" -> 2xf32',
        'unary_einsum(2xf32) einsum_config = "ab->a" -> 2xf32',
        'unary_einsum(2xf32) einsum_config = "a->b" -> 2xf32',
        'unary_einsum(2xf32) einsum_config = "a->aa" -> 2x2xf32',
        "torch_index_select(2xf32, 2xi32) dim = 0, batch_dims = 1 -> 2xf32",
        "chlo.broadcast_add(2x2xf32, 2x2x2xf32) broadcast_dimensions = [1, 0] -> 2x2x2xf32",
        "chlo.constant_like(2xf32) value = 1 -> 2xf32",
        ragged("4x3xf32, 4xi32", sliced=""),
        in_mesh("b"),
        in_mesh("aa"),
        'collective_broadcast(f32) replica_groups = "all" -> f32',
        accuracy("atol = -1.0"),
        accuracy("bits = 3"),
        accuracy("ulps = 1", mode="BEST"),
    ],
    "only an accuracy of the mode TOLERANCE has tolerances": [accuracy("ulps = 1", "HIGHEST")],
    "cannot add up to": [
        f"convolution(1x4x1xf32, 2x1x1xf32) {conv()} -> 1x3x1x{result}"
        for result in ["f16", "i32", COMPLEX]
    ],
    "with an algorithm, its precision must be DEFAULT": [
        product("HIGH HIGH", accumulation_type="f32")
    ],
    # Collectives.
    "use_global_device_ids needs a channel above 0": [
        (f"all_reduce(f32) {ALONE}, use_global_device_ids{channel} -> f32", ADD)
        for channel in ["", ", channel_handle = #stablehlo.channel_handle<handle = 0, type = 0>"]
    ],
    "split_count must be the number of devices in a group": [
        f"all_to_all(2xf32) {ALONE}, split_dimension = 0, concat_dimension = 0, split_count = 2"
        " -> 2xf32"
    ],
    "it needs a result for each operand": [(f"all_reduce(f32, f32) {ALONE} -> f32", ADD)],
    "it must promise one tensor, and only to async_done": ["async_start(f32) -> f32"],
    # Quantization.
    "a quantized type needs a positive scale and a zero point in range": [
        "uniform_quantize(2xf32) -> 2x!quant.uniform<i8:f32,0.5:128>",
        f"uniform_quantize(3xf32) -> 3x{ROWS}",
        f"uniform_quantize(2xf32) -> 2x{COLUMNS}",
    ],
    "it takes no tensor that is quantized along an axis": [f"abs(2x{ROWS}) -> 2x{ROWS}"],
    "it takes no quantized tensors at all": [f"convert(2x{Q}) -> 2xf32"],
    "its operands and results are not quantized as the specification requires": [
        "uniform_quantize(2xf32) -> 2xf32",
        f"uniform_quantize(2xf64) -> 2x{Q}",
        f"uniform_dequantize(2x{Q}) -> 2x{Q}",
        f"abs(2x{Q}) -> 2xf32",
        f"multiply(2x{Q}, 2x{UNSIGNED}) -> 2x{Q}",
        f"add(2x{Q}, 2x{Q}) -> 2x{UNSIGNED}",
        f"add(2x{Q}, 2x{ROWS}) -> 2x{Q}",
        f"reverse(2x{Q}) dimensions = [0] -> 2x{OTHER_SCALE}",
        f"reshape(2x{Q}) -> 2x{OTHER_SCALE}",
        f"reshape(2x2x{ROWS}) -> 2x2x{COLUMNS}",
        f"transpose(2x2x{ROWS}) permutation = [1, 0] -> 2x2x{ROWS}",
        f"broadcast_in_dim(2x{ROWS}) broadcast_dimensions = [1] -> 2x2x{ROWS}",
        f"optimization_barrier(2x{Q}) -> 2x{OTHER_SCALE}",
        f"dot(2x{Q}, 2xf32) -> f32",
        f"dot(2xf32, 2x{SHIFTED}) -> f32",
        f"dot(2x2x{Q}, 2x{UNSIGNED}) -> 2x{Q}",
        f"dot_general(2xf32, 2x{ROWS}) {dot('rhs_contracting_dimensions = [0]')} -> f32",
        f"convolution(1x4x1xf32, 2x1x2x{ROWS}) {conv()} -> 1x3x2xf32",
        (f"reduce(2x{WIDE}, {WIDE}) dimensions = [0] -> {Q}", region(taken=Q, given=Q)),
        (f"reduce(2x{Q}, {Q}) dimensions = [0] -> {WIDE}", region(taken=Q, given=Q)),
        (f"reduce(2x{Q}, {Q}) dimensions = [0] -> f32", ADD),
        (f"sort(2x{Q}) -> 2x{Q}", region("compare", OTHER_SCALE, "i1")),
        (f"map(2x{Q}) dimensions = [0] -> 2x{Q}", region(count=1)),
    ],
    # Elements.
    "it is not defined for elements of type": [
        "abs(ui8) -> ui8",
        ("case(i64) ->", returning("")),
        "and(f32, f32) -> f32",
        "exponential(i32) -> i32",
        "subtract(i1, i1) -> i1",
        "shift_left(i1, i1) -> i1",
        f"floor({COMPLEX}) -> {COMPLEX}",
        "complex(i32, i32) -> f32",
        "select(f32, f32, f32) -> f32",
        "iota() iota_dimension = 0 -> 2xi1",
        f"compare(i32, i32) {LT}, compare_type = #stablehlo<comparison_type FLOAT> -> i1",
        f"compare(ui32, ui32) {LT}, compare_type = #stablehlo<comparison_type SIGNED> -> i1",
        "dynamic_slice(2xf32, f32) slice_sizes = [1] -> 1xf32",
        f"gather(4x3xf32, 2xf32) {gather()} -> 2x3xf32",
        "cholesky(2x2xi32) -> 2x2xi32",
        f"fft(4xf32) {FFT}, fft_length = [4] -> 4x{COMPLEX}",
        ("if(f32) -> f32", returning(), returning()),
    ],
    "it mixes elements of types": [
        "add(f32, f64) -> f32",
        "chlo.broadcast_add(f32, 2xf64) -> 2xf32",
        "dot(2xf32, 2xf64) -> f64",
        "add(i32, i32) -> ui32",
        "clamp(f32, f32, f64) -> f32",
        "select(i1, f32, i32) -> f32",
        "reshape(2xi8) -> 2xui8",
        "concatenate(2xf32, 2xf64) dimension = 0 -> 4xf32",
        "dynamic_update_slice(2xf32, 1xi32, i32) -> 2xf32",
        "dynamic_slice(2x2xf32, i32, i64) slice_sizes = [1, 1] -> 1x1xf32",
        pad("4xf32, f64"),
        ("reduce(2xf32, f64) dimensions = [0] -> f32", ADD),
        (f"scatter(4xf32, 2xi32, 2xf64) {scatter()} -> 4xf32", ADD),
    ],
    "a result has elements of type": [
        "abs(i32) -> ui32",
        "constant() value = dense<1> : tensor<ui8> -> i8",
        "get_dimension_size(2xf32) dimension = 0 -> ui32",
        "replica_id() -> i32",
        "optimization_barrier(ui8) -> i8",
        f"collective_broadcast(ui8) {ALONE} -> i8",
        f"rng_bit_generator(2xui64) {PHILOX} -> 2xi64, ui32",
        "chlo.top_k(2xf32) k = 1 -> 1xf32, 1xui32",
        ("reduce(2xi8, i8) dimensions = [0] -> ui8", region(taken="i8", given="i8")),
        ("sort(2xi8) -> 2xui8", region("compare", "i8", "i1")),
        ("while(i8) -> ui8", region("compare", "i8", "i1", 1), region("add", "i8", "i8", 1)),
    ],
    "must have one shape": [
        "add(2xf32, 3xf32) -> 2xf32",
        "add(2xf32, f32) -> 2xf32",
        "clamp(1xf32, 2xf32, f32) -> 2xf32",
        "select(3xi1, 2xf32, 2xf32) -> 2xf32",
        ("sort(2xf32, 3xf32) -> 2xf32, 3xf32", region("compare", given="i1", count=4)),
    ],
    "its result is a tensor<2xf32>, and not a": [
        "abs(2xf32) -> 3xf32",
        "convert(2xi32) -> f32",
        "real(2xf32) -> 2xf64",
        "transpose(2xf32) permutation = [0] -> 1x2xf32",
        "dot(2x3xf32, 3xf32) -> 3xf32",
        "optimization_barrier(2xf32) -> 2xi32",
    ],
    "it cannot change the width of complex numbers, or make them real": [
        f"bitcast_convert({COMPLEX}) -> i64",
        f"bitcast_convert(i64) -> {COMPLEX}",
    ],
    "a wide element must span the last axis of the narrow ones": ["bitcast_convert(3xi8) -> i32"],
    "it must keep a bit of exponent, and no less than none of mantissa": [
        "reduce_precision(f32) exponent_bits = 0, mantissa_bits = 1 -> f32",
        "reduce_precision(f32) exponent_bits = 1, mantissa_bits = -1 -> f32",
    ],
    # Axes.
    "has axis 1, but the rank is 1": [
        "iota() iota_dimension = 1 -> 2xf32",
        "reverse(2xf32) dimensions = [1] -> 2xf32",
        f"all_gather(2xf32) {ALONE}, all_gather_dim = 1 -> 2xf32",
        (f"reduce_scatter(2xf32) {ALONE}, scatter_dimension = 1 -> 2xf32", ADD),
        "dynamic_broadcast_in_dim(2xf32, 1xi32) broadcast_dimensions = [0], "
        "known_expanding_dimensions = [1] -> 2xf32",
        "concatenate(2xf32) dimension = 1 -> 2xf32",
        "get_dimension_size(2xf32) dimension = 1 -> i32",
        "broadcast_in_dim(2xf32) broadcast_dimensions = [1] -> 2xf32",
        ("reduce(2xf32, f32) dimensions = [1] -> f32", ADD),
        ("sort(2xf32) dimension = 1 -> 2xf32", LESS),
    ],
    "permutation names an axis twice": ["transpose(2x2xf32) permutation = [0, 0] -> 2x2xf32"],
    "must have a length of": [
        "transpose(2x2xf32) permutation = [0] -> 2x2xf32",
        cut("0, 0", 2),
        f"gather(4x3xf32, 2xi32) {gather('[1]')} -> 2x3xf32",
        window("window_dimensions = [2], padding = dense<0> : tensor<2x2xi64>"),
    ],
    "where it needs a tensor of rank": [
        "broadcast_in_dim(2x2xf32) broadcast_dimensions = [0] -> 2x2xf32",
        "concatenate(2xf32, 2x1xf32) dimension = 0 -> 4xf32",
        "dynamic_update_slice(2xf32, f32, i32) -> 2xf32",
        pad("4xf32, 1xf32"),
        f"convolution(1x4x1xf32, 2x1xf32) {conv()} -> 1x3x1xf32",
        ("reduce(2xf32, 1xf32) dimensions = [0] -> f32", ADD),
    ],
    # Layout.
    "its result needs a static shape": ["reshape(2xf32) -> ?xf32"],
    "the shape holds another number of elements": ["reshape(2xf32) -> 3xf32"],
    "a list of indices is a tensor<2xi32>, and not a tensor<1xi32>": [
        "dynamic_reshape(2xf32, 2xi32) -> ?xf32"
    ],
    "only an axis of extent 1 can be broadcast to another extent": [
        "broadcast_in_dim(2xf32) broadcast_dimensions = [0] -> 4xf32"
    ],
    "the operands differ on axis 1": [
        "concatenate(1x2xf32, 1x3xf32) dimension = 0 -> 2x2xf32",
        "chlo.broadcast_add(1x2xf32, 3xf32) -> 1x2xf32",
    ],
    "the slice is out of bounds on axis 0": [cut(-1, 1), cut(3, 5), cut(2, 1)],
    "a stride of the slice is below 1": [cut(0, 2, 0)],
    "it needs one start for each axis": ["dynamic_slice(2xf32) slice_sizes = [1] -> 1xf32"],
    "the window is larger than the operand on axis 0": [
        "dynamic_slice(2xf32, i32) slice_sizes = [3] -> 3xf32",
        "dynamic_update_slice(2xf32, 3xf32, i32) -> 2xf32",
    ],
    "an extent of its result is negative": [
        pad(low=-5),
        "broadcast(f32) broadcast_sizes = [-1] -> ?xf32",
        "dynamic_slice(2xf32, i32) slice_sizes = [-1] -> ?xf32",
        "chlo.top_k(2xf32) k = -1 -> ?xf32, ?xi32",
    ],
    "the interior padding is negative": [pad(interior=-1)],
    "the extent does not fit 32 bits": ["get_dimension_size(4294967296xi1) dimension = 0 -> i32"],
    "the shape contradicts the result's type": [
        (
            "chlo.scan(2xf32) dimension = 0, operandSegmentSizes = array<i32: 1, 0> -> 3xf32",
            region(count=1),
        )
    ],
    # Regions.
    "a region has the type": [
        ("reduce(2xf32, f32) dimensions = [0] -> f32", LESS),
        ("reduce(2xf64, f64) dimensions = [0] -> f32", ADD),
        ("sort(2xf32) -> 2xf32", ADD),
        (f"all_reduce(f32) {ALONE} -> f32", LESS),
        ("map(2xf32) dimensions = [0] -> 2xf32", ADD),
        ("while(f32) -> f32", region(count=1), region(count=1)),
        ("while(f32) -> f32", *2 * [region("compare", given="i1", count=1)]),
        ("case(i32) -> f32", returning("%a0 : tensor<i32>")),
        (f"scatter(4xf32, 2xi32, 2xf32) {scatter()} -> 4xf32", LESS),
        ("select_and_scatter(4xf32, 3xf32, f32) window_dimensions = [2] -> 4xf32", ADD, ADD),
    ],
    "it needs an input and an initial value for each result": [("reduce(2xf32) -> f32", ADD)],
    "it needs indices, and an input and updates for each result": [("scatter(f32) -> f32", ADD)],
    # Windows and products.
    "must be positive, and below 2^31": [
        window("window_dimensions = [0]"),
        window("window_dimensions = [2], window_strides = [-1]"),
        window("window_dimensions = [2], base_dilations = [4294967296]"),
        f"convolution(1x4x1xf32, 2x1x1xf32) {conv('rhs_dilation = [0]')} -> 1x3x1xf32",
    ],
    "the source does not have one element for each window": [
        ("select_and_scatter(4xf32, 2xf32, f32) window_dimensions = [2] -> 4xf32", LESS, ADD)
    ],
    "a vector does not have one number for each feature": [
        f"batch_norm_training(2x3xf32, 2xf32, 3xf32) {NORM} -> 2x3xf32, 2xf32, 2xf32"
    ],
    "the operands differ in how many axes they batch or contract": [
        f"dot_general(2xf32, 2xf32) {dot('lhs_contracting_dimensions = [0]')} -> 2xf32"
    ],
    "the operands differ on a batched or contracted axis": ["dot(2xf32, 3xf32) -> f32"],
    "two axes of one label differ in extent": [
        'unary_einsum(2x3xf32) einsum_config = "aa->" -> f32'
    ],
    "group_sizes does not fit the left operand": [ragged("4x3xf32, 3x4xi32")],
    "group_sizes does not have one size for each group": [ragged("4x3xf32, 5xi32")],
    "its group counts must be positive, and one of them 1": [
        f"convolution(2x4x2xf32, 2x1x4xf32) {conv(features=count, batch=2)} -> 1x3x4xf32"
        for count in (0, 2)
    ],
    "the input and the kernel differ in the features of a group": [
        f"convolution(1x4x2xf32, 2x3x1xf32) {conv()} -> 1x3x1xf32"
    ],
    "the groups do not divide the batch or the output features": [
        f"convolution(3x4x1xf32, 2x1x2xf32) {conv(batch=2)} -> 1x3x2xf32",
        f"convolution(1x4x2xf32, 2x1x3xf32) {conv(features=2)} -> 1x3x3xf32",
    ],
    "it needs a matrix, or a batch of them": ["cholesky(2xf32) -> 2xf32"],
    "the vector must fit the matrix": ["@cu_cholesky_update_ffi(2x2xf32, 3xf32) -> 2x2xf32, 3xf32"],
    "no column may be fixed in advance": [
        "@lapack_sgeqp3_ffi(2x2xf32, 2xi32) -> 2x2xf32, 2xi32, 2xf32"
    ],
    "it has to reduce the whole matrix": [
        "@lapack_sgehrd_ffi(3x3xf32) low = 2, high = 3 -> 3x3xf32, 2xf32, i32"
    ],
    "it cannot sort the eigenvalues": [
        "@lapack_sgees_ffi(2x2xf32) sort = 83 -> 2x2xf32, 2x2xf32, 2xf32, 2xf32, i32, i32"
    ],
    "the reflectors do not fit the matrix": [
        "@lapack_sormqr_ffi(3x2xf32, 2xf32, 2x2xf32) left = true, transpose = false -> 2x2xf32"
    ],
    "fft_length must be the last extents of the signal": [
        f"fft(4x{COMPLEX}) {FFT}, fft_length = [3] -> 4x{COMPLEX}"
    ],
    "its state must be two integers of 64 bits, or for Philox three": [
        f"rng_bit_generator(3xui64) {THREEFRY} -> 3xui64, ui32",
        f"rng_bit_generator(2xui32) {PHILOX} -> 2xui32, ui32",
    ],
    "it asks for more elements than there are": [
        "@ApproxTopK(2xf32, f32) top_k = 3, reduction_dim = 0, "
        "called_computations = [@less] -> 3xf32"
    ],
    # The verifier of the primitive that an op becomes has the last word.
    "'vmap.gather_windows' op": [
        f"gather(4x3xf32, 2xi32) {attributes} -> 2x3xf32"
        for attributes in [
            gather("[2, 3]"),
            gather("[1, 4]"),
            gather(offset_dims=[2]),
            gather(offset_dims=[]),
            gather(collapsed_slice_dims=[0, 0]),
            gather(start_index_map=[0, 1]),
            gather(start_index_map=[2]),
            gather(index_vector_dim=2),
            gather(operand_batching_dims=[1]),
            gather(operand_batching_dims=[0], start_indices_batching_dims=[0]),
        ]
    ],
    "'vmap.scatter_windows' op": [
        (f"scatter(4xf32, 2xi32, 3xf32) {scatter()} -> 4xf32", ADD),
        (f"scatter(4xf32, 2xi32, 2xf32) {scatter(update_window_dims=[0])} -> 4xf32", ADD),
        (f"scatter(4xf32, 2xi32, 2xf32) {scatter(index_vector_dim=-1)} -> 4xf32", ADD),
    ],
    "'vmap.top_k' op": ["chlo.top_k(2xf32) k = 3 -> 3xf32, 3xi32"],
    "'vmap.cholesky' op": ["cholesky(2x3xf32) -> 2x3xf32"],
    "'vmap.triangular_solve' op": [f"triangular_solve(2x2xf32, 3x1xf32) {SOLVE} -> 3x1xf32"],
}

COMPARATOR = f"""func.func private @less(%a: tensor<f32>, %b: tensor<f32>) -> tensor<i1> {{
  %c = "stablehlo.compare"(%a, %b) {{{LT}}} : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %c : tensor<i1>
}}
"""


def spell_types(text):
    names = filter(None, text.strip().split(", "))
    return [name if name.startswith(("!", "tuple")) else f"tensor<{name}>" for name in names]


def spell(message, op, *regions):
    name, operands, attributes, results = re.fullmatch(r"(.*?)\((.*?)\) (.*)->(.*)", op).groups()
    # The lists inside an attribute of the dialect stay as they are.
    attributes = re.sub(
        r"#\S+<.*?(?<!-)>|= \[([-\d, ]+)\]",
        lambda match: f"= array<i64: {match[1]}>" if match[1] else match[0],
        attributes,
    )
    if name.startswith("@"):
        attributes = f'call_target_name = "{name[1:]}"{attributes and ", "}{attributes}'
        name = "custom_call"
    types = spell_types(operands)
    names = [f"%a{index}" for index in range(len(types))]
    bodies = f"({', '.join(regions)})" if regions else ""
    return f"""func.func @f({", ".join(f"{x}: {t}" for x, t in zip(names, types, strict=True))}) {{
  // expected-error @below {{{{{message}}}}}
  "{name if "." in name else "stablehlo." + name}"({", ".join(names)}) {bodies} {{{attributes}}}
      : ({", ".join(types)}) -> ({", ".join(spell_types(results))})
  return
}}
{COMPARATOR if "@less" in op else ""}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=Path, help="a folder to fill with the fuzzer's seeds")
    options = parser.parse_args()
    modules = [
        spell(message, *(op if isinstance(op, tuple) else [op]))
        for message, ops in REFUSALS.items()
        for op in ops
    ]
    if not options.seeds:
        print("\n// -----\n\n".join(modules))
        return
    options.seeds.mkdir(exist_ok=True)
    for test in sorted(Path(__file__).parent.glob("*.mlir")):
        modules += test.read_text().split("// -----")
    for index, module in enumerate(modules):
        (options.seeds / f"{index}.mlir").write_text(re.sub(r" *//.*\n", "", module))


if __name__ == "__main__":
    main()
