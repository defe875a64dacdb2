"""Uses PyOpenCL's own kernels on small arrays. Arguments choose calls by name."""
import sys

import numpy as np
import pyopencl as cl
from pyopencl import algorithm, array, bitonic_sort, clmath, clrandom

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)


def numbers(kind, scale=100):
    return array.to_device(queue, (random.random(512) * scale).astype(kind))


x, y, n = numbers(np.float32), numbers(np.float32), numbers(np.int32)
CALLS = {
    "arithmetic": lambda: abs(2 * x - y) * x / (y + 1),
    "power": lambda: x**0.3,
    "integers": lambda: ((n * 9) ^ n) & 77,
    "complex": lambda: (x.astype(np.complex64) * (1 + 2j)).conj(),
    "arange": lambda: array.arange(queue, 0, 300, 3, dtype=np.int64),
    "take": lambda: array.take(x, n),
    "maximum": lambda: array.if_positive(x - 50, array.maximum(x, y), y),
    **{name: lambda name=name: getattr(clmath, name)(x / 16)
       for name in ("sin", "tanh", "exp", "log", "sqrt", "floor", "frexp", "modf")},
    "fmod": lambda: clmath.fmod(x, y),
    "sum": lambda: array.sum(n),
    "dot": lambda: array.dot(x, y),
    "max": lambda: array.max(x),
    "cumsum": lambda: array.cumsum(n),
    "copy_if": lambda: algorithm.copy_if(n, "ary[i] > 50"),
    "unique": lambda: algorithm.unique(n),
    "radix": lambda: algorithm.RadixSort(context, "int *a", "a[i]", ["a"])(n, key_bits=8),
    "bitonic": lambda: bitonic_sort.BitonicSort(context)(n[:64].copy()),
    "philox": lambda: clrandom.PhiloxGenerator(context, seed=1).uniform(queue, 256, np.float32),
    "threefry": lambda: clrandom.ThreefryGenerator(context, seed=1).normal(queue, 256, np.float32),
}

for name in sys.argv[1:] or CALLS:
    try:
        CALLS[name]()
        queue.finish()
    except cl.Error as error:
        print(name, "failed:", str(error)[:200], file=sys.stderr)
