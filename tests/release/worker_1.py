"""A stand-in for the released worker: it knows only protocol 1, and runs kernels on PoCL.

Its greeting, its report of the driver and the form of its answers are the released worker's
recorded bytes.
"""
import os
import sys
import warnings
from pathlib import Path

import pyopencl as cl

import protocol_1


def recorded_answers():
    with open(Path(__file__).with_name("stored") / "worker-answers.bin", "rb") as stream:
        stream.readline()
        return list(protocol_1.messages(stream))


def make_argument(context, kind, fields):
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    if kind == "value":
        return fields["bytes"]
    if kind == "buffer":
        return cl.Buffer(context, flags, hostbuf=fields["bytes"])
    if kind == "local":
        return cl.LocalMemory(fields["size"])
    if kind == "image":
        return cl.Image(context, flags, cl.ImageFormat(fields["order"], fields["type"]),
                        (fields["width"], fields["height"]), hostbuf=fields["bytes"])
    if kind == "sampler":
        return cl.Sampler(context, fields["normalized"], fields["addressing"], fields["filter"])
    return None


def results_of(context, program, launch):
    kernel = cl.Kernel(program, launch["kernel"])
    if not launch["global"]:
        return []
    arguments = [make_argument(context, *argument) for argument in launch["arguments"]]
    for index, (kind, fields) in enumerate(launch["arguments"]):
        if kind == "alias":
            whole, size = arguments[fields["argument"]], fields["size"]
            arguments[index] = whole.get_sub_region(fields["offset"], size) if size else whole
    kernel.set_args(*arguments)
    queue = cl.CommandQueue(context)
    cl.enqueue_nd_range_kernel(queue, kernel, launch["global"], launch["local"] or None,
                               launch["offset"] or None)
    results = []
    for memory, (kind, fields) in zip(arguments, launch["arguments"]):
        results.append(bytearray(len(fields["bytes"]) if kind in ("buffer", "image") else 0))
        if kind == "buffer":
            cl.enqueue_copy(queue, results[-1], memory)
        elif kind == "image":
            cl.enqueue_copy(queue, results[-1], memory, origin=(0, 0), region=memory.shape)
    return results


def answers(requests):
    greeting, report, (_, built), (_, ran) = recorded_answers()[:4]
    yield greeting
    for kind, fields in requests:
        if kind == "open":
            platform = next(each for each in cl.get_platforms() if "Portable" in each.name)
            context = cl.Context(platform.get_devices()[:1])
            yield report
        elif kind == "build":
            program = cl.Program(context, fields["source"]).build(fields["options"], cache_dir=False)
            yield "outcome", built
        elif kind == "run":
            yield "outcome", ran | {"results": results_of(context, program, fields["launch"])}
        else:
            raise ValueError(f"a worker is never sent a message of the kind {kind}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    os.write(1, protocol_1.BANNER)
    for answer in answers(protocol_1.messages(sys.stdin.buffer)):
        sys.stdout.buffer.write(protocol_1.encode(answer))
        sys.stdout.buffer.flush()
