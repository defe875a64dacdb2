"""Runs mixer.cl on the platform named by the argument. Exits 1 on a wrong result, 77 without a device."""
import sys

import numpy as np
import pyopencl as cl

STEP = 25 * 10**16

devices = [d for p in cl.get_platforms() if sys.argv[1] in p.name for d in p.get_devices()]
if not devices:
    sys.exit(77)
context = cl.Context(devices[:1])
queue = cl.CommandQueue(context)
with open("mixer.cl") as source:
    program = cl.Program(context, source.read()).build("-I . -DCHANNELS=2")

channels = np.array([[1, 0, 0], [1, 1, 0]], np.int32)
samples, out = (cl.Buffer(context, cl.mem_flags.READ_WRITE, 64 * 8) for _ in range(2))
settings = cl.Buffer(context, cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR, hostbuf=channels)
program.ramp(queue, (64,), None, samples, np.int64(STEP))
program.mix_down(queue, (64,), (8,), out, samples, settings, cl.LocalMemory(8 * 8))
actual = np.empty(64, np.int64)
cl.enqueue_copy(queue, actual, out)

tiles = (np.arange(64, dtype=object).reshape(8, 8) - 32) * STEP
expected = 0
for gain, delay, _ in channels.tolist():
    expected = np.clip(np.roll(tiles, -delay, 1) * gain + expected, -2**63, 2**63 - 1)
sys.exit(int((actual != expected.ravel()).any()))
