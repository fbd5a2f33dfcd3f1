"""How the arrays of each library get to compiled code, and back."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
import numpy.typing as npt

# DLPack's numbers for CUDA's device memory and managed memory.
_CUDA_DEVICES = (2, 13)
# What both CUDA and DLPack call the legacy default stream, which CUDA also calls 0.
_DEFAULT_STREAM = 1


def _list_dtypes(element_type: str) -> tuple[str, ...]:
    """Returns the names of the dtypes that stand for a type of MLIR. A result has the first."""
    named = {"i1": "bool", "bf16": "bfloat16", "complex<f32>": "complex64"}
    named |= {"complex<f64>": "complex128", "f16": "float16", "f32": "float32", "f64": "float64"}
    if element_type in named:
        return (named[element_type],)
    if element_type.startswith("f8"):
        return (f"float8_{element_type[2:].lower()}",)
    sign, _, bits = element_type.replace("index", "i64").partition("i")
    signed, unsigned = f"int{bits}", f"uint{bits}"
    return {"s": (signed,), "u": (unsigned,), "": (signed, unsigned)}[sign]


@cache
def name_dtype(dtype: Any) -> str:
    """Returns NumPy's name for the dtype of any library."""
    return str(dtype).rpartition(".")[2]


def make_dtype(name: str) -> np.dtype[Any]:
    """ml_dtypes has the floats that NumPy lacks."""
    scalar: type[np.generic] = getattr(
        np if hasattr(np, name) else import_module("ml_dtypes"), name
    )
    return np.dtype(scalar)


class Parameter:
    """The type of an argument or a result, after batching."""

    def __init__(
        self, element_type: str, shape: list[int], axis: int | str | None, is_scalar: bool
    ) -> None:
        self.dtypes = _list_dtypes(element_type)
        self.is_numpys = hasattr(np, self.dtypes[0])
        self.shape = shape
        self.batch_axis = axis if isinstance(axis, int) else None
        # Those of ragged rows, which are one more than the examples.
        self.is_offsets = axis == "offsets"
        self.is_scalar = is_scalar

    def check(self, value: Any, position: int) -> Any:
        if not hasattr(value, "dtype"):
            value = self._make_array(value, position)
        if name_dtype(value.dtype) not in self.dtypes:
            raise TypeError(
                f"argument {position} has the dtype {name_dtype(value.dtype)}, but the function "
                f"takes {self.dtypes[0]}"
            )
        if len(value.shape) != len(self.shape):
            shape = ", ".join("?" if extent < 0 else str(extent) for extent in self.shape)
            raise ValueError(
                f"argument {position} has the shape {tuple(value.shape)}, but the function takes "
                f"({shape})"
                + ("" if self.batch_axis is None else f", with the batch on axis {self.batch_axis}")
            )
        return value

    def _make_array(self, value: Any, position: int) -> npt.NDArray[Any]:
        """A number of Python's takes the type of its parameter, if it is of that kind."""
        if hasattr(value, "__dlpack__"):
            return np.from_dlpack(value)
        if not isinstance(value, int | float | complex):
            raise TypeError(
                f"argument {position} is a {type(value).__name__}, not an array or a number"
            )
        dtype = make_dtype(self.dtypes[0])
        fits = np.result_type(dtype, value) == dtype or (
            type(value) is float and not self.is_numpys
        )
        try:
            return np.asarray(value, dtype if fits else None)
        except OverflowError as error:
            raise ValueError(f"argument {position}: {error}") from None


class Library:
    """Any library that has DLPack and the array API's namespace."""

    # Of the libraries of a call's arguments, the results are of the first with the highest.
    priority = 1

    def __init__(self, namespace: Any) -> None:
        self.namespace = namespace

    def is_on_cuda(self, array: Any) -> bool:
        return array.__dlpack_device__()[0] in _CUDA_DEVICES

    def borrow(self, array: Any, stream: int | None) -> Any:
        """Returns the elements, contiguous, and on a device ready for work on `stream`."""
        if stream is not None and self.is_on_cuda(array):
            return array.__dlpack__(stream=stream or _DEFAULT_STREAM)
        return NUMPY.borrow(np.from_dlpack(array), None)

    def adopt(self, array: npt.NDArray[Any], type: Parameter) -> Any:
        return self.namespace.from_dlpack(array)

    @contextmanager
    def use_device(self, like: Any) -> Iterator[int]:
        """Makes the CUDA device of `like` the current one, and gives its current stream."""
        yield _DEFAULT_STREAM

    def allocate(self, shape: Sequence[int], dtype: str, like: Any) -> Any:
        return self.namespace.empty(
            tuple(shape), dtype=getattr(self.namespace, dtype), device=like.device
        )


