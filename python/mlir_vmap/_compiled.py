"""Machine code, and calls of it on the arrays of any library."""

from collections.abc import Sequence
from typing import Any

from . import _native
from ._arrays import Library, Parameter, find_library


class Compiled:
    def __init__(self, function: _native.Function, key: str) -> None:
        self.function = function
        # Stands for the source and the options.
        self.key = key
        self.arguments = [Parameter(*type) for type in function.get_arguments()]
        self.results = [Parameter(*type) for type in function.get_results()]

    def call(self, library: Library, values: Sequence[Any]) -> list[Any]:
        """Returns arrays of `library`, on the host."""
        arrays = self.function.call(self._borrow(values, None))
        return list(map(library.adopt, arrays, self.results))

    def call_on_ranks(
        self, communicator: int, library: Library, values: Sequence[Any]
    ) -> list[Any]:
        """If any rank fails, all raise, with the cause of the first."""
        failure = None
        _native.begin_ranks(communicator)
        try:
            return self.call(library, values)
        except BaseException as error:
            failure = error
            raise
        finally:
            _native.end_ranks(failure)

    def launch(self, like: Any, values: Sequence[Any], stream: int | None = None) -> list[Any]:
        """Returns arrays on the CUDA device of `like`, which may not be written yet."""
        library = find_library(like)
        with library.use_device(like) as current:
            stream = current if stream is None else stream
            arguments = self._borrow(values, stream)
            for position, value in enumerate(values):
                if not self.arguments[position].is_scalar and value.device != like.device:
                    raise ValueError(
                        f"argument {position} is on {value.device}, but another on {like.device}"
                    )
            results = [
                library.allocate(shape, type.dtypes[0], like)
                for shape, type in zip(self.infer_shapes(values), self.results, strict=True)
            ]
            targets = [library.borrow(result, stream) for result in results]
            self.function.call_into(arguments, targets, stream)
        return results

    def infer_shapes(self, values: Sequence[Any]) -> list[list[int]]:
        """For callers that allocate the results."""
        sizes = [
            value.shape[0] - 1 if type.batch_axis is None else value.shape[type.batch_axis]
            for value, type in zip(values, self.arguments, strict=True)
            if type.batch_axis is not None or type.is_offsets
        ]
        shapes = []
        for position, type in enumerate(self.results):
            shape = list(type.shape)
            if type.batch_axis is not None and sizes:
                shape[type.batch_axis] = sizes[0]
            if -1 in shape:
                raise ValueError(
                    f"result {position} has a dynamic extent besides the batch, so it can be "
                    "computed only from arrays on the host"
                )
            shapes.append(shape)
        return shapes

    def check(self, values: Sequence[Any]) -> list[Any]:
        """Returns the arguments as arrays, once their number, dtypes and ranks are right."""
        if len(values) != len(self.arguments):
            raise TypeError(
                f"the function takes {len(self.arguments)} arguments, but was given {len(values)}"
            )
        return [type.check(values[at], at) for at, type in enumerate(self.arguments)]

    def _borrow(self, values: Sequence[Any], stream: int | None) -> list[Any]:
        return [find_library(value).borrow(value, stream) for value in self.check(values)]
