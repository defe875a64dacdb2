"""Calls CLBlast or clFFT on small inputs. usage: libraries.py clblast|clfft [CALL...]"""
import ctypes
import sys
from ctypes import byref, c_float, c_int, c_size_t, c_void_p

import numpy as np
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
queue_handle = c_void_p(queue.int_ptr)
random = np.random.default_rng(1)
buffers = []


def floats(count):
    values = random.random(count, np.float32) + np.float32(0.5)
    buffers.append(cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values))
    return c_void_p(buffers[-1].int_ptr)


def clblast_calls():
    library = ctypes.CDLL("libclblast.so.1")
    n, alpha = 24, c_float(0.75)
    rows, plain, transposed, upper, non_unit, left = map(c_int, (101, 111, 112, 121, 131, 141))
    # Each stands for a buffer, its offset, and its stride or leading dimension.
    scalar, vector, matrix = (1,), (n, 1), (n * n, n)
    routines = {
        "Sswap": (n, vector, vector),
        "Sscal": (n, alpha, vector),
        "Scopy": (n, vector, vector),
        "Saxpy": (n, alpha, vector, vector),
        "Sdot": (n, scalar, vector, vector),
        "Snrm2": (n, scalar, vector),
        "Sasum": (n, scalar, vector),
        "iSamax": (n, scalar, vector),
        "Shad": (n, alpha, vector, vector, alpha, vector),
        "Sgemv": (rows, plain, n, n, alpha, matrix, vector, alpha, vector),
        "Ssymv": (rows, upper, n, alpha, matrix, vector, alpha, vector),
        "Strsv": (rows, upper, plain, non_unit, n, matrix, vector),
        "Sger": (rows, n, n, alpha, vector, vector, matrix),
        "Ssyr2": (rows, upper, n, alpha, vector, vector, matrix),
        "Sgemm": (rows, plain, transposed, n, n, n, alpha, matrix, matrix, alpha, matrix),
        "Ssymm": (rows, left, upper, n, n, alpha, matrix, matrix, alpha, matrix),
        "Ssyrk": (rows, upper, plain, n, n, alpha, matrix, alpha, matrix),
        "Somatcopy": (rows, transposed, n, n, alpha, matrix, matrix),
    }

    def call(name):
        arguments = []
        for given in routines[name]:
            if isinstance(given, tuple):
                arguments += [floats(given[0]), *map(c_size_t, (0, *given[1:]))]
            else:
                arguments.append(c_size_t(given) if isinstance(given, int) else given)
        return getattr(library, "CLBlast" + name)(*arguments, byref(queue_handle), None)

    return routines, call


def clfft_calls():
    library = ctypes.CDLL("libclFFT.so.2")
    library.clfftSetup(None)
    forward, backward, out_of_place = -1, 1, 2
    interleaved, planar, hermitian, real = 1, 2, 3, 5
    transforms = {
        "64": ((64,), forward, interleaved, interleaved),
        "105": ((105,), backward, interleaved, interleaved),
        "143": ((143,), forward, planar, planar),
        "real": ((48,), forward, real, hermitian),
        "to-real": ((32,), backward, hermitian, real),
        "2d": ((16, 12), forward, interleaved, interleaved),
        "3d": ((4, 6, 8), forward, interleaved, interleaved),
        "8192": ((8192,), forward, interleaved, interleaved),
    }

    def call(name):
        sizes, direction, given, wanted = transforms[name]
        plan = c_size_t()
        library.clfftCreateDefaultPlan(byref(plan), c_void_p(context.int_ptr), len(sizes),
                                       (c_size_t * len(sizes))(*sizes))
        library.clfftSetLayout(plan, given, wanted)
        library.clfftSetResultLocation(plan, out_of_place)
        inputs, outputs = ((c_void_p * 2)(*(floats(2 * np.prod(sizes)) for _ in "ri")) for _ in "io")
        return library.clfftEnqueueTransform(plan, direction, 1, byref(queue_handle), 0, None, None,
                                             inputs, outputs, None)

    return transforms, call


names, run = {"clblast": clblast_calls, "clfft": clfft_calls}[sys.argv[1]]()
for chosen in sys.argv[2:] or names:
    if status := run(chosen):
        print(chosen, "failed with", status, file=sys.stderr)
    queue.finish()