class _NumPy(Library):
    priority = 0

    def is_on_cuda(self, array: Any) -> bool:
        return False

    def borrow(self, array: Any, stream: int | None) -> Any:
        if isinstance(array, np.generic) or not (array.flags.c_contiguous and array.flags.aligned):
            array = np.array(array, order="C")
        # DLPack refuses the floats of ml_dtypes.
        return array.view(f"u{array.itemsize}") if array.dtype.isbuiltin == 2 else array

    def adopt(self, array: npt.NDArray[Any], type: Parameter) -> Any:
        return array if type.is_numpys else array.view(make_dtype(type.dtypes[0]))


class _CuPy(Library):
    def borrow(self, array: Any, stream: int | None) -> Any:
        return super().borrow(self.namespace.asarray(array, order="C"), stream)

    @contextmanager
    def use_device(self, like: Any) -> Iterator[int]:
        with like.device:
            yield self.namespace.cuda.get_current_stream().ptr

    def allocate(self, shape: Sequence[int], dtype: str, like: Any) -> Any:
        return self.namespace.empty(shape, make_dtype(dtype))


class _Torch(Library):
    def is_on_cuda(self, array: Any) -> bool:
        return bool(array.is_cuda)

    def borrow(self, array: Any, stream: int | None) -> Any:
        torch = self.namespace
        if array.requires_grad and torch.is_grad_enabled():
            raise RuntimeError(
                "a tensor requires a gradient, which a function in MLIR does not have; detach it, "
                "or use mlir_vmap.torch.vmap"
            )
        if array.is_conj() or array.is_neg():
            array = array.resolve_conj().resolve_neg()
        array = array.contiguous()
        if stream is not None and array.is_cuda:
            return super().borrow(array.detach(), stream)
        return torch.to_dlpack(array)

    def adopt(self, array: npt.NDArray[Any], type: Parameter) -> Any:
        tensor = self.namespace.from_numpy(array)
        return tensor if type.is_numpys else tensor.view(getattr(self.namespace, type.dtypes[0]))

    @contextmanager
    def use_device(self, like: Any) -> Iterator[int]:
        with self.namespace.cuda.device(like.device):
            yield self.namespace.cuda.current_stream().cuda_stream

    def allocate(self, shape: Sequence[int], dtype: str, like: Any) -> Any:
        return like.new_empty(shape, dtype=getattr(self.namespace, dtype))


class Jax(Library):
    priority = 2

    def is_on_cuda(self, array: Any) -> bool:
        return not isinstance(array, self.namespace.core.Tracer) and super().is_on_cuda(array)

    def needs_xla(self, values: Sequence[Any]) -> bool:
        """Only a custom call can take a tracer, or write on XLA's stream."""
        return any(
            isinstance(value, self.namespace.core.Tracer) or find_library(value).is_on_cuda(value)
            for value in values
        )

    def borrow(self, array: Any, stream: int | None) -> Any:
        return NUMPY.borrow(np.asarray(array), None)

    def adopt(self, array: npt.NDArray[Any], type: Parameter) -> Any:
        jax = self.namespace
        return jax.device_put(NUMPY.adopt(array, type), jax.devices("cpu")[0], may_alias=True)


NUMPY: Library = _NumPy(np)
_libraries: dict[type, Library] = {}


def _choose_library(value: Any) -> Library:
    for name, base, library in (
        ("torch", "Tensor", _Torch),
        ("jax", "Array", Jax),
        ("cupy", "ndarray", _CuPy),
    ):
        if (module := sys.modules.get(name)) and isinstance(value, getattr(module, base)):
            return library(module)
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack__"):
        return NUMPY
    return Library(value.__array_namespace__() if hasattr(value, "__array_namespace__") else np)


def find_library(value: Any) -> Library:
    try:
        return _libraries[type(value)]
    except KeyError:
        return _libraries.setdefault(type(value), _choose_library(value))
